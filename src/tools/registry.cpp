#include "tools/registry.h"

#include <fmt/core.h>

#include "tools/tool_lists.h"

namespace backlot::tools {

const std::vector<Tool>& registry() {
  static const std::vector<Tool> kTools = [] {
    std::vector<Tool> all;
    for (const auto list :
         {buildingTools,  setTools,       editTools,    scriptTools,  stillTools,  filmTools,  reelTools,
          filmStillTools, filmCheckTools, exportTools,  libraryTools, sheetTools,  checkTools, kitTools,
          importTools,    prepareTools,   packageTools, surveyTools,  reviewTools, routeTools, documentTools}) {
      std::ranges::move(list(), std::back_inserter(all));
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
    if (argument.type == Type::Texts) property["items"] = {{"type", "string"}};
    schema["properties"][std::string(argument.name)] = std::move(property);
    if (argument.isRequired) schema["required"].push_back(argument.name);
  }
  return schema;
}

Answer call(const Tool& tool, const Path& root, Json arguments, const Progress& progress) {
  const Field given(std::move(arguments), std::string(tool.name));
  std::string names;
  for (const Argument& argument : tool.arguments) names += fmt::format("{} ", argument.name);
  given.allowOnly(names);
  for (const Argument& argument : tool.arguments) {
    if (argument.isRequired && !given[argument.name])
      given[argument.name].fail(fmt::format("is missing. {}", argument.description));
  }
  Context context(root, progress);
  Answer answer = tool.run(context, given);
  answer.change.apply(context.project);
  return answer;
}

}  // namespace backlot::tools
