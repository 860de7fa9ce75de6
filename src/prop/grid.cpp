#include "prop/grid.h"

#include "base/parallel.h"

namespace backlot::prop {

std::vector<float> distancesIn(const Grid& grid, const geometry::FaceTree& tree, float mostM) {
  constexpr int kBlock = 4;  // Cells a side, that one query can rule out together.
  const float blockReachM = mostM + grid.cellM * (kBlock - 1) * std::sqrt(0.75F);
  std::vector<float> distances(grid.count(), mostM);
  const Cell blocks = (grid.size + kBlock - 1) / kBlock;
  inParallel(static_cast<size_t>(blocks.y) * blocks.z, [&](int row) {
    for (Cell low(0, row % blocks.y * kBlock, row / blocks.y * kBlock); low.x < grid.size.x; low.x += kBlock) {
      if (!tree.nearest(grid.middleOf(low) + grid.cellM * (kBlock - 1) / 2, blockReachM)) continue;
      grid.forEach(low, glm::min(low + kBlock, grid.size),
                   [&](Cell cell, int index) { distances[index] = tree.distanceTo(grid.middleOf(cell), mostM); });
    }
  });
  return distances;
}

}  // namespace backlot::prop
