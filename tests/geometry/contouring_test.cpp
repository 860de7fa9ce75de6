#include "geometry/contouring.h"

#include <map>

#include "support/support.h"

namespace backlot::geometry {
namespace {

Mesh meshOf(float (*distanceAt)(Vec3), int cells) {
  return contoured([&](std::span<const Vec3> points,
                       std::span<float> distances) { std::ranges::transform(points, distances.begin(), distanceAt); },
                   {Vec3(-1), Vec3(1)}, cells);
}

bool isClosed(const Mesh& mesh) {
  std::map<std::pair<uint32_t, uint32_t>, int> edges;
  for (const Face& face : mesh.faces) {
    for (int i = 0; i < 3; ++i) {
      ++edges[{face.corners[i], face.corners[(i + 1) % 3]}];
      --edges[{face.corners[(i + 1) % 3], face.corners[i]}];
    }
  }
  return std::ranges::all_of(edges, [](const auto& edge) { return edge.second == 0; });
}

TEST(Contouring, ABallIsClosedAndRound) {
  const Mesh ball = meshOf([](Vec3 p) { return glm::length(p) - 0.8F; }, 48);
  EXPECT_TRUE(isClosed(ball));
  EXPECT_NEAR(volumeOf(ball), 4 * kPi / 3 * 0.512, 0.005);
  for (const Vec3 position : ball.positions) ASSERT_NEAR(glm::length(position), 0.8, 0.001);
}

TEST(Contouring, ABoxKeepsItsCornersBetweenCells) {
  const Mesh box = meshOf([](Vec3 p) { return largest(glm::abs(p) - Vec3(0.53F, 0.41F, 0.67F)); }, 16);
  EXPECT_NEAR(volumeOf(box), 8 * 0.53 * 0.41 * 0.67, 0.01);
  EXPECT_THAT(box.positions, Contains(IsNear(Vec3(0.53F, 0.41F, 0.67F), 0.01)));
}

TEST(Contouring, WhatGoesPastTheBoundsIsCappedThere) {
  const Mesh ground = meshOf([](Vec3 p) { return p.y; }, 20);
  EXPECT_TRUE(isClosed(ground));
  EXPECT_NEAR(volumeOf(ground), 4, 0.02);
  EXPECT_THAT(meshOf([](Vec3 /*p*/) { return 1.0F; }, 20).faces, IsEmpty());
}

}  // namespace
}  // namespace backlot::geometry
