// The four sides of a prop, each known by its heading.
#pragma once

#include "geometry/bounds.h"
#include "model/person.h"

namespace backlot::prop {

inline Vec3 sideOf(float yawDeg) { return glm::round(heading(yawDeg)); }
inline float oppositeOf(float yawDeg) { return std::remainder(yawDeg + 180, 360.0F); }
inline float reachOf(const geometry::Bounds& bounds, Vec3 way) { return glm::dot(bounds.size(), glm::abs(way)); }

/// On the floor, straight out from the point and clear of the bounds.
inline Vec3 standingBy(const geometry::Bounds& bounds, Vec3 point, float yawDeg) {
  const Vec3 way = sideOf(yawDeg);
  const float past = glm::dot(bounds.middle() - point, way) + reachOf(bounds, way) / 2 + model::kStandOffM;
  return (point + past * way) * Vec3(1, 0, 1);
}

}  // namespace backlot::prop
