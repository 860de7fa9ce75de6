#include "project/project.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <regex>

#include "base/environment.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/home.h"
#include "base/parallel.h"
#include "base/skim.h"

namespace backlot::project {
namespace {

namespace fs = std::filesystem;

std::string suffixOf(const Sort& sort) { return fmt::format(".{}.json", sort.name); }

bool isThere(const Path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

}  // namespace

Path libraryFolder() { return environmentVariable("BACKLOT_LIBRARY", homeFolder() / "library"); }

Document loadDocument(const Path& path, bool isShipped) {
  const std::string bytes = readFile(path);
  static const Names kBulky{"parts", "materials", "params", "sockets", "things", "scenery"};
  Json root = isShipped ? skimJson(bytes, path.string(), kBulky) : parseJson(bytes, path.string());
  return {path, digestOf(bytes), Field(std::move(root), path.string()), isShipped};
}

Document schemaOf(std::string_view sortName) {
  return loadDocument(homeFolder() / "schemas" / fmt::format("{}.schema.json", sortName), true);
}

Json selfContained(const Document& schema) {
  // Definitions have one name across all the schemas, so a reference needs only to lose its file.
  std::string text = schema.root.json().dump();
  Json borrowed = Json::object();
  for (const std::string name : {"pattern", "kit"}) {
    const std::regex file(name + R"(\.schema\.json(?=#))");
    if ((text + borrowed.dump()).find(name + ".schema.json#") == std::string::npos) continue;
    borrowed = Json::parse(std::regex_replace(borrowed.dump(), file, ""));
    borrowed.update(schemaOf(name).root["definitions"].json());
    text = std::regex_replace(text, file, "");
  }
  Json whole = Json::parse(text);
  if (!borrowed.empty()) whole["definitions"].update(borrowed);
  return whole;
}

bool Project::exists() const {
  if (!isThere(manifest())) return false;
  loadDocument(manifest()).root.requireVersion();
  return true;
}

void Project::requireExists() const {
  if (exists()) return;
  throw Error("project.not_found",
              fmt::format("{}: is not a Backlot project; start one with `backlot init DIR`, or name one with -C DIR",
                          fs::absolute(root_).lexically_normal().string()));
}

Json Project::newManifest() const {
  return {{"version", kFormatVersion},
          {"name", (fs::absolute(root_) / "").lexically_normal().parent_path().filename().string()}};
}

Path Project::pathOf(const Sort& sort, const std::string& name) const {
  return (root_ / sort.folder / (name + suffixOf(sort))).lexically_normal();
}

bool Project::has(const Sort& sort, const std::string& name) const { return isThere(pathOf(sort, name)); }

std::vector<std::pair<Path, bool>> Project::pathsOf(const Sort& sort) const {
  std::vector<std::pair<Path, bool>> paths;
  for (const Path& path : filesIn(libraryFolder() / sort.folder, suffixOf(sort))) paths.emplace_back(path, true);
  if (!exists()) return paths;
  for (const Path& path : filesIn(root_ / sort.folder, suffixOf(sort)))
    paths.emplace_back(path.lexically_normal(), false);
  return paths;
}

std::vector<Document> Project::all(const Sort& sort) const {
  const std::vector<std::pair<Path, bool>> paths = pathsOf(sort);
  std::vector<Document> documents(paths.size());
  inParallel(paths.size(), [&](int i) { documents[i] = loadDocument(paths[i].first, paths[i].second); });

  return documents;
}

Document Project::named(const Sort& sort, const Field& name) const {
  std::vector<std::pair<Path, bool>> paths = pathsOf(sort);
  std::ranges::reverse(paths);
  Names known;
  for (const auto& [path, isShipped] : paths) {
    known.push_back(path.stem().stem());
    if (known.back() == name.text()) return loadDocument(path, isShipped);
  }
  if (known.empty()) requireExists();
  throw Error("document.not_found",
              fmt::format("no {} \"{}\"{}", sort.name, name.text(), suggestion(name.text(), known)));
}

AssetSource Project::assets() const { return assetsIn(root_ / "assets"); }

}  // namespace backlot::project
