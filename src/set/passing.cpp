#include "set/passing.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace backlot::set {
namespace {

using backlot::toJson;

constexpr std::array<Named<bool>, 2> kHeadings{{{"front", false}, {"back", true}}};

std::string sceneNamed(const Field& field, const Views& views, Warnings& warnings) {
  std::string usual(kit::kUsualView);
  std::string wanted = field.text(usual);
  if (views.contains(wanted)) return wanted;
  if (!views.contains(usual)) field.failUnknown("view", wanted, keysOf(views));
  warnings.push_back({"set.view_unknown", wanted,
                      fmt::format("{}: no view \"{}\", so the {} goes past{}", field.where(), wanted, usual,
                                  suggestion(wanted, keysOf(views)))});
  return usual;
}

}  // namespace

Passing readPassing(const Field& field, const Views& views, Warnings& warnings) {
  constexpr float kFastestMps = 150;
  field.allowOnly("scene speedMps heading groundM hull");
  Passing passing{.scene = sceneNamed(field["scene"], views, warnings)};
  passing.speedMps = field["speedMps"].numberIn(0, kFastestMps, 0);
  passing.headsBack = field["heading"].choice(kHeadings, false);
  passing.groundM = field["groundM"].numberIn(-100, -0.05F, -0.5F);
  return passing;
}

Hull readHull(const Field& field, const Scope& scope) {
  constexpr float kLongestM = 500;
  if (!field) return {};
  field.allowOnly("sternM bowM beamM");
  const auto metres = [&](const char* key, float least) {
    return std::round(Formula(field[key]).within(scope, least, kLongestM) * 1000) / 1000;
  };
  const Hull hull{metres("sternM", -kLongestM), metres("bowM", -kLongestM), metres("beamM", 0.1F)};
  if (hull.bowM <= hull.sternM)
    field["bowM"].fail(R"(must be more than "sternM"; to sail toward -Z, give "heading": "back")");
  return hull;
}

Json toJson(const Passing& passing) {
  Json json{{"scene", passing.scene},
            {"speedMps", toJson(passing.speedMps)},
            {"heading", nameIn(kHeadings, passing.headsBack)},
            {"groundM", toJson(passing.groundM)}};
  if (const Hull& hull = passing.hull; hull.beamM > 0)
    json["hull"] = {{"sternM", toJson(hull.sternM)}, {"bowM", toJson(hull.bowM)}, {"beamM", toJson(hull.beamM)}};
  return json;
}

}  // namespace backlot::set
