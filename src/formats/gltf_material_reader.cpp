#include "formats/gltf_material_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/gltf_extras.h"
#include "formats/gltf_terms.h"
#include "formats/gltf_texture_reader.h"

namespace backlot::formats {
namespace {

using scene::Input;
using surface::Principled;

constexpr float kMost = 1e9F;
constexpr float kHighestIor = 1000;

/// The base colour's comes first.
std::vector<TextureUse> texturesOf(const Field& material) {
  const Field extensions = material["extensions"];
  const Field glossy = extensions[kSpecularGlossiness];
  std::vector<TextureUse> uses;
  const auto add = [&](const Field& info, Input input, image::Encoding encoding) {
    if (info) uses.push_back({info, input, encoding});
  };
  add(glossy["diffuseTexture"], Input::BaseColor, image::Encoding::Srgb);
  for (const MapPlace& place : kMapPlaces) {
    if ((glossy && place.group == kPbr) || (extensions[kUnlit] && place.input != Input::BaseColor)) continue;
    const Field group = place.group.empty() ? material : (place.group == kPbr ? material : extensions)[place.group];
    add(group[place.key], place.input, place.encoding);
  }
  // It stands in this place only until readGlossy has taken its mean.
  add(glossy["specularGlossinessTexture"], Input::MetallicRoughness, image::Encoding::Srgb);
  return uses;
}

void readBaseColor(const Field& factor, Principled& inputs) {
  inputs.baseColor = colorIn(factor, Vec3(1));
  inputs.alpha = factor ? shareIn(factor.items(4, 4)[3], 1) : 1;
}

void readCore(const Field& material, Principled& inputs) {
  const Field pbr = material[kPbr];
  readBaseColor(pbr["baseColorFactor"], inputs);
  inputs.metallic = shareIn(pbr["metallicFactor"], 1);
  inputs.roughness = shareIn(pbr["roughnessFactor"], 1);
  // Exporters wrote factors above 1 before there was an extension for strength.
  const Vec3 emission = numbersIn(material["emissiveFactor"], Vec3(0));
  if (smallest(emission) < 0) material["emissiveFactor"].fail("must not be negative");
  const float strength = material["extensions"][kEmissiveStrength]["emissiveStrength"].numberIn(0, kMost, 1);
  if (largest(emission) == 0) return;
  inputs.emissionColor = emission;
  inputs.emissionStrength = strength;
}

void readSpecular(const Field& extensions, Principled& inputs) {
  const float ior = extensions[kIor]["ior"].numberIn(0, kHighestIor, 1.5F);
  inputs.ior = ior == 0 ? kHighestIor : std::max(ior, 1.0F);  // 0 stands for infinity.
  const Field specular = extensions[kSpecular];
  const Vec3 tint = numbersIn(specular["specularColorFactor"], Vec3(1));
  if (smallest(tint) < 0) specular["specularColorFactor"].fail("must not be negative");
  const float excess = std::max(largest(tint), 1.0F);
  inputs.specularIorLevel = saturate(0.5F * excess * shareIn(specular["specularFactor"], 1));
  inputs.specularTint = tint / excess;
}

void readGlass(const Field& extensions, Principled& inputs) {
  const Field volume = extensions[kVolume];
  inputs.transmissionWeight = shareIn(extensions[kTransmission]["transmissionFactor"], 0);
  inputs.isThin = inputs.transmissionWeight > 0 && volume["thicknessFactor"].numberIn(0, kMost, 0) == 0;
  inputs.dispersion = extensions[kDispersion]["dispersion"].numberIn(0, kMost, 0);
  // With no distance nothing is absorbed, which some exporters say with the largest float.
  const Field distance = volume["attenuationDistance"];
  if (!distance || (distance.json().is_number() && distance.json().get<double>() >= kMost)) return;
  if (distance.numberIn(0, kMost) == 0) return;
  inputs.attenuationDistance = distance.number();
  inputs.attenuationColor = colorIn(volume["attenuationColor"], Vec3(1));
}

void readLayers(const Field& extensions, Principled& inputs) {
  if (const Field coat = extensions[kClearcoat]) {
    inputs.coatWeight = shareIn(coat["clearcoatFactor"], 0);
    inputs.coatRoughness = shareIn(coat["clearcoatRoughnessFactor"], 0);
  }
  if (const Vec3 sheen = colorIn(extensions[kSheen]["sheenColorFactor"], Vec3(0)); largest(sheen) > 0) {
    inputs.sheenWeight = largest(sheen);
    inputs.sheenTint = sheen / largest(sheen);
    inputs.sheenRoughness = shareIn(extensions[kSheen]["sheenRoughnessFactor"], 0);
  }
  if (const Field film = extensions[kIridescence]; shareIn(film["iridescenceFactor"], 0) > 0) {
    inputs.thinFilmThickness = film["iridescenceThicknessMaximum"].numberIn(0, kMost, 400);
    inputs.thinFilmIor = film["iridescenceIor"].numberIn(1, kHighestIor, 1.3F);
  }
}

scene::Map* mapFor(scene::Material& material, Input input) {
  const auto found = std::ranges::find(material.maps, input, &scene::Map::input);
  return found == material.maps.end() ? nullptr : &*found;
}

/// A surface is taken for metal as far as its specular colour outshines its diffuse one.
void readGlossy(const Field& glossy, scene::Material& material) {
  constexpr float kDielectric = 0.04F;
  Principled& inputs = material.inputs;
  readBaseColor(glossy["diffuseFactor"], inputs);
  Vec4 shine(colorIn(glossy["specularFactor"], Vec3(1)), shareIn(glossy["glossinessFactor"], 1));
  if (const scene::Map* map = mapFor(material, Input::MetallicRoughness)) shine *= map->texture->mean();
  std::erase_if(material.maps, [](const scene::Map& map) { return map.input == Input::MetallicRoughness; });
  const Vec3 metal = glm::max(Vec3(shine) - kDielectric, 0.0F);
  inputs.roughness = 1 - shine.a;
  inputs.specularIorLevel = saturate(0.5F * largest(Vec3(shine)) / kDielectric);
  inputs.metallic = 0;
  // A picture of a metal's diffuse colour is nearly black, so it cannot serve as the colour of the metal.
  if (largest(metal) == 0 || mapFor(material, Input::BaseColor) != nullptr) return;
  inputs.metallic = largest(metal) / (largest(metal) + largest(inputs.baseColor));
  inputs.baseColor = glm::min(inputs.baseColor + inputs.metallic * Vec3(shine), 1.0F);
}

void makeUnlit(scene::Material& material) {
  const Principled lit = material.inputs;
  material.inputs = {.baseColor = Vec3(0), .roughness = 1, .alpha = lit.alpha, .specularIorLevel = 0};
  material.inputs.emissionColor = lit.baseColor;
  material.inputs.emissionStrength = 1;
  material.isLampFace = true;
  std::erase_if(material.maps, [](const scene::Map& map) { return map.input != Input::BaseColor; });
  if (material.maps.empty()) return;
  scene::Map glow = material.maps.front();
  glow.input = Input::Emission;
  material.maps.push_back(std::move(glow));
}

scene::Material materialOf(const Field& field, std::vector<scene::Map> maps) {
  scene::Material material;
  material.name = field["name"].text("");
  material.maps = std::move(maps);
  material.normalStrength = field["normalTexture"]["scale"].number(1);
  material.alphaMode = field["alphaMode"].choice(kAlphaModes, scene::AlphaMode::Opaque);
  material.alphaCutoff = field["alphaCutoff"].numberIn(0, kMost, 0.5F);
  const Field extensions = field["extensions"];
  readCore(field, material.inputs);
  readSpecular(extensions, material.inputs);
  readGlass(extensions, material.inputs);
  readLayers(extensions, material.inputs);
  if (extensions[kSpecularGlossiness]) readGlossy(extensions[kSpecularGlossiness], material);
  if (extensions[kUnlit]) makeUnlit(material);
  if (material.alphaMode == scene::AlphaMode::Opaque) material.inputs.alpha = 1;
  readExtras(field, material);
  if (material.isBeam) {  // It was written as a veil.
    material.inputs.emissionStrength *= std::exchange(material.inputs.alpha, 1.0F);
    material.alphaMode = scene::AlphaMode::Opaque;
  }
  return material;
}

}  // namespace

int uvSetOf(const Field& material) {
  const std::vector<TextureUse> uses = texturesOf(material);
  return uses.empty() ? 0 : uses.front().uvSet();
}

std::vector<scene::Material> readMaterials(GltfFile& file, const std::vector<Field>& materials) {
  std::vector<TextureUse> uses;
  std::vector<size_t> wearers;
  for (size_t m = 0; m < materials.size(); ++m) {
    const std::vector<TextureUse> own = texturesOf(materials[m]);
    for (const TextureUse& use : own) {
      if (use.uvSet() == own.front().uvSet()) {
        uses.push_back(use);
        wearers.push_back(m);
      } else {
        file.warn("gltf.uv_set", use.info,
                  fmt::format("is left out: it needs TEXCOORD_{}, and material \"{}\" keeps only TEXCOORD_{}",
                              use.uvSet(), materials[m]["name"].text(""), own.front().uvSet()));
      }
    }
  }
  const TextureReader textures(file, uses);
  std::vector<std::vector<scene::Map>> maps(materials.size());
  for (size_t u = 0; u < uses.size(); ++u) {
    if (std::optional<scene::Map> map = textures.mapOf(uses[u])) maps[wearers[u]].push_back(std::move(*map));
  }
  std::vector<scene::Material> result;
  result.reserve(materials.size());
  for (size_t m = 0; m < materials.size(); ++m) result.push_back(materialOf(materials[m], std::move(maps[m])));
  return result;
}

}  // namespace backlot::formats
