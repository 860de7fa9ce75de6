#include "project/differences.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"

namespace backlot::project {
namespace {

/// An object's members, or a list of objects by their ids. Empty for a value that is compared whole.
std::map<std::string, const Json*> partsOf(const Json& value) {
  std::map<std::string, const Json*> parts;
  if (!value.is_object() && !(value.is_array() && !value.empty() && value.front().is_object())) return parts;
  for (const auto& item : value.items()) {
    std::string name = item.key();
    for (const char* key : {"element", "id"}) {
      if (value.is_array() && item.value().contains(key) && item.value()[key].is_string()) name = item.value()[key];
    }
    parts.emplace(name, &item.value());
  }
  return parts;
}

void compare(const Json& before, const Json& after, const std::string& where, std::vector<Difference>& found) {
  constexpr size_t kLongestDetail = 120;
  if (before == after) return;
  const auto old = partsOf(before);
  const auto now = partsOf(after);
  if (old.empty() && now.empty()) {
    const std::string detail = before.dump() + " → " + after.dump();
    found.push_back({"changed", where, detail.size() > kLongestDetail ? "" : detail});
  }
  const auto under = [&](const std::string& name) { return where + "/" + name; };
  for (const auto& [name, part] : now) {
    old.contains(name) ? compare(*old.at(name), *part, under(name), found)
                       : found.push_back({"added", under(name), ""});
  }
  for (const auto& [name, part] : old) {
    if (!now.contains(name)) found.push_back({"removed", under(name), ""});
  }
}

}  // namespace

std::vector<Difference> differencesOf(const Edit& edit, const Project& project) {
  if (edit.before.empty()) return {{"added", "", ""}};
  if (edit.after.empty()) return {{"removed", "", ""}};
  std::vector<Difference> found;
  if (edit.path.ends_with(".json")) {
    const std::string before = bytesOf(project, edit.before);
    const std::string after = bytesOf(project, edit.after);
    if (Json::accept(before) && Json::accept(after))
      compare(parseJson(before, edit.path), parseJson(after, edit.path), "", found);
  }
  if (found.empty()) found.push_back({"changed", "", ""});
  return found;
}

}  // namespace backlot::project
