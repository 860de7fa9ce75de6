// The hull that stands furthest from the solid is cut in two, by the plane that leaves least volume, until all are
// near.
#include "prop/hulls.h"

#include <algorithm>

#include "base/parallel.h"
#include "geometry/samples.h"
#include "prop/space.h"

namespace backlot::prop {
namespace {

using Points = std::vector<Vec3>;

/// Round the points that reach furthest each of a few ways, which keeps it within an engine's limit.
Collider roughHull(const Points& points) {
  static const std::vector<Vec3> kWays = [] {
    std::vector<Vec3> ways = geometry::directions(kMostHullPoints - 14);
    for (int axis = 0; axis < 6; ++axis) ways.push_back(Mat3(axis < 3 ? 1 : -1)[axis % 3]);
    for (unsigned c = 0; c < 8; ++c) ways.push_back(geometry::Bounds{Vec3(-1), Vec3(1)}.corner(c));
    return ways;
  }();
  geometry::Bounds bounds;
  for (const Vec3 point : points) bounds.add(point);
  // A long piece is treated as if it were round, or nearly every way would find one of its two ends.
  const Vec3 squash = 1.0F / glm::max(bounds.size(), 0.05F * largest(bounds.size()) + 1e-6F);
  Points corners;
  for (const Vec3 way : kWays)
    corners.push_back(
        std::ranges::max(points, {}, [stretched = way * squash](Vec3 p) { return glm::dot(p, stretched); }));
  Collider hull = hullOf(corners);
  return hull.mesh->positions.size() <= kMostHullPoints ? hull : hullOf(Points(corners.end() - 14, corners.end()));
}

struct Piece {
  Piece(Points from, const Space& space) : points(std::move(from)), hull(roughHull(points)) {
    constexpr float kNear = 0.028F;
    const geometry::Mesh skin = scene::meshOf(hull);
    const std::vector<geometry::Spot> spots = geometry::samplesOf(skin, 400);
    for (const geometry::Spot& spot : spots) looseness += std::max(space.gapAt(spot.point) - kNear, 0.0F);
    looseness *= geometry::areaOf(skin) / (400 * square(space.diagonalM()));
  }

  Points points;
  Collider hull;
  float looseness = 0;
};

/// Points near the plane go to both sides, laid onto it, so that the halves meet.
std::array<Points, 2> halvesOf(const Points& points, int axis, float plane, float nearM) {
  std::array<Points, 2> halves;
  for (Vec3 point : points) {
    const size_t side = point[axis] < plane ? 0 : 1;
    halves.at(side).push_back(point);
    if (std::abs(point[axis] - plane) > nearM) continue;
    point[axis] = plane;
    halves.at(1 - side).push_back(point);
  }
  return halves;
}

std::vector<Piece> cut(const Piece& piece, const Space& space) {
  constexpr int kPlanes = 7;  // Along each axis.
  constexpr size_t kLeastPoints = 8;
  const geometry::Bounds bounds =
      geometry::Bounds{-piece.hull.halfExtentsM, piece.hull.halfExtentsM}.transformed(piece.hull.frame);
  std::vector<std::vector<Piece>> cuts(3L * kPlanes);
  inParallel(cuts.size(), [&](int i) {
    const int axis = i / kPlanes;
    const float plane = glm::mix(bounds.min[axis], bounds.max[axis], ratio(i % kPlanes + 1, kPlanes + 1));
    std::array<Points, 2> halves = halvesOf(piece.points, axis, plane, space.cellM() / 2);
    if (std::min(halves[0].size(), halves[1].size()) < kLeastPoints) return;
    for (Points& half : halves) cuts[i].emplace_back(std::move(half), space);
  });
  return std::ranges::min(cuts, {}, [&](const std::vector<Piece>& halves) {
    if (halves.empty()) return 1e9F;
    // Where no one cut helps, as round a ring, an even one leads to those that do.
    const Vec2 volumes = Vec2(volumeOf(halves[0].hull), volumeOf(halves[1].hull)) / volumeOf(piece.hull);
    return (halves[0].looseness + halves[1].looseness) / piece.looseness + volumes.x + volumes.y +
           0.15F * std::abs(volumes.x - volumes.y);
  });
}

}  // namespace

Colliders hullsOf(const geometry::Mesh& mesh) {
  constexpr float kCloseEnough = 2e-4F;
  const Space space(mesh);
  Points points = space.insides(2000);
  points.insert(points.end(), mesh.positions.begin(), mesh.positions.end());
  for (const geometry::Spot& spot : geometry::samplesOf(mesh, 6000)) points.push_back(spot.point);
  std::vector<Piece> pieces{Piece(std::move(points), space)};
  while (pieces.size() < kMostColliders) {
    Piece& worst = *std::ranges::max_element(pieces, {}, &Piece::looseness);
    if (worst.looseness < kCloseEnough) break;
    std::vector<Piece> halves = cut(worst, space);
    worst.looseness = 0;
    if (halves.empty()) continue;
    worst = std::move(halves[0]);
    pieces.push_back(std::move(halves[1]));
  }
  Colliders hulls;
  for (const Piece& piece : pieces) hulls.push_back(piece.hull);
  return hulls;
}

}  // namespace backlot::prop
