// Smooth noise over space, for rough shapes and grains.
#pragma once

#include <cstdint>

#include "base/math.h"

namespace backlot {

/// One number in [0, 1) for each cell of a lattice.
PORTABLE float cellNoise(int x, int y, int z = 0) {
  uint32_t h = static_cast<uint32_t>(x) * 0x8da6b343U + static_cast<uint32_t>(y) * 0xd8163841U +
               static_cast<uint32_t>(z) * 0xcb1ab31fU;
  h = (h ^ (h >> 15U)) * 0x2c1b3c6dU;
  h = (h ^ (h >> 12U)) * 0x297a2d39U;
  return static_cast<float>(h >> 8U) * 0x1p-24F;
}

/// Value noise in [-1, 1] with features about one unit across. Each `layer` is another field.
PORTABLE float noise(Vec2 p, int layer = 0) {
  const int x = floorToInt(p.x);
  const int y = floorToInt(p.y);
  const Vec2 f = p - Vec2(x, y);
  const Vec2 w = f * f * (3.0F - 2.0F * f);
  const float low = glm::mix(cellNoise(x, y, layer), cellNoise(x + 1, y, layer), w.x);
  const float high = glm::mix(cellNoise(x, y + 1, layer), cellNoise(x + 1, y + 1, layer), w.x);
  return 2 * glm::mix(low, high, w.y) - 1;
}

PORTABLE float noise(Vec3 p) {
  const int z = floorToInt(p.z);
  const float w = glm::smoothstep(0.0F, 1.0F, p.z - static_cast<float>(z));
  return glm::mix(noise(Vec2(p), z), noise(Vec2(p), z + 1), w);
}

/// Octaves of noise, each half the size and half as strong; about [-1, 1].
template <class Point>
PORTABLE float fractalNoise(Point p, int octaves) {
  float sum = 0;
  float weight = 0.6F;
  for (int i = 0; i < octaves; ++i, weight /= 2, p = p * 2.03F + 17.1F) sum += weight * noise(p);
  return sum;
}

}  // namespace backlot
