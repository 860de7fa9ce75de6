// How much light an interface reflects, and in what colours.
#pragma once

#include "render/kernel/types.h"

namespace backlot::render::kernel {

PORTABLE float facingReflectance(float ior) { return square((ior - 1) / (ior + 1)); }

/// The cosine on the far side, by Snell's law, or 0 when no light gets there. `eta` is the far index over the near.
PORTABLE float refractedCosine(float cosine, float eta) {
  return std::sqrt(glm::max(1 - (1 - square(cosine)) / square(eta), 0.0F));
}

/// The reflected amplitudes of the two polarisations.
PORTABLE Vec2 amplitudes(float cosine, float eta) {
  const float beyond = refractedCosine(cosine, eta);
  return {(cosine - eta * beyond) / (cosine + eta * beyond), (eta * cosine - beyond) / (eta * cosine + beyond)};
}

PORTABLE float dielectricReflectance(float cosine, float eta) {
  const Vec2 r = amplitudes(glm::max(cosine, 1e-4F), eta);
  return glm::dot(r, r) / 2;
}

/// Airy's sum for a film in air on a base of index `under`. A colour channel is a band of wavelengths, so the fringes
/// wash out as the film thickens.
PORTABLE Vec3 filmReflectance(float cosine, float thicknessNm, float filmIor, Vec3 under) {
  const Vec3 wavelengthsNm(612, 549, 465);
  const float inFilm = glm::max(refractedCosine(cosine, filmIor), 1e-3F);
  const float detourNm = 2 * filmIor * thicknessNm * inFilm;
  const Vec2 top = amplitudes(glm::max(cosine, 1e-3F), filmIor);
  Vec3 reflectance(0);
  for (int c = 0; c < 3; ++c) {
    const Vec2 foot = amplitudes(inFilm, under[c] / filmIor);
    const Vec2 fringe =
        2 * std::cos(2 * kPi * detourNm / wavelengthsNm[c]) * std::exp(-square(detourNm / 2600)) * top * foot;
    const Vec2 both = (top * top + foot * foot + fringe) / (1.0F + top * top * foot * foot + fringe);
    reflectance[c] = saturate((both.x + both.y) / 2);
  }
  return reflectance;
}

/// The bold kind: a full turn of hues from head on to edge on, which also sweeps along flat faces.
PORTABLE Vec3 iridescentColor(const Surface& surface, float cosine) {
  const float hue = 1.3F * cosine + glm::dot(surface.position, Vec3(0.35F, 0.5F, 0.25F));
  return 0.5F + 0.45F * glm::cos(2 * kPi * (hue + Vec3(0, 1.0F / 3, 2.0F / 3)));
}

}  // namespace backlot::render::kernel
