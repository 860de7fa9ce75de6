// The flat data that the kernel works on.
#pragma once

#include <cstdint>

#include "base/math.h"

namespace backlot::render::kernel {

constexpr float kFar = 1e30F;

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

enum class Body : uint8_t { Sky, Solid, Pane, Beam };

/// What a ray met. Both normals are on the ray's side.
struct Surface {
  Body body = Body::Sky;
  bool isLampFace = false;
  float distance = kFar;
  Vec3 position{0};
  Vec3 normal{0};
  Vec3 faceNormal{0};
  Vec3 color{0};
  Vec3 emission{0};
  float metallic = 0;
  float roughness = 1;
  float backlight = 0;
};

/// A box that may be all of space.
struct Region {
  Vec3 min{-kFar};
  Vec3 max{kFar};
};

enum class LightKind : uint8_t { Sun, Lamp, Portal };

struct Light {
  LightKind kind = LightKind::Lamp;
  Vec3 position{0};
  Vec3 direction{0};  ///< The way that it shines.
  Vec3 strength{0};   ///< Irradiance of a sun, intensity of a lamp, and a portal's rough intensity along its axis.
  float power = 0;    ///< The luminance of `strength`.
  float radius = 0;   ///< In metres; for a sun, the tangent of half its angle.
  float inverseRange = 0;
  float cosOuter = -2;  ///< A lamp's cone.
  float cosInner = -1;
  Vec3 halfWidth{0};  ///< A portal's two half sides.
  Vec3 halfHeight{0};
  Region stage;  ///< Only what is inside casts its shadows.
};

/// A run of lights from which one is chosen for a shadow ray.
struct LightGroup {
  const Light* lights = nullptr;
  int count = 0;
};

constexpr int kMostLights = 1024;

struct World {
  LightGroup suns;
  LightGroup filmLamps;  ///< Suns with a stage. They give no bounce light.
  LightGroup locals;     ///< Portals first, then lamps.
  int portalCount = 0;
  Vec3 zenith{0};
  Vec3 horizon{0};
  Vec3 nadir{0};
  float skyIntensity = 1;
  Vec3 fogColor{0};
  float fogDensity = 0;
  float fogHeight = 1;
  Region fogRegion;
  Vec3 ambient{0};
  float brightestBounce = kFar;  ///< Bounce light is held under this, which trades a little light for no fireflies.
  int bounces = 4;
  bool onlySoftLight = false;  ///< Leaves out what the first surface gives out or gets straight from a light.
};

inline float luminance(Vec3 c) { return glm::dot(c, Vec3(0.2126F, 0.7152F, 0.0722F)); }

/// How far along a ray it leaves the region; 0 when it is never inside.
inline float exitDistance(const Region& region, Vec3 origin, Vec3 direction) {
  if (region.max.x == kFar) return kFar;
  float leave = kFar;
  for (int axis = 0; axis < 3; ++axis) {
    if (direction[axis] == 0) continue;
    leave = glm::min(leave, ((direction[axis] > 0 ? region.max : region.min)[axis] - origin[axis]) / direction[axis]);
  }
  return glm::max(leave, 0.0F);
}

/// A point just off the surface, on the side that `direction` leaves by.
inline Vec3 liftedOff(const Surface& surface, Vec3 direction) {
  const float lift = 5e-5F + 4e-6F * (largest(glm::abs(surface.position)) + surface.distance);
  return surface.position + surface.faceNormal * (glm::dot(direction, surface.faceNormal) > 0 ? lift : -lift);
}

}  // namespace backlot::render::kernel
