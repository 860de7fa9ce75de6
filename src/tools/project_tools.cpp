// The tool that says what a project holds.
#include <fmt/core.h>

#include "project/stamps.h"
#include "prop/package.h"
#include "tools/tool_lists.h"

namespace backlot::tools {
namespace {

/// One that cannot be read is listed with its `fault`, so that it can be found and mended.
Json itemOf(const std::string& id, const Path& path) try {
  const project::Document document = project::loadDocument(path);
  const Field& root = document.root;
  Json item{{"id", id}, {"name", root["name"].text(root["title"].text(id))}, {"hash", document.hash}};
  for (const char* key : {"words", "stage"}) {
    if (root[key].isText()) item[key] = root[key].json();
  }
  for (const char* key : {"elements", "scenes"}) {
    if (root[key].isList()) item[key] = root[key].json().size();
  }
  if (root["pieces"].isList()) {
    item["id"] = lastPart(root["id"].text(id));
    item["pieces"] = root["pieces"].each([](const Field& piece) { return piece["id"].text(); });
  }
  if (root["title"].isText() && root["title"].text().empty()) item["name"] = id;
  return item;
} catch (const Error& error) {
  return {{"id", id}, {"name", id}, {"fault", error.what()}};
}

Answer listProject(Context& context, const Field& /*arguments*/) {
  const project::Project& project = context.project;
  project.requireExists();
  Answer answer{{{"name", project::loadDocument(project.manifest()).root["name"].text("")}}};
  const auto add = [&](std::string_view key, const std::vector<std::pair<std::string, Path>>& files) {
    Json& list = answer.data[std::string(key)] = Json::array();
    for (const auto& [id, path] : files) list.push_back(itemOf(id, path));
    if (!files.empty()) answer.summary += fmt::format("{:<8} {}\n", key, joined(keysOf(files)));
  };
  std::vector<std::pair<std::string, Path>> files;
  for (const project::Sort& sort :
       {project::kSet, project::kFilm, project::kScript, project::kKit, project::kPattern, project::kStyle}) {
    for (const Path& path : filesIn(project.root() / sort.folder, fmt::format(".{}.json", sort.name)))
      files.emplace_back(path.stem().stem(), path);
    add(sort.folder, std::exchange(files, {}));
  }
  for (const Path& folder : project::packagesIn(project))
    files.emplace_back(folder, project.root() / folder / prop::kDefinitionFile);
  add("props", files);
  if (answer.summary.empty()) answer.summary = "The project is empty";
  return answer;
}

}  // namespace

std::vector<Tool> projectTools() {
  return {{"list_project",
           "List the project's sets, films, screenplays, kits, patterns, styles and prop packages",
           {},
           listProject}};
}

}  // namespace backlot::tools
