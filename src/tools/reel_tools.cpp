// The tools that deliver a film: as a video, as frames, or as clips for an editor.
#include <fmt/core.h>

#include <numeric>
#include <regex>

#include "formats/camera_tracks.h"
#include "reel/captions.h"
#include "reel/otio.h"
#include "reel/video.h"
#include "tools/farming.h"
#include "tools/pictures.h"
#include "tools/tool_lists.h"

namespace backlot::tools {
namespace {

constexpr uintmax_t kMostCachedBytes = uintmax_t{4} << 30U;
constexpr std::array<Named<reel::Format>, 2> kFormats{{{"png", reel::Format::Png}, {"exr", reel::Format::Exr}}};
constexpr Argument kBurnInArgument{
    "burnIn", Type::Texts,
    "Words on the picture: scene, shot, lens, timecode, dialogue or none; the timeline's by default"};

std::vector<int> framesFrom(int first, int end) {
  std::vector<int> frames(end - first);
  std::iota(frames.begin(), frames.end(), first);
  return frames;
}

/// From `frames` or `shot`, and else all of them.
std::vector<int> framesOf(const Field& arguments, const film::Sequence& sequence) {
  const int last = sequence.frameCount() - 1;
  if (const Field name = arguments["shot"]) {
    if (arguments["frames"]) name.fail("and frames both say what to render; give one");
    std::vector<const film::Shot*> named;
    Names known;
    for (const film::Shot& shot : sequence.shots) {
      if (known.emplace_back(sequence.nameOf(shot)) == name.text() || sequence.scenes[shot.scene].id == name.text())
        named.push_back(&shot);
    }
    if (named.empty()) name.failUnknown("shot", name.text(), known);
    return framesFrom(named.front()->first, named.back()->end);
  }
  const Field range = arguments["frames"];
  const std::string text = range.text(":").substr(0, 40);
  std::smatch ends;
  if (!std::regex_match(text, ends, std::regex(R"(\s*(\d{0,9})\s*(:\s*(\d{0,9}))?\s*)")) ||
      (ends[1].length() == 0 && !ends[2].matched))
    range.fail(fmt::format("must be like 0:47, the first frame and the last, not \"{}\"", text));
  const int from = ends[1].length() > 0 ? std::stoi(ends[1]) : 0;
  const int to = ends[3].length() > 0 ? std::stoi(ends[3]) : (ends[2].matched ? last : from);
  if (std::max(from, to) > last) range.fail(fmt::format("goes past the film, whose frames are 0 to {}", last));
  std::vector<int> frames = framesFrom(std::min(from, to), std::max(from, to) + 1);
  if (from > to) std::ranges::reverse(frames);
  return frames;
}

film::Span spanOf(const film::Timeline& timeline, int first, int count) {
  return {timeline.timeOf(first), timeline.timeOf(first + count)};
}

/// Of some of the run's frames, which must be in order.
reel::Video videoOf(OpenFilm& open, reel::Run& run, int first, int count) {
  return {.grade = open.quality.isMaster ? reel::Grade::Master : reel::Grade::Draft,
          .first = first,
          .count = count,
          .pngOf = [&](int frame) { return open.captioned(frame, run.bytesOf(frame - run.frames().front())); }};
}

Answer answerOf(const OpenFilm& open, int count, int drawn) {
  const film::Timeline& timeline = open.film.timeline();
  return {{{"film", open.name},
           {"timeline", timeline.id},
           {"master", open.quality.isMaster},
           {"width", timeline.size.x},
           {"height", timeline.size.y},
           {"fps", timeline.fps()},
           {"frames", count},
           {"drawn", drawn},
           {"cached", count - drawn}},
          fmt::format("Rendered {} of {} as a {}, {} by {}: {} drawn, {} from the cache", counted(count, "frame"),
                      open.name, open.quality.isMaster ? "master" : "draft", timeline.size.x, timeline.size.y, drawn,
                      count - drawn),
          open.warnings()};
}

/// Of a run that has been delivered, so that the cache can now let old frames go.
Answer answerOf(const OpenFilm& open, const reel::Run& run) {
  open.cache.prune(kMostCachedBytes);
  return answerOf(open, static_cast<int>(run.frames().size()), run.drawn());
}

void name(Answer& answer, const std::string& key, const Path& path) {
  answer.data[key] = path.string();
  answer.summary += fmt::format("\n  {:<9} {}", key, path.string());
}

reel::Format formatOf(const Field& arguments) { return arguments["format"].choice(kFormats, reel::Format::Png); }

Path frameFile(const Path& folder, int frame, reel::Format format) {
  return folder / (numberOf(frame) + "." + nameIn(kFormats, format));
}

/// Empty when no copy to share is wanted.
Path shareOf(const Path& video, const OpenFilm& open, const Field& arguments) {
  return arguments["share"].flag(open.quality.isMaster) ? video.parent_path() / (video.stem().string() + "-share.mp4")
                                                        : Path();
}

Answer renderVideo(OpenFilm& open, const Path& path, std::vector<int> frames, const Field& arguments) {
  const film::Timeline& timeline = open.film.timeline();

  reel::requireFfmpeg(timeline.tracks);
  reel::Run run = open.runOf(std::move(frames));
  run.draw({}, open.progress);

  reel::Video video = videoOf(open, run, run.frames().front(), static_cast<int>(run.frames().size()));
  video.tracks = timeline.tracks;
  video.subtitles = reel::subtitlesOf(open.film.sequence(), spanOf(timeline, video.first, video.count));
  reel::writeVideo(path, video, timeline, open.progress);
  Answer answer = answerOf(open, run);
  name(answer, "video", path);
  if (timeline.size.x % 2 + timeline.size.y % 2 > 0)
    answer.warnings.push_back(
        {"film.odd_size", path.string(), "H.264 needs even sides, so the video has one more row or column, in black"});
  const Path small = shareOf(path, open, arguments);
  if (small.empty()) return answer;
  video.grade = reel::Grade::Share;
  reel::writeVideo(small, video, timeline, open.progress);
  name(answer, "share", small);
  return answer;
}

Answer renderFrames(OpenFilm& open, const Path& folder, std::vector<int> frames, const Field& arguments) {
  const reel::Format format = formatOf(arguments);
  reel::Run run = open.runOf(std::move(frames), format);
  // A caption asks the film, which only one thread may do, so frames that have one are written afterwards.
  const bool isCaptioned = format == reel::Format::Png && !open.burnIns.empty();
  const auto deliver = [&](int frame, const std::string& bytes) { writeFile(frameFile(folder, frame, format), bytes); };
  run.draw(isCaptioned ? std::function<void(int, const std::string&)>() : deliver, open.progress);
  for (size_t i = 0; isCaptioned && i < run.frames().size(); ++i)
    deliver(run.frames()[i], open.captioned(run.frames()[i], run.bytesOf(i)));
  Answer answer = answerOf(open, run);
  name(answer, "folder", folder);
  return answer;
}

Answer renderToTheCache(OpenFilm& open, std::vector<int> frames, const Field& arguments) {
  reel::Run run = open.runOf(std::move(frames), formatOf(arguments));
  run.draw({}, open.progress);
  return answerOf(open, static_cast<int>(run.frames().size()), run.drawn());
}

Answer renderOnAFarm(const Context& context, OpenFilm& open, const Path& path, std::vector<int> frames,
                     const Field& arguments) {
  // Working out every frame finds a fault in the film before anything is queued.
  const reel::Run run = open.runOf(std::move(frames));
  Farmed farmed = farmOut(context.project, open, run.frames(), path, arguments);
  const auto count = static_cast<int>(run.frames().size());
  Answer answer = answerOf(open, count, std::min(farmed.drawn, count));
  answer.warnings = std::move(farmed.warnings);
  answer.data["farm"] = {{"ranges", farmed.ranges}, {"resubmitted", farmed.resubmitted}};
  answer.summary +=
      fmt::format("\n  {:<9} {}, {} submitted again", "farm", counted(farmed.ranges, "range"), farmed.resubmitted);
  if (arguments["cacheOnly"].flag()) return answer;
  const bool isVideo = extensionOf(path) == "mp4";
  name(answer, isVideo ? "video" : "folder", path);
  if (const Path small = shareOf(path, open, arguments); isVideo && !small.empty()) name(answer, "share", small);
  return answer;
}

/// An MP4 or a folder, which can be written and suits the other arguments.
Path destinationOf(const Context& context, const OpenFilm& open, const std::vector<int>& frames,
                   const Field& arguments) {
  const std::string stem = arguments["timeline"] ? open.name + "-" + open.film.timeline().id : open.name;
  Path path = arguments["out"].text(
      (context.project.root() / "renders" / (stem + (open.quality.isMaster ? ".mp4" : "-draft.mp4")))
          .lexically_normal());
  if (contains(Names{"mov", "mkv", "avi", "webm", "gif", "png", "exr", "jpg", "m4v"}, extensionOf(path)) &&
      !std::filesystem::is_directory(path))
    arguments["out"].fail(fmt::format("\"{}\" must be an .mp4, or a folder for the frames", path.string()));
  if (arguments["cacheOnly"].flag()) {
    context.project.requireExists();
  } else if (extensionOf(path) == "mp4") {
    if (arguments["format"]) arguments["format"].fail("is for frames in a folder, not for an MP4");
    if (frames.front() > frames.back()) arguments["frames"].fail("runs backwards, which only frames in a folder can");
    requireWritable(path);
  } else {
    requireWritable(frameFile(path, frames.front(), formatOf(arguments)));
  }
  return path;
}

Answer renderFilm(Context& context, const Field& arguments) {
  OpenFilm open(context, arguments);
  std::vector<int> frames = framesOf(arguments, open.film.sequence());
  const Path path = destinationOf(context, open, frames, arguments);
  if (arguments["farm"]) return renderOnAFarm(context, open, path, std::move(frames), arguments);
  for (const char* key : {"chunk", "cpus"}) {
    if (arguments[key]) arguments[key].fail("is for a render on a farm");
  }
  if (arguments["pin"]) pinMachine(arguments["pin"].text(), open.quality.style);
  if (arguments["cacheOnly"].flag()) return renderToTheCache(open, std::move(frames), arguments);
  return (extensionOf(path) == "mp4" ? renderVideo : renderFrames)(open, path, std::move(frames), arguments);
}

/// One that follows the cut, and then one for each shot.
std::string camerasOf(film::Film& film) {
  std::vector<formats::CameraTrack> tracks{{.name = "camera", .hasCuts = true}};
  for (const film::Shot& shot : film.sequence().shots) {
    tracks.push_back({.name = "shot." + film.sequence().scenes[shot.scene].id + "." + shot.id});
    for (int frame = shot.first; frame < shot.end; ++frame) {
      const scene::Camera camera = film.at(shot, film.timeline().timeOf(frame)).camera;
      for (formats::CameraTrack* track : {&tracks.front(), &tracks.back()}) {
        track->timesS.push_back(static_cast<float>(film.timeline().timeOf(frame)));
        track->frames.push_back(camera.frame);
        track->fovsDeg.push_back(camera.fovDeg);
      }
    }
  }
  return formats::writeCameraTracks(tracks, ratio(film.timeline().size.x, film.timeline().size.y));
}

Answer exportFilm(Context& context, const Field& arguments) {
  OpenFilm open(context, arguments);
  const film::Sequence& sequence = open.film.sequence();
  const film::Timeline& timeline = open.film.timeline();
  const Path folder =
      arguments["out"].text((context.project.root() / "renders" / (open.name + "-edit")).lexically_normal());
  const auto output = [&](Answer& answer, const std::string& key, const std::string& suffix, std::string bytes) {
    answer.change.output(folder / (open.name + suffix), std::move(bytes));
    name(answer, key, folder / (open.name + suffix));
  };
  requireWritable(folder / (open.name + ".otio"));
  if (arguments["cameraOnly"].flag()) {
    Answer answer{{{"film", open.name}}, "Exported the camera of " + open.name};
    output(answer, "camera", ".camera.glb", camerasOf(open.film));
    answer.warnings = open.warnings();
    return answer;
  }
  reel::requireFfmpeg(timeline.tracks);
  reel::Run run = open.runOf(framesFrom(0, sequence.frameCount()));
  run.draw({}, context.progress);
  Names clips;
  for (const film::Shot& shot : sequence.shots) {
    clips.push_back(fmt::format("{:04}_{}-{}.mp4", clips.size() + 1, sequence.scenes[shot.scene].id, shot.id));
    reel::writeVideo(folder / clips.back(), videoOf(open, run, shot.first, shot.end - shot.first), timeline,
                     context.progress);
  }
  Answer answer = answerOf(open, run);
  answer.data["clips"] = clips;
  answer.summary += fmt::format("\n  {:<9} {} in {}", "clips", clips.size(), folder.string());
  Names sounds;
  for (const film::Track& track : timeline.tracks) {
    sounds.push_back(fmt::format("sound_{}.{}", sounds.size() + 1, extensionOf(track.file)));
    answer.change.output(folder / sounds.back(), readFile(track.file));
  }
  output(answer, "otio", ".otio", reel::otioOf(open.film, open.name, clips, sounds));
  output(answer, "camera", ".camera.glb", camerasOf(open.film));
  if (std::string lines = reel::subtitlesOf(sequence, {0, sequence.seconds()}); !lines.empty())
    output(answer, "subtitles", ".srt", std::move(lines));
  return answer;
}

}  // namespace

std::vector<Tool> reelTools() {
  std::vector<Argument> rendering = printingArguments(
      {{"out", Type::Text, "An .mp4 or a folder; renders/FILM-draft.mp4 or renders/FILM.mp4 by default"},
       {"frames", Type::Text, "The first frame and the last, as 0:47; all by default"},
       {"shot", Type::Text, "Only this scene, or this SCENE/SHOT"},
       {"format", Type::Text, "Of frames in a folder: png as seen (the default), or exr of linear light"},
       {"share", Type::Switch, "Whether to write a small copy, NAME-share.mp4, too; on for a master"},
       kBurnInArgument});
  std::ranges::copy(farmArguments(), std::back_inserter(rendering));
  return {{"render_film",
           "Render a film to an MP4, or to frames in a folder. Frames that were drawn before are not drawn again",
           rendering, renderFilm, Effect::Renders},
          {"export_film",
           "Hand a film to an editor: a clip for each shot, an OpenTimelineIO file, subtitles, and the camera in glTF",
           printingArguments({{"out", Type::Text, "A folder; renders/FILM-edit by default"},
                              {"cameraOnly", Type::Flag, "Write the camera, and draw nothing"},
                              kBurnInArgument}),
           exportFilm, Effect::Renders}};
}

}  // namespace backlot::tools
