// The tools that start a film and change one.
#include <fmt/core.h>

#include "film/overrides.h"
#include "set/shots.h"
#include "tools/keep_film.h"
#include "tools/naming.h"
#include "tools/open_film.h"
#include "tools/open_set.h"
#include "tools/tool_lists.h"

namespace backlot::tools {
namespace {

/// The wide pushes in. Any other swings a little round its subject, toward whichever side is clear, or else creeps in.
Json cameraFor(const set::Shot& shot, size_t index, double seconds, const set::Layout& layout) {
  const Vec3 back = shot.fromM - shot.toM;
  const auto staysClear = [&](Vec3 to) {
    return set::leftOutFor(to, layout) == set::leftOutFor(shot.fromM, layout) &&
           set::isClear(to, shot.fromM, shot.without, layout);
  };
  const auto perS = [&](float whole) { return toJson(whole / static_cast<float>(seconds)); };
  const auto reach = static_cast<float>(std::min(seconds / 3, 2.0));
  Json camera{{"kind", "orbit"}, {"shot", shot.id}};
  for (const float swingDeg : {index % 2 == 0 ? 10 * reach : -10 * reach, index % 2 == 0 ? -10 * reach : 10 * reach}) {
    const Vec3 to = shot.toM + transformDirection(placement(Vec3(0), {0, swingDeg, 0}), back);
    if (index == 0 || !staysClear(to) || !set::isClear(to, glm::mix(to, shot.toM, 0.6F), shot.without, layout))
      continue;
    camera["drift"] = {{"yawDeg", perS(swingDeg)}};
    return camera;
  }
  const float pushM = reach * std::min(0.1F * glm::length(back), 0.7F);
  const bool hasRoom = set::isClear(shot.fromM - pushM * glm::normalize(back), shot.fromM, shot.without, layout);
  camera["drift"] = hasRoom ? Json{{"distanceM", perS(-pushM)}} : Json{{"focalMm", perS(4 * reach)}};
  return camera;
}

Json sceneThrough(const set::Set& set, const std::string& name, const Field& arguments, set::PieceStore& store) {
  constexpr double kUsualShotS = 3;
  constexpr double kShortestShotS = 1;
  const double seconds = arguments["seconds"] ? film::exactNumber(arguments["seconds"])
                                              : kUsualShotS * static_cast<double>(set.shots.size());
  if (!(seconds >= 1.0 / 24 && seconds <= film::kLongestFilmS))
    arguments["seconds"].fail("must be from one frame (0.05) to six hours (21600)");
  const size_t count = std::clamp<size_t>(static_cast<size_t>(seconds / kShortestShotS), 1, set.shots.size());
  const double shotS = seconds / static_cast<double>(count);
  const set::Layout layout(set, store);
  Json scene{{"id", "tour"}, {"set", name}, {"seconds", seconds}};
  Names marks;
  for (size_t i = 0; i < count; ++i) {
    const set::Shot& shot = set.shots[i];
    scene["shots"].push_back({{"id", shot.id},
                              {"at", toJson(static_cast<float>(shotS * static_cast<double>(i)))},
                              {"camera", cameraFor(shot, i, shotS, layout)}});
    for (const std::string& mark : arguments["mannequins"].flag() ? shot.marks : Names()) {
      if (contains(marks, mark)) continue;
      marks.push_back(mark);
      scene["nodes"].push_back({{"id", fmt::format("figure_{}", marks.size())}, {"mannequin", true}, {"start", mark}});
    }
  }
  return scene;
}

Answer newFilm(Context& context, const Field& arguments) {
  const project::Project& project = context.project;
  project.requireExists();
  const std::string name = idOf(arguments["name"].text(), 80);
  if (name.empty()) arguments["name"].fail("needs a letter or a digit");
  const Path path = project.pathOf(project::kFilm, name);
  const bool isThere = project.has(project::kFilm, name);
  if (isThere && !arguments["replace"].flag())
    throw Error("film.exists",
                fmt::format("there is a film \"{}\" already; give another name, or ask to replace it", name));

  Warnings warnings;
  const OpenSet open = openSet(context, arguments["set"], warnings);
  const std::string setName = open.document.path.stem().stem();
  if (!project.has(project::kSet, setName) ||
      !std::filesystem::equivalent(open.document.path, project.pathOf(project::kSet, setName)))
    arguments["set"].fail("must be one of this project's sets; copy its file into sets/");
  set::PieceStore store(open.set.recipes, project.assets());
  Json timeline{{"id", "main"}, {"size", {1280, 720}}, {"fps", 24}, {"style", arguments["style"].text("real")}};
  // Drawings have no motion blur, and it would have each frame drawn several times.
  if (context.library.style(arguments["style"]).shading == scene::Shading::Cel) timeline["shutterDeg"] = 0;
  const Json film{{"version", kFormatVersion},
                  {"name", arguments["name"].text()},
                  {"timelines", Json::array({timeline})},
                  {"scenes", Json::array({sceneThrough(open.set, setName, arguments, store)})}};
  Answer answer =
      keepFilm(path, film, isThere ? std::optional(project::loadDocument(path)) : std::nullopt, "Started", context);
  warnIfCut(arguments["name"], name, answer.warnings);
  return answer;
}

Answer reviseFilm(Context& context, const Field& arguments) {
  const project::Document document = filmDocument(context, arguments["film"]);
  requireHash(document, arguments["hash"]);
  return keepFilm(document.path, project::patched(document.root.json(), arguments["patch"]), document, "Revised",
                  context);
}

Answer foldOverrides(Context& context, const Field& arguments) {
  const project::Document document = filmDocument(context, arguments["film"]);
  requireHash(document, arguments["hash"]);
  const Field timeline = film::timelineIn(document.root, arguments["timeline"]);
  Warnings ignored;  // Reading the film again gives them.
  std::vector<Field> left;
  Json film = film::withOverrides(document.root.json(), timeline["overrides"], ignored, &left);
  const size_t count = timeline["overrides"].items().size() - left.size();
  for (size_t t = 0; timeline && t < film["timelines"].size(); ++t) {
    Json& own = film["timelines"][t];
    if (own["id"] != timeline["id"].json()) continue;
    own.erase("overrides");
    for (const Field& one : left) own["overrides"].push_back(one.json());
  }
  Answer answer =
      keepFilm(document.path, film, document, fmt::format("Folded {} into", counted(count, "override")), context);
  answer.data["folded"] = count;
  return answer;
}

}  // namespace

std::vector<Tool> filmTools() {
  return {{"new_film",
           "Start a film whose camera moves through a set's shots",
           {{"name", Type::Text, "What to call it", true},
            {"set", Type::Text, "One of the project's sets", true},
            {"seconds", Type::Number, "Its length; 3 for each shot by default"},
            {"style", Type::Text, "How its timeline is drawn; real by default"},
            {"mannequins", Type::Flag, "Put a mannequin at each mark that a shot is of"},
            {"replace", Type::Flag, "Write over a film of that name"}},
           newFilm,
           Effect::Edits},
          {"revise_film",
           "Change any part of a film with a JSON Patch. It is refused unless the result can be read",
           {kFilmArgument, {"patch", Type::List, "RFC 6902 operations on the film's document", true}, kHashArgument},
           reviseFilm,
           Effect::Edits},
          {"fold_overrides",
           "Make a timeline's overrides the film's own values",
           {kFilmArgument, kTimelineArgument, kHashArgument},
           foldOverrides,
           Effect::Edits}};
}

}  // namespace backlot::tools
