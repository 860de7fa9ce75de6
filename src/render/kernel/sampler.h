// Well-spread numbers that depend only on the pixel, the sample and what they are for.
#pragma once

#include "render/kernel/types.h"

namespace backlot::render::kernel {

inline uint32_t mixBits(uint32_t x) {
  x = (x ^ (x >> 16U)) * 0x7feb352dU;
  x = (x ^ (x >> 15U)) * 0x846ca68bU;
  return x ^ (x >> 16U);
}

inline uint32_t reverseBits(uint32_t x) {
  x = (x << 24U) | ((x & 0xff00U) << 8U) | ((x >> 8U) & 0xff00U) | (x >> 24U);
  x = ((x & 0x0f0f0f0fU) << 4U) | ((x >> 4U) & 0x0f0f0f0fU);
  x = ((x & 0x33333333U) << 2U) | ((x >> 2U) & 0x33333333U);
  return ((x & 0x55555555U) << 1U) | ((x >> 1U) & 0x55555555U);
}

/// Flips each bit by a hash of the bits below it: an Owen scramble of digits written lowest first.
inline uint32_t scrambled(uint32_t digits, uint32_t seed) {
  digits += seed;
  digits ^= digits * 0x6c50b47cU;
  digits ^= digits * 0xb82f1e52U;
  digits ^= digits * 0xc7afe638U;
  return digits ^ (digits * 0x8d22f6e6U);
}

/// Shuffled, scrambled Sobol points (Burley, "Practical Hash-based Owen Scrambling", 2020).
struct Sampler {
  uint32_t seed = 0;
  uint32_t index = 0;

  /// A point in the unit square. Each `dimension` is a sequence of its own.
  [[nodiscard]] Vec2 pair(uint32_t dimension) const {
    const uint32_t key = mixBits(seed + dimension * 0x9e3779b9U);
    const uint32_t first = reverseBits(scrambled(reverseBits(index), key));
    // The second Sobol matrix is Pascal's triangle modulo 2, which five shifts apply.
    uint32_t second = first ^ ((first & 0xaaaaaaaaU) >> 1U);
    second ^= (second & 0xccccccccU) >> 2U;
    second ^= (second & 0xf0f0f0f0U) >> 4U;
    second ^= (second & 0xff00ff00U) >> 8U;
    second ^= second >> 16U;
    return Vec2(reverseBits(scrambled(first, key * 0x2c1b3c6dU + 1)) >> 8U,
                reverseBits(scrambled(second, mixBits(key))) >> 8U) *
           0x1p-24F;
  }
};

inline Vec2 onDisc(Vec2 u) { return std::sqrt(u.x) * Vec2(std::cos(2 * kPi * u.y), std::sin(2 * kPi * u.y)); }

/// Two tangents and `n` (Duff and others, "Building an Orthonormal Basis, Revisited", 2017).
inline Mat3 frameAbout(Vec3 n) {
  const float sign = n.z < 0 ? -1 : 1;
  const float a = -1 / (sign + n.z);
  const float b = n.x * n.y * a;
  return {Vec3(1 + sign * n.x * n.x * a, sign * b, -sign * n.x), Vec3(b, sign + n.y * n.y * a, -n.y), n};
}

}  // namespace backlot::render::kernel
