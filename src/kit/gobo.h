// What a light shines through, as a look says it.
#pragma once

#include <array>
#include <string>

#include "base/field.h"

namespace backlot::kit {

enum class GoboPattern { None, Blinds, Panes, Bars, Leaves, Caustics, Picture };

struct Gobo {
  GoboPattern pattern = GoboPattern::None;
  std::string picture;  ///< An asset.
  float sizeM = 1;      ///< Of one repeat across a sun.
  float strength = 1;   ///< At 0, the light is even.
  float speed = 1;      ///< Multiplies time, for leaves and caustics.
};

/// A pattern's name, or an object. What it leaves out is as in `base`, unless it names another pattern.
Gobo readGobo(const Field& field, const Gobo& base = {});
/// Null for none.
Json toJson(const Gobo& gobo);

}  // namespace backlot::kit
