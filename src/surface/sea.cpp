#include "surface/sea.h"

#include "base/noise.h"

namespace backlot::surface {
namespace {

constexpr float kKelvinSlope = 0.354F;  // Every wake spreads at 19.5 degrees.

struct Swell {
  Vec2 slope{0};
  float crest = 0;       ///< About -1 in the deepest troughs and 1 on the highest crests.
  float lostSlope2 = 0;  ///< The squared slope of the waves that were too small to see.
};

/// A sum of waves, each shorter and turned from the last, at the speeds that deep water gives them.
Swell swellAt(Vec2 at, float timeS, float footprintM, float steepness) {
  constexpr int kWaves = 12;
  constexpr float kGravity = 9.81F;
  at +=
      1.6F * Vec2(noise(0.13F * at, 1), noise(0.13F * at, 2)) + 0.22F * Vec2(noise(0.9F * at, 3), noise(0.9F * at, 4));
  Swell swell;
  Vec2 way(0.8F, 0.6F);
  float lengthM = 17;
  for (int i = 0; i < kWaves; ++i, lengthM *= 0.68F) {
    const float shown = saturate(0.4F * lengthM / (footprintM + 1e-6F) - 0.5F);
    if (shown > 0) {
      const float number = 2 * kPi / lengthM;
      const float phase = number * glm::dot(way, at) - std::sqrt(kGravity * number) * timeS;
      // The exponential of a sine has the sharp crests and broad troughs of real water.
      const float rise = std::exp(std::sin(phase) - 1);
      swell.slope += way * (2 * shown * steepness * rise * std::cos(phase));
      swell.crest += shown * (rise - 0.466F) * 0.36F;
    }
    swell.lostSlope2 += (1 - shown) * square(steepness);
    way = {-0.737F * way.x - 0.676F * way.y, 0.676F * way.x - 0.737F * way.y};
  }
  return swell;
}

/// A point from a hull's own view.
struct Bearing {
  float lengthM;  ///< Of the hull.
  float aheadM;   ///< Of the stern.
  float asideM;   ///< From the keel's line.

  [[nodiscard]] float fromBowM() const { return glm::max(lengthM - aheadM, 0.0F); }
  /// 1 on an arm of the wake, and 0 at `widths` of it to either side.
  [[nodiscard]] float onArm(float widths) const {
    const float offM = std::abs(asideM - kKelvinSlope * fromBowM());
    return saturate(fromBowM()) * saturate(1 - offM / (widths * (0.7F + 0.04F * fromBowM())));
  }
};

/// How churned the water is, from 0 to 1. `lump`, from -1 to 1, swells and starves the foam in patches.
float churn(const Sea& sea, const Bearing& at, float underWay, float lump) {
  const float along = saturate(at.aheadM / at.lengthM);
  const float halfWidthM = sea.beamM * (1 - square(saturate((along - 0.55F) / 0.45F)));
  const float offHullM = glm::length(Vec2(glm::max(at.asideM - halfWidthM, 0.0F), at.aheadM - along * at.lengthM));
  const float collarM = (0.22F + underWay * (0.7F + 1.2F * square(along))) * (1 + 0.35F * lump);
  const float collar = (0.7F + 0.4F * underWay) * (1 - offHullM / collarM);
  const float asternM = glm::max(-at.aheadM, 0.0F);
  const float trail = saturate(0.6F - at.aheadM) *
                      saturate(2 - 1.5F * at.asideM / (sea.beamM + 0.05F * asternM) + 0.4F * lump) /
                      (1.1F + asternM / 24);
  const float arms = (0.8F + 0.2F * lump) * at.onArm(1) / (1 + at.fromBowM() / 40);
  return saturate(glm::max(collar, underWay * glm::max(trail, arms)));
}

/// Foam is whole where the water is most churned, and tears into a net of threads as it calms.
float foamOf(float churned, Vec2 inWater, float timeS) {
  const Vec2 drawnOut = Vec2(2.6F, 1.5F) * inWater;
  const float coarse = std::abs(fractalNoise(Vec3(drawnOut, 0.5F * timeS), 4));
  const float fine = std::abs(fractalNoise(Vec3(2.7F * drawnOut + 31.0F, 0.7F * timeS), 2));
  const float hole = glm::min(coarse, fine + 0.16F * (1 - churned));
  const float lace = glm::smoothstep(0.0F, 0.12F, churned * (0.14F + 0.26F * square(churned)) - hole + 0.02F);
  return glm::mix(0.3F * churned, 1.0F, saturate(4 * churned) * lace);
}

}  // namespace

Water waterAt(const Sea& sea, Vec2 at, float timeS, float footprintM) {
  const float forward = sea.bowM < sea.sternM ? -1 : 1;
  const float underWay = saturate(sea.speedMps / 3);
  const Vec2 inWater = at + Vec2(0, forward * sea.speedMps * timeS);
  Swell swell = swellAt(inWater, timeS, footprintM, 0.022F + 0.034F * underWay);
  // The highest crests break, here and there.
  float churned = underWay * saturate(3 * (swell.crest - 0.55F)) * saturate(4 * noise(0.12F * inWater, 5) - 1.6F);
  if (sea.beamM > 0) {
    const Bearing bearing{std::abs(sea.bowM - sea.sternM) + 1e-3F, forward * (at.y - sea.sternM), std::abs(at.x)};
    churned = glm::max(churned, churn(sea, bearing, underWay, noise(Vec3(0.8F * inWater, 0.6F * timeS))));
    // Along each arm stand short waves in echelon, which keep up with the hull.
    const float echelon = std::cos(3.2F * bearing.asideM - 2.1F * bearing.fromBowM());
    swell.slope += Vec2(std::copysign(0.84F, at.x), 0.55F * forward) *
                   (0.2F * underWay * echelon * bearing.onArm(2.2F) / (1 + bearing.fromBowM() / 30));
  }
  return {glm::normalize(Vec3(-swell.slope.x, 1, -swell.slope.y)), churned > 0 ? foamOf(churned, inWater, timeS) : 0,
          0.75F * std::sqrt(std::sqrt(swell.lostSlope2))};
}

}  // namespace backlot::surface
