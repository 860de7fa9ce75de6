// A box along the axes.
#pragma once

#include <limits>
#include <optional>

#include "base/math.h"

namespace backlot::geometry {

struct Bounds {
  Vec3 min{std::numeric_limits<float>::infinity()};
  Vec3 max{-std::numeric_limits<float>::infinity()};

  void add(Vec3 point) { add({point, point}); }
  void add(const Bounds& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
  }

  [[nodiscard]] bool empty() const { return min.x > max.x || min.y > max.y || min.z > max.z; }
  [[nodiscard]] Vec3 size() const { return max - min; }
  [[nodiscard]] Vec3 middle() const { return (min + max) / 2.0F; }
  /// The middle of the underside.
  [[nodiscard]] Vec3 base() const { return {middle().x, min.y, middle().z}; }
  [[nodiscard]] float volume() const { return empty() ? 0 : size().x * size().y * size().z; }
  [[nodiscard]] Bounds grown(Vec3 by) const { return {min - by, max + by}; }
  [[nodiscard]] Bounds clippedTo(const Bounds& other) const {
    return {glm::max(min, other.min), glm::min(max, other.max)};
  }
  [[nodiscard]] bool meets(const Bounds& other) const { return !clippedTo(other).empty(); }
  [[nodiscard]] bool holds(Vec3 point) const { return meets({point, point}); }
  [[nodiscard]] bool holds(const Bounds& other) const { return holds(other.min) && holds(other.max); }
  [[nodiscard]] Vec3 corner(unsigned index) const {
    return {(index & 1U) != 0 ? max.x : min.x, (index & 2U) != 0 ? max.y : min.y, (index & 4U) != 0 ? max.z : min.z};
  }

  /// The bounds of this box once it is moved by `m`.
  [[nodiscard]] Bounds transformed(const Mat4& m) const {
    const Vec3 half = size() / 2.0F;
    const Vec3 reach = glm::abs(Vec3(m[0])) * half.x + glm::abs(Vec3(m[1])) * half.y + glm::abs(Vec3(m[2])) * half.z;
    const Vec3 centre = transformPoint(m, middle());
    return {centre - reach, centre + reach};
  }

  /// Whether the straight line from `from` to `to` passes through.
  [[nodiscard]] bool crosses(Vec3 from, Vec3 to) const {
    float enter = 0;
    float leave = 1;
    for (int axis = 0; axis < 3; ++axis) {
      const float run = to[axis] == from[axis] ? 1e-12F : to[axis] - from[axis];
      const float a = (min[axis] - from[axis]) / run;
      const float b = (max[axis] - from[axis]) / run;
      enter = glm::max(enter, glm::min(a, b));
      leave = glm::min(leave, glm::max(a, b));
    }
    return enter <= leave;
  }
};

}  // namespace backlot::geometry
