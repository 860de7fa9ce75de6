// Which cells of a grid a mesh fills, whatever way its faces look and whatever holes it has.
#pragma once

#include <cstdint>

#include "prop/grid.h"

namespace backlot::prop {

/// 1 for those that its faces pass through or shut in. A hollow behind holes up to `holeCells` in radius is shut in.
/// No two solid cells, and no two empty ones, meet at only an edge or a corner, so their skin is a manifold.
/// The grid must have `holeCells` and three more to spare round the mesh.
std::vector<uint8_t> solidCells(const Grid& grid, const geometry::FaceTree& tree, int holeCells);

/// One of the eight cells of a block that is two a side.
inline Cell cornerOf(unsigned corner) { return {corner & 1U, corner >> 1U & 1U, corner >> 2U}; }

/// A bit for each solid cell of the block that starts at `first`.
inline unsigned blockAt(const Grid& grid, const std::vector<uint8_t>& solid, int first) {
  const auto pair = [&](int offset) { return solid[first + offset] | unsigned{solid[first + offset + 1]} << 1U; };
  return pair(0) | pair(grid.strides.y) << 2U | pair(grid.strides.z) << 4U |
         pair(grid.strides.y + grid.strides.z) << 6U;
}

}  // namespace backlot::prop
