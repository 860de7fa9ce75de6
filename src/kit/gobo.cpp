#include "kit/gobo.h"

#include <nlohmann/json.hpp>

namespace backlot::kit {
namespace {

constexpr std::array<Named<GoboPattern>, 6> kPatterns{{{"none", GoboPattern::None},
                                                       {"blinds", GoboPattern::Blinds},
                                                       {"panes", GoboPattern::Panes},
                                                       {"bars", GoboPattern::Bars},
                                                       {"leaves", GoboPattern::Leaves},
                                                       {"caustics", GoboPattern::Caustics}}};

Gobo usual(GoboPattern pattern) {
  const bool isBroad = pattern == GoboPattern::Leaves || pattern == GoboPattern::Caustics;
  return {.pattern = pattern, .sizeM = isBroad ? 5.0F : 1.0F};
}

}  // namespace

Gobo readGobo(const Field& field, const Gobo& base) {
  if (!field) return base;
  if (field.isText()) return usual(field.choice(kPatterns));
  field.allowOnly("pattern picture sizeM strength speed");
  if (field["pattern"] && field["picture"]) field.fail(R"(has both a "pattern" and a "picture"; give one)");
  Gobo gobo = base;
  if (field["pattern"]) {
    gobo = usual(field["pattern"].choice(kPatterns));
  } else if (field["picture"]) {
    gobo = usual(GoboPattern::Picture);
    gobo.picture = field["picture"].text();
  } else if (base.pattern == GoboPattern::None) {
    field.fail(R"(needs a "pattern" or a "picture")");
  }
  gobo.sizeM = field["sizeM"].numberIn(0.01F, 1000, gobo.sizeM);
  gobo.strength = field["strength"].numberIn(0, 1, gobo.strength);
  gobo.speed = field["speed"].numberIn(0, 100, gobo.speed);
  return gobo;
}

Json toJson(const Gobo& gobo) {
  if (gobo.pattern == GoboPattern::None) return {};
  const bool isPicture = gobo.pattern == GoboPattern::Picture;
  return {{isPicture ? "picture" : "pattern", isPicture ? gobo.picture : nameIn(kPatterns, gobo.pattern)},
          {"sizeM", backlot::toJson(gobo.sizeM)},
          {"strength", backlot::toJson(gobo.strength)},
          {"speed", backlot::toJson(gobo.speed)}};
}

}  // namespace backlot::kit
