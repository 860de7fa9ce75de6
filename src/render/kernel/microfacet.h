// Surfaces made of facets too small to see: GGX for a gloss, and Estevez and Kulla's fibres for a sheen.
#pragma once

#include "render/kernel/sampler.h"

namespace backlot::render::kernel {

struct Ggx {
  PORTABLE explicit Ggx(float roughness = 1) : alpha(glm::max(square(roughness), 1e-3F)) {}

  /// `spread` is a light's angular radius, by which its highlight widens.
  [[nodiscard]] PORTABLE float density(float cosHalf, float spread = 0) const {
    const float a2 = glm::min(square(alpha) + square(0.5F * spread), 1.0F);
    const float c2 = glm::min(square(cosHalf), 1.0F);
    return a2 / (kPi * square(c2 * a2 + (1 - c2)));
  }

  /// Smith's masking, as twice the cosine over G1.
  [[nodiscard]] PORTABLE float masking(float cosine) const {
    return cosine + std::sqrt(square(alpha) + (1 - square(alpha)) * square(cosine));
  }

  /// A facet that `view` sees, both about +Z (Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps").
  [[nodiscard]] PORTABLE Vec3 visibleFacet(Vec3 view, Vec2 u) const {
    const Vec3 stretched = glm::normalize(Vec3(alpha * view.x, alpha * view.y, view.z));
    const Vec2 disc = onDisc(u);
    const float drop = glm::dot(disc, disc) * (1 + stretched.z);
    const Vec3 h = Vec3(disc * std::sqrt(glm::max((1 + stretched.z) * (2 - drop), 0.0F)), 1 - drop) + stretched;
    return unitOr({alpha * h.x, alpha * h.y, h.z}, {0, 0, 1});
  }

  float alpha;
};

/// What a white sheen sends to the viewer, cosine included.
PORTABLE float sheenLobe(float roughness, float cosView, float cosLight, float cosHalf) {
  const float sharpness = 1 / glm::max(square(roughness), 0.07F);
  const float density = (2 + sharpness) * std::pow(glm::max(1 - square(cosHalf), 0.0F), sharpness / 2) / (2 * kPi);
  return density * cosLight / (4 * (cosLight + cosView - cosLight * cosView));
}

/// From Tables::albedo.
PORTABLE Vec3 albedoAt(const Tables& tables, float roughness, float cosView) {
  const Vec2 p = Vec2(std::sqrt(cosView), roughness) * (kAlbedoSteps - 1.001F);
  const glm::ivec2 cell(p);
  const Vec2 f = p - Vec2(cell);
  const Vec3* row = tables.albedo + (cell.y * kAlbedoSteps + cell.x);
  return glm::mix(glm::mix(row[0], row[1], f.x), glm::mix(row[kAlbedoSteps], row[kAlbedoSteps + 1], f.x), f.y);
}

}  // namespace backlot::render::kernel
