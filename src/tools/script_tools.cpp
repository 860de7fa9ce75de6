// The tool that turns a screenplay into sets, a storyboard and an animatic.
#include <fmt/core.h>

#include "script/document.h"
#include "tools/naming.h"
#include "tools/pictures.h"
#include "tools/script_animatic.h"
#include "tools/script_frames.h"
#include "tools/tool_lists.h"

namespace backlot::tools {
namespace {

/// An empty value takes a correction back.
void correct(script::Breakdown& breakdown, const Field& arguments) {
  using script::Correction;
  static constexpr std::array<Named<std::string Correction::*>, 4> kFields{{{"sameAs", &Correction::sameAs},
                                                                            {"pattern", &Correction::pattern},
                                                                            {"use", &Correction::set},
                                                                            {"describe", &Correction::words}}};
  for (const auto& [name, field] : kFields) {
    if (arguments[name] && !arguments["place"]) arguments[name].fail("needs the place that it is of");
  }
  if (arguments["seed"] && !arguments["place"]) arguments["seed"].fail("needs the place that it is of");
  if (!arguments["place"]) return;
  Correction& correction =
      breakdown.places[&breakdown.place(arguments["place"].text()) - breakdown.places.data()].correction;
  for (const auto& [name, field] : kFields) correction.*field = arguments[name].text(correction.*field);
  correction.seed = arguments["seed"].wholeIn(0, std::numeric_limits<int>::max(), correction.seed);
}

std::string nameOf(const Field& arguments) {
  if (arguments["name"]) return arguments["name"].slug();
  constexpr size_t kLongestName = 70;
  const std::string name = idOf(Path(arguments["file"].text("")).stem(), kLongestName);
  return name.empty() ? "screenplay" : name;
}

void report(Answer& answer, const script::Breakdown& breakdown, const std::vector<Stage>& stages) {
  answer.data = {{"title", breakdown.title},
                 {"scenes", Json::array()},
                 {"sets", Json::array()},
                 {"cast", toJson(breakdown)["cast"]}};
  for (const script::Slot& scene : breakdown.scenes) answer.data["scenes"].push_back(toJson(scene));
  answer.summary = fmt::format("{}: {} at {}", breakdown.title.empty() ? "The screenplay" : breakdown.title,
                               counted(breakdown.scenes.size(), "scene"), counted(stages.size(), "place"));
  for (const Stage& stage : stages) {
    const bool isItsOwn = stage.state != "chosen";
    const std::string kind = (isItsOwn ? stage.request : stage.document.value().root)["kind"].text("");
    const std::string state = stage.set || stage.state != "built" ? stage.state : "not built";
    answer.data["sets"].push_back({{"set", stage.setId},
                                   {"kind", kind.empty() ? Json() : Json(kind)},
                                   {"place", stage.place->id},
                                   {"words", stage.place->wordsToBuild()},
                                   {"state", state}});
    answer.summary += fmt::format("\n  {:<28} {:<20} {}", stage.place->id, kind.empty() ? "-" : kind,
                                  isItsOwn ? state : "the set " + stage.setId);
    for (Json& scene : answer.data["scenes"]) {
      if (scene["place"] == stage.place->id) scene["set"] = stage.setId;
    }
    for (const auto& [scene, lighting] : stage.lighting) answer.data["scenes"][scene]["lighting"] = lighting;
    for (const Warning& warning : isItsOwn ? stage.warnings : Warnings())
      answer.warnings.push_back({warning.code, warning.subject, stage.place->id + ": " + warning.message});
  }
}

void addStoryboard(Answer& answer, const script::Screenplay& screenplay, const script::Breakdown& breakdown,
                   const std::vector<Stage>& stages, Context& context, const Field& arguments) {
  const std::string name = nameOf(arguments);
  script::Storyboard storyboard = script::storyboardOf(breakdown, screenplay, name);
  for (const auto& [scene, marks] : drawFrames(storyboard, breakdown, stages, context, arguments)) {
    const script::Slot& slot = breakdown.scenes[scene];
    Json& list = answer.data["scenes"][scene]["marks"] = Json::array();
    for (size_t i = 0; i < marks.size(); ++i) {
      list.push_back({{"name", slot.people[i].name}});
      list.back().update(marks[i].element.empty()
                             ? Json{{"positionM", toJson(marks[i].positionM)}, {"yawDeg", toJson(marks[i].yawDeg)}}
                             : Json{{"mark", marks[i].id}});
    }
    if (marks.size() < slot.people.size()) {
      answer.warnings.push_back({"script.no_mark", slot.heading,
                                 fmt::format("scene {} shows {} of its {} people; the rest find no mark", slot.number,
                                             marks.size(), slot.people.size())});
    }
  }
  for (const auto& [extension, write] : {std::pair("html", &script::toHtml), {"pdf", &script::toPdf}}) {
    const Path path = (context.project.root() / "storyboards" / (name + "." + extension)).lexically_normal();
    answer.change.store(path, write(storyboard));
    answer.data[extension] = path.string();
    answer.summary += "\n  storyboard  " + path.string();
  }
}

Answer readScript(Context& context, const Field& arguments) {
  const project::Project& project = context.project;
  const bool builds = !arguments["readOnly"].flag();
  const bool saves = builds || arguments["place"];
  if (saves) project.requireExists();
  const Path kept = project.root() / project::kScript.folder / (nameOf(arguments) + ".source.txt");
  if (arguments["file"] && arguments["text"]) arguments["text"].fail("and file are both the screenplay; give one");
  if (!arguments["file"] && !arguments["text"] && !std::filesystem::exists(kept))
    arguments.fail("needs a file, a text, or the name of a screenplay that was read before");
  const std::string source = arguments["text"] ? arguments["text"].text() : readFile(arguments["file"].text(kept));
  const script::Screenplay screenplay = script::readScreenplay(source, arguments["file"].text(nameOf(arguments)));
  const Path path = project.pathOf(project::kScript, nameOf(arguments));
  const std::optional<project::Document> earlier =
      project.has(project::kScript, nameOf(arguments)) ? std::optional(project::loadDocument(path)) : std::nullopt;

  const words::Vocabulary& vocabulary = context.library.vocabulary();
  script::Breakdown breakdown = script::withPlacesOf(
      screenplay, earlier ? script::readBreakdown(earlier->root) : script::Breakdown(), vocabulary);
  correct(breakdown, arguments);
  script::readScenes(breakdown, screenplay, vocabulary, context.library.store());
  const Names only = arguments["only"].texts();
  for (const std::string& id : only) {
    const std::string& shared = breakdown.place(id).correction.sameAs;
    if (!shared.empty())
      arguments["only"].fail(fmt::format("names {}, which is the same as {}; name that", id, shared));
  }

  Answer answer;
  std::vector<Stage> stages = stagesOf(breakdown, context);
  if (builds) dress(stages, breakdown, only, context, answer.change);
  report(answer, breakdown, stages);
  if (saves) {
    earlier ? answer.change.revise(*earlier, toJson(breakdown)) : answer.change.create(path, toJson(breakdown));
    answer.change.store(kept, source);
    answer.data.update({{"name", nameOf(arguments)}, {"reading", path.string()}});
    answer.summary += "\n  reading     " + path.string();
  }
  if (builds && only.empty() && !arguments["noStoryboard"].flag())
    addStoryboard(answer, screenplay, breakdown, stages, context, arguments);
  if (builds && only.empty() && arguments["animatic"].flag(!arguments["noStoryboard"].flag()) &&
      !breakdown.scenes.empty())
    addAnimatic(answer, nameOf(arguments), screenplay, breakdown, stages, context);
  return answer;
}

}  // namespace

std::vector<Tool> scriptTools() {
  return {
      {"read_script",
       "Read a screenplay, build and light a set for each of its places, draw its storyboard and write its animatic",
       {{"file", Type::Text,
         "A screenplay in Fountain or Final Draft (.fdx); by default, the one last read under `name`"},
        {"text", Type::Text, "The screenplay itself, in place of a file"},
        {"readOnly", Type::Flag, "Say what it needs, and build nothing"},
        {"only", Type::Texts, "Build just these places, and no storyboard"},
        {"noStoryboard", Type::Flag, "Build the sets alone"},
        {"animatic", Type::Switch, "Whether to write its film; on by default, unless the sets are built alone"},
        {"name", Type::Text, "Of its reading, its storyboard and its film; the file's by default"},
        {"place", Type::Text, "The place to correct, for this run and later ones"},
        {"sameAs", Type::Text, "Another place, whose set it shares"},
        {"pattern", Type::Text, "The pattern to build it from"},
        {"use", Type::Text, "One of the project's sets, to use as it is"},
        {"describe", Type::Text, "Words to build it from, in place of those gathered"},
        {"seed", Type::Whole, "Another seed gives it another set"},
        {"style", Type::Text, "Of the storyboard's frames; cel by default"},
        {"size", Type::Text, "Of each frame; 448x252 by default"},
        kSamplesArgument},
       readScript,
       Effect::Edits}};
}

}  // namespace backlot::tools
