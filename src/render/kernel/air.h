// What lies along a ray between surfaces: fog, and at last the sky.
#pragma once

#include "render/kernel/types.h"

namespace backlot::render::kernel {

/// As the camera sees it.
inline Vec3 skyColor(const World& world, Vec3 direction) {
  const float fromHorizon = 1 - square(square(1 - glm::min(std::abs(direction.y), 1.0F)));
  return glm::mix(world.horizon, direction.y > 0 ? world.zenith : world.nadir, fromHorizon);
}

/// The share of light that gets through the fog from `distance` along the ray.
inline float clearness(const World& world, const Ray& ray, float distance) {
  if (world.fogDensity == 0) return 1;
  const float toTop = ray.direction.y > 1e-4F ? glm::max(world.fogHeight - ray.origin.y, 0.0F) / ray.direction.y : 1e6F;
  return std::exp(-world.fogDensity *
                  glm::min(glm::min(distance, toTop), exitDistance(world.fogRegion, ray.origin, ray.direction)));
}

}  // namespace backlot::render::kernel
