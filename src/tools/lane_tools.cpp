// The tools that read a film by the clock, and key what moves in it.
#include <fmt/core.h>

#include "film/lanes.h"
#include "tools/film_summary.h"
#include "tools/keep_film.h"
#include "tools/open_film.h"
#include "tools/open_set.h"
#include "tools/tool_lists.h"

namespace backlot::tools {
namespace {

constexpr Argument kTimeArgument{"time", Type::Any,
                                 R"(In the film's seconds, or "bar 3 beat 2" or a cue; 0 by default)"};

Json spanAnswer(film::Span span) { return {{"atS", film::snapped(span.atS)}, {"untilS", film::snapped(span.untilS)}}; }

Json scenesAnswer(const film::Sequence& sequence) {
  Json scenes = Json::array();
  for (const film::Scene& scene : sequence.scenes) {
    Json& json =
        scenes.emplace_back(Json{{"id", scene.id}, {"name", scene.name}, {"set", scene.source["set"].text("")}});
    json.update(spanAnswer(scene.span));
    json["nodes"] = scene.source["nodes"].each([](const Field& node) { return node["id"].text(); });
    for (const film::Line& line : scene.lines) {
      json["lines"].push_back(spanAnswer({scene.span.atS + line.span.atS, scene.span.atS + line.span.untilS}));
      json["lines"].back().update({{"speaker", line.speaker}, {"text", line.text}});
    }
  }
  for (const film::Shot& shot : sequence.shots)
    scenes[shot.scene]["shots"].emplace_back(Json{{"id", shot.id}}).update(spanAnswer(shot.span));
  return scenes;
}

/// Each with the pointer to where it is written.
Json cuesAnswer(const film::Film& film, const Field& document) {
  std::map<std::string, Field> written;
  for (const Field& owner : {document, film::timelineIn(document, {film.timeline().id, ""})}) {
    for (const Field& one : owner["cues"].items()) written[one["id"].text()] = one;
  }
  Json cues = Json::array();
  for (const film::Cue& cue : film.timing().cues) {
    Json& json = cues.emplace_back(Json{{"id", cue.id}, {"label", cue.label}, {"note", cue.note}});
    json.update(spanAnswer({cue.atS, cue.untilS}));
    if (const Field& one = written[cue.id])
      json.update({{"pointer", one.where().substr(one.where().rfind(": /") + 2)}, {"written", one.json()}});
  }
  return cues;
}

Json outlineOf(const film::Film& film, const project::Document& document, const Context& context) {
  const film::Timeline& timeline = film.timeline();
  const Field& root = document.root;
  Json json{{"name", root["name"].text(document.path.stem().stem())},
            {"timeline", timeline.id},
            {"timelines", idsOf(root["timelines"])},
            {"width", timeline.size.x},
            {"height", timeline.size.y},
            {"fps", timeline.fps()},
            {"style", timeline.style.text("real")},
            {"frames", film.sequence().frameCount()},
            {"seconds", film.sequence().seconds()},
            {"scenes", scenesAnswer(film.sequence())},
            {"cues", cuesAnswer(film, root)},
            {"overrides", film::timelineIn(root, {timeline.id, ""})["overrides"].items().size()},
            {"tempos", Json::array()},
            {"tracks", Json::array()}};
  for (const film::Tempo& one : film.timing().grid.tempos)
    json["tempos"].push_back(
        {{"startS", one.startS}, {"beatS", one.beatS}, {"beatsPerBar", one.beatsABar}, {"bar", one.bar + 1}});
  for (const film::Track& one : timeline.tracks)
    json["tracks"].push_back({{"file", one.file.lexically_proximate(context.project.root())},
                              {"atS", one.atS},
                              {"seconds", one.seconds},
                              {"skipS", one.skipS},
                              {"gainDb", toJson(one.gainDb)},
                              {"fadeInS", one.fadeInS},
                              {"fadeOutS", one.fadeOutS}});
  return json;
}

film::Target targetIn(film::Film& film, const Field& document, const Field& arguments, Context& context) {
  const double timeS = timeIn(film, arguments["time"]);
  const Field name = film.sequence().scenes[film.sequence().shotAt(timeS).scene].source["set"];
  Warnings ignored;
  const std::optional<set::Set> set = name ? std::optional(openSet(context, name, ignored).set) : std::nullopt;
  return {document,
          film,
          timeS,
          arguments["target"],
          set ? &*set : nullptr,
          context.library.style(film.timeline().style).view};
}

Answer readFilm(Context& context, const Field& arguments) {
  const project::Document document = filmDocument(context, arguments["film"]);
  film::Film film(document.root, arguments["timeline"], sourcesOf(context));
  Answer answer{arguments["target"] ? targetIn(film, document.root, arguments, context).lanes()
                                    : outlineOf(film, document, context)};
  for (Json& lane : arguments["target"] ? answer.data["lanes"] : answer.data["cues"]) {
    if (!arguments["curves"].flag()) lane.erase("curve");
  }
  answer.data["hash"] = document.hash;
  answer.summary =
      arguments["target"] ? summaryOfLanes(answer.data, arguments["target"].text()) : summaryOfOutline(answer.data);
  answer.warnings = film.warnings();
  return answer;
}

Answer animateFilm(Context& context, const Field& arguments) {
  enum class As { Value, Key, Move };
  static constexpr std::array<Named<As>, 3> kWays{{{"value", As::Value}, {"key", As::Key}, {"move", As::Move}}};
  const project::Document document = filmDocument(context, arguments["film"]);
  requireHash(document, arguments["hash"]);
  film::Film film(document.root, arguments["timeline"], sourcesOf(context));
  film::Target target = targetIn(film, document.root, arguments, context);
  const As way = arguments["as"].choice(kWays, As::Value);
  if (way == As::Move) {
    target.addMove(arguments["channel"], arguments["value"], arguments["by"],
                   arguments["seconds"] ? film::exactNumber(arguments["seconds"]) : 1);
  } else if (arguments["channel"] || !arguments["note"]) {
    target.set(arguments["channel"], arguments["value"], arguments["by"], way == As::Key);
  }
  if (arguments["note"]) target.note(arguments["note"].text());
  return keepFilm(document.path, target.document(), document, fmt::format("Changed {} in", arguments["target"].text()),
                  context);
}

}  // namespace

std::vector<Tool> laneTools() {
  return {
      {"read_film",
       "Give a film's scenes, shots, cues, tempo and sound in seconds, or one target's channels with their keys "
       "and moves",
       {kFilmArgument,
        {"target", Type::Text, "As in animate_film"},
        kTimeArgument,
        {"curves", Type::Flag, "Sample each channel through its scene or shot"},
        kTimelineArgument,
        kProposalArgument},
       readFilm},
      {"animate_film",
       "Set, key or move one channel of a film's camera, view or things at a time, or leave a note on one",
       {kFilmArgument,
        {"target", Type::Text,
         "camera, view, lighting, a node, one copy (birds.3) or an element of the set, in the shot at that time", true},
        {"channel", Type::Text,
         "Such as at, turn, intensity, focalMm or exposure, which read_film lists; or joints/JOINT, "
         "materials/MATERIAL/INPUT, or a shape's material/INPUT"},
        kTimeArgument,
        {"value", Type::Any, "A number, [x, y, z] or a colour; by default the one that it has then"},
        {"by", Type::Any, "What to add to that"},
        {"as", Type::Text, "key, move, or value (the default), which makes a key only on a channel that has some"},
        {"seconds", Type::Number, "How long a move takes; 1 by default"},
        {"note", Type::Text, "Words to keep with the target"},
        kTimelineArgument,
        kHashArgument},
       animateFilm,
       Effect::Edits}};
}

}  // namespace backlot::tools
