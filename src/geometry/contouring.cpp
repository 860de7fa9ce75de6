// After Ju and others, "Dual Contouring of Hermite Data", 2002. A cell's vertex is walked toward the planes of its
// crossings, which keeps sharp edges without solving for them.
#include "geometry/contouring.h"

#include <algorithm>
#include <array>

#include "base/parallel.h"

namespace backlot::geometry {
namespace {

using Cell = glm::ivec3;
constexpr int kBlock = 4;  // Points to a side.

/// Where the surface cuts the edge that runs along `axis` from a point of the grid.
struct Crossing {
  Cell from;
  int axis;
  bool leaves;  ///< It runs from inside to outside.
  Vec3 position;
  Vec3 normal;

  /// One of the four cells round the edge, anticlockwise about the axis.
  [[nodiscard]] Cell cell(int corner) const {
    Cell cell = from;
    cell[(axis + 1) % 3] -= corner == 0 || corner == 3 ? 1 : 0;
    cell[(axis + 2) % 3] -= corner < 2 ? 1 : 0;
    return cell;
  }
};

class Grid {
 public:
  Grid(const DistanceField& field, const Bounds& bounds, int cells)
      : field_(field),
        bounds_(bounds),
        stepM_(largest(bounds.size()) / static_cast<float>(cells)),
        blocks_((Cell(bounds.size() / stepM_) + 4 + kBlock - 1) / kBlock),
        size_(blocks_ * kBlock),
        distances_(static_cast<size_t>(size_.x) * size_.y * size_.z) {
    inParallel(blocks_.z, [&](int z) {
      for (int y = 0; y < blocks_.y; ++y) fillRow(y, z);
    });
  }

  /// Of the edges that start in one layer of points.
  [[nodiscard]] std::vector<Crossing> crossingsIn(int z) const {
    std::vector<Crossing> crossings;
    for (Cell at(0, 1, z); at.y + 1 < size_.y; ++at.y) {
      for (at.x = 1; at.x + 1 < size_.x; ++at.x) addCrossings(at, crossings);
    }
    findNormals(crossings);
    return crossings;
  }

  /// The position and the normal of a cell's vertex.
  [[nodiscard]] std::pair<Vec3, Vec3> vertexOf(Cell cell, std::span<const Crossing* const> crossings) const {
    constexpr int kSteps = 12;
    const auto count = static_cast<float>(crossings.size());
    Vec3 position(0);
    Vec3 normal(0);
    for (const Crossing* one : crossings) {
      position += one->position / count;
      normal += one->normal;
    }
    for (int step = 0; step < kSteps; ++step) {
      Vec3 pull(0);
      for (const Crossing* one : crossings) pull += one->normal * glm::dot(one->position - position, one->normal);
      position += pull * ((step == 0 ? 1 : 1.6F) / count);
    }
    return {glm::clamp(position, pointOf(Vec3(cell) - 0.25F), pointOf(Vec3(cell) + 1.25F)), unitOr(normal, {0, 1, 0})};
  }

  [[nodiscard]] Cell size() const { return size_; }

 private:
  [[nodiscard]] Vec3 pointOf(Vec3 place) const { return bounds_.min + (place - 1.5F) * stepM_; }
  [[nodiscard]] size_t indexOf(Cell at) const { return (static_cast<size_t>(at.z) * size_.y + at.y) * size_.x + at.x; }

  [[nodiscard]] std::vector<float> distancesAt(const std::vector<Vec3>& points) const {
    std::vector<float> distances(points.size());
    field_(points, distances);
    for (size_t i = 0; i < points.size(); ++i)
      distances[i] = std::max(distances[i], largest(glm::max(bounds_.min - points[i], points[i] - bounds_.max)));
    return distances;
  }

  /// A block that is far from the surface takes the distance at its middle.
  void fillRow(int y, int z) {
    const float nearM = 2 * std::sqrt(3.0F) * (kBlock + 1) / 2 * stepM_;
    const auto partOf = [&](int x, int i) {
      return kBlock * Cell(x, y, z) + Cell(i % kBlock, i / kBlock % kBlock, i / (kBlock * kBlock));
    };
    std::vector<Vec3> points(blocks_.x);
    for (int x = 0; x < blocks_.x; ++x) points[x] = pointOf(Vec3(partOf(x, 0)) + (kBlock - 1) / 2.0F);
    const std::vector<float> middles = distancesAt(points);
    std::vector<size_t> places;
    points.clear();
    for (int x = 0; x < blocks_.x; ++x) {
      for (int i = 0; i < kBlock * kBlock * kBlock; ++i) {
        distances_[indexOf(partOf(x, i))] = middles[x];
        if (std::abs(middles[x]) > nearM) continue;
        places.push_back(indexOf(partOf(x, i)));
        points.push_back(pointOf(partOf(x, i)));
      }
    }
    const std::vector<float> near = distancesAt(points);
    for (size_t i = 0; i < places.size(); ++i) distances_[places[i]] = near[i];
  }

