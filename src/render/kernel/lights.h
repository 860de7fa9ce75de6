// What arrives at a point from one light.
#pragma once

#include "render/kernel/light_tree.h"
#include "render/kernel/sampler.h"
#include "render/kernel/sky.h"

namespace backlot::render::kernel {

struct Arrival {
  Vec3 direction{0, 1, 0};  ///< Toward the light.
  float distance = 0;       ///< How far a shadow ray must go.
  /// From a sun or a lamp, the irradiance on a surface that faces it. From what a ray could also meet, its radiance.
  Vec3 light{0};
  float spread = 0;   ///< The angular radius of a sun or a lamp.
  float density = 0;  ///< Of this direction, for what a ray could also meet. Otherwise 0.
};

/// The share of a lamp's strength that reaches a point `offset` short of it.
PORTABLE float reach(const Light& lamp, Vec3 offset) {
  const float squared = glm::dot(offset, offset) + 1e-12F;
  const float cosine = -glm::dot(offset, lamp.direction) * (1 / std::sqrt(squared));
  // The cone and the window at the end of the range are those that KHR_lights_punctual recommends.
  return square(saturate((cosine - lamp.cosOuter) * (1 / (lamp.cosInner - lamp.cosOuter)))) *
         saturate(1 - square(squared * square(lamp.inverseRange))) / glm::max(squared, square(lamp.radius));
}

/// The share of a light that its gobo lets through to `point`.
PORTABLE Vec3 throughGobo(const Light& light, Vec3 point) {
  if (light.gobo == nullptr) return Vec3(1);
  const bool isSun = light.kind == LightKind::Sun;
  const Vec3 offset = isSun ? point : point - light.position;
  const float ahead = isSun ? 1 : glm::max(glm::dot(offset, light.direction), 1e-4F);
  const Vec2 uv = 0.5F + Vec2(glm::dot(offset, light.sideU), glm::dot(offset, light.sideV)) / ahead;
  return image::bilinear(*light.gobo, uv, 0, image::Wrap::Repeat, image::Wrap::Repeat);
}

/// The density of a direction that meets a flat light `distance` away, when points are drawn evenly over it.
PORTABLE float flatDensity(const Light& light, Vec3 direction, float distance) {
  const float cosine = -glm::dot(direction, light.direction);
  const float facing = light.cosOuter < -1 ? std::abs(cosine) : cosine;
  return facing > 1e-6F ? square(distance) / (facing * light.area) : 0;
}

/// From the middle of a lamp.
PORTABLE Arrival middleOf(const Light& lamp, Vec3 point) {
  const Vec3 offset = lamp.position - point + 1e-9F;
  const float distance = glm::length(offset);
  return {offset / distance, lamp.castsShadows ? distance - lamp.radius : 0,
          lamp.strength * reach(lamp, offset) * throughGobo(lamp, point), lamp.radius / distance};
}

/// `u` picks the point on the light; (0.5, 0.5) is the middle of a sun or a lamp.
PORTABLE Arrival arrivalFrom(const World& world, const Light& light, Vec3 point, Vec2 u) {
  const float shadows = light.castsShadows ? 1 : 0;
  if (light.kind == LightKind::Sun) {
    const Vec3 direction = glm::normalize(frameAbout(-light.direction) * Vec3(light.radius * onDisc(u), 1));
    // A film lamp falls off beyond its stage, or it would light the land outside a window at night.
    const float beyondM = largest(glm::max(light.stage.min - point, point - light.stage.max));
    const float spill = glm::clamp(1.5F - beyondM / 3, 0.25F, 1.0F);
    return {direction, shadows * light.stage.span(point, direction).y,
            spill * light.strength * throughGobo(light, point), 0.5F * light.radius};
  }
  if (light.kind == LightKind::Lamp) {
    Arrival arrival = middleOf(light, point);
    if (light.radius > 1e-3F)
      arrival.direction = glm::normalize(frameAbout(arrival.direction) * Vec3(arrival.spread * onDisc(u), 1));
    return arrival;
  }
  // Heitz's map from the square to a triangle, "A Low-Distortion Map Between Triangle and Square", 2019.
  if (light.kind == LightKind::Triangle) u -= glm::min(u.x, u.y) / 2;
  const Vec3 offset = light.position + u.x * light.sideU + u.y * light.sideV - point;
  const float distance = glm::length(offset) + 1e-9F;
  const Vec3 direction = offset / distance;
  const float density = flatDensity(light, direction, distance);
  if (density == 0) return {};
  if (light.kind == LightKind::Portal) return {direction, shadows * kFar, skyLight(world.sky, direction), 0, density};
  return {direction, shadows * (0.999F * distance - 1e-3F), light.strength, 0, density};
}

/// The density with which choosing a light for `receiver` gives a direction out through a portal.
PORTABLE float portalDensity(const World& world, const Receiver& receiver, Vec3 direction) {
  float density = 0;
  for (int i = 0; i < world.portalCount; ++i) {
    const Light& portal = world.locals.items[i];
    const float closing = -glm::dot(direction, portal.direction);
    const float gap = glm::dot(receiver.position - portal.position, portal.direction);
    if (closing <= 0 || gap <= 0) continue;
    const Vec3 at = receiver.position + direction * (gap / closing) - portal.position;
    const auto within = [&](Vec3 side) { return glm::dot(at, side) >= 0 && glm::dot(at - side, side) <= 0; };
    if (within(portal.sideU) && within(portal.sideV))
      density += chanceOf(world, portal, receiver) * flatDensity(portal, direction, gap / closing);
  }
  return density;
}

}  // namespace backlot::render::kernel
