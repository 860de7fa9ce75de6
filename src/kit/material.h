// A recipe's material: Principled inputs that wait for a palette, pictures and a theme.
#pragma once

#include <functional>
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
  bool hasMetalMap = false;  ///< The roughness picture holds metalness too, as glTF packs them.
  Vec2 uvScale{1};
  std::array<image::Wrap, 2> wraps{};
  std::optional<PaintedAs> painted;
};

MaterialRecipe readMaterial(const std::string& name, const Field& field);

/// The fields that read back as `material`, less its grain and the maps that a recipe cannot have. `assetOf` stores a
/// picture and gives its name.
Json toJson(const scene::Material& material, const std::function<std::string(const image::Texture&)>& assetOf);

/// Every field that a material may have.
Names materialKeys();

scene::Material colored(const MaterialRecipe& recipe, const Palette& palette);

}  // namespace backlot::kit
