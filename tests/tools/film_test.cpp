#include <numeric>

#include <cstdlib>
#include <thread>

#include "base/hash.h"
#include "base/process.h"
#include "image/codec.h"
#include "support/film_bench.h"

namespace backlot::tools {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;

class Films : public FilmBench {
 protected:
  Films() {
    buildRoom(R"({"piece": "chair", "at": [1, 0]})");
    write(R"("timelines": [{"id": "main", "size": [64, 36], "fps": 8, "style": "cel", "steadyFrames": 1}],
        "cues": [{"id": "cut", "at": 1, "note": "On the door"}],
        "scenes": [{"id": "s", "set": "room", "seconds": 2,
          "nodes": [{"id": "m", "mannequin": true, "start": [-1, 0, 0], "actions": [{"go": "chair_1"}]}],
          "lines": [{"at": 0.5, "seconds": 1, "speaker": "M", "text": "<i>100%</i> {mine}"}],
          "shots": [{"id": "wide", "camera": {"drift": {"from": [0.2, 0, 0]}}},
                    {"id": "close", "at": "cut", "camera": {"from": [0, 1.5, 2], "to": "m", "focalMm": 20}}]}])");
  }

  Json render(const std::string& out, const std::string& more = "") {
    return run("render_film", fmt::format(R"("film": "a", "out": "{}"{}{})", (scratch_ / out).string(),
                                          more.empty() ? "" : ", ", more))
        .data;
  }
  Answer revise(const std::string& operation, const std::string& path, const std::string& value) {
    return run("revise_film", fmt::format(R"("film": "a", "patch": [{{"op": "{}", "path": "{}", "value": {}}}])",
                                          operation, path, value));
  }
  void forget() { fs::remove_all(scratch_ / ".cache"); }
  Names framesIn(const Path& folder) {
    Names frames;
    for (const Path& path : filesIn(scratch_ / folder, "")) frames.push_back(digestOf(readFile(path)));
    return frames;
  }
  /// The command line of another process.
  Names rendering(const std::string& out, const Names& more = {}) {
    Names all{fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "backlot",
              "-C",
              scratch_.root(),
              "film",
              "render",
              "a",
              "-o",
              scratch_ / out};
    all.insert(all.end(), more.begin(), more.end());
    return all;
  }
  std::string ffmpeg(Names arguments, const std::string& output) {
    arguments.insert(arguments.begin(), {"ffmpeg", "-v", "error", "-y"});
    arguments.push_back(scratch_ / output);
    const Process::Result result = Process(arguments).finish();
    EXPECT_TRUE(result.succeeded) << result.output;
    return readFile(scratch_ / output);
  }
};

TEST_F(Films, ANewFilmMovesThroughTheSetsShots) {
  EXPECT_EQ(run("new_film", R"("name": "My Tour", "set": "room", "seconds": 4)").data["frames"], 96);
  reopen("my_tour");
  EXPECT_GT(glm::distance(film_->at(0).camera.frame[3], film_->at(0.9).camera.frame[3]), 0.05);
  EXPECT_THAT(refusal("new_film", R"("name": "a", "set": "room")"), HasSubstr("film.exists"));
}

TEST_F(Films, FramesAreTheSameAloneInARangeBackwardsAndFromTwoProcesses) {
  for (const Names& options :
       {Names{"--style", "cel"}, {"--style", "cel", "--master"}, {"--style", "real", "--master", "--samples", "4"}}) {
    const auto start = [&](const char* out, const char* frames, const char* threads = "2") {
      Names all = options;
      all.insert(all.end(), {"--frames", frames, "--format", "exr", "--threads", threads});
      return std::make_unique<Process>(rendering(out, all));
    };
    for (const auto& [out, frames] : {std::pair("range", "6:9"), {"backwards", "9:6"}, {"alone", "7"}}) {
      forget();
      EXPECT_TRUE(start(out, frames)->finish().succeeded);
    }
    forget();
    const std::array both{start("shared", "6:8", "1"), start("shared", "9:7", "1")};
    for (const auto& process : both) EXPECT_TRUE(process->finish().succeeded);
    const Names range = framesIn("range");
    ASSERT_EQ(std::set(range.begin(), range.end()).size(), 4);
    EXPECT_EQ(framesIn("backwards"), range);
    EXPECT_EQ(framesIn("shared"), range);
    EXPECT_THAT(framesIn("alone"), ElementsAre(range[1]));
  }
}

TEST_F(Films, AKilledRenderLeavesNoVideoAndResumesToTheSameOne) {
  {
    const Process killed(rendering("a.mp4", {"--size", "480x270"}));
    for (int wait = 0; wait < 60'000 && filesIn(scratch_ / ".cache/frames", ".frame").size() < 4; ++wait)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  EXPECT_FALSE(fs::exists(scratch_ / "a.mp4"));
  const size_t finished = filesIn(scratch_ / ".cache/frames", ".frame").size();
  Process resumed(rendering("a.mp4", {"--size", "480x270"}));
  EXPECT_THAT(resumed.finish().output, HasSubstr(fmt::format("{} drawn, {} from the cache", 16 - finished, finished)));
  forget();
  render("alone.mp4", R"("size": "480x270")");
  EXPECT_TRUE(readFile(scratch_ / "a.mp4") == readFile(scratch_ / "alone.mp4"));
}

TEST_F(Films, AnEditToOneShotDrawsOnlyThatShotAndADamagedFrameIsDrawnAgain) {
  EXPECT_EQ(render("frames")["drawn"], 16);
  EXPECT_EQ(render("frames")["drawn"], 0);
  revise("replace", "/scenes/0/shots/1/camera/focalMm", "30");
  EXPECT_EQ(render("frames")["drawn"], 8);
  revise("replace", "/scenes/0/shots/1/at", "1");
  revise("add", "/scenes/0", R"({"id": "title", "seconds": 1})");
  EXPECT_EQ(render("frames")["drawn"], 1);
  const Names whole = framesIn("frames");
  for (const Path& path : filesIn(scratch_ / ".cache/frames", ".frame")) fs::resize_file(path, 50);
  render("frames");
  EXPECT_EQ(framesIn("frames"), whole);
}

TEST_F(Films, ProgressSaysHowLongIsLeft) {
  Names said;
  call(toolNamed("render_film"), scratch_.root(), {{"film", "a"}},
       [&](std::string_view stage, float /*done*/) { said.emplace_back(stage); });
  EXPECT_THAT(said, Contains(testing::MatchesRegex("Frame 9 of 16, [0-9]+ s left")));
}

TEST_F(Films, AVideoIsTaggedBt709AndKeepsItsColoursAndItsWords) {
  render("-a b:c.mp4", R"("master": true)");
  const std::string video = scratch_ / "-a b:c.mp4";
  EXPECT_THAT(readFile(video), HasSubstr("colrnclx\0\1\0\1\0\1"s));
  EXPECT_TRUE(fs::exists(scratch_ / "-a b:c-share.mp4"));
  EXPECT_THAT(ffmpeg({"-i", video}, "lines.srt"), HasSubstr("00:00:00,500 --> 00:00:01,500\nM: <\u2060i>100%"));
  render("frames", R"("master": true, "frames": "0")");
  const auto meanOf = [](const std::string& png) {
    const image::Image picture = image::decodeImage(png, "");
    return std::accumulate(picture.pixels.begin(), picture.pixels.end(), Vec3(0)) / (64.0F * 36);
  };
  EXPECT_THAT(
      meanOf(ffmpeg({"-i", video, "-frames:v", "1", "-sws_flags", "accurate_rnd+full_chroma_int"}, "first.png")),
      IsNear(meanOf(readFile(scratch_ / "frames/000000.png")), 0.01));
}

TEST_F(Films, TracksAreMixedAtTheirTimesAndGains) {
  fs::create_directory(scratch_ / "assets");
  ffmpeg({"-f", "lavfi", "-i", "aevalsrc=0.2*sin(2*PI*400*t):c=stereo:d=5"}, "assets/tone's.wav");
  revise(
      "add", "/timelines/0/audio",
      R"([{"file": "tone's.wav", "at": 0.5}, {"file": "tone's.wav", "at": "cut", "seconds": 0.5, "gainDb": -6.02}])");
  render("a.mp4");
  const std::string bytes =
      ffmpeg({"-i", scratch_ / "a.mp4", "-af", "pan=mono|c0=c0", "-ar", "8000", "-f", "f32le"}, "sound");
  const std::span sound(reinterpret_cast<const float*>(bytes.data()), bytes.size() / sizeof(float));
  ASSERT_NEAR(sound.size(), 16'000, 200);
  for (const auto& [first, peak] : {std::pair(2000, 0.0), {5000, 0.2}, {9000, 0.3}, {13'000, 0.2}})
    EXPECT_NEAR(std::ranges::max(sound.subspan(first, 1000)), peak, 0.015) << first;
}

TEST_F(Films, FaultsAreReportedBeforeAnyFrameIsDrawn) {
  writeFile(scratch_ / "assets/words.wav", "not sound");
  const Json sound = Field::load(scratch_ / "films/a.film.json").json();
  for (const auto& [path, value, fault] :
       {std::tuple("/scenes/0/shots/1/camera/rollDeg", R"({"moves": [{"at": "cot", "to": 9}]})", "film.no_cue"),
        {"/scenes/0/shots/1/camera/rollDeg", R"({"keys": [{"at": 1, "value": 0}, {"at": 0, "value": 1}]})",
         "film.out_of_order"},
        {"/scenes/0/shots/1/camera/rollDeg", R"json("1 / (t - 0.75)")json", "/rollDeg"},
        {"/scenes/1", R"({"id": "last", "seconds": 1, "set": "gone"})", "document.not_found"},
        {"/timelines/0/audio", R"([{"file": "gone.wav"}])", "film.no_file"},
        {"/timelines/0/audio", R"([{"file": "words.wav"}])", "film.bad_audio"}}) {
    Json broken = sound;
    broken[Json::json_pointer(path)] = Json::parse(value);
    writeFile(scratch_ / "films/a.film.json", broken.dump());
    EXPECT_THAT(refusal("render_film", R"("film": "a")"), HasSubstr(fault));
  }
  writeFile(scratch_ / "films/a.film.json", sound.dump());
  setenv("BACKLOT_FFMPEG", "no-such-ffmpeg", 1);  // NOLINT(concurrency-mt-unsafe)
  EXPECT_THAT(refusal("render_film", R"("film": "a")"), HasSubstr("film.no_ffmpeg"));
  EXPECT_EQ(render("frames")["frames"], 16);
  unsetenv("BACKLOT_FFMPEG");  // NOLINT(concurrency-mt-unsafe)
  EXPECT_THAT(refusal("render_film", R"("film": "a", "frames": "0:16")"), HasSubstr("0 to 15"));
  EXPECT_THAT(refusal("revise_film", R"("film": "a", "patch": [{"op": "remove", "path": "/cues"}])"),
              HasSubstr("film.no_cue"));
}

TEST_F(Films, CheckFailsAGateOnAValueThatGoesWrongInOneFrame) {
  EXPECT_FALSE(run("check_film", R"("film": "a")").failedGate);
  revise("replace", "/timelines/0/fps", "16");
  revise("add", "/scenes/0/shots/1/camera/rollDeg", R"json("1 / (t - 13 / 16)")json");
  const Answer failed = run("check_film", R"("film": "a")");
  EXPECT_TRUE(failed.failedGate);
  EXPECT_THAT(failed.data["gates"].back().dump(), testing::AllOf(HasSubstr("numbers"), HasSubstr("frame 29")));
}

TEST_F(Films, CompareFindsTheFramesThatAnEditChanged) {
  EXPECT_THAT(refusal("compare_film", R"("film": "a")"), HasSubstr("film.no_snapshot"));
  EXPECT_EQ(run("snapshot_film", R"("film": "a")").data["frames"], Json({0, 4, 8, 12}));
  EXPECT_FALSE(run("compare_film", R"("film": "a", "gate": true)").failedGate);
  revise("replace", "/scenes/0/shots/1/camera/focalMm", "30");
  const Answer answer = run("compare_film", R"("film": "a", "gate": true)");
  EXPECT_TRUE(answer.failedGate);
  ASSERT_EQ(answer.data["changed"].size(), 2);
  EXPECT_EQ(answer.data["changed"][0]["shot"], "s/close");
  EXPECT_TRUE(fs::exists(answer.data["changed"][0]["picture"].get<std::string>()));
}

TEST_F(Films, CompareTakesEveryFilmThatHasASnapshotAndGoesOnPastABrokenOne) {
  EXPECT_THAT(refusal("compare_film", R"("all": true)"), HasSubstr("film.no_snapshot"));
  EXPECT_THAT(refusal("compare_film", ""), HasSubstr("name a film"));
  for (const char* name : {"b", "c", "d"})
    fs::copy(scratch_ / "films/a.film.json", scratch_ / fmt::format("films/{}.film.json", name));
  for (const char* name : {"a", "b", "c"}) run("snapshot_film", fmt::format(R"("film": "{}")", name));
  EXPECT_FALSE(run("compare_film", R"("all": true, "gate": true)").failedGate);
  revise("replace", "/scenes/0/shots/1/camera/focalMm", "30");
  writeFile(scratch_ / "films/b.film.json", R"({"version": 1, "scenes": [{"id": "s", "seconds": 2, "set": "gone"}]})");
  const Answer answer = run("compare_film", R"("all": true, "gate": true)");
  EXPECT_TRUE(answer.failedGate);
  ASSERT_EQ(answer.data["films"].size(), 3);
  EXPECT_TRUE(fs::exists(answer.data["films"][0]["changed"].at(1)["picture"].get<std::string>()));
  EXPECT_THAT(answer.data["films"][1]["fault"].get<std::string>(), HasSubstr("gone"));
  EXPECT_EQ(answer.data["films"][2]["differs"], false);
  EXPECT_EQ(answer.data["withoutSnapshot"], Json::array({"d"}));
}

TEST_F(Films, AProfileDrawsAStillSceneEachTimeAndNamesItsPasses) {
  writeFile(scratch_ / "shaders/flat.glsl", "void mainImage(out vec4 c, in vec2 at) { c = vec4(0.5); }");
  write(R"("timelines": [{"id": "main", "size": [64, 36]}], "scenes": [
      {"id": "still", "seconds": 1, "nodes": [{"id": "ball", "shape": "sphere", "radius": 1}]},
      {"id": "shaded", "seconds": 1,
       "nodes": [{"id": "under", "pass": "flat", "stage": "opaque"}, {"id": "over", "pass": "flat"}]}])");
  const auto stagesOf = [](const Json& profile) {
    Names stages;
    for (const Json& stage : profile["stages"]) stages.push_back(stage["stage"]);
    return stages;
  };
  for (const char* more : {R"("count": 2)", R"("count": 2, "master": true, "samples": 1)"}) {
    const Json still = run("profile_film", R"("film": "a", "time": 0.5, )"s + more).data;
    EXPECT_EQ(still["drawnAgain"], 2) << more;
    EXPECT_THAT(stagesOf(still), testing::Contains("shade")) << more;
  }
  EXPECT_THAT(stagesOf(run("profile_film", R"("film": "a", "time": 1, "count": 1)").data),
              testing::IsSupersetOf({"pass under", "pass over", "bloom", "view"}));
}

TEST_F(Films, ShowListsShotsLinesAndCuesInWords) {
  const std::string summary = run("read_film", R"("film": "a")").summary;
  EXPECT_THAT(summary, testing::StartsWith("a: 2 s, 16 frames at 8 fps, 64 by 36, cel\n"));
  for (const char* row : {"1.00 to 2.00 +shot close", "0.50 to 1.50 +M: ", "1.00 +cut: On the door"})
    EXPECT_THAT(summary, testing::ContainsRegex(row));
}

TEST_F(Films, StillsASheetAProfileAndAnInspectionTakeAnyKindOfTime) {
  EXPECT_EQ(run("render_film_stills", R"("film": "a", "times": ["0.5,cut + 0.25"])").data["stills"][1]["frame"], 10);
  EXPECT_EQ(run("render_film_sheet", R"("film": "a")").data["frames"].size(), 2);
  EXPECT_THAT(run("profile_film", R"("film": "a", "time": "cut")").data["stages"].dump(), HasSubstr("shade"));
  run("render_still", fmt::format(R"("set": "film.a", "time": 1, "out": "{}")", (scratch_ / "still.png").string()));
  EXPECT_EQ(image::decodeImage(readFile(scratch_ / "still.png"), "").width, 64);
  const Json things = run("inspect_film", R"("film": "a", "time": "cut")").data["things"];
  const Json box =
      (*std::ranges::find(things, "m", [](const Json& thing) { return thing["id"].get<std::string>(); }))["boxPx"];
  EXPECT_NEAR((box[0].get<int>() + box[2].get<int>()) / 2.0, 32, 4);
}

TEST_F(Films, BurnInsAreDrawnOverFramesFromTheCache) {
  render("plain", R"("size": "320x180", "frames": "5")");
  EXPECT_EQ(
      render("burnt", R"("size": "320x180", "frames": "5", "burnIn": ["scene,shot,lens,timecode,dialogue"])")["drawn"],
      0);
  EXPECT_NE(framesIn("burnt"), framesIn("plain"));
}

TEST_F(Films, AnEditorGetsAClipForEachShotATimelineAndTheCamera) {
  const Json data = run("export_film", R"("film": "a")").data;
  const Json otio = Field::load(data["otio"].get<std::string>()).json();
  const Json& clips = otio["tracks"]["children"][0]["children"];
  ASSERT_EQ(clips.size(), 2);
  for (const Json& clip : clips) {
    EXPECT_EQ(clip["source_range"]["duration"]["value"], 8);
    const Path file = scratch_ / "renders/a-edit" / clip["media_reference"]["target_url"].get<std::string>();
    EXPECT_EQ(ffmpeg({"-i", file, "-f", "rawvideo", "-pix_fmt", "gray"}, "raw").size(), 8 * 32 * 18);
  }
  EXPECT_EQ(otio["tracks"]["markers"][0]["marked_range"]["start_time"]["value"], 8);
  const Json camera = glb("renders/a-edit/a.camera.glb");
  EXPECT_EQ(camera["cameras"].size(), 3);
  EXPECT_EQ(camera["accessors"][camera["animations"][0]["samplers"][0]["input"].get<int>()]["count"], 16);
}

}  // namespace
}  // namespace backlot::tools
