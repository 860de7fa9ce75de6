#include "geometry/contact.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

namespace backlot::geometry {
namespace {

struct Triangle {
  Triangle(const Mesh& mesh, const Face& face, const Mat4& transform = Mat4(1)) {
    for (int i = 0; i < 3; ++i) {
      corners[i] = transformPoint(transform, mesh.positions[face.corners[i]]);
      bounds.add(corners[i]);
    }
    for (int i = 0; i < 3; ++i) edges[i] = corners[(i + 1) % 3] - corners[i];
    normal = unitOr(glm::cross(edges[0], edges[1]), Vec3(0));
  }

  std::array<Vec3, 3> corners{};
  std::array<Vec3, 3> edges{};
  Vec3 normal{0};
  Bounds bounds;
};

std::vector<Triangle> trianglesIn(const Mesh& mesh, const Bounds& region) {
  std::vector<Triangle> triangles;
  for (const Face& face : mesh.faces) {
    if (boundsOf(mesh, face).meets(region)) triangles.emplace_back(mesh, face);
  }
  return triangles;
}

/// Whether the two sets of points lie more than `gapM` apart along the axis.
bool isAGap(Vec3 axis, std::span<const Vec3> a, std::span<const Vec3> b, float gapM) {
  const auto along = [unit = unitOr(axis, Vec3(0))](Vec3 point) { return glm::dot(point, unit); };
  const auto [firstOfA, lastOfA] = std::ranges::minmax(a, {}, along);
  const auto [firstOfB, lastOfB] = std::ranges::minmax(b, {}, along);
  return along(firstOfA) - along(lastOfB) > gapM || along(firstOfB) - along(lastOfA) > gapM;
}

/// The separating axis test between a triangle and a convex figure with those corners and ways for edges.
bool isApart(const Triangle& triangle, std::span<const Vec3> corners, std::span<const Vec3> edges, float gapM) {
  const auto parts = [&](Vec3 axis) { return isAGap(axis, triangle.corners, corners, gapM); };
  return parts(triangle.normal) || std::ranges::any_of(triangle.edges, [&](Vec3 own) {
           return parts(glm::cross(own, triangle.normal)) ||
                  std::ranges::any_of(edges, [&](Vec3 other) { return parts(glm::cross(own, other)); });
         });
}

/// What is inside `window` of a triangle in the same plane, after Sutherland and Hodgman.
std::vector<Vec3> clipped(const Triangle& triangle, const Triangle& window) {
  std::vector<Vec3> kept(triangle.corners.begin(), triangle.corners.end());
  for (int side = 0; side < 3; ++side) {
    const Vec3 inward = glm::cross(window.normal, window.edges[side]);
    const std::vector<Vec3> loop = std::exchange(kept, {});
    for (size_t i = 0; i < loop.size(); ++i) {
      const Vec3 next = loop[(i + 1) % loop.size()];
      const float here = glm::dot(loop[i] - window.corners[side], inward);
      const float there = glm::dot(next - window.corners[side], inward);
      if (here >= 0) kept.push_back(loop[i]);
      if (here * there < 0) kept.push_back(glm::mix(loop[i], next, here / (here - there)));
    }
  }
  return kept;
}

}  // namespace

bool encloses(const Mesh& mesh, Vec3 point) {
  float halfAngles = 0;
  for (const Face& face : mesh.faces) {
    const auto toward = [&](int corner) { return unitOr(mesh.positions[face.corners[corner]] - point, Vec3(0)); };
    const Vec3 a = toward(0);
    const Vec3 b = toward(1);
    const Vec3 c = toward(2);
    halfAngles += std::atan2(glm::dot(a, glm::cross(b, c)), 1 + glm::dot(a, b) + glm::dot(b, c) + glm::dot(c, a));
  }
  return halfAngles > kPi;
}

bool touch(const Mesh& a, const Mesh& b, float gapM) {
  const Bounds shared = boundsOf(a).grown(Vec3(gapM)).clippedTo(boundsOf(b).grown(Vec3(gapM)));
  if (shared.empty()) return false;
  const std::vector<Triangle> others = trianglesIn(b, shared);
  for (const Triangle& one : trianglesIn(a, shared)) {
    const Bounds reach = one.bounds.grown(Vec3(gapM));
    for (const Triangle& other : others) {
      if (reach.meets(other.bounds) && !isApart(one, other.corners, other.edges, gapM) &&
          !isApart(other, one.corners, {}, gapM))
        return true;
    }
  }
  return encloses(a, b.positions.front()) || encloses(b, a.positions.front());
}

bool enters(const Mesh& mesh, const Mat4& toBox, const Bounds& box) {
  static const std::array<Vec3, 3> kAxes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  std::array<Vec3, 8> corners{};
  for (unsigned i = 0; i < corners.size(); ++i) corners[i] = box.corner(i);
  const Bounds region = box.transformed(inverseOf(toBox));
  return std::ranges::any_of(mesh.faces, [&](const Face& face) {
    if (!boundsOf(mesh, face).meets(region)) return false;
    const Triangle triangle(mesh, face, toBox);
    return triangle.bounds.meets(box) && !isApart(triangle, corners, kAxes, 0);
  });
}

std::vector<Patch> sharedPatches(const Mesh& a, const Mesh& b) {
  constexpr float kFlushM = 2e-5F;
  const Bounds shared = boundsOf(a).grown(Vec3(kFlushM)).clippedTo(boundsOf(b).grown(Vec3(kFlushM)));
  const std::vector<Triangle> others = trianglesIn(b, shared);
  std::vector<Patch> patches;
  for (const Triangle& one : trianglesIn(a, shared)) {
    const auto isFlush = [&](Vec3 corner) { return std::abs(glm::dot(corner - one.corners[0], one.normal)) < kFlushM; };
    for (const Triangle& other : others) {
      if (glm::dot(one.normal, other.normal) < 0.9999F || !std::ranges::all_of(other.corners, isFlush)) continue;
      const std::vector<Vec3> loop = clipped(other, one);
      Patch patch{Vec3(0), one.normal, 0};
      for (size_t i = 0; i < loop.size(); ++i) {
        patch.middle += loop[i] / static_cast<float>(loop.size());
        if (i > 1) patch.areaM2 += glm::length(glm::cross(loop[i - 1] - loop[0], loop[i] - loop[0])) / 2;
      }
      if (patch.areaM2 > 0) patches.push_back(patch);
    }
  }
  return patches;
}

}  // namespace backlot::geometry
