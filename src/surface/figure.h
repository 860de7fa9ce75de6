// Flat figures, known by how far a point is from their edges.
#pragma once

#include <variant>
#include <vector>

#include "base/math.h"

namespace backlot::surface {

/// About the origin. A disc is a square with fully rounded corners.
struct RoundedBox {
  Vec2 half{0};
  float radius = 0;
};

struct Gear {
  float radius = 0;  ///< To the tips of its teeth.
  int teeth = 0;
};

/// A straight line with round ends, whose thickness may change along it.
struct Segment {
  Vec2 from{0};
  Vec2 to{0};
  float fromRadius = 0;
  float toRadius = 0;
  float along = 0;  ///< How much of its path comes before it.
};
using Lines = std::vector<Segment>;

/// Corners in order, either way round.
using Outline = std::vector<Vec2>;

/// A convex figure is what lies behind all its sides. Bevels are narrower along a side with a greater `steepness`.
struct Side {
  Vec2 outward{0};
  float offset = 0;
  float steepness = 1;
};
struct Block {
  std::vector<Side> sides;
  Vec2 half{0};  ///< Of a box about the origin that holds it.
};

using Figure = std::variant<RoundedBox, Gear, Lines, Outline, Block>;

/// The edge that is nearest to a point.
struct Edge {
  float distance = 0;  ///< Negative inside.
  Vec2 outward{0, 1};
  float along = 0;  ///< How far down the length of a box or a path.
};

Edge nearestEdge(const Figure& figure, Vec2 point);

/// The same figure for points up to `radius` from `point`, without the sides or segments that are nearest to none.
Figure narrowed(const Figure& figure, Vec2 point, float radius);

/// The corners of a box that holds the figure: lowest, then highest.
std::pair<Vec2, Vec2> extentOf(const Figure& figure);

/// The work of one `nearestEdge`, in about the time that one segment takes.
size_t costOf(const Figure& figure);

}  // namespace backlot::surface
