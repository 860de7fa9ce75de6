// A recipe's material: a finish that waits for a palette.
#pragma once

#include <optional>

#include "kit/palette.h"
#include "scene/scene.h"

namespace backlot::kit {

struct MaterialRecipe {
  scene::Material finish;  ///< All but its colours.
  ColorRef color;
  std::optional<ColorRef> accent;
  float shade = 1;  ///< Multiplies the colour, so that one slot gives a family of tones.
};

MaterialRecipe readMaterial(const std::string& name, const Field& field);

scene::Material colored(const MaterialRecipe& recipe, const Palette& palette);

}  // namespace backlot::kit
