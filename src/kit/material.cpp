#include "kit/material.h"

namespace backlot::kit {
namespace {

using scene::Body;
using scene::Material;

const std::vector<Named<Material>>& finishes() {
  static const std::vector<Named<Material>> kFinishes{
      {"matte", {.roughness = 0.85F}},
      {"satin", {.roughness = 0.42F}},
      {"gloss", {.roughness = 0.16F}},
      {"metal", {.metallic = 1, .roughness = 0.36F}},
      {"chrome", {.metallic = 1, .roughness = 0.13F}},
      {"glass", {.roughness = 0.03F, .body = Body::Pane}},
      {"leaf", {.roughness = 0.6F, .backlight = 0.7F}},
      {"glow", {.roughness = 0.3F, .emissionStrength = 5}},
      {"shade", {.roughness = 0.85F, .emissionStrength = 1.2F, .translucency = 0.45F}},
      {"beam", {.emissionStrength = 0.05F, .body = Body::Beam}},
  };
  return kFinishes;
}

}  // namespace

MaterialRecipe readMaterial(const std::string& name, const Field& field) {
  field.allowOnly("color finish shade roughness glow grain grainScale accent vary");
  MaterialRecipe recipe{.finish = field["finish"].choice(finishes(), finishes().front().second),
                        .color = ColorRef(field["color"]),
                        .shade = field["shade"].numberIn(0, 10, 1)};
  if (field["accent"]) recipe.accent = ColorRef(field["accent"]);
  Material& finish = recipe.finish;
  finish.name = name;
  finish.roughness = field["roughness"].numberIn(0, 1, finish.roughness);
  finish.emissionStrength = field["glow"].numberIn(0, 1000, finish.emissionStrength);
  finish.grain = {.pattern = field["grain"].choice(surface::patterns(), surface::Pattern()),
                  .scale = field["grainScale"].numberIn(0.01F, 100, 1),
                  .vary = field["vary"].numberIn(0, 1, 0)};
  return recipe;
}

Material colored(const MaterialRecipe& recipe, const Palette& palette) {
  Material material = recipe.finish;
  material.baseColor = glm::min(recipe.color.in(palette)*recipe.shade, 1.0F);
  material.emissionColor = material.baseColor;
  if (recipe.accent) material.grain.accent = recipe.accent->in(palette);
  return material;
}

}  // namespace backlot::kit
