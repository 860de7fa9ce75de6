// The tools that look at some of a film's frames: stills, a contact sheet, and snapshots to compare with later.
#include <fmt/core.h>

#include <set>

#include "image/codec.h"
#include "image/contact_sheet.h"
#include "tools/open_film.h"
#include "tools/pictures.h"
#include "tools/tool_lists.h"

namespace backlot::tools {
namespace {

constexpr size_t kMostStills = 400;
constexpr size_t kMostSheetPixels = 40'000'000;

/// Evenly chosen, when there are too many.
std::vector<int> thinned(const std::vector<int>& frames, size_t most) {
  std::vector<int> some;
  for (size_t i = 0, count = std::min(frames.size(), most); i < count; ++i)
    some.push_back(frames[i * frames.size() / count]);
  return some;
}

/// At `times`, and else in the middle of each shot.
std::vector<int> framesOf(OpenFilm& open, const Field& times, size_t most) {
  std::vector<int> frames;
  for (const std::string& time : listed(times)) frames.push_back(open.frameAt({time, "times"}));
  if (frames.size() > kMostStills) times.fail(fmt::format("lists more than {}, which is the limit", kMostStills));
  if (!frames.empty()) return frames;
  for (const film::Shot& shot : open.film.sequence().shots) frames.push_back((shot.first + shot.end) / 2);
  return thinned(frames, most);
}

Json frameAnswer(const film::Film& film, int frame) {
  const double timeS = film.timeline().timeOf(frame);
  return {{"frame", frame},
          {"timeS", toJson(static_cast<float>(timeS))},
          {"shot", film.sequence().nameOf(film.sequence().shotAt(timeS))}};
}

Path rendersOf(const Context& context) { return (context.project.root() / "renders").lexically_normal(); }

Answer renderStills(Context& context, const Field& arguments) {
  OpenFilm open(context, arguments, 1);
  const Path folder = arguments["out"].text(rendersOf(context) / (open.name + "-stills"));
  requireWritable(folder / "000000.png");
  reel::Run run = open.runOf(framesOf(open, arguments["times"], kMostStills));
  run.draw({}, context.progress);
  Answer answer{{{"film", open.name}},
                fmt::format("Rendered {} of {}", counted(run.frames().size(), "still"), open.name)};
  for (size_t i = 0; i < run.frames().size(); ++i) {
    const int frame = run.frames()[i];
    const Path path = folder / (numberOf(frame) + ".png");
    writeFile(path, open.captioned(frame, run.bytesOf(i)));
    Json& still = answer.data["stills"].emplace_back(frameAnswer(open.film, frame));
    still["picture"] = path.string();
    answer.summary += fmt::format("\n  {:>8.2f} s  {}", still["timeS"].get<float>(), path.string());
  }
  answer.warnings = open.warnings();
  return answer;
}

Answer renderFilmSheet(Context& context, const Field& arguments) {
  constexpr size_t kMostUnasked = 60;
  OpenFilm open(context, arguments, 0.3F);
  const Path path = outputPath(arguments["out"], {"png"}, rendersOf(context) / (open.name + "-sheet.png"));
  std::vector<int> frames = framesOf(open, arguments["times"], kMostUnasked);
  if (arguments["count"]) {
    if (arguments["times"]) arguments["count"].fail("and times both choose the frames; give one");
    const int count = arguments["count"].wholeIn(1, kMostStills);
    frames.clear();
    for (int64_t i = 0; i < count; ++i)
      frames.push_back(static_cast<int>((2 * i + 1) * open.film.sequence().frameCount() / (2L * count)));
  }
  const glm::ivec2 size = open.film.timeline().size;
  if (frames.size() * size.x * size.y > kMostSheetPixels)
    throw Error("film.sheet_too_large", "the sheet would have more than 40 million pixels; give a smaller size");
  reel::Run run = open.runOf(std::move(frames));
  run.draw({}, context.progress);
  Answer answer{
      {{"film", open.name}, {"picture", path.string()}},
      fmt::format("Rendered {} of {} to {}", counted(run.frames().size(), "frame"), open.name, path.string())};
  std::vector<image::Tile> tiles;
  for (size_t i = 0; i < run.frames().size(); ++i) {
    const Json& frame = answer.data["frames"].emplace_back(frameAnswer(open.film, run.frames()[i]));
    const std::string shot = frame["shot"];
    tiles.push_back({image::decodeImage(run.bytesOf(i), open.name),
                     fmt::format("{:.2f} s  {}", frame["timeS"].get<float>(),
                                 size.x < 500 && shot.size() > 30 ? shot.substr(shot.find('/') + 1) : shot)});
  }
  answer.change.output(path, image::encodePng(image::contactSheet(tiles), 0));
  answer.warnings = open.warnings();
  return answer;
}

Path snapshotsOf(const Context& context, const std::string& film, const std::string& timeline) {
  return (context.project.root() / "snapshots" / film / timeline).lexically_normal();
}

/// The frames are those at each cue, in each shot, and every 2.5 s.
Answer snapshotFilm(Context& context, const Field& arguments) {
  constexpr double kStepS = 2.5;
  context.project.requireExists();
  OpenFilm open(context, arguments);
  const film::Timeline& timeline = open.film.timeline();
  const std::vector<int> middles = framesOf(open, {}, kMostStills);
  std::set<int> frames(middles.begin(), middles.end());
  for (const film::Cue& cue : open.film.timing().cues) frames.insert(timeline.frameNearest(cue.atS));
  for (int step = 0; step * kStepS < open.film.sequence().seconds(); ++step)
    frames.insert(timeline.frameNearest(step * kStepS));
  std::erase_if(frames, [&](int frame) { return frame < 0 || frame >= open.film.sequence().frameCount(); });

  const Path folder = snapshotsOf(context, open.name, timeline.id);
  reel::Run run = open.runOf(thinned({frames.begin(), frames.end()}, kMostStills));
  Answer answer{{{"film", open.name}, {"folder", folder.string()}, {"frames", run.frames()}},
                fmt::format("Kept {} of {} in {}", counted(run.frames().size(), "frame"), open.name, folder.string())};
  run.draw([&](int frame, const std::string& png) { answer.change.output(folder / (numberOf(frame) + ".png"), png); },
           context.progress);
  Json drawnWith = arguments.json();
  drawnWith.erase("film");
  drawnWith["size"] = fmt::format("{}x{}", timeline.size.x, timeline.size.y);
  answer.change.output(folder / "snapshot.json",
                       formatJson({{"version", kFormatVersion}, {"drawnWith", drawnWith}, {"frames", run.frames()}}));
  answer.warnings = open.warnings();
  return answer;
}

struct Difference {
  float share = 0;  ///< Of the pixels.
  float mostLevels = 0;
  image::Image picture;  ///< What changed glows over a dim grey of what was there.
};

Difference differenceOf(const image::Image& before, const image::Image& after) {
  Difference difference{.picture = before};
  const auto levelsOf = [](Vec3 light) {
    return glm::round(Vec3(image::srgbLevel(light.r), image::srgbLevel(light.g), image::srgbLevel(light.b)));
  };
  size_t changed = 0;
  for (size_t i = 0; i < before.pixels.size(); ++i) {
    const float levels = largest(glm::abs(levelsOf(before.pixels[i]) - levelsOf(after.pixels[i])));
    changed += levels > 0 ? 1 : 0;
    difference.mostLevels = std::max(difference.mostLevels, levels);
    difference.picture.pixels[i] = glm::mix(Vec3(0.12F * luminance(before.pixels[i])), Vec3(1, 0.06F, 0.3F),
                                            levels > 0 ? saturate(0.02F + levels / 48) : 0);
  }
  difference.share = static_cast<float>(changed) / static_cast<float>(before.pixels.size());
  return difference;
}

/// `stem` names the folder for the pictures.
Answer compareOne(Context& context, const Field& arguments, const std::string& stem) {
  const project::Document document = filmDocument(context, arguments["film"]);
  const std::string name = filmNameOf(document);
  const Path folder = snapshotsOf(
      context, name, film::timelineIn(document.root, arguments["timeline"])["id"].text(film::Timeline().id));
  if (!std::filesystem::exists(folder / "snapshot.json"))
    throw Error("film.no_snapshot",
                fmt::format("there is no snapshot in {}; take one with `film snapshot {}`", folder.string(), name));
  const Field snapshot = Field::load(folder / "snapshot.json");
  snapshot.requireVersion();
  snapshot["drawnWith"].allowOnly("timeline master style size samples seed");
  Json same = snapshot["drawnWith"].json();
  same["film"] = arguments["film"].text();
  OpenFilm open(context, {same, snapshot["drawnWith"].where()});

  std::vector<int> frames =
      snapshot["frames"].each([](const Field& frame) { return frame.wholeIn(0, std::numeric_limits<int>::max()); });
  const size_t gone = std::erase_if(frames, [&](int frame) { return frame >= open.film.sequence().frameCount(); });
  reel::Run run = open.runOf(frames);
  run.draw({}, context.progress);
  Answer answer{{{"film", name}, {"compared", frames.size()}, {"pastTheEnd", gone}, {"changed", Json::array()}}};
  for (size_t i = 0; i < frames.size(); ++i) {
    const Path kept = folder / (numberOf(frames[i]) + ".png");
    const image::Image before = image::decodeImage(readFile(kept), kept);
    const image::Image after = image::decodeImage(run.bytesOf(i), name);
    if (before.width != after.width || before.height != after.height)
      throw Error("film.no_snapshot", kept.string() + ": is not the size that the snapshot was taken at");
    const Difference difference = differenceOf(before, after);
    if (difference.share == 0) continue;
    const Path path = rendersOf(context) / (stem + "-compare") / kept.filename();
    answer.change.output(
        path,
        image::encodePng(
            image::contactSheet({{before, "snapshot"}, {after, "now"}, {difference.picture, "difference"}}, 1), 0));
    Json& changed = answer.data["changed"].emplace_back(frameAnswer(open.film, frames[i]));
    changed.update({{"share", toJson(difference.share)},
                    {"mostLevels", toJson(difference.mostLevels)},
                    {"picture", path.string()}});
    answer.summary += fmt::format("\n  {:<28} {:5.1f}% of pixels  {}", changed["shot"].get<std::string>(),
                                  100 * difference.share, path.string());
  }
  answer.summary = fmt::format(
      "{} of {} differ from the snapshot{}{}", answer.data["changed"].size(), counted(frames.size(), "frame"),
      gone > 0 ? fmt::format(", and the film now ends before {} more", gone) : "", answer.summary);
  answer.data["differs"] = answer.data["changed"].size() + gone > 0;
  answer.warnings = open.warnings();
  return answer;
}

/// The ids of the film's timelines that have one.
Names timelinesWithASnapshot(const Context& context, const project::Document& document) {
  Names ids = idsOf(document.root["timelines"]);
  if (ids.empty()) ids.push_back(film::Timeline().id);
  Names found;
  for (const std::string& id : ids) {
    if (std::filesystem::exists(snapshotsOf(context, filmNameOf(document), id) / "snapshot.json")) found.push_back(id);
  }
  return found;
}

/// A film that can no longer be drawn differs, and does not stop the rest from being compared.
Answer compareAll(Context& context) {
  context.project.requireExists();
  Answer all{{{"films", Json::array()}, {"withoutSnapshot", Json::array()}}};
  size_t differing = 0;
  for (const project::Document& document : context.project.all(project::kFilm)) {
    const std::string name = filmNameOf(document);
    const Names timelines = timelinesWithASnapshot(context, document);
    if (timelines.empty()) all.data["withoutSnapshot"].push_back(name);
    for (const std::string& timeline : timelines) {
      const std::string stem = timeline == timelines.front() ? name : fmt::format("{}-{}", name, timeline);
      Answer one;
      try {
        one = compareOne(context, {{{"film", document.path.stem().stem()}, {"timeline", timeline}}, name}, stem);
      } catch (const Error& error) {
        context.progress("Comparing", 1);  // It throws again if the fault was that the call was cancelled.
        one = {{{"film", name}, {"differs", true}, {"fault", error.what()}}, error.what()};
      }
      one.data["timeline"] = timeline;
      differing += one.data["differs"] == true ? 1 : 0;
      all.data["films"].push_back(std::move(one.data));
      all.summary += fmt::format("\n{}, timeline {}: {}", name, timeline, one.summary);
      all.change.add(std::move(one.change));
      std::ranges::move(one.warnings, std::back_inserter(all.warnings));
    }
  }
  if (all.data["films"].empty())
    throw Error("film.no_snapshot", "none of the project's films has a snapshot; take one with `film snapshot FILM`");
  all.data["differs"] = differing > 0;
  all.summary =
      fmt::format("{} of {} changed{}", differing, counted(all.data["films"].size(), "snapshot"), all.summary);
  if (const Names bare = all.data["withoutSnapshot"]; !bare.empty()) all.summary += "\nNo snapshot: " + joined(bare);
  return all;
}

Answer compareFilm(Context& context, const Field& arguments) {
  const bool isOfAll = arguments["all"].flag();
  for (const char* key : {"film", "timeline"}) {
    if (isOfAll && arguments[key]) arguments[key].fail("and all both say what to compare; give one");
  }
  if (!isOfAll && !arguments["film"]) arguments["film"].fail("is missing; name a film, or ask for all");
  Answer answer = isOfAll ? compareAll(context)
                          : compareOne(context, arguments, filmNameOf(filmDocument(context, arguments["film"])));
  if (arguments["gate"].flag() && answer.data["differs"] == true)
    answer.failedGate = Error("film.changed", answer.summary);
  return answer;
}

}  // namespace

std::vector<Tool> filmStillTools() {
  const Argument times{"times", Type::Texts,
                       R"(Seconds, bars or cues, as 1.5,drop or "bar 3"; the middle of each shot by default)"};
  return {{"render_film_stills", "Render a film's frames at listed times",
           printingArguments({times, {"out", Type::Text, "A folder; renders/FILM-stills by default"}}), renderStills,
           Effect::Renders},
          {"render_film_sheet", "Render a contact sheet of a film",
           printingArguments({times,
                              {"count", Type::Whole, "So many frames, evenly spaced"},
                              {"out", Type::Text, "A .png; renders/FILM-sheet.png by default"}}),
           renderFilmSheet, Effect::Renders},
          {"snapshot_film", "Keep reference frames of a film: at each cue, in each shot and every 2.5 s",
           printingArguments(), snapshotFilm, Effect::Renders},
          {"compare_film",
           "Find which frames of the snapshot have changed, and draw the differences",
           {{"film", Type::Text, kFilmArgument.description},
            kTimelineArgument,
            {"all", Type::Flag, "In place of one film, every film and timeline of the project that has a snapshot"},
            {"gate", Type::Flag, "Fail if any has"}},
           compareFilm,
           Effect::Renders}};
}

}  // namespace backlot::tools
