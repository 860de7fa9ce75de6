// Closed solids turned about the Y axis.
#pragma once

#include "geometry/mesh.h"
#include "geometry/polygon.h"

namespace backlot::geometry {

struct Turning {
  int sides = 0;         ///< 0 chooses by the radius.
  float arcDeg = 360;    ///< Less leaves a part of the round, centred on -Z and capped.
  int flutes = 0;        ///< Grooves or pleats round it.
  float fluteDepth = 0;  ///< As a share of the radius.
};

/// Turns a closed section of (radius, height) points.
Mesh lathe(const Loop& section, const Turning& turning = {});

/// The section of the solid under an open profile: both of its ends are joined to the axis.
Loop solidSection(Loop profile);
/// The section of a wall that follows an open profile, as a bowl's or a lampshade's does.
Loop shellSection(Loop profile, float thickness);

/// Standing on the origin. A `topRadius` of 0 makes a cone.
Loop cylinderSection(float radius, float topRadius, float height, float bevel);
/// Standing on the origin, `height` from tip to tip. At twice its radius it is a sphere.
Loop capsuleSection(float radius, float height, int sides);
/// About the origin.
Loop torusSection(float radius, float tubeRadius);

}  // namespace backlot::geometry
