// Chooses a light for a point, and finds what arrives from it.
#pragma once

#include "render/kernel/air.h"
#include "render/kernel/sampler.h"

namespace backlot::render::kernel {

struct Arrival {
  Vec3 direction{0, 1, 0};  ///< Toward the light.
  float distance = 0;       ///< How far a shadow ray must go.
  Vec3 light{0};            ///< Irradiance on a surface that faces it.
  float spread = 0;         ///< The light's angular radius.
};

/// The share of a lamp's or a portal's strength that reaches a point `offset` short of it.
inline float reach(const Light& light, Vec3 offset) {
  const float squared = glm::dot(offset, offset) + 1e-12F;
  float share = 1 / glm::max(squared, square(light.radius));
  if (light.cosOuter > -1) {
    const float cosine = -glm::dot(offset, light.direction) / std::sqrt(squared);
    share *= glm::smoothstep(light.cosOuter, light.cosInner, cosine);
  }
  // The window that KHR_lights_punctual recommends.
  if (light.inverseRange > 0) share *= glm::max(1 - square(squared * square(light.inverseRange)), 0.0F);
  return share;
}

/// A guess at what a light gives a surface. It is 0 only where the light gives nothing.
inline float importance(const Light& light, const Surface& surface) {
  const auto seen = [&](float cosine, float spread) {
    return glm::max(cosine + spread, 0.0F) + surface.backlight * glm::max(spread - cosine, 0.0F);
  };
  if (light.kind == LightKind::Sun) return light.power * seen(-glm::dot(light.direction, surface.normal), light.radius);
  const Vec3 offset = light.position - surface.position;
  const float squared = glm::dot(offset, offset);
  if (light.cosOuter > -1 || light.inverseRange > 0) {
    const float share = reach(light, offset);
    return share == 0 ? 0
                      : light.power * share * seen(glm::dot(offset, surface.normal), light.radius) /
                            std::sqrt(squared + square(light.radius));
  }
  const float far = squared + square(light.radius);
  return light.power * seen(glm::dot(offset, surface.normal), light.radius) / (far * std::sqrt(far));
}

/// `u` picks the point on the light; (0, 0) is the middle of a sun or a lamp.
inline Arrival arrivalFrom(const World& world, const Light& light, Vec3 point, Vec2 u) {
  if (light.kind == LightKind::Sun) {
    const Vec3 direction = glm::normalize(frameAbout(-light.direction) * Vec3(light.radius * onDisc(u), 1));
    return {direction, exitDistance(light.stage, point, direction), light.strength, 0.5F * light.radius};
  }
  if (light.kind == LightKind::Portal) {
    const Vec3 offset = light.position + (2 * u.x - 1) * light.halfWidth + (2 * u.y - 1) * light.halfHeight - point;
    const Vec3 direction = unitOr(offset, -light.direction);
    const float area = 4 * glm::length(glm::cross(light.halfWidth, light.halfHeight));
    const float solidAngle =
        area * glm::max(-glm::dot(direction, light.direction), 0.0F) / (glm::dot(offset, offset) + 0.01F * area);
    return {direction, kFar, skyColor(world, direction) * (world.skyIntensity * solidAngle), 1};
  }
  const Vec3 toMiddle = light.position - point;
  const Vec3 offset = toMiddle + frameAbout(unitOr(toMiddle, {0, 1, 0})) * Vec3(light.radius * onDisc(u), 0);
  const float distance = glm::length(offset) + 1e-6F;
  // Nothing within a lamp's radius shadows it.
  return {offset / distance, glm::max(distance - light.radius, 0.0F), light.strength * reach(light, toMiddle),
          light.radius / distance};
}

struct Choice {
  const Light* light = nullptr;
  float chance = 0;
};

inline Choice chooseLight(const LightGroup& group, const Surface& surface, float u) {
  float sums[kMostLights];  // NOLINT(modernize-avoid-c-arrays): the kernel uses no containers.
  float total = 0;
  for (int i = 0; i < group.count; ++i) sums[i] = total += importance(group.lights[i], surface);
  if (!(total > 0)) return {};
  int chosen = 0;
  while (chosen + 1 < group.count && sums[chosen] <= u * total) ++chosen;
  return {group.lights + chosen, (sums[chosen] - (chosen > 0 ? sums[chosen - 1] : 0)) / total};
}

/// Whether the ray goes out through a portal, whose light a diffuse surface has already been given.
inline bool leavesByPortal(const World& world, Vec3 origin, Vec3 direction) {
  for (int i = 0; i < world.portalCount; ++i) {
    const Light& portal = world.locals.lights[i];
    const float closing = -glm::dot(direction, portal.direction);
    const float gap = glm::dot(origin - portal.position, portal.direction);
    if (closing <= 0 || gap <= 0) continue;
    const Vec3 at = origin + direction * (gap / closing) - portal.position;
    const auto within = [&](Vec3 half) { return std::abs(glm::dot(at, half)) <= glm::dot(half, half); };
    if (within(portal.halfWidth) && within(portal.halfHeight)) return true;
  }
  return false;
}

}  // namespace backlot::render::kernel
