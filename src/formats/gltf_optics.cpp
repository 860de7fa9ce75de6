#include "formats/gltf_optics.h"

#include "formats/gltf_builder.h"
#include "formats/gltf_file.h"
#include "formats/gltf_terms.h"

namespace backlot::formats {
namespace {

using scene::LightKind;

constexpr float kMost = 1e9F;
constexpr float kLeastAngle = 1e-4F;

constexpr std::array<Named<LightKind>, 3> kLightKinds{
    {{"directional", LightKind::Sun}, {"point", LightKind::Point}, {"spot", LightKind::Spot}}};
constexpr std::array<Named<bool>, 2> kIsOrthographic{{{"perspective", false}, {"orthographic", true}}};

/// Blender keeps an object's properties on its node, and those of its data on the camera or the light.
Field extraOf(const Field& data, const Field& node, std::string_view key) {
  return extra(extra(node, key) ? node : data, key);
}

}  // namespace

scene::Camera readCamera(const Field& camera, const Field& node) {
  scene::Camera result;
  if (camera["type"].choice(kIsOrthographic)) {
    const Field half = camera["orthographic"]["ymag"];
    result.orthographicHeightM = 2 * std::abs(half.number());
    if (result.orthographicHeightM == 0) half.fail("must not be 0");
  } else {
    result.fovDeg = glm::degrees(camera["perspective"]["yfov"].numberIn(kLeastAngle, 3.14F));
  }
  result.fStop = extraOf(camera, node, "fStop").numberIn(0, 1000, result.fStop);
  result.focusM = extraOf(camera, node, "focusM").numberIn(1e-3F, kMost, result.focusM);
  return result;
}

scene::Light readLight(const Field& light, const Field& node) {
  scene::Light result;
  result.kind = light["type"].choice(kLightKinds);
  result.color = colorIn(light["color"], Vec3(1));
  result.intensity = light["intensity"].numberIn(0, kMost, 1) / kLumensPerWatt;
  result.radiusM = extraOf(light, node, "radiusM").numberIn(0, 1000, 0);
  if (const Field shadows = extraOf(light, node, "castsShadows"); shadows.isFlag())
    result.castsShadows = shadows.flag();
  if (result.kind == LightKind::Sun) {
    result.angleDeg = extraOf(light, node, "angleDeg").numberIn(0, 180, result.angleDeg);
    if (const Field stage = extraOf(light, node, "stage"); stage.isObject())
      result.stage = {stage["min"].vec3(), stage["max"].vec3()};
    return result;
  }
  result.rangeM = light["range"].numberIn(0, kMost, 0);
  if (result.kind == LightKind::Spot) {
    const float outer = std::min(light["spot"]["outerConeAngle"].numberIn(kLeastAngle, 1.571F, kPi / 4), kPi / 2);
    result.angleDeg = 2 * glm::degrees(outer);
    result.softness = saturate(1 - light["spot"]["innerConeAngle"].numberIn(0, 1.571F, 0) / outer);
  }
  return result;
}

Json gltfCamera(const scene::Camera& camera) {
  constexpr float kAspect = 16.0F / 9;
  const float half = camera.orthographicHeightM / 2;
  const std::string type = nameIn(kIsOrthographic, half > 0);
  Json lens = half > 0 ? Json{{"xmag", kAspect * half}, {"ymag", half}} : Json{{"yfov", glm::radians(camera.fovDeg)}};
  lens.update({{"znear", 0.05}, {"zfar", 5000}});
  Json json{{"name", camera.name}, {"type", type}, {type, lens}};
  if (camera.fStop > 0) json["extras"] = {{"fStop", exact(camera.fStop)}, {"focusM", exact(camera.focusM)}};
  return json;
}

Json gltfLight(const scene::Light& light) {
  const float peak = std::max(largest(light.color), 1e-6F);
  Json json{{"name", light.name},
            {"type", nameIn(kLightKinds, light.kind)},
            {"color", exact(light.color / peak)},
            {"intensity", exact(light.intensity * peak * kLumensPerWatt)}};
  if (light.kind == LightKind::Sun) {
    json["extras"]["angleDeg"] = exact(light.angleDeg);
    if (light.stage) json["extras"]["stage"] = {{"min", exact(light.stage->min)}, {"max", exact(light.stage->max)}};
  } else {
    if (light.rangeM > 0) json["range"] = exact(light.rangeM);
    json["extras"]["radiusM"] = exact(light.radiusM);
  }
  if (!light.castsShadows) json["extras"]["castsShadows"] = false;
  if (light.kind == LightKind::Spot) {
    const float outer = glm::clamp(glm::radians(light.angleDeg) / 2, kLeastAngle, 1.5707F);
    json["spot"] = {{"innerConeAngle", outer * glm::clamp(1 - light.softness, 0.0F, 0.999F)},
                    {"outerConeAngle", outer}};
  }
  return json;
}

}  // namespace backlot::formats
