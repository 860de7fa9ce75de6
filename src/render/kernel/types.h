// Rays, and what they meet.
#pragma once

#include <cstdint>

#include "surface/principled.h"

namespace backlot::render::kernel {

constexpr float kFar = 1e30F;
constexpr float kOverPi = 1 / kPi;

struct Ray {
  Vec3 origin;
  Vec3 direction;
  float length = kFar;
};

struct Hit {
  float distance = kFar;
  int node = -1;  ///< -1 when the ray met nothing.
  uint32_t face = 0;
  Vec2 weights{0};  ///< Of the face's second and third corners.
};

PORTABLE bool sameFace(const Hit& a, const Hit& b) { return a.node == b.node && a.face == b.face; }

/// What a ray met. Both normals are on the ray's side.
struct Surface {
  bool isSky = true;
  bool isBack = false;  ///< The ray comes from inside.
  bool isLampFace = false;
  int light = -1;  ///< The light that this face is, if it glows and is among the world's.
  float distance = kFar;
  float curvature = 0;  ///< Roughly, in radians a metre.
  Vec3 position{0};
  Vec3 normal{0};
  Vec3 faceNormal{0};
  surface::Principled inputs;

  [[nodiscard]] PORTABLE Vec3 emission() const { return inputs.emissionColor * inputs.emissionStrength; }
  /// The share of it that is glass.
  [[nodiscard]] PORTABLE float glass() const { return inputs.transmissionWeight * (1 - inputs.metallic); }
};

/// Light that arrives if nothing is in the way.
struct ShadowRay {
  Ray ray;
  Vec3 light;
  int target;  ///< The path or the cell that it is for.
};

/// A box that may be all of space.
struct Region {
  Vec3 min{-kFar};
  Vec3 max{kFar};

  [[nodiscard]] PORTABLE bool isEverywhere() const { return max.x == kFar; }

  /// How far along a ray it enters and leaves. The two are equal when it is never inside.
  [[nodiscard]] PORTABLE Vec2 span(Vec3 origin, Vec3 direction) const {
    Vec2 inside(0, kFar);
    if (isEverywhere()) return inside;
    for (int axis = 0; axis < 3; ++axis) {
      const float perMetre = 1 / (direction[axis] == 0 ? 1e-12F : direction[axis]);
      const float a = (min[axis] - origin[axis]) * perMetre;
      const float b = (max[axis] - origin[axis]) * perMetre;
      inside = {glm::max(inside.x, glm::min(a, b)), glm::min(inside.y, glm::max(a, b))};
    }
    return inside.x < inside.y ? inside : Vec2(0);
  }

  /// How far along a ray it is left behind, walls and all. A ray that misses it passes its middle instead.
  [[nodiscard]] PORTABLE float behind(Vec3 origin, Vec3 direction) const {
    constexpr float kWallM = 0.4F;
    if (isEverywhere()) return 0;
    const float leaves = span(origin, direction).y;
    return leaves > 0 ? leaves + kWallM : glm::max(glm::dot(0.5F * (min + max) - origin, direction), 0.0F);
  }
};

/// A point just off the surface, on the side that `direction` leaves by.
PORTABLE Vec3 liftedOff(const Surface& surface, Vec3 direction) {
  const float lift = 5e-5F + 4e-6F * (largest(glm::abs(surface.position)) + surface.distance);
  return surface.position + surface.faceNormal * (glm::dot(direction, surface.faceNormal) > 0 ? lift : -lift);
}

PORTABLE float fifthPower(float x) { return square(square(x)) * x; }

}  // namespace backlot::render::kernel
