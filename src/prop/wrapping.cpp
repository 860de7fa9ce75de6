#include "prop/wrapping.h"

#include <algorithm>
#include <numeric>

namespace backlot::prop {
namespace {

geometry::Bounds boundsIn(std::span<const Vec3> points, const Mat3& turn) {
  geometry::Bounds bounds;
  for (const Vec3 point : points) bounds.add(point * turn);
  return bounds;
}

/// A flat shape still has a size.
float bulkOf(Collider collider) {
  collider.halfExtentsM += 0.01F * largest(collider.halfExtentsM);
  return volumeOf(collider) * (collider.shape == ColliderShape::Box ? 1 : 1.12F);
}

}  // namespace

Collider wrappedAs(ColliderShape shape, std::span<const Vec3> points, const Mat3& turn) {
  const geometry::Bounds bounds = boundsIn(points, turn);
  Collider collider{shape, Mat4(turn), bounds.size() / 2.0F};
  collider.frame[3] = Vec4(turn * bounds.middle(), 1);
  if (shape == ColliderShape::Box) return collider;
  const Vec3 round(1, shape == ColliderShape::Sphere ? 1 : 0, 1);
  float squared = 0;
  for (const Vec3 point : points) {
    const Vec3 off = round * (point * turn - bounds.middle());
    squared = std::max(squared, glm::dot(off, off));
  }
  collider.halfExtentsM = round * std::sqrt(squared) + (1.0F - round) * collider.halfExtentsM;
  return collider;
}

Mat3 withAxisUp(const Mat3& turn, int axis) { return {turn[(axis + 2) % 3], turn[axis], turn[(axis + 1) % 3]}; }

Collider wrapped(std::span<const Vec3> points, const Mat3& turn) {
  std::vector<Collider> shapes{wrappedAs(ColliderShape::Box, points, turn),
                               wrappedAs(ColliderShape::Sphere, points, turn)};
  for (const int axis : {1, 0, 2}) shapes.push_back(wrappedAs(ColliderShape::Cylinder, points, withAxisUp(turn, axis)));
  return std::ranges::min(shapes, {}, bulkOf);
}

Collider wrappedAnyWay(std::span<const Vec3> points, const std::vector<Mat3>& turns) {
  Collider best = wrapped(points, turns.front());
  for (const Mat3& turn : std::span(turns).subspan(1)) {
    const Collider turned = wrapped(points, turn);
    if (bulkOf(turned) < 0.87F * bulkOf(best)) best = turned;
  }
  return best;
}

Mat3 principalTurn(std::span<const Vec3> points) {
  const Vec3 middle = std::accumulate(points.begin(), points.end(), Vec3(0)) / static_cast<float>(points.size());
  Mat3 spread(0);
  for (const Vec3 p : points) spread += glm::outerProduct(p - middle, p - middle);
  Vec3 first(0.5F, 0.7F, 0.4F);
  Vec3 second(0.7F, -0.4F, 0.5F);
  for (int i = 0; i < 24; ++i) {
    first = unitOr(spread * first, {1, 0, 0});
    second = spread * second;
    second = unitOr(second - first * glm::dot(first, second), Vec3(0));
  }
  const Vec3 third = glm::cross(first, second);
  return glm::length(third) > 0.999F ? Mat3(first, second, third) : Mat3(1);
}

Mat3 squaringTurn(std::span<const Vec3> points) {
  const auto turnBy = [](float yawDeg) { return Mat3(placement(Vec3(0), {0, yawDeg, 0})); };
  const auto floorAt = [&](float yawDeg) {
    const Vec3 size = boundsIn(points, turnBy(yawDeg)).size();
    return size.x * size.z;
  };
  std::pair best(0.92F * floorAt(0), 0.0F);
  for (int step = -44; step <= 45; ++step)
    best = std::min(best, {floorAt(static_cast<float>(step)), static_cast<float>(step)});
  return turnBy(best.second);
}

Collider wrappedPart(const geometry::Mesh& part) {
  std::vector<Mat3> turns{Mat3(1)};
  const geometry::Face& face = *std::ranges::max_element(
      part.faces, {}, [&](const geometry::Face& one) { return glm::length(areaVector(part, one)); });
  const Vec3 normal = unitOr(areaVector(part, face), {0, 1, 0});
  for (int c = 0; c < 3; ++c) {
    const Vec3 side = unitOr(part.positions[face.corners[(c + 1) % 3]] - part.positions[face.corners[c]], Vec3(0));
    if (glm::length(glm::cross(side, normal)) > 0.999F) turns.emplace_back(side, normal, glm::cross(side, normal));
  }
  return wrappedAnyWay(part.positions, turns);
}

Collider upright(Collider collider) {
  Mat3 turn(collider.frame);
  if (collider.shape == ColliderShape::Sphere) turn = Mat3(1);
  if (collider.shape == ColliderShape::Cylinder) {
    const Vec3 axis = turn[1] * std::copysign(1.0F, turn[1][largestAxis(glm::abs(turn[1]))]);
    const Vec3 right = std::abs(axis.x) < 0.9F ? glm::normalize(Vec3(1, 0, 0) - axis * axis.x)
                                               : glm::normalize(glm::cross(axis, Vec3(0, 0, 1)));
    turn = {right, axis, glm::cross(right, axis)};
  }
  if (collider.shape == ColliderShape::Box) {
    const int y = largestAxis(glm::abs(Vec3(turn[0].y, turn[1].y, turn[2].y)));
    const int x = (y + (std::abs(turn[(y + 1) % 3].x) > std::abs(turn[(y + 2) % 3].x) ? 1 : 2)) % 3;
    const Vec3 right = turn[x] * std::copysign(1.0F, turn[x].x);
    const Vec3 up = turn[y] * std::copysign(1.0F, turn[y].y);
    turn = {right, up, glm::cross(right, up)};
    collider.halfExtentsM = {collider.halfExtentsM[x], collider.halfExtentsM[y], collider.halfExtentsM[3 - x - y]};
  }
  for (int c = 0; c < 3; ++c) collider.frame[c] = Vec4(turn[c], 0);
  return collider;
}

}  // namespace backlot::prop
