// Surfaces stretched over rows of points: the step that most primitives share.
#pragma once

#include <array>
#include <functional>

#include "geometry/curve.h"
#include "geometry/mesh.h"

namespace backlot::geometry {

struct Wrap {
  bool eachRow = false;      ///< A row's last point is joined to its first.
  bool lastToFirst = false;  ///< The last row is joined to the first.
};

/// Quads between rows of equal length, without normals. Points that coincide, as at a pole, become one vertex.
/// Rows that run counter-clockwise about the way they advance face out.
Mesh skin(const std::vector<Curve>& rows, Wrap wrap);

/// A sheet of `columns` by `rows` quads whose points are `at(u, v)`, both from 0 to 1, with smooth normals.
Mesh sheet(int columns, int rows, const std::function<Vec3(float, float)>& at);

/// A flat face over `points` with the given triangles, or with their reverses.
Mesh cap(const Curve& points, const std::vector<glm::uvec3>& triangles, bool reversed);

/// The closed surface of a box, cut at the given rising coordinates along each axis, without normals.
Mesh lattice(const std::array<std::vector<float>, 3>& cuts);

/// `steps + 1` even cuts from `-reach` to `reach`.
std::vector<float> evenCuts(float reach, int steps);

}  // namespace backlot::geometry
