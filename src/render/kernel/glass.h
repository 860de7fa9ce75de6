// What glass does to a ray: reflects it, or lets it through bent, tinted, frosted and split.
#pragma once

#include "render/kernel/bsdf.h"

namespace backlot::render::kernel {

/// The share of each colour that crosses one face. A solid has two.
PORTABLE Vec3 tintOf(const surface::Principled& glass) {
  return glass.isThin ? glass.baseColor : glm::sqrt(glass.baseColor);
}

/// Beer's coefficient, for each metre inside.
PORTABLE Vec3 absorptionOf(const surface::Principled& glass) {
  if (glass.isThin || smallest(glass.attenuationColor) == 1) return Vec3(0);
  return -glm::log(glm::max(glass.attenuationColor, 1e-6F)) / glass.attenuationDistance;
}

/// The colour of a place in the spectrum, from 0 (violet) to 1 (red). The mean of them all is white.
PORTABLE Vec3 spectralColor(float place) {
  const float green = 1 - std::abs(2 * place - 1);
  return {4 * glm::max(2 * place - 1, 0.0F), 2 * green, 4 * glm::max(1 - 2 * place, 0.0F)};
}

/// Cauchy's law through the index at 588 nm and the Abbe number, as KHR_materials_dispersion gives it.
PORTABLE float iorAt(const surface::Principled& glass, float place) {
  const float wavelengthNm = glm::mix(440.0F, 650.0F, place);
  return glm::max(glass.ior + (glass.ior - 1) * glass.dispersion / 20 * (523655 / square(wavelengthNm) - 1.5168F),
                  1.0F);
}

PORTABLE Vec3 glassReflectance(const Surface& surface, float cosine, float eta) {
  const surface::Principled& glass = surface.inputs;
  Vec3 reflectance(dielectricReflectance(cosine, eta));
  if (surface.isBack && !glass.isThin) return reflectance;
  if (glass.thinFilmThickness > 0)
    reflectance = filmReflectance(cosine, glass.thinFilmThickness, glass.thinFilmIor, Vec3(eta));
  if (glass.iridescence > 0)
    reflectance = glm::mix(reflectance, 0.6F * iridescentColor(surface, cosine), glass.iridescence);
  return reflectance;
}

struct Crossing {
  Vec3 direction;
  Vec3 weight;
  bool isThrough;
};

/// `u` picks the facet, and `fate` whether it reflects.
PORTABLE Crossing crossGlass(const Surface& surface, Vec3 direction, float ior, Vec2 u, float fate) {
  constexpr float kPolished = 0.035F;
  const surface::Principled& glass = surface.inputs;
  Vec3 facet = surface.normal;
  if (glass.roughness > kPolished) {
    const Mat3 frame = frameAbout(surface.normal);
    const Vec3 view = -direction * frame;
    facet = frame * Ggx(glass.roughness).visibleFacet({view.x, view.y, glm::max(view.z, 1e-3F)}, u);
  }
  const float cosine = saturate(-glm::dot(direction, facet));
  const float eta = surface.isBack && !glass.isThin ? 1 / ior : ior;
  const Vec3 reflectance = glassReflectance(surface, cosine, eta);
  const float chance = (reflectance.r + reflectance.g + reflectance.b) / 3;
  const Vec3 mirrored = direction + 2 * cosine * facet;
  if (fate < chance) return {mirrored, reflectance / chance, false};
  const Vec3 weight = tintOf(glass) * (1.0F - reflectance) / (1 - chance);
  // A frosted pane spreads light as widely as it would reflect it.
  if (glass.isThin) return {glm::reflect(mirrored, surface.normal), weight, true};
  return {glm::normalize(direction / eta + (cosine / eta - refractedCosine(cosine, eta)) * facet), weight, true};
}

}  // namespace backlot::render::kernel
