#include "render/lit_world.h"

#include <fmt/core.h>

#include "base/error.h"

namespace backlot::render {
namespace {

using scene::LightKind;

kernel::Region regionOf(const std::optional<geometry::Bounds>& box) {
  return box ? kernel::Region{box->min, box->max} : kernel::Region();
}

kernel::Light flattened(const scene::Light& light, const scene::Sky& sky) {
  kernel::Light flat{.position = light.frame[3],
                     .direction = -glm::normalize(Vec3(light.frame[2])),
                     .strength = light.color * light.intensity,
                     .radius = std::max(light.radiusM, 1e-4F),
                     .inverseRange = light.rangeM > 0 ? 1 / light.rangeM : 0,
                     .stage = regionOf(light.stage)};
  const float halfAngle = glm::radians(light.angleDeg) / 2;
  if (light.kind == LightKind::Sun) {
    flat.kind = kernel::LightKind::Sun;
    flat.radius = std::tan(halfAngle);
  } else if (light.kind == LightKind::Spot) {
    flat.cosOuter = std::cos(halfAngle);
    flat.cosInner = std::cos(halfAngle * (1 - light.softness)) + 1e-5F;
  } else if (light.kind == LightKind::Portal) {
    flat.kind = kernel::LightKind::Portal;
    flat.halfWidth = Vec3(light.frame[0]) * light.sizeM.x / 2.0F;
    flat.halfHeight = Vec3(light.frame[1]) * light.sizeM.y / 2.0F;
    flat.radius = glm::length(light.sizeM) / 2;
    flat.strength = (sky.horizon + sky.zenith + sky.nadir) * (sky.intensity * light.sizeM.x * light.sizeM.y / 3);
    flat.cosOuter = -1e-3F;
    flat.cosInner = 0.5F;
  }
  flat.power = kernel::luminance(flat.strength);
  return flat;
}

kernel::LightGroup groupOf(const std::vector<kernel::Light>& lights) {
  return {lights.data(), static_cast<int>(lights.size())};
}

}  // namespace

LitWorld::LitWorld(const scene::Scene& scene, int bounces) {
  constexpr float kBrightestBounce = 6;  // As exposed: well past white.
  if (scene.lights.size() > kernel::kMostLights) {
    throw Error("render.too_many_lights",
                fmt::format("the scene has {} lights; the limit is {}", scene.lights.size(), kernel::kMostLights));
  }
  int portals = 0;
  for (const scene::Light& light : scene.lights) {
    const kernel::Light flat = flattened(light, scene.sky);
    if (light.kind == LightKind::Portal) {
      locals_.insert(locals_.begin() + portals++, flat);
    } else {
      (light.kind != LightKind::Sun ? locals_ : (light.stage ? filmLamps_ : suns_)).push_back(flat);
    }
  }
  world_ = {.suns = groupOf(suns_),
            .filmLamps = groupOf(filmLamps_),
            .locals = groupOf(locals_),
            .portalCount = portals,
            .zenith = scene.sky.zenith,
            .horizon = scene.sky.horizon,
            .nadir = scene.sky.nadir,
            .skyIntensity = scene.sky.intensity,
            .fogColor = scene.fog.color,
            .fogDensity = scene.fog.density,
            .fogHeight = scene.fog.heightM,
            .fogRegion = regionOf(scene.fog.room),
            .ambient = scene.ambient,
            .brightestBounce = kBrightestBounce / scene.exposure,
            .bounces = bounces};
}

}  // namespace backlot::render
