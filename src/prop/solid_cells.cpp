#include "prop/solid_cells.h"

#include <algorithm>
#include <climits>
#include <utility>

#include "base/parallel.h"

namespace backlot::prop {
namespace {

using Bytes = std::vector<uint8_t>;

enum Side : uint8_t { kUnknown, kOutside, kInside, kWall };

/// Steps along the axes from each cell to a wall.
Bytes stepsToWalls(const Grid& grid, const Bytes& walls) {
  constexpr uint8_t kFar = 250;
  Bytes steps(walls.size());
  std::ranges::transform(walls, steps.begin(), [](uint8_t wall) { return wall != 0 ? 0 : kFar; });
  const auto count = std::ssize(steps);
  // Running on from one row's end to the next's start only makes the margin look nearer than it is, and it is wide
  // enough.
  for (int axis = 0; axis < 3; ++axis) {
    const int stride = grid.strides[axis];
    for (ptrdiff_t i = stride; i < count; ++i) steps[i] = std::min<uint8_t>(steps[i], steps[i - stride] + 1);
    for (ptrdiff_t i = count - stride - 1; i >= 0; --i) steps[i] = std::min<uint8_t>(steps[i], steps[i + stride] + 1);
  }
  return steps;
}

/// Spreads each cell's side, a layer at a time, to the unknown cells that are more than `least` steps from a wall.
/// Gives the cells at which it was stopped.
std::vector<int> spread(const Grid& grid, const Bytes& steps, int least, std::vector<int> layer, Bytes& sides,
                        int mostLayers = INT_MAX) {
  std::vector<int> stopped;
  for (std::vector<int> next; !layer.empty() && mostLayers-- > 0; layer = std::exchange(next, {})) {
    for (const int cell : layer) {
      bool isStopped = false;
      for (const int step : {1, -1, grid.strides.y, -grid.strides.y, grid.strides.z, -grid.strides.z}) {
        const int other = cell + step;
        if (other < 0 || other >= std::ssize(sides) || sides[other] != kUnknown) continue;
        isStopped |= steps[other] <= least;
        if (steps[other] <= least) continue;
        sides[other] = sides[cell];
        next.push_back(other);
      }
      if (isStopped) stopped.push_back(cell);
    }
  }
  return stopped;
}

/// The outside is where a ball of that radius can roll. A hollow with room for one twice as large is inside. Both then
/// grow until they meet, which they do in the holes.
Bytes sidesFor(const Grid& grid, const Bytes& steps, int radius, int mostLayers) {
  Bytes sides(steps.size());
  std::ranges::transform(steps, sides.begin(), [](uint8_t step) { return step == 0 ? kWall : kUnknown; });
  sides[0] = kOutside;
  std::vector<int> fronts = spread(grid, steps, radius, {0}, sides);
  std::vector<int> cores;
  for (int i = 0; i < std::ssize(sides); ++i) {
    if (sides[i] != kUnknown || steps[i] <= 2 * radius) continue;
    sides[i] = kInside;
    cores.push_back(i);
  }
  std::ranges::copy(spread(grid, steps, radius, std::move(cores), sides), std::back_inserter(fronts));
  spread(grid, steps, 0, std::move(fronts), sides, mostLayers);
  return sides;
}

/// For each way to fill a block of two cells a side, whether two of a kind meet in it at only an edge or a corner
/// (Latecki, "3D well-composed pictures", 1997).
constexpr std::array<bool, 256> kIsPinched = [] {
  std::array<bool, 256> table{};
  for (unsigned block = 0; block < 256; ++block) {
    const auto at = [&](unsigned corner) { return (block >> corner & 1U) != 0; };
    for (unsigned corner = 0; corner < 8; ++corner) {
      const unsigned pair = 1U << corner | 1U << (corner ^ 7U);
      if (block == pair || block == (pair ^ 0xffU)) table.at(block) = true;
      for (const auto& [a, b] : {std::pair(1U, 2U), {1U, 4U}, {2U, 4U}}) {
        if (at(corner) && at(corner ^ a ^ b) && !at(corner ^ a) && !at(corner ^ b)) table.at(block) = true;
      }
    }
  }
  return table;
}();

/// Fills the cell nearest to a wall in each pinched block, until there is none.
void unpinch(const Grid& grid, const Bytes& steps, Bytes& solid) {
  std::vector<int> waiting;
  const auto mend = [&](int first) {
    const unsigned block = blockAt(grid, solid, first);
    if (!kIsPinched[block]) return;
    int best = -1;
    for (unsigned corner = 0; corner < 8; ++corner) {
      const int cell = first + grid.indexOf(cornerOf(corner));
      if (solid[cell] == 0 && (best < 0 || steps[cell] < steps[best])) best = cell;
    }
    const Cell place = grid.cellAt(best);
    if (glm::any(glm::equal(place, Cell(0))) || glm::any(glm::equal(place, grid.size - 1))) return;
    solid[best] = 1;
    for (unsigned corner = 0; corner < 8; ++corner) waiting.push_back(best - grid.indexOf(cornerOf(corner)));
  };
  grid.forEach(Cell(0), grid.size - 1, [&](Cell /*cell*/, int index) { mend(index); });
  while (!waiting.empty()) {
    for (const int first : std::exchange(waiting, {})) mend(first);
  }
}

}  // namespace

Bytes solidCells(const Grid& grid, const geometry::FaceTree& tree, int holeCells) {
  // Of two cells with a face between them, one is within half a cell of it.
  const float wallM = 0.52F * grid.cellM;
  Bytes solid(grid.count());
  std::ranges::transform(distancesIn(grid, tree, wallM), solid.begin(), [&](float d) { return d < wallM ? 1 : 0; });
  const Bytes steps = stepsToWalls(grid, solid);
  // A thin part has no room for the large ball and can still have small holes, so a smaller one is rolled too. The
  // outside spreads only so far beyond that one, which fills deep cracks.
  const int small = std::max(holeCells / 2, 1);
  std::array<Bytes, 2> sides;
  inParallel(2, [&](int i) {
    sides.at(i) = i == 0 ? sidesFor(grid, steps, holeCells, INT_MAX) : sidesFor(grid, steps, small, 3 * small);
  });
  for (size_t i = 0; i < solid.size(); ++i) solid[i] = sides[0][i] != kOutside || sides[1][i] != kOutside ? 1 : 0;
  unpinch(grid, steps, solid);
  return solid;
}

}  // namespace backlot::prop
