#include "api/backlot.h"

#include <fmt/core.h>

#include "tools/envelope.h"
#include "tools/registry.h"

namespace backlot::api {
namespace {

using Triple = std::array<float, 3>;

/// Text that is empty is left to the tool's default.
Json withoutBlanks(const Json& arguments) {
  Json given = Json::object();
  for (const auto& [key, value] : arguments.items()) {
    if (!value.is_string() || !value.get_ref<const std::string&>().empty()) given[key] = value;
  }
  return given;
}

Element elementOf(const Field& field) {
  return {field["id"].text(),
          field["piece"].text(),
          field["role"].text(),
          field["on"].text(),
          field["positionM"].json().get<Triple>(),
          field["yawDeg"].number(),
          field["sizeM"].json().get<Triple>()};
}

tools::Answer answerOf(const Path& folder, std::string_view tool, Json arguments,
                       const Progress& progress = ignoreProgress) try {
  tools::Context context(folder, progress);
  return tools::call(tools::toolNamed(tool), context, std::move(arguments), "a program");
} catch (const std::filesystem::filesystem_error&) {
  throw tools::currentError();
}

}  // namespace

std::string version() { return BACKLOT_VERSION; }

Project::Project(const std::filesystem::path& folder) {
  answerOf(".", "init_project", {{"folder", folder}});
  folder_ = std::filesystem::absolute(folder);
}

Set Project::buildSet(const std::string& words, const SetOptions& options) {
  tools::Answer answer = answerOf(
      folder_, "build_set",
      withoutBlanks({{"words", words}, {"name", options.name}, {"seed", options.seed}, {"replace", options.replace}}));
  const Field data(std::move(answer.data), "the answer");
  return {data["set"].text(),
          data["kind"].isText() ? data["kind"].text() : "",
          data["indoors"].flag(),
          data["sizeM"].json().get<Triple>(),
          data["elements"].each(elementOf),
          data["shots"].texts(),
          data["presets"].texts(),
          std::move(answer.warnings)};
}

Warnings Project::renderStill(const std::string& set, const std::filesystem::path& picture, const StillOptions& options,
                              const Progress& progress) {
  Json arguments = withoutBlanks({{"set", set},
                                  {"out", picture},
                                  {"style", options.style},
                                  {"size", fmt::format("{}x{}", options.width, options.height)},
                                  {"shot", options.shot},
                                  {"lighting", options.lighting}});
  if (options.samples) arguments["samples"] = *options.samples;
  return answerOf(folder_, "render_still", std::move(arguments), progress).warnings;
}

Warnings Project::exportGlb(const std::string& setOrPiece, const std::filesystem::path& glb) {
  return answerOf(folder_, "export_glb", {{"what", setOrPiece}, {"out", glb}}).warnings;
}

std::string Project::call(const std::string& tool, const std::string& arguments, const Progress& progress) {
  return tools::lineOf(tools::envelopeOf(answerOf(folder_, tool, parseJson(arguments, "arguments"), progress)));
}

}  // namespace backlot::api
