// Cuts one square of the grid into blocks that fit the squares around it.
#pragma once

#include <span>
#include <vector>

#include "base/dice.h"
#include "surface/figure.h"

namespace backlot::surface {

/// A convex piece, anticlockwise, in metres from the square's lower left corner. It may hang over the edge.
using Tile = Outline;

/// Courses of these heights from y = 0 up, each one pitch long. No joint falls on the column that pilasters wear.
std::vector<Tile> courses(std::span<const float> heightsM, float lengthM, float jitter, Dice dice);

/// The Voronoi cells of a staggered lattice, whose points stray by `jitter` of a cell.
std::vector<Tile> cells(int columns, int rows, float jitter, Dice dice);

/// A tile as a mason leaves it: `gapM` from its neighbours, with up to `chipM` knocked off its corners.
struct Hewn {
  Block block;
  Vec2 at{0};
};
Hewn hewn(const Tile& tile, float gapM, float chipM, Dice dice);

}  // namespace backlot::surface
