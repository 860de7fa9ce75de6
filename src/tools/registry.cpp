#include "tools/registry.h"

#include <fmt/core.h>

#include "tools/tool_lists.h"

namespace backlot::tools {

const std::vector<Tool>& registry() {
  static const std::vector<Tool> kTools = [] {
    std::vector<Tool> all;
    for (const auto list : {projectTools,   buildingTools,  setTools,     editTools,    lightingTools, scriptTools,
                            stillTools,     depthTools,     viewTools,    filmTools,    laneTools,     reelTools,
                            filmStillTools, filmCheckTools, exportTools,  libraryTools, sheetTools,    checkTools,
                            kitTools,       importTools,    prepareTools, packageTools, surveyTools,   reviewTools,
                            routeTools,     documentTools,  takeTools,    historyTools, machineTools}) {
      std::ranges::move(list(), std::back_inserter(all));
    }
    for (Tool& tool : all) {
      if (tool.effect != Effect::Edits) continue;
      tool.arguments.push_back(
          {"propose", Type::Flag, "Change nothing yet: leave it for a person to preview, and accept or reject"});
      tool.arguments.push_back({"why", Type::Text, "A line that says what it is for, to name it in the history"});
    }
    return all;
  }();
  return kTools;
}

const Tool& toolNamed(std::string_view name) {
  Names known;
  for (const Tool& tool : registry()) {
    if (tool.name == name) return tool;
    known.emplace_back(tool.name);
  }
  throw Error("tool.not_found", fmt::format("no tool \"{}\"{}", name, suggestion(name, known)));
}

Json schemaOf(const Tool& tool) {
  static constexpr std::array<Named<Type>, 8> kTypes{{{"string", Type::Text},
                                                      {"array", Type::Texts},
                                                      {"integer", Type::Whole},
                                                      {"number", Type::Number},
                                                      {"boolean", Type::Flag},
                                                      {"boolean", Type::Switch},
                                                      {"object", Type::Object},
                                                      {"array", Type::List}}};
  Json schema{
      {"type", "object"}, {"properties", Json::object()}, {"required", Json::array()}, {"additionalProperties", false}};
  for (const Argument& argument : tool.arguments) {
    Json property{{"type", nameIn(kTypes, argument.type)}, {"description", argument.description}};
    if (argument.type == Type::Any) property.erase("type");
    if (argument.type == Type::Texts) property["items"] = {{"type", "string"}};
    if (argument.type == Type::List) property["items"] = Json::object();
    schema["properties"][std::string(argument.name)] = std::move(property);
    if (argument.isRequired) schema["required"].push_back(argument.name);
  }
  return schema;
}

Answer call(const Tool& tool, Context& context, Json arguments, const std::string& by) {
  constexpr size_t kLongestLabel = 300;
  const Field given(arguments, std::string(tool.name));
  std::string names;
  for (const Argument& argument : tool.arguments) names += fmt::format("{} ", argument.name);
  given.allowOnly(names);
  for (const Argument& argument : tool.arguments) {
    if (argument.isRequired && !given[argument.name])
      given[argument.name].fail(fmt::format("is missing. {}", argument.description));
  }
  const bool proposes = given["propose"].flag();
  const std::string why = given["why"].text("");
  for (const char* key : {"propose", "why"}) arguments.erase(key);
  project::recover(context.project);
  context.preview(given["proposal"]);

  Answer answer = tool.run(context, {std::move(arguments), std::string(tool.name)});
  if (answer.change.empty() && !proposes) return answer;
  context.progress("Saving", 1);  // The last chance to cancel.
  const std::string& label = why.empty() ? answer.summary : why;
  project::Entry entry{label.substr(0, std::min(label.find('\n'), kLongestLabel)), std::string(tool.name), by};
  const project::Project project(answer.project.value_or(context.project.root()));
  if (proposes) {
    const int id = answer.change.propose(project, std::move(entry)).id;
    answer.data["proposal"] = id;
    answer.summary = fmt::format("Proposal {}, which changes nothing until it is accepted: {}", id, answer.summary);
  } else if (const std::optional<project::Entry> made = answer.change.apply(project, std::move(entry))) {
    answer.data["entry"] = made->id;
  }
  return answer;
}

Answer call(const Tool& tool, const Path& root, Json arguments, const Progress& progress) {
  Context context(root, progress);
  return call(tool, context, std::move(arguments), "the command line");
}

}  // namespace backlot::tools
