#include "formats/gltf_material.h"

#include <nlohmann/json.hpp>

#include "base/dice.h"

namespace backlot::formats {
namespace {

surface::Paint meanPaint(const scene::Material& material) {
  constexpr int kSamples = 64;
  const surface::Paint plain{material.baseColor, material.roughness};
  if (material.grain.pattern.at == nullptr) return plain;
  surface::Paint mean{Vec3(0), 0};
  for (int i = 0; i < kSamples; ++i) {
    const Dice dice(i);
    const Vec3 point = 8 * material.grain.scale * Vec3(dice[0].unit(), dice[1].unit(), dice[2].unit());
    const surface::Paint paint = surface::grained(plain, material.grain, {point, {0, 1, 0}, 0, 0.5F});
    mean = {mean.color + paint.color / static_cast<float>(kSamples), mean.roughness + paint.roughness / kSamples};
  }
  return mean;
}

}  // namespace

Json gltfMaterial(const scene::Material& material, std::optional<int> texture) {
  constexpr float kBeamOpacity = 0.06F;
  const bool isBeam = material.body == scene::Body::Beam;
  const surface::Paint paint = meanPaint(material);
  Json color = toJson(isBeam ? Vec3(0) : glm::min(paint.color, 1.0F));
  color.push_back(toJson(isBeam ? kBeamOpacity : 1));
  Json json{{"name", material.name},
            {"pbrMetallicRoughness",
             {{"baseColorFactor", color},
              {"metallicFactor", toJson(material.metallic)},
              {"roughnessFactor", toJson(paint.roughness)}}},
            {"doubleSided", true}};
  if (texture) {
    json["pbrMetallicRoughness"]["baseColorTexture"]["index"] = *texture;
    json["alphaMode"] = "MASK";
  }
  if (isBeam) json["alphaMode"] = "BLEND";
  if (material.body == scene::Body::Pane) json["extensions"]["KHR_materials_transmission"]["transmissionFactor"] = 1;

  const Vec3 emission = material.emissionColor * material.emissionStrength / (isBeam ? kBeamOpacity : 1);
  const float strength = std::max(largest(emission), 1.0F);
  if (largest(emission) > 0) json["emissiveFactor"] = toJson(emission / strength);
  if (largest(emission) > 0 && texture) json["emissiveTexture"]["index"] = *texture;
  if (strength > 1) json["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"] = toJson(strength);
  return json;
}

}  // namespace backlot::formats
