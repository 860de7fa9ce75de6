// What the air does to light along a ray: fog, haze and fog banks.
#pragma once

#include "base/noise.h"
#include "render/kernel/lights.h"

namespace backlot::render::kernel {

/// The share of light that gets through the fog from `distance` along the ray.
PORTABLE float clearness(const Air& air, const Ray& ray, float distance) {
  if (air.fogDensity == 0) return 1;
  const float toTop = ray.direction.y > 1e-4F ? glm::max(air.fogHeight - ray.origin.y, 0.0F) / ray.direction.y : 1e6F;
  const Vec2 inside = glm::min(air.room.span(ray.origin, ray.direction), glm::min(distance, toTop));
  return std::exp(-air.fogDensity * (inside.y - inside.x));
}

/// The two kinds of air that are worked out on a grid over the frame.
enum class Veil : uint8_t { Haze, Banks };

/// The stretch of a camera's ray that a veil covers, cut into slices.
struct Stretch {
  PORTABLE Stretch(const Air& air, Veil veil, const Ray& ray) {
    constexpr float kReachM = 70;
    constexpr float kClearOfBanksM = 3;  // A bank over the lens would only grey the whole frame.
    const Vec2 room = air.room.isEverywhere() ? Vec2(0) : air.room.span(ray.origin, ray.direction);
    isEven = veil == Veil::Haze && !air.room.isEverywhere();
    start = isEven ? room.x
                   : glm::max(air.room.behind(ray.origin, ray.direction), veil == Veil::Banks ? kClearOfBanksM : 0);
    length = isEven ? room.y - room.x : kReachM;
  }

  /// `share` runs from 0 to 1 through the slices. In the open air, nearer ones are thinner.
  [[nodiscard]] PORTABLE float distanceAt(float share) const {
    return start + length * (isEven ? share : square(share));
  }
  [[nodiscard]] PORTABLE float shareAt(float distance) const {
    const float along = saturate((distance - start) / (length + 1e-9F));
    return isEven ? along : std::sqrt(along);
  }

  float start = 0;
  float length = 0;
  bool isEven = false;
};

/// The share of light that is scattered in a metre.
PORTABLE float thicknessAt(const Air& air, Veil veil, Vec3 point) {
  if (veil == Veil::Banks) {
    const float cloud = fractalNoise((point - air.drift) * Vec3(0.17F, 0.55F, 0.17F), 3);
    const float top = 0.6F + air.banks * (2.5F + 7 * cloud);
    return 0.3F * air.banks * square(saturate(0.45F + 2 * cloud)) *
           square(saturate(1.2F - point.y / glm::max(top, 0.3F)));
  }
  if (air.smoke == 0) return air.hazeDensity;
  Vec3 p = (point - air.drift) * Vec3(0.7F, 1.9F, 0.7F) - Vec3(0.05F, 0.09F, 0) * air.time;
  p.y += 1.3F * noise(Vec2(p.x, p.z) + 0.04F * air.time);
  return air.hazeDensity * glm::mix(1.0F, 2.6F * square(saturate(0.55F + 1.1F * fractalNoise(p, 2))), air.smoke);
}

/// Henyey and Greenstein's share of light that is turned through an angle of this cosine, for each steradian.
PORTABLE float phase(float forward, float cosine) {
  const float spread = 1 + square(forward) - 2 * forward * cosine;
  return (1 - square(forward)) / (4 * kPi * spread * std::sqrt(spread));
}

/// The light of one chosen light that haze at `point` turns back along `ray`, for each unit that it scatters.
PORTABLE ShadowRay litHaze(const World& world, const Ray& ray, Vec3 point, const Choice& choice, Vec2 u) {
  const Arrival arrival = arrivalFrom(world, *choice.light, point, u);
  const float chance = choice.chance * (arrival.density > 0 ? arrival.density : 1);
  return {{point, arrival.direction, arrival.distance},
          world.air.hazeColor * arrival.light *
              (phase(world.air.forward, glm::dot(ray.direction, arrival.direction)) / chance)};
}

}  // namespace backlot::render::kernel
