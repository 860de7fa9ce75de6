// The grid that flat walls are built on and painted from. Recipes read these as PITCH, PILASTER_W and PILASTER_D.
#pragma once

#include "base/math.h"

namespace backlot::surface {

constexpr float kPitchM = 3;
constexpr float kPilasterWidthM = 0.24F;
constexpr float kPilasterDepthM = 0.15F;
constexpr float kPilasterShade = 0.7F;
/// A pilaster wears this one column of the wall's picture: the middle of its first panel, where there is no seam.
constexpr float kPilasterColumn = 0.25F;

/// Where a point of the world lies in a picture that is laid from the grid's lines, along the axis that its face turns
/// to most. On a wall the picture is upright, and reads left to right from the side that the face looks to.
inline Vec2 gridUv(Vec3 position, Vec3 faceNormal) {
  const Vec3 p = position / kPitchM;
  const int axis = largestAxis(glm::abs(faceNormal));
  if (axis == 1) return {p.x, p.z};
  return {(axis == 0 ? -p.z : p.x) * (faceNormal[axis] < 0 ? -1.0F : 1.0F), 1 - p.y};
}

}  // namespace backlot::surface
