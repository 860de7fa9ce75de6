// Surface nets (Gibson, 1998) over the solid cells, with each vertex then drawn onto the source.
#include "prop/remesh.h"

#include <fmt/core.h>
#include <algorithm>

#include <bit>

#include "base/error.h"
#include "base/parallel.h"
#include "prop/solid_cells.h"

namespace backlot::prop {
namespace {

constexpr float kHoleShare = 0.015F;  // The radius of the widest hole that is closed, beside the diagonal.

Vec3 vertexOf(const Grid& grid, Cell first, unsigned block, const geometry::FaceTree& tree) {
  constexpr float kSkin = 0.1F;  // In cells. It keeps the two sides of a sheet apart.
  Vec3 empty(0);
  for (unsigned corner = 0; corner < 8; ++corner) {
    if ((block >> corner & 1U) == 0) empty += Vec3(cornerOf(corner)) - 0.5F;
  }
  const Vec3 middle = grid.middleOf(first) + grid.cellM / 2;
  const Vec3 outside = middle + 0.9F * grid.cellM * empty / static_cast<float>(8 - std::popcount(block));
  const std::optional<geometry::Spot> spot = tree.nearest(outside, 1.8F * grid.cellM);
  if (!spot) return middle;
  // A little of the block's own place keeps apart the vertices that are drawn to one corner.
  return spot->point + kSkin * (grid.cellM * unitOr(outside - spot->point, Vec3(0)) + 0.3F * (middle - spot->point));
}

}  // namespace

float voxelFor(const geometry::Bounds& bounds, float exposedAreaM2) {
  constexpr float kMostCells = 7e6F;
  constexpr float kMostOnTheSkin = 160e3F;
  constexpr float kMostAcross = 500;
  const Vec3 size = bounds.size() + 2.5F * kHoleShare * glm::length(bounds.size());
  return std::max({std::cbrt(size.x * size.y * size.z / kMostCells), std::sqrt(exposedAreaM2 / kMostOnTheSkin),
                   largest(size) / kMostAcross});
}

geometry::Mesh remeshed(const geometry::Bounds& bounds, const geometry::FaceTree& tree, float voxelM) {
  constexpr float kMostCells = 60e6F;
  const float holeM = kHoleShare * glm::length(bounds.size());
  const Vec3 size = bounds.size() + 2 * holeM;
  if (const float least = std::max(std::cbrt(size.x * size.y * size.z / kMostCells), largest(size) / 2000);
      voxelM < least)
    throw Error("prop.voxel",
                fmt::format("a voxel of {} m is too fine for this model; give {:.2g} or more", voxelM, 1.06F * least));
  const int holeCells = std::max(roundToInt(holeM / voxelM), 1);
  const Grid grid(bounds, voxelM, holeCells + 3);
  const std::vector<uint8_t> solid = solidCells(grid, tree, holeCells);

  std::vector<uint32_t> vertices(grid.count());
  std::vector<int> blocks;
  grid.forEach(Cell(0), grid.size - 1, [&](Cell /*cell*/, int index) {
    if (const unsigned block = blockAt(grid, solid, index); block == 0 || block == 0xff) return;
    vertices[index] = blocks.size();
    blocks.push_back(index);
  });
  geometry::Mesh mesh{.positions = std::vector<Vec3>(blocks.size())};
  inParallel(blocks.size(), [&](int v) {
    mesh.positions[v] = vertexOf(grid, grid.cellAt(blocks[v]), blockAt(grid, solid, blocks[v]), tree);
  });

  for (const int index : blocks) {
    for (int axis = 0; axis < 3; ++axis) {
      if (solid[index] == solid[index + grid.strides[axis]]) continue;
      const int u = grid.strides[(axis + 1) % 3];
      const int v = grid.strides[(axis + 2) % 3];
      std::array quad{vertices[index], vertices[index - u], vertices[index - u - v], vertices[index - v]};
      if (solid[index] == 0) std::swap(quad[1], quad[3]);
      const auto across = [&](int c) {
        return glm::distance(mesh.positions[quad.at(c)], mesh.positions[quad.at(c + 2)]);
      };
      if (across(1) < across(0)) quad = {quad[1], quad[2], quad[3], quad[0]};
      mesh.faces.push_back({{quad[0], quad[1], quad[2]}});
      mesh.faces.push_back({{quad[0], quad[2], quad[3]}});
    }
  }
  return mesh;
}

}  // namespace backlot::prop
