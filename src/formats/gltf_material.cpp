#include "formats/gltf_material.h"

#include <algorithm>

#include "formats/gltf_builder.h"
#include "formats/gltf_extras.h"
#include "formats/gltf_terms.h"

namespace backlot::formats {
namespace {

using surface::Principled;

Json share(float value) { return exact(std::clamp(value, 0.0F, 1.0F)); }
Json shares(Vec3 color) { return exact(glm::clamp(color, 0.0F, 1.0F)); }

/// A viewer cannot add light, so a beam is a faint black veil that glows by as much more.
scene::Material veiled(scene::Material beam) {
  constexpr float kOpacity = 0.06F;
  beam.inputs.baseColor = Vec3(0);
  beam.inputs.alpha = kOpacity;
  beam.inputs.emissionStrength /= kOpacity;
  beam.alphaMode = scene::AlphaMode::Blend;
  return beam;
}

void addCore(const scene::Material& material, Json& json) {
  const Principled& inputs = material.inputs;
  json[kPbr] = {{"baseColorFactor", exact(glm::clamp(Vec4(inputs.baseColor, inputs.alpha), 0.0F, 1.0F))},
                {"metallicFactor", share(inputs.metallic)},
                {"roughnessFactor", share(inputs.roughness)}};
  if (material.alphaMode != scene::AlphaMode::Opaque) json["alphaMode"] = nameIn(kAlphaModes, material.alphaMode);
  if (material.alphaMode == scene::AlphaMode::Mask) json["alphaCutoff"] = exact(std::max(material.alphaCutoff, 0.0F));
  // A volume has an inside, which a viewer tells by the backs of its faces.
  if (inputs.transmissionWeight == 0 || inputs.isThin) json["doubleSided"] = true;
}

/// A faint glow is all in the factor, so that a viewer without the extension does not draw it at full strength.
void addEmission(const Principled& inputs, Json& json) {
  if (largest(inputs.emissionColor) * inputs.emissionStrength <= 0) return;
  const float strength = std::max(inputs.emissionStrength * std::max(largest(inputs.emissionColor), 1.0F), 1.0F);
  json["emissiveFactor"] = shares(inputs.emissionColor * (inputs.emissionStrength / strength));
  if (strength > 1) json["extensions"][kEmissiveStrength]["emissiveStrength"] = exact(strength);
}

/// The factor stops at 1, and the colour does not.
void addSpecular(const Principled& inputs, Json& json) {
  const Principled plain;
  if (inputs.ior != plain.ior) json["extensions"][kIor]["ior"] = exact(std::max(inputs.ior, 1.0F));
  const float level = 2 * inputs.specularIorLevel;
  const Vec3 color = glm::max(inputs.specularTint, 0.0F) * std::max(level, 1.0F);
  if (level < 1) json["extensions"][kSpecular]["specularFactor"] = share(level);
  if (color != Vec3(1)) json["extensions"][kSpecular]["specularColorFactor"] = exact(color);
}

void addGlass(const Principled& inputs, Json& json) {
  constexpr float kThicknessM = 0.02F;  // Only a rasteriser uses it; a ray finds the far side for itself.
  if (inputs.transmissionWeight <= 0) return;
  Json& extensions = json["extensions"];
  extensions[kTransmission]["transmissionFactor"] = share(inputs.transmissionWeight);
  if (!inputs.isThin || inputs.dispersion > 0)
    extensions[kVolume]["thicknessFactor"] = exact(inputs.isThin ? 0 : kThicknessM);
  if (inputs.attenuationColor != Vec3(1)) {
    extensions[kVolume]["attenuationColor"] = shares(inputs.attenuationColor);
    extensions[kVolume]["attenuationDistance"] = exact(std::max(inputs.attenuationDistance, 1e-6F));
  }
  if (inputs.dispersion > 0) extensions[kDispersion]["dispersion"] = exact(inputs.dispersion);
}

void addLayers(const Principled& inputs, Json& json) {
  if (inputs.coatWeight > 0) {
    json["extensions"][kClearcoat] = {{"clearcoatFactor", share(inputs.coatWeight)},
                                      {"clearcoatRoughnessFactor", share(inputs.coatRoughness)}};
  }
  if (inputs.sheenWeight > 0) {
    json["extensions"][kSheen] = {{"sheenColorFactor", shares(inputs.sheenWeight * inputs.sheenTint)},
                                  {"sheenRoughnessFactor", share(inputs.sheenRoughness)}};
  }
  const Json filmIor = exact(std::max(inputs.thinFilmIor, 1.0F));
  if (inputs.thinFilmThickness > 0) {
    json["extensions"][kIridescence] = {{"iridescenceFactor", 1},
                                        {"iridescenceIor", filmIor},
                                        {"iridescenceThicknessMinimum", 0},
                                        {"iridescenceThicknessMaximum", exact(inputs.thinFilmThickness)}};
  } else if (inputs.iridescence > 0) {
    json["extensions"][kIridescence] = {{"iridescenceFactor", share(inputs.iridescence)}, {"iridescenceIor", filmIor}};
    json["extras"]["thinFilmThickness"] = 0;  // That film is only a likeness for other programs.
  }
}

/// glTF scales, turns and moves, so a shear is lost.
Json transformJson(const Mat3& transform) {
  const float turn = std::atan2(-transform[0].y, transform[0].x);
  const Vec2 scale(glm::length(Vec2(transform[0])), glm::dot(Vec2(transform[1]), Vec2(std::sin(turn), std::cos(turn))));
  return {{"offset", exact(Vec2(transform[2]))}, {"rotation", exact(turn)}, {"scale", exact(scale)}};
}

void addMaps(const scene::Material& material, const std::function<int(const scene::Map&)>& textureOf, Json& json) {
  for (const scene::Map& map : material.maps) {
    const MapPlace& place = *std::ranges::find(kMapPlaces, map.input, &MapPlace::input);
    Json info{{"index", textureOf(map)}};
    if (map.input == scene::Input::Normal && material.normalStrength != 1)
      info["scale"] = exact(material.normalStrength);
    if (map.transform != Mat3(1)) info["extensions"][kTextureTransform] = transformJson(map.transform);
    Json& group = place.group.empty() ? json : (place.group == kPbr ? json : json["extensions"])[place.group];
    group[place.key] = std::move(info);
  }
}

}  // namespace

Json gltfMaterial(const scene::Material& material, const std::function<int(const scene::Map&)>& textureOf) {
  const scene::Material drawn = material.isBeam ? veiled(material) : material;
  Json json{{"name", drawn.name}};
  addCore(drawn, json);
  addEmission(drawn.inputs, json);
  addSpecular(drawn.inputs, json);
  addGlass(drawn.inputs, json);
  addLayers(drawn.inputs, json);
  addMaps(drawn, textureOf, json);
  addExtras(drawn, json);
  return json;
}

}  // namespace backlot::formats
