#include "geometry/simplifier.h"

#include "base/dice.h"
#include "geometry/lathe.h"
#include "geometry/samples.h"
#include "geometry/topology.h"
#include "geometry/triangle.h"
#include "support/models.h"

namespace backlot::geometry {
namespace {

Mesh reduced(const Mesh& mesh, size_t faces) {
  Simplifier simplifier(mesh);
  simplifier.reduceTo(faces);
  return simplifier.mesh();
}

TEST(FaceTree, FindsWhatASearchOfEveryFaceFinds) {
  const Mesh ball = ballMesh(1, 24, 0.2F);
  const FaceTree tree(ball);
  for (int i = 0; i < 100; ++i) {
    const Vec3 point(Dice(i)[0].spread(2), Dice(i)[1].spread(2), Dice(i)[2].spread(2));
    float least = 100;
    for (const Face& face : ball.faces) {
      const glm::uvec3 c = face.corners;
      least = std::min(least, squaredDistance(point, {ball.positions[c.x], ball.positions[c.y], ball.positions[c.z]}));
    }
    EXPECT_NEAR(tree.distanceTo(point), std::sqrt(least), 1e-5);
  }
}

TEST(FaceTree, MeasuresToAFaceAnEdgeAndACornerOfABox) {
  const FaceTree tree(blocks({{Vec3(0), Vec3(1)}}));
  EXPECT_FLOAT_EQ(tree.distanceTo({0.3F, 3, 0.6F}), 2);
  EXPECT_FLOAT_EQ(tree.distanceTo({4, 5, 0.5F}), 5);
  EXPECT_FLOAT_EQ(tree.distanceTo({-1, -2, -2}), 3);
  EXPECT_FLOAT_EQ(tree.hit({0.5F, 0.5F, 4}, {0, 0, -1})->distance, 3);
  EXPECT_FALSE(tree.hit({0.5F, 0.5F, 4}, {0, 0, -1}, 2.9F));
  EXPECT_FALSE(tree.hit({0.5F, 0.5F, 4}, {0, 0, 1}));
}

TEST(Topology, CountsShellsAndOpenNonManifoldAndFlippedEdges) {
  Mesh two = blocks({{Vec3(0), Vec3(1)}, {{1, 1, 0}, {2, 2, 1}}, {Vec3(5), Vec3(6)}});
  EXPECT_EQ(std::ranges::max(shellsOf(two)), 1);
  EXPECT_EQ(edgesOf(two).nonManifold, 1);
  EXPECT_EQ(edgesOf(two).open, 0);
  std::swap(two.faces.back().corners.x, two.faces.back().corners.y);
  EXPECT_EQ(edgesOf(two).flipped, 3);
  two.faces.pop_back();
  EXPECT_EQ(edgesOf(two).open, 3);
}

TEST(Topology, ABoxHas24VerticesAndABallOneForEachPoint) {
  EXPECT_EQ(smoothed(bare(blocks({{Vec3(0), Vec3(1)}})), 40, Weighting::ByAngle).positions.size(), 24);
  EXPECT_EQ(smoothed(bare(ballMesh(1, 20)), 40, Weighting::ByAngle).positions.size(), 20 * 19 + 2);
}

TEST(Simplifier, ABallStaysClosedAndRoundWithItsSeamShut) {
  const Mesh ball = reduced(ballMesh(1, 100), 600);
  EXPECT_LE(ball.faces.size(), 600);
  EXPECT_EQ(edgesOf(ball).open + edgesOf(ball).nonManifold + edgesOf(ball).flipped, 0);
  EXPECT_NEAR(volumeOf(ball), 4 * kPi / 3, 0.05);
  for (const Spot& spot : samplesOf(ball, 500)) {
    EXPECT_NEAR(glm::length(spot.point), 1, 0.015);
    if (std::abs(spot.point.y) > 0.8F) continue;
    const Vec2 uv = valueAt(ball.uvs, ball.faces[spot.face], spot.weights);
    EXPECT_NEAR(std::remainder(360 * uv.x - yawOf(spot.point), 360.0F), 0, 4) << "the picture has slid or torn";
  }
}

TEST(Simplifier, ARingKeepsItsHole) {
  const Mesh ring = bare(reduced(lathe(torusSection(1, 0.3F), {.sides = 64}), 120));
  EXPECT_EQ(ring.positions.size() + ring.faces.size(), edgesOf(ring).all);  // Euler's formula for one handle.
}

TEST(Simplifier, TheLineBetweenTwoMaterialsStaysWhereItWas) {
  Mesh ball = ballMesh(1, 60);
  for (Face& face : ball.faces) face.slot = boundsOf(ball, face).middle().y > 0 ? 1 : 0;
  const Mesh coarse = reduced(ball, 300);
  for (const Spot& spot : samplesOf(coarse, 500)) {
    if (std::abs(spot.point.y) < 0.03F) continue;
    EXPECT_EQ(coarse.faces[spot.face].slot, spot.point.y > 0 ? 1 : 0);
  }
}

TEST(Simplifier, ThinLegsOutlastDetailOnWhatTheyCarry) {
  Mesh mesh = transformed(bare(ballMesh(0.3F, 60, 0.1F)), placement({0, 1.2F, 0}));
  append(mesh, bare(blocks({{{-0.004F, 0, -0.004F}, {0.004F, 1, 0.004F}}})));
  EXPECT_LT(boundsOf(reduced(mesh, 150)).min.y, 0.02F);
}

TEST(Simplifier, NeverTakesTheLastFace) {
  EXPECT_GE(reduced(blocks({{Vec3(0), Vec3(1)}}), 1).faces.size(), 4);
  EXPECT_EQ(reduced({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .faces = {{{0, 1, 2}}}}, 0).faces.size(), 1);
}

}  // namespace
}  // namespace backlot::geometry
