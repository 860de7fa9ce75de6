// Closed solids made by pushing a flat shape along a line or a curve.
#pragma once

#include "geometry/curve.h"
#include "geometry/mesh.h"
#include "geometry/polygon.h"

namespace backlot::geometry {

/// The polygon lies in XY, and the solid reaches `depth / 2` either way along Z.
Mesh extrude(const Polygon& polygon, float depth, float bevel);

/// Carries `section` along `path`, its Y kept as near to up as the path allows. `scales` sizes it at evenly spaced
/// places from the start to the end.
Mesh sweep(const Loop& section, Curve path, const std::vector<float>& scales, bool closed);

/// A rectangle `size` across with its base on the origin, and a border of `thickness` round a hole.
Polygon frameOutline(Vec2 size, float thickness);

/// Two piers and their head, `size` across with its base on the origin. `point` raises a round head (0) to a lancet
/// (1).
Polygon archOutline(Vec2 size, float thickness, float point);

}  // namespace backlot::geometry
