#include "scene/credit.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace backlot::scene {

void addCredits(Credits& credits, const Credits& more) {
  for (const Credit& credit : more) {
    if (std::ranges::count(credits, credit) == 0) credits.push_back(credit);
  }
}

Credits readCredits(const Field& list) {
  return list.each([](const Field& field) {
    field.allowOnly("title author license");
    return Credit{field["title"].text(), field["author"].text(""), field["license"].text("")};
  });
}

Json toJson(const Credits& credits) {
  Json list = Json::array();
  for (const Credit& credit : credits) {
    Json& json = list.emplace_back(Json{{"title", credit.title}});
    if (!credit.author.empty()) json["author"] = credit.author;
    if (!credit.license.empty()) json["license"] = credit.license;
  }
  return list;
}

std::string lineOf(const Credits& credits) {
  Names parts;
  for (const auto& [title, author, license] : credits) {
    parts.push_back(fmt::format("\"{}\"{}{}{}{}", title, author.empty() ? "" : " by ", author,
                                license.empty() ? "" : ", ", license));
  }
  return joined(parts, "; ");
}

}  // namespace backlot::scene
