// The mesh of the surface where a field of distances is zero.
#pragma once

#include <functional>
#include <span>

#include "geometry/mesh.h"

namespace backlot::geometry {

/// Writes the distance at each point, negative inside. It is called from many threads.
using DistanceField = std::function<void(std::span<const Vec3> points, std::span<float> distances)>;

/// Closed, and cut off at `bounds`, whose longest side has `cells`. The field may say up to twice the true distance.
Mesh contoured(const DistanceField& field, const Bounds& bounds, int cells);

}  // namespace backlot::geometry
