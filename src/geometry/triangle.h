// The nearest point of a triangle.
#pragma once

#include "base/math.h"

namespace backlot::geometry {

/// The weights of the point of a triangle that is nearest to `p`, which is from its corner (Ericson, "Real-Time
/// Collision Detection", 5.1.5).
inline Vec2 nearestWeights(Vec3 first, Vec3 second, Vec3 p) {
  const Vec2 a(glm::dot(first, p), glm::dot(second, p));
  if (a.x <= 0 && a.y <= 0) return {0, 0};
  const Vec2 b(glm::dot(first, p - first), glm::dot(second, p - first));
  if (b.x >= 0 && b.y <= b.x) return {1, 0};
  const Vec2 c(glm::dot(first, p - second), glm::dot(second, p - second));
  if (c.y >= 0 && c.x <= c.y) return {0, 1};
  const Vec3 inside(b.x * c.y - c.x * b.y, c.x * a.y - a.x * c.y, a.x * b.y - b.x * a.y);
  const auto share = [](float part, float rest) { return part + rest > 0 ? part / (part + rest) : 0; };
  if (inside.z <= 0 && a.x >= 0 && b.x <= 0) return {share(a.x, -b.x), 0};
  if (inside.y <= 0 && a.y >= 0 && c.y <= 0) return {0, share(a.y, -c.y)};
  if (inside.x <= 0 && b.y >= b.x && c.x >= c.y) {
    const float along = share(b.y - b.x, c.x - c.y);
    return {1 - along, along};
  }
  // Rounding can bring a sliver's weights out of range.
  const Vec3 sound = glm::max(inside, 0.0F);
  return {share(sound.y, sound.x + sound.z), share(sound.z, sound.x + sound.y)};
}

inline float squaredDistance(Vec3 point, const Mat3& corners) {
  const Vec3 first = corners[1] - corners[0];
  const Vec3 second = corners[2] - corners[0];
  const Vec2 weights = nearestWeights(first, second, point - corners[0]);
  const Vec3 off = corners[0] + weights.x * first + weights.y * second - point;
  return glm::dot(off, off);
}

}  // namespace backlot::geometry
