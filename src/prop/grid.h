// A block of cubic cells.
#pragma once

#include <array>
#include <vector>

#include "geometry/face_tree.h"

namespace backlot::prop {

using Cell = glm::ivec3;

struct Grid {
  /// Round `bounds`, with `margin` cells to spare on every side.
  Grid(const geometry::Bounds& bounds, float stepM, int margin)
      : cellM(stepM),
        size(Cell(glm::ceil(bounds.size() / stepM)) + 2 * margin + 1),
        firstM(bounds.middle() - Vec3(size - 1) * (stepM / 2)),
        strides(1, size.x, size.x * size.y) {}

  [[nodiscard]] size_t count() const { return static_cast<size_t>(size.x) * size.y * size.z; }
  [[nodiscard]] int indexOf(Cell cell) const { return cell.x + strides.y * cell.y + strides.z * cell.z; }
  [[nodiscard]] Cell cellAt(int index) const { return {index % size.x, index / size.x % size.y, index / strides.z}; }
  [[nodiscard]] Vec3 middleOf(Cell cell) const { return firstM + Vec3(cell) * cellM; }

  /// Calls `visit` with each cell from `low` up to but not `high`, and its index.
  template <class Visit>
  void forEach(Cell low, Cell high, Visit visit) const {
    for (int z = low.z; z < high.z; ++z) {
      for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) visit(Cell(x, y, z), indexOf({x, y, z}));
      }
    }
  }

  float cellM;
  Cell size;
  Vec3 firstM;  ///< The middle of the first cell.
  Cell strides;
};

/// From the middle of each cell to the nearest face, or `mostM`.
std::vector<float> distancesIn(const Grid& grid, const geometry::FaceTree& tree, float mostM);

}  // namespace backlot::prop