  void addCrossings(Cell at, std::vector<Crossing>& crossings) const {
    const float here = distances_[indexOf(at)];
    for (int axis = 0; axis < 3; ++axis) {
      Cell next = at;
      ++next[axis];
      const float there = distances_[indexOf(next)];
      if ((here < 0) != (there < 0))
        crossings.push_back({at, axis, here < 0, pointOf(glm::mix(Vec3(at), Vec3(next), here / (here - there)))});
    }
  }

  /// By four points round each, whose mean also says how far it still is from the surface.
  void findNormals(std::vector<Crossing>& crossings) const {
    constexpr std::array<Vec3, 4> kCorners{{{1, -1, -1}, {-1, -1, 1}, {-1, 1, -1}, {1, 1, 1}}};
    const float reachM = 0.02F * stepM_;
    std::vector<Vec3> points;
    points.reserve(kCorners.size() * crossings.size());
    for (const Crossing& one : crossings) {
      for (const Vec3 corner : kCorners) points.push_back(one.position + reachM * corner);
    }
    const std::vector<float> distances = distancesAt(points);
    for (size_t i = 0; i < crossings.size(); ++i) {
      Vec4 sum(0);
      for (size_t c = 0; c < kCorners.size(); ++c) sum += distances[4 * i + c] * Vec4(kCorners[c] / reachM, 1);
      Crossing& one = crossings[i];
      one.normal = unitOr(sum, Mat3(one.leaves ? 1 : -1)[one.axis]);
      one.position -= one.normal * std::clamp(sum.w / (glm::length(Vec3(sum)) + 1e-6F), -stepM_ / 2, stepM_ / 2);
    }
  }

  const DistanceField& field_;
  Bounds bounds_;
  float stepM_;
  Cell blocks_;
  Cell size_;
  std::vector<float> distances_;
};

/// The vertices of one layer of cells.
struct Slab {
  std::vector<int> cells;  ///< In order, as y times the width plus x.
  Mesh vertices;
  uint32_t first = 0;
};

Slab slabOf(const Grid& grid, std::span<const std::vector<Crossing>> twoLayers, int z) {
  std::vector<std::pair<int, const Crossing*>> touches;
  for (const std::vector<Crossing>& layer : twoLayers) {
    for (const Crossing& one : layer) {
      for (int corner = 0; corner < 4; ++corner) {
        if (const Cell cell = one.cell(corner); cell.z == z)
          touches.emplace_back(cell.y * grid.size().x + cell.x, &one);
      }
    }
  }
  std::ranges::stable_sort(touches, {}, [](const auto& touch) { return touch.first; });
  Slab slab;
  std::vector<const Crossing*> round;
  for (size_t i = 0; i < touches.size(); ++i) {
    const int cell = touches[i].first;
    round.push_back(touches[i].second);
    if (i + 1 < touches.size() && touches[i + 1].first == cell) continue;
    const auto [position, normal] = grid.vertexOf({cell % grid.size().x, cell / grid.size().x, z}, round);
    slab.cells.push_back(cell);
    slab.vertices.positions.push_back(position);
    slab.vertices.normals.push_back(normal);
    round.clear();
  }
  return slab;
}

/// Cut along the diagonal that keeps an edge: the one whose ends face most unlike the other two.
void addQuad(Mesh& mesh, glm::uvec4 quad) {
  const auto offPlanes = [&](uint32_t a, uint32_t b) {
    const Vec3 along = mesh.positions[a] - mesh.positions[b];
    return std::abs(glm::dot(along, mesh.normals[a])) + std::abs(glm::dot(along, mesh.normals[b]));
  };
  if (offPlanes(quad.x, quad.z) > offPlanes(quad.y, quad.w)) quad = {quad.y, quad.z, quad.w, quad.x};
  mesh.faces.insert(mesh.faces.end(), {{{quad.x, quad.y, quad.z}}, {{quad.x, quad.z, quad.w}}});
}

}  // namespace

Mesh contoured(const DistanceField& field, const Bounds& bounds, int cells) {
  const Grid grid(field, bounds, cells);
  const int depth = grid.size().z;
  std::vector<std::vector<Crossing>> layers(depth);
  inParallel(depth - 2, [&](int z) { layers[z + 1] = grid.crossingsIn(z + 1); });
  std::vector<Slab> slabs(depth - 1);
  inParallel(slabs.size(), [&](int z) { slabs[z] = slabOf(grid, std::span(layers).subspan(z, 2), z); });
  Mesh mesh;
  for (Slab& slab : slabs) {
    slab.first = mesh.positions.size();
    std::ranges::copy(slab.vertices.positions, std::back_inserter(mesh.positions));
    std::ranges::copy(slab.vertices.normals, std::back_inserter(mesh.normals));
  }
  for (const std::vector<Crossing>& layer : layers) {
    for (const Crossing& one : layer) {
      glm::uvec4 quad;
      for (int corner = 0; corner < 4; ++corner) {
        const Cell cell = one.cell(corner);
        const Slab& slab = slabs[cell.z];
        quad[one.leaves ? corner : 3 - corner] =
            slab.first + (std::ranges::lower_bound(slab.cells, cell.y * grid.size().x + cell.x) - slab.cells.begin());
      }
      addQuad(mesh, quad);
    }
  }
  return mesh;
}

}  // namespace backlot::geometry
