// Flat regions bounded by straight edges.
#pragma once

#include <vector>

#include "base/math.h"

namespace backlot::geometry {

/// A closed run of points; the last is joined to the first.
using Loop = std::vector<Vec2>;

struct Polygon {
  Loop outline;
  std::vector<Loop> holes;
};

/// Positive when the loop runs counter-clockwise.
float areaOf(const Loop& loop);

/// Without repeated points; the outline counter-clockwise and the holes clockwise.
Polygon tidied(Polygon polygon);

/// Each edge moved `distance` to its left: into the material of a tidied polygon.
Loop inset(const Loop& loop, float distance);

/// Sorts a font's contours into polygons: those that wind against the largest are holes.
std::vector<Polygon> polygonsOf(const std::vector<Loop>& contours);

/// Counter-clockwise triangles of a tidied polygon. Indices count through the outline, then through each hole.
std::vector<glm::uvec3> triangulate(const Polygon& polygon);

}  // namespace backlot::geometry
