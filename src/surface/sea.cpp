#include "surface/sea.h"

#include "base/noise.h"

namespace backlot::surface {
namespace {

/// A sum of waves, each shorter and turned from the last, at the speeds that deep water gives them.
Water swell(Vec2 at, float timeS, float footprintM) {
  constexpr int kWaves = 11;
  constexpr float kGravity = 9.81F;
  constexpr float kSteepness = 0.052F;
  at +=
      1.6F * Vec2(noise(0.13F * at, 1), noise(0.13F * at, 2)) + 0.22F * Vec2(noise(0.9F * at, 3), noise(0.9F * at, 4));
  Vec2 slope(0);
  Vec2 way(0.8F, 0.6F);
  float lost = 0;
  float lengthM = 17;
  for (int i = 0; i < kWaves; ++i, lengthM *= 0.66F) {
    const float shown = saturate(0.4F * lengthM / (footprintM + 1e-6F) - 0.5F);
    const float number = 2 * kPi / lengthM;
    if (shown > 0)
      slope += way * (shown * kSteepness * std::cos(number * glm::dot(way, at) - std::sqrt(kGravity * number) * timeS));
    lost += (1 - shown) * square(kSteepness);
    way = {-0.737F * way.x - 0.676F * way.y, 0.676F * way.x - 0.737F * way.y};
  }
  return {glm::normalize(Vec3(-slope.x, 1, -slope.y)), 0, 0.75F * std::sqrt(std::sqrt(lost))};
}

/// How churned the water is, from 0 to 1, `aheadM` forward of the stern and `asideM` from the keel's line.
float churn(const Sea& sea, float aheadM, float asideM) {
  constexpr float kKelvinSlope = 0.354F;  // Every wake spreads at 19.5 degrees.
  const float lengthM = std::abs(sea.bowM - sea.sternM) + 1e-3F;
  const float underWay = saturate(sea.speedMps / 3);
  const float along = saturate(aheadM / lengthM);
  const float halfWidthM = sea.beamM * (1 - square(saturate((along - 0.55F) / 0.45F)));
  const float offHullM = glm::length(Vec2(glm::max(asideM - halfWidthM, 0.0F), aheadM - along * lengthM));
  const float collar = 1 - offHullM / (0.35F + underWay * (0.7F + 1.1F * square(along)));
  const float asternM = glm::max(-aheadM, 0.0F);
  const float trail =
      aheadM < 0 ? saturate(1.5F - asideM / (0.8F * sea.beamM + 0.06F * asternM)) / (1.15F + asternM / 30) : 0;
  const float fromBowM = glm::max(lengthM - aheadM, 0.0F);
  const float arms =
      fromBowM > 0
          ? 0.7F * (1 - std::abs(asideM - kKelvinSlope * fromBowM) / (0.7F + 0.05F * fromBowM)) / (1 + fromBowM / 35)
          : 0;
  return saturate(glm::max(collar, underWay * glm::max(trail, arms)));
}

}  // namespace

Water waterAt(const Sea& sea, Vec2 at, float timeS, float footprintM) {
  const float forward = sea.bowM < sea.sternM ? -1 : 1;
  const Vec2 inWater = at + Vec2(0, forward * sea.speedMps * timeS);
  Water water = swell(inWater, timeS, footprintM);
  if (const float churned = sea.beamM > 0 ? churn(sea, forward * (at.y - sea.sternM), std::abs(at.x)) : 0;
      churned > 0) {
    const float lace = std::abs(fractalNoise(Vec3(Vec2(1.9F, 1.3F) * inWater, 0.4F * timeS), 4));
    water.foam =
        saturate(3 * churned) * glm::smoothstep(0.0F, 0.22F, 0.5F * square(churned) + 0.08F * churned - lace + 0.04F);
  }
  return water;
}

}  // namespace backlot::surface
