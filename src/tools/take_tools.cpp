// The tool that copies a shipped look into a project, to be changed there.
#include <fmt/core.h>

#include <map>

#include "tools/own_kit.h"
#include "tools/tool_lists.h"

namespace backlot::tools {
namespace {

/// A shader or a style is a file, and a lighting look is a part of a kit.
struct Shipped {
  Path file;  ///< From the library's folder, and from the project's.
  Field look;
};

/// By names such as `shader.fog`.
std::map<std::string, Shipped> shippedLooks(Context& context) {
  std::map<std::string, Shipped> all;
  for (const auto& [sort, suffix] : {std::pair("shader", ".glsl"), {"style", ".style.json"}}) {
    const Path folder = std::string(sort) + "s";
    for (const Path& path : filesIn(project::libraryFolder() / folder, suffix))
      all[fmt::format("{}.{}", sort, path.stem().stem().string())] = {folder / path.filename()};
  }
  for (const project::Document& kit : context.library.kitDocuments()) {
    for (const Field& look : kit.isShipped ? kit.root["looks"].items() : std::vector<Field>())
      all["look." + look["id"].text()] = {{}, look};
  }
  return all;
}

Answer listing(const Names& names) {
  Answer answer{{{"names", names}}};
  std::map<std::string, Names> sorts;
  for (const std::string& name : names) sorts[name.substr(0, name.find('.'))].push_back(lastPart(name));
  for (const auto& [sort, own] : sorts) answer.summary += fmt::format("{}s: {}\n", sort, joined(own));
  return answer;
}

Answer takeLighting(Context& context, Json look, const std::string& id) {
  OpenKit kit(context, {Json::object(), ""});
  for (const Field& one : kit.read != nullptr ? kit.read->root["looks"].items() : std::vector<Field>()) {
    if (one["id"].text() == id)
      throw Error("document.exists",
                  fmt::format("{} is there already; give the copy another name with --as", one.where()));
  }
  look["id"] = id;
  kit.json["looks"].push_back(std::move(look));
  Answer answer = keepKit(context, kit.read, kit.id, kit.json);
  answer.data["file"] = context.project.pathOf(project::kKit, lastPart(kit.id)).string();
  return answer;
}

Answer takeFile(Context& context, const Path& file, const std::string& id) {
  const std::string suffix = file.filename().string().substr(file.stem().stem().string().size());
  const Path path = (context.project.root() / file.parent_path() / (id + suffix)).lexically_normal();
  if (std::filesystem::exists(path))
    throw Error("document.exists",
                fmt::format("{} is there already; give the copy another name with --as", path.string()));
  Answer answer{{{"file", path.string()}}};
  std::string bytes = readFile(project::libraryFolder() / file);
  if (file.extension() == ".json") {
    Json document = parseJson(bytes, file);
    document.erase("$schema");
    document["id"] = id;
    bytes = formatJson(document);
  }
  answer.change.replace(path, std::move(bytes), "");
  return answer;
}

Answer takeLook(Context& context, const Field& arguments) {
  const std::map<std::string, Shipped> all = shippedLooks(context);
  if (!arguments["name"]) return listing(keysOf(all));
  const std::string name = arguments["name"].text();
  Names matches = keysOf(all);
  std::erase_if(matches, [&](const std::string& one) { return one != name && lastPart(one) != name; });
  if (matches.size() > 1) arguments["name"].fail("could be " + joined(matches, " or "));
  if (matches.empty()) {
    Names known = keysOf(all);
    if (name.find('.') == std::string::npos) std::ranges::transform(known, known.begin(), lastPart);
    arguments["name"].failUnknown("shader, style or look", name, known);
  }
  context.project.requireExists();
  const Shipped& shipped = all.at(matches[0]);
  const std::string id = arguments["as"] ? arguments["as"].slug() : lastPart(name);
  Answer answer = shipped.look ? takeLighting(context, shipped.look.json(), id) : takeFile(context, shipped.file, id);
  answer.data.update({{"took", matches[0]}, {"name", id}});
  answer.summary = fmt::format("Copied {} to {}, which is now what \"{}\" means in this project", matches[0],
                               answer.data["file"].get<std::string>(), id);
  return answer;
}

}  // namespace

std::vector<Tool> takeTools() {
  return {
      {"take_look",
       "Copy a shipped shader, style or lighting look into the project, to be changed there; with no name, list them",
       {{"name", Type::Text, "Such as fog, or shader.fog, style.cel or look.noir"},
        {"as", Type::Text, "The copy's name; by default its own, so that it stands in for the shipped one"}},
       takeLook,
       Effect::Edits}};
}

}  // namespace backlot::tools
