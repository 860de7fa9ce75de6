// A recipe's material: Principled inputs that wait for a palette, pictures and a theme.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "kit/palette.h"
#include "kit/theme.h"
#include "scene/scene.h"

namespace backlot::kit {

struct MaterialRecipe {
  scene::Material finish;  ///< All but what is named below.
  std::vector<std::pair<Color surface::Principled::*, ColorRef>> colors;
  std::optional<ColorRef> accent;
  float shade = 1;  ///< Multiplies the base colour, so that one slot gives a family of tones.
  bool glowsInBaseColor = false;
  std::vector<std::pair<scene::Input, std::string>> textures;  ///< By asset. Building a piece makes them maps.
  Vec2 uvScale{1};
  std::optional<PaintedAs> painted;
};

MaterialRecipe readMaterial(const std::string& name, const Field& field);

/// Every field that a material may have.
Names materialKeys();

scene::Material colored(const MaterialRecipe& recipe, const Palette& palette);

}  // namespace backlot::kit
