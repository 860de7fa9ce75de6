// How a solid surface scatters light: a diffuse base under a GGX gloss, or a GGX metal.
#pragma once

#include "render/kernel/sampler.h"

namespace backlot::render::kernel {

/// Schlick's approximation.
inline Vec3 fresnel(Vec3 facing, float cosine) {
  const float grazing = 1 - glm::clamp(cosine, 0.0F, 1.0F);
  return facing + (1.0F - facing) * (square(square(grazing)) * grazing);
}

/// The light sent toward the viewer for unit light from one way, cosine included.
struct Response {
  Vec3 diffuse{0};
  Vec3 gloss{0};
};

struct Scatter {
  Vec3 direction{0};
  Vec3 weight{0};  ///< The response over the chance of this direction. Black ends the path.
  bool isDiffuse = false;
};

struct Bsdf {
  Bsdf(const Surface& surface, Vec3 toViewer, float leastRoughness)
      : normal(surface.normal),
        view(toViewer),
        cosView(glm::clamp(glm::dot(normal, view), 1e-3F, 1.0F)),
        facing(glm::mix(Vec3(0.04F), surface.color, surface.metallic)) {
    const float roughness = glm::max(surface.roughness, leastRoughness);
    alpha = glm::max(square(roughness), 2e-3F);
    // A fit to how much the gloss reflects in all; the base gets the rest.
    const Vec3 reflected = glm::mix(facing, fresnel(facing, cosView), square(1 - 0.85F * roughness));
    diffuse = surface.color * (1 - surface.metallic) * (1.0F - reflected);
    glossChance = luminance(reflected) / glm::max(luminance(reflected) + luminance(diffuse), 1e-6F);
  }

  /// Smith's masking, as twice the cosine over G1.
  [[nodiscard]] float masking(float cosine) const {
    return cosine + std::sqrt(square(alpha) + (1 - square(alpha)) * square(cosine));
  }

  /// `spread` is the light's angular radius, by which its highlight widens.
  [[nodiscard]] Response toward(Vec3 light, float spread) const {
    const float cosLight = glm::dot(normal, light);
    if (cosLight <= 0) return {};
    const Vec3 half = unitOr(light + view, normal);
    const float a2 = glm::min(square(alpha) + square(0.5F * spread), 1.0F);
    const float density = a2 / (kPi * square(square(glm::dot(normal, half)) * (a2 - 1) + 1));
    return {diffuse * (cosLight / kPi),
            fresnel(facing, glm::dot(view, half)) * (density * cosLight / (masking(cosView) * masking(cosLight)))};
  }

  [[nodiscard]] Scatter sample(float lobe, Vec2 u) const {
    const Mat3 frame = frameAbout(normal);
    if (lobe >= glossChance) {
      return {frame * Vec3(onDisc(u), std::sqrt(1 - u.x)), diffuse / (1 - glossChance), true};
    }
    // Visible normals by spherical caps (Dupuy and Benyoub, 2023).
    const Vec3 local = view * frame;
    const Vec3 stretched = glm::normalize(Vec3(alpha * local.x, alpha * local.y, cosView));
    const float z = (1 - u.x) * (1 + stretched.z) - stretched.z;
    const Vec3 h = Vec3(onDisc({glm::max(1 - z * z, 0.0F), u.y}), z) + stretched;
    const Vec3 half = frame * unitOr({alpha * h.x, alpha * h.y, h.z}, {0, 0, 1});
    const Vec3 light = glm::reflect(-view, half);
    const float cosLight = glm::dot(normal, light);
    if (cosLight <= 0) return {};
    return {light, fresnel(facing, glm::dot(view, half)) * (2 * cosLight / (masking(cosLight) * glossChance)), false};
  }

  Vec3 normal;
  Vec3 view;
  float cosView;
  Vec3 facing;  ///< The gloss's reflectance head on.
  Vec3 diffuse{0};
  float alpha = 1;
  float glossChance = 0;
};

}  // namespace backlot::render::kernel
