// Runs of points in space, made smooth.
#pragma once

#include <vector>

#include "base/math.h"

namespace backlot::geometry {

using Curve = std::vector<Vec3>;

/// A centripetal Catmull-Rom spline through every point, with more points where it bends more.
Curve splined(const Curve& points, bool closed);

/// Straight runs whose corners are rounded, each starting `reaches[i]` before its point, or as far as there is room.
Curve filleted(const Curve& points, const std::vector<float>& reaches, bool closed);

/// How many straight sides make a circle of this radius look round; a multiple of four.
int sidesFor(float radiusM);

/// `steps + 1` points on a circle about `centre`, counter-clockwise from +X.
std::vector<Vec2> arc(Vec2 centre, float radius, float fromDeg, float toDeg, int steps);

}  // namespace backlot::geometry
