#include "film/overrides.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <sstream>

namespace backlot::film {
namespace {

/// An item of a list goes by its id, or else by its number. A missing field of an object is made.
Json* stepInto(Json& value, const std::string& step, bool isLast) {
  static const Names kLists{"scenes", "shots", "nodes", "moves", "keys", "actions", "looks", "holds", "changes"};
  if (value.is_null() || value.is_object())
    return value.contains(step) || isLast || !contains(kLists, step) ? &value[step] : nullptr;
  for (size_t i = 0; value.is_array() && i < value.size(); ++i) {
    if (value[i].contains("id") ? value[i]["id"] == step : std::to_string(i) == step) return &value[i];
  }
  return nullptr;
}

Json* targetIn(Json& film, const Field& target) {
  constexpr size_t kLongest = 500;
  if (!target.text().starts_with("/scenes/") || target.text().size() > kLongest)
    target.fail(R"(must be a path by ids, such as "/scenes/opening/nodes/lamp/intensity")");
  std::istringstream steps(target.text().substr(1));
  Json* value = &film;
  for (std::string step; value != nullptr && std::getline(steps, step, '/');) {
    // A preset's name is short for an object that holds it.
    if (value->is_string() && target.text().find("/lighting/" + step) != std::string::npos)
      *value = {{"preset", *value}};
    value = stepInto(*value, step, steps.eof());
  }
  return value;
}

}  // namespace

Json withOverrides(Json film, const Field& overrides, Warnings& warnings, std::vector<Field>* left) {
  for (const Field& one : overrides.items()) {
    one.allowOnly("target motion value note");
    if (one["motion"] && one["value"]) one.fail(R"(has a "motion" and a "value"; keep one)");
    if (one["motion"] && !one["motion"].isObject())
      one["motion"].fail(R"(must be an object; a plain value goes in "value")");
    const bool isOnlyANote = !one["motion"] && !one["value"];
    Json* target = isOnlyANote ? nullptr : targetIn(film, one["target"]);
    if (target == nullptr) {
      if (!isOnlyANote)
        warnings.push_back({"film.override_lost", one["target"].text(),
                            fmt::format("{}: the film no longer has {}, so this override does nothing", one.where(),
                                        one["target"].text())});
      if (left != nullptr) left->push_back(one);
      continue;
    }
    Json over = one[one["motion"] ? "motion" : "value"].json();
    if (one["motion"] && !over.contains("base") && !target->is_null()) {
      Json stack{{"base", std::move(*target)}};
      stack.update(over);
      over = std::move(stack);
    }
    *target = std::move(over);
  }
  return film;
}

}  // namespace backlot::film
