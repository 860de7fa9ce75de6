// Well-spread numbers that depend only on the pixel, the sample and what they are for.
#pragma once

#include "render/kernel/world.h"

namespace backlot::render::kernel {

PORTABLE uint32_t mixBits(uint32_t x) {
  x = (x ^ (x >> 16U)) * 0x7feb352dU;
  x = (x ^ (x >> 15U)) * 0x846ca68bU;
  return x ^ (x >> 16U);
}

PORTABLE uint32_t reverseBits(uint32_t x) {
  x = (x << 24U) | ((x & 0xff00U) << 8U) | ((x >> 8U) & 0xff00U) | (x >> 24U);
  x = ((x & 0x0f0f0f0fU) << 4U) | ((x >> 4U) & 0x0f0f0f0fU);
  x = ((x & 0x33333333U) << 2U) | ((x >> 2U) & 0x33333333U);
  return ((x & 0x55555555U) << 1U) | ((x >> 1U) & 0x55555555U);
}

constexpr float kGoldenDeg = 137.5078F;  ///< Any run of such turns is well spread round a circle.

/// A place on the Z curve, for coordinates under 256.
PORTABLE uint32_t mortonOf(uint32_t x, uint32_t y) {
  uint32_t both = x | (y << 16U);
  both = (both | (both << 4U)) & 0x0f0f0f0fU;
  both = (both | (both << 2U)) & 0x33333333U;
  both = (both | (both << 1U)) & 0x55555555U;
  return (both & 0xffffU) | (both >> 15U);
}

/// The way back, for coordinates under 16.
PORTABLE glm::ivec2 placeOnZ(uint32_t z) {
  const glm::uvec2 both(z, z >> 1U);
  return (both & 1U) | ((both >> 1U) & 2U) | ((both >> 2U) & 4U) | ((both >> 3U) & 8U);
}

/// Sobol points in four dimensions, shuffled anew for each four (Burley, "Practical Hash-based Owen Scrambling", 2020).
/// Pixels take runs of one sequence in Z order (Ahmed and Wonka, 2020), so that a patch of them is as well spread as
/// one pixel is, and what noise remains is of the fine kind that the eye and the denoiser remove best.
struct Sampler {
  uint32_t seed = 0;
  uint32_t digits = 0;  ///< The index, with its bits reversed.

  PORTABLE static Sampler of(uint32_t seed, glm::uvec2 pixel, uint32_t sample, uint32_t samples) {
    return {mixBits(mixBits(seed) + (pixel.y >> 7U << 8U) + (pixel.x >> 7U)),
            reverseBits(mortonOf(pixel.x & 127U, pixel.y & 127U) * samples + sample)};
  }

  [[nodiscard]] PORTABLE Vec4 point(const Tables& tables, uint32_t dimension) const {
    const uint32_t key = mixBits(seed + dimension * 0x9e3779b9U);
    uint32_t i = digits + key;  // Each step flips a bit by the bits below it.
    i ^= i * 0x6c50b47cU;
    i ^= i * 0xb82f1e52U;
    i ^= i * 0xc7afe638U;
    i ^= i * 0x8d22f6e6U;
    const glm::uvec4 bits = tables.sobol[i & 0xffU] ^ tables.sobol[256 + ((i >> 8U) & 0xffU)] ^
                            tables.sobol[512 + ((i >> 16U) & 0xffU)] ^ tables.sobol[768 + (i >> 24U)] ^
                            (glm::uvec4(0x2c1b3c6dU, 0x297a2d39U, 0x85ebca6bU, 0xc2b2ae35U) * key);
    return Vec4(glm::ivec4(bits >> 8U)) * 0x1p-24F;
  }
};

/// Shirley and Chiu's concentric map. The middle of the square goes to the middle of the disc.
PORTABLE Vec2 onDisc(Vec2 u) {
  const Vec2 p = 2.0F * u - 1.0F;
  const bool isWide = std::abs(p.x) > std::abs(p.y);
  const float radius = isWide ? p.x : p.y;
  const float angle = (kPi / 4) * (isWide ? p.y : p.x) / (radius == 0 ? 1 : radius);
  const float a2 = angle * angle;
  const float sine = radius * angle * (1 - a2 * (1.0F / 6 - a2 * (1.0F / 120 - a2 * (1.0F / 5040))));
  const float cosine = radius * (1 - a2 * (0.5F - a2 * (1.0F / 24 - a2 * (1.0F / 720))));
  return {isWide ? cosine : sine, isWide ? sine : cosine};
}

/// About +Z, with a density of its cosine over pi.
PORTABLE Vec3 onHemisphere(Vec2 u) {
  const Vec2 disc = onDisc(u);
  return {disc, std::sqrt(glm::max(1 - glm::dot(disc, disc), 1e-8F))};
}

/// Two tangents and `n` (Duff and others, "Building an Orthonormal Basis, Revisited", 2017).
PORTABLE Mat3 frameAbout(Vec3 n) {
  const float sign = n.z < 0 ? -1 : 1;
  const float a = -1 / (sign + n.z);
  const float b = n.x * n.y * a;
  return {Vec3(1 + sign * n.x * n.x * a, sign * b, -sign * n.x), Vec3(b, sign + n.y * n.y * a, -n.y), n};
}

}  // namespace backlot::render::kernel
