#include "kit/material.h"

#include <fmt/core.h>

#include <algorithm>

namespace backlot::kit {
namespace {

using scene::Input;
using scene::Material;
using surface::Principled;

struct Range {
  float Principled::*input;
  float least;
  float most;
};

constexpr std::array<Named<Range>, 19> kNumbers{{
    {"metallic", {&Principled::metallic, 0, 1}},
    {"roughness", {&Principled::roughness, 0, 1}},
    {"ior", {&Principled::ior, 1, 4}},
    {"alpha", {&Principled::alpha, 0, 1}},
    {"specularIorLevel", {&Principled::specularIorLevel, 0, 1}},
    {"transmissionWeight", {&Principled::transmissionWeight, 0, 1}},
    {"coatWeight", {&Principled::coatWeight, 0, 1}},
    {"coatRoughness", {&Principled::coatRoughness, 0, 1}},
    {"coatIor", {&Principled::coatIor, 1, 4}},
    {"sheenWeight", {&Principled::sheenWeight, 0, 1}},
    {"sheenRoughness", {&Principled::sheenRoughness, 0, 1}},
    {"emissionStrength", {&Principled::emissionStrength, 0, 1000}},
    {"thinFilmThickness", {&Principled::thinFilmThickness, 0, 10'000}},
    {"thinFilmIor", {&Principled::thinFilmIor, 1, 4}},
    {"attenuationDistance", {&Principled::attenuationDistance, 1e-4F, 1e4F}},
    {"dispersion", {&Principled::dispersion, 0, 10}},
    {"iridescence", {&Principled::iridescence, 0, 1}},
    {"rimPower", {&Principled::rimPower, 0.1F, 32}},
    {"backlight", {&Principled::backlight, 0, 1}},
}};

constexpr std::array<Named<Color Principled::*>, 7> kColors{{
    {"baseColor", &Principled::baseColor},
    {"specularTint", &Principled::specularTint},
    {"coatTint", &Principled::coatTint},
    {"sheenTint", &Principled::sheenTint},
    {"emissionColor", &Principled::emissionColor},
    {"attenuationColor", &Principled::attenuationColor},
    {"rim", &Principled::rim},
}};

constexpr std::array<Named<Input>, 4> kTextures{{{"baseColor", Input::BaseColor},
                                                 {"normal", Input::Normal},
                                                 {"roughness", Input::MetallicRoughness},
                                                 {"emission", Input::Emission}}};

constexpr std::array<Named<PaintedAs>, 4> kPainted{{{"wall", PaintedAs::Wall},
                                                    {"floor", PaintedAs::Floor},
                                                    {"ceiling", PaintedAs::Ceiling},
                                                    {"pilaster", PaintedAs::Pilaster}}};

/// Each field, with what other programs call it.
constexpr std::array<Named<std::string_view>, 17> kNearMisses{{
    {"baseColor", " color colour baseColour albedo diffuse diffuseColor baseColorFactor "},
    {"emissionStrength", " glow emissiveStrength emissiveIntensity "},
    {"emissionColor", " emissive emission emissiveColor emissiveFactor emissionColour "},
    {"transmissionWeight", " glass transmission transmissionFactor refraction "},
    {"metallic", " metal metalness metallicFactor "},
    {"roughness", " gloss glossiness shininess smoothness roughnessFactor "},
    {"coatWeight", " coat clearcoat clearCoat "},
    {"coatRoughness", " clearcoatRoughness "},
    {"sheenWeight", " sheen "},
    {"sheenTint", " sheenColor "},
    {"specularIorLevel", " specular specularLevel specularIntensity specularIORLevel reflectivity "},
    {"specularTint", " specularColor "},
    {"alpha", " opacity transparency transparent "},
    {"alphaCutoff", " alphaTest alphaMode cutout "},
    {"ior", " IOR indexOfRefraction "},
    {"thin", " isThin thinWalled "},
    {"textures", " texture map image normal normalMap "},
}};

const std::vector<Named<Material>>& finishes() {
  static const std::vector<Named<Material>> kFinishes{
      {"matte", {.inputs = {.roughness = 0.85F}}},
      {"satin", {.inputs = {.roughness = 0.42F}}},
      {"gloss", {.inputs = {.roughness = 0.16F}}},
      {"lacquer", {.inputs = {.roughness = 0.4F, .coatWeight = 1}}},
      {"velvet",
       {.inputs = {.roughness = 0.9F, .specularIorLevel = 0.1F, .sheenWeight = 0.5F, .sheenRoughness = 0.4F}}},
      {"metal", {.inputs = {.metallic = 1, .roughness = 0.36F}}},
      {"chrome", {.inputs = {.metallic = 1, .roughness = 0.13F}}},
      {"glass", {.inputs = {.baseColor = Color(1), .roughness = 0, .transmissionWeight = 1, .isThin = true}}},
      {"frosted", {.inputs = {.baseColor = Color(1), .roughness = 0.35F, .transmissionWeight = 1, .isThin = true}}},
      {"crystal", {.inputs = {.baseColor = Color(1), .roughness = 0, .ior = 1.55F, .transmissionWeight = 1}}},
      {"leaf", {.inputs = {.roughness = 0.6F, .backlight = 0.7F}}},
      {"glow", {.inputs = {.roughness = 0.3F, .emissionStrength = 5}}},
      {"shade", {.inputs = {.roughness = 0.85F, .emissionStrength = 1.2F}, .translucency = 0.45F}},
      {"beam", {.inputs = {.emissionStrength = 0.05F}, .isBeam = true}},
  };
  return kFinishes;
}

void requireKnownKeys(const Field& field) {
  static const Names kKeys = materialKeys();
  for (const auto& [key, value] : field.members()) {
    if (contains(kKeys, key)) continue;
    for (const auto& [right, misses] : kNearMisses) {
      if (misses.find(" " + key + " ") != std::string_view::npos)
        field.fail(fmt::format(R"(no field "{}"; did you mean "{}"?)", key, right));
    }
    field.failUnknown("field", key, kKeys);
  }
}

/// A texture multiplies its input, which then starts from 1 so that the picture shows as it is.
void readTextures(const Field& field, MaterialRecipe& recipe) {
  const Field textures = field["textures"];
  textures.allowOnly("baseColor normal roughness emission");
  for (const auto& [key, input] : kTextures) {
    if (textures[key]) recipe.textures.emplace_back(input, textures[key].text());
  }
  Principled& inputs = recipe.finish.inputs;
  if (textures["baseColor"]) inputs.baseColor = Color(1);
  if (textures["roughness"]) inputs.roughness = 1;
  if (textures["emission"] && inputs.emissionStrength == 0) inputs.emissionStrength = 1;
  const Field scale = field["uvScale"];
  const std::vector<Field> sides = scale.isList() ? scale.items(2, 2) : std::vector{scale, scale};
  for (int axis = 0; axis < 2; ++axis) recipe.uvScale[axis] = sides[axis].numberIn(1e-3F, 1e3F, 1);
  recipe.finish.normalStrength = field["normalStrength"].numberIn(0, 10, 1);
}

}  // namespace

Names materialKeys() {
  Names keys = keysOf(kColors);
  for (const auto& [key, range] : kNumbers) keys.emplace_back(key);
  keys.insert(keys.end(), {"finish", "shade", "thin", "translucency", "alphaCutoff", "textures", "uvScale",
                           "normalStrength", "grain", "grainScale", "accent", "vary", "painted"});
  return keys;
}

MaterialRecipe readMaterial(const std::string& name, const Field& field) {
  requireKnownKeys(field);
  MaterialRecipe recipe;
  Material& finish = recipe.finish = field["finish"].choice(finishes(), Material());
  finish.name = name;
  recipe.glowsInBaseColor = finish.inputs.emissionStrength > 0 && !field["emissionColor"];
  readTextures(field, recipe);

  for (const auto& [key, range] : kNumbers) {
    if (const Field given = field[key]) finish.inputs.*range.input = given.numberIn(range.least, range.most);
  }
  for (const auto& [key, input] : kColors) {
    if (const Field given = field[key]) recipe.colors.emplace_back(input, ColorRef(given));
  }
  finish.inputs.isThin = field["thin"].flag(finish.inputs.isThin);
  finish.translucency = field["translucency"].numberIn(0, 1, finish.translucency);
  if (finish.inputs.alpha < 1) finish.alphaMode = scene::AlphaMode::Blend;
  if (field["alphaCutoff"]) finish.alphaMode = scene::AlphaMode::Mask;
  finish.alphaCutoff = field["alphaCutoff"].numberIn(0, 1, finish.alphaCutoff);

  finish.grain.pattern = field["grain"].choice(surface::patterns(), surface::Pattern());
  finish.grain.scale = field["grainScale"].numberIn(0.01F, 100, 1);
  finish.grain.vary = field["vary"].numberIn(0, 1, 0);
  recipe.shade = field["shade"].numberIn(0, 10, 1);
  if (field["accent"]) recipe.accent = ColorRef(field["accent"]);
  if (field["painted"]) recipe.painted = field["painted"].choice(kPainted);
  return recipe;
}

Material colored(const MaterialRecipe& recipe, const Palette& palette) {
  Material material = recipe.finish;
  Principled& inputs = material.inputs;
  for (const auto& [input, color] : recipe.colors) inputs.*input = color.in(palette);
  inputs.baseColor = glm::min(inputs.baseColor * recipe.shade, 1.0F);
  if (recipe.glowsInBaseColor) inputs.emissionColor = inputs.baseColor;
  if (recipe.accent) material.grain.accent = recipe.accent->in(palette);
  return material;
}

}  // namespace backlot::kit
