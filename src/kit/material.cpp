#include "kit/material.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "kit/inputs.h"

namespace backlot::kit {
namespace {

using scene::Input;
using scene::Material;

constexpr std::array<Named<Input>, 5> kTextures{{{"baseColor", Input::BaseColor},
                                                 {"normal", Input::Normal},
                                                 {"roughness", Input::MetallicRoughness},
                                                 {"metallicRoughness", Input::MetallicRoughness},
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
void startFromOne(Principled& inputs, Input input, bool hasMetalMap) {
  if (input == Input::BaseColor) inputs.baseColor = Color(1);
  if (input == Input::MetallicRoughness) inputs.roughness = 1;
  if (input == Input::MetallicRoughness && hasMetalMap) inputs.metallic = 1;
  if (input == Input::Emission && inputs.emissionStrength == 0) inputs.emissionStrength = 1;
}

void readTextures(const Field& field, MaterialRecipe& recipe) {
  const Field textures = field["textures"];
  textures.allowOnly("baseColor normal roughness metallicRoughness emission");
  recipe.hasMetalMap = static_cast<bool>(textures["metallicRoughness"]);
  if (recipe.hasMetalMap && textures["roughness"]) textures["roughness"].fail("is in metallicRoughness already");
  for (const auto& [key, input] : kTextures) {
    if (textures[key]) recipe.textures.emplace_back(input, textures[key].text());
  }
  for (const auto& [input, asset] : recipe.textures) startFromOne(recipe.finish.inputs, input, recipe.hasMetalMap);
  for (int axis = 0; axis < 2; ++axis) {
    const auto forAxis = [&](const Field& both) { return both.isList() ? both.items(2, 2)[axis] : both; };
    recipe.uvScale[axis] = forAxis(field["uvScale"]).numberIn(1e-3F, 1e3F, 1);
    recipe.wraps[axis] = forAxis(field["wrap"]).choice(scene::kWrapNames, image::Wrap::Repeat);
  }
  recipe.finish.normalStrength = field["normalStrength"].numberIn(0, 10, 1);
}

}  // namespace

Names materialKeys() {
  Names keys = keysOf(kColorInputs);
  for (const auto& [key, range] : kNumberInputs) keys.emplace_back(key);
  keys.insert(keys.end(), {"finish", "shade", "thin", "translucency", "alphaCutoff", "blend", "textures", "uvScale",
                           "wrap", "normalStrength", "grain", "grainScale", "accent", "vary", "painted"});
  return keys;
}

MaterialRecipe readMaterial(const std::string& name, const Field& field) {
  requireKnownKeys(field);
  MaterialRecipe recipe;
  Material& finish = recipe.finish = field["finish"].choice(finishes(), Material());
  finish.name = name;
  recipe.glowsInBaseColor = finish.inputs.emissionStrength > 0 && !field["emissionColor"];
  readTextures(field, recipe);

  for (const auto& [key, range] : kNumberInputs) {
    if (const Field given = field[key]) finish.inputs.*range.input = given.numberIn(range.least, range.most);
  }
  for (const auto& [key, input] : kColorInputs) {
    if (const Field given = field[key]) recipe.colors.emplace_back(input, ColorRef(given));
  }
  finish.inputs.isThin = field["thin"].flag(finish.inputs.isThin);
  finish.translucency = field["translucency"].numberIn(0, 1, finish.translucency);
  if (field["blend"].flag(finish.inputs.alpha < 1)) finish.alphaMode = scene::AlphaMode::Blend;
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

Json toJson(const Material& material, const std::function<std::string(const image::Texture&)>& assetOf) {
  Material plain;
  for (const scene::Map& map : material.maps) startFromOne(plain.inputs, map.input, true);
  Json json = Json::object();
  for (const auto& [key, range] : kNumberInputs) {
    const float value = material.inputs.*range.input;
    if (value != plain.inputs.*range.input) json[key] = backlot::toJson(std::clamp(value, range.least, range.most));
  }
  for (const auto& [key, input] : kColorInputs) {
    if (material.inputs.*input != plain.inputs.*input) json[key] = image::formatColor(material.inputs.*input);
  }
  if (material.inputs.isThin) json["thin"] = true;
  if (material.translucency > 0) json["translucency"] = backlot::toJson(material.translucency);
  if (material.alphaMode == scene::AlphaMode::Blend) json["blend"] = true;
  if (material.alphaMode == scene::AlphaMode::Mask)
    json["alphaCutoff"] = backlot::toJson(saturate(material.alphaCutoff));
  if (material.normalStrength != 1)
    json["normalStrength"] = backlot::toJson(std::clamp(material.normalStrength, 0.0F, 10.0F));
  for (const scene::Map& map : material.maps) {
    if (map.input == Input::MetallicRoughness)
      json["textures"]["metallicRoughness"] = assetOf(*map.texture);
    else if (const std::string key = nameIn(kTextures, map.input); !key.empty())
      json["textures"][key] = assetOf(*map.texture);
  }
  if (!json.contains("textures")) return json;
  const scene::Map& first = material.maps.front();
  if (first.wrapU != image::Wrap::Repeat || first.wrapV != image::Wrap::Repeat)
    json["wrap"] = Json::array({nameIn(scene::kWrapNames, first.wrapU), nameIn(scene::kWrapNames, first.wrapV)});
  return json;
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
