// The vector types that every layer shares. Metres, Y up, +Z front.
#pragma once

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cmath>
#include <numbers>

/// Marks a function that a GPU can run too.
#ifdef __CUDACC__
#define PORTABLE __host__ __device__ inline
#else
#define PORTABLE inline
#endif

namespace backlot {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using Mat3 = glm::mat3;
using Mat4 = glm::mat4;

constexpr float kPi = std::numbers::pi_v<float>;

PORTABLE constexpr float square(float x) { return x * x; }
PORTABLE float largest(Vec3 v) { return glm::max(v.x, glm::max(v.y, v.z)); }
PORTABLE float smallest(Vec3 v) { return glm::min(v.x, glm::min(v.y, v.z)); }
PORTABLE int largestAxis(Vec3 v) { return v.x >= v.y && v.x >= v.z ? 0 : (v.y >= v.z ? 1 : 2); }
PORTABLE float ratio(int part, int whole) { return static_cast<float>(part) / static_cast<float>(whole); }
inline int ceilToInt(float x) { return static_cast<int>(std::ceil(x)); }
/// Without SSE4, std::floor is a call into the C library.
PORTABLE int floorToInt(float x) { return static_cast<int>(x) - (x < static_cast<float>(static_cast<int>(x)) ? 1 : 0); }
PORTABLE float saturate(float x) { return glm::min(glm::max(x, 0.0F), 1.0F); }
PORTABLE float luminance(Vec3 color) { return glm::dot(color, Vec3(0.2126F, 0.7152F, 0.0722F)); }
inline int roundToInt(float x) { return static_cast<int>(std::lround(x)); }

/// The unit vector along `v`, or `otherwise` when `v` has no direction.
PORTABLE Vec3 unitOr(Vec3 v, Vec3 otherwise) {
  const float squared = glm::dot(v, v);
  return squared > 1e-30F ? v / std::sqrt(squared) : otherwise;
}

/// The way that a front faces after a turn about +Y: +Z at 0 degrees, +X at 90.
inline Vec3 heading(float yawDeg) { return {std::sin(glm::radians(yawDeg)), 0, std::cos(glm::radians(yawDeg))}; }
inline float yawOf(Vec3 direction) { return glm::degrees(std::atan2(direction.x, direction.z)); }

inline Vec3 transformPoint(const Mat4& m, Vec3 point) { return m * Vec4(point, 1); }
inline Vec3 transformDirection(const Mat4& m, Vec3 direction) { return m * Vec4(direction, 0); }

/// Scales, turns about X, then Z, then Y, and moves: a thing is tipped first and then faced somewhere.
Mat4 placement(Vec3 at, Vec3 turnDeg = Vec3(0), Vec3 scale = Vec3(1));

/// The frame at `from` whose -Z points at `to`, upright where it can be, as glTF's cameras and lights have it.
Mat4 lookingAt(Vec3 from, Vec3 to);

Mat4 inverseOf(const Mat4& m);
Mat3 normalMatrixOf(const Mat4& m);

}  // namespace backlot
