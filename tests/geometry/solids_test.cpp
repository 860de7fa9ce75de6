#include "geometry/blocks.h"
#include "geometry/cover.h"
#include "geometry/extrude.h"
#include "geometry/frozen_mesh.h"
#include "geometry/lathe.h"
#include "geometry/top_view.h"
#include "support/support.h"

namespace backlot::geometry {
namespace {

/// Every edge is crossed as often one way as the other.
bool isClosed(const Mesh& mesh) {
  std::map<std::array<int, 6>, int> edges;
  for (const Face& face : mesh.faces) {
    for (int i = 0; i < 3; ++i) {
      const glm::ivec3 a = glm::round(mesh.positions[face.corners[i]] * 1e4F + 0.137F);
      const glm::ivec3 b = glm::round(mesh.positions[face.corners[(i + 1) % 3]] * 1e4F + 0.137F);
      ++edges[{a.x, a.y, a.z, b.x, b.y, b.z}];
      --edges[{b.x, b.y, b.z, a.x, a.y, a.z}];
    }
  }
  return std::ranges::all_of(edges, [](const auto& edge) { return edge.second == 0; });
}

void expectSolid(const Mesh& mesh, float volume, float share = 0.02F) {
  EXPECT_TRUE(isClosed(mesh));
  EXPECT_NEAR(volumeOf(mesh), volume, share * volume);
}

class AnySize : public testing::TestWithParam<int> {
 protected:
  static float draw(const char* purpose, float least, float most) {
    return Dice(GetParam())[purpose].between(least, most);
  }
  float a_ = draw("a", 0.3F, 2);
  float b_ = draw("b", 0.3F, 2);
  float c_ = draw("c", 0.3F, 2);
};

TEST_P(AnySize, BoxesAreClosedAndOfTheRightVolume) {
  expectSolid(box({a_, b_, c_}, 0), a_ * b_ * c_, 1e-4F);
  expectSolid(box({a_, b_, c_}, 0.01F), a_ * b_ * c_);
}

TEST_P(AnySize, TurnedSolidsAreClosedAndOfTheRightVolume) {
  const Turning fine{.sides = 96};
  expectSolid(lathe(cylinderSection(a_, a_, b_, 0), fine), kPi * a_ * a_ * b_);
  expectSolid(lathe(cylinderSection(a_, 0, b_, 0), fine), kPi * a_ * a_ * b_ / 3);
  expectSolid(lathe(capsuleSection(a_, 2 * a_, 96), fine), 4 * kPi * a_ * a_ * a_ / 3);
  expectSolid(lathe(torusSection(a_, 0.2F * a_), fine), 2 * kPi * kPi * a_ * square(0.2F * a_), 0.06F);
  expectSolid(lathe(cylinderSection(a_, a_, b_, 0), {.sides = 96, .arcDeg = 90}), kPi * a_ * a_ * b_ / 4);
}

TEST_P(AnySize, ExtrusionsKeepTheirHoles) {
  expectSolid(extrude(frameOutline({a_, b_}, 0.1F), c_, 0), (a_ * b_ - (a_ - 0.2F) * (b_ - 0.2F)) * c_, 1e-3F);
  const Loop ell{{0, 0}, {2 * a_, 0}, {2 * a_, b_}, {a_, b_}, {a_, 2 * b_}, {0, 2 * b_}};
  expectSolid(extrude({ell, {}}, c_, 0.004F), 3 * a_ * b_ * c_);
}

TEST_P(AnySize, ASweepIsItsSectionTimesItsLength) {
  const Loop section{{-0.05F, -0.05F}, {0.05F, -0.05F}, {0.05F, 0.05F}, {-0.05F, 0.05F}};
  expectSolid(sweep(section, {{0, 0, 0}, {a_, b_, c_}}, {1}, false), 0.01F * glm::length(Vec3(a_, b_, c_)));
}

TEST_P(AnySize, SoftAndRoughSolidsAreClosedAndFaceOut) {
  for (const Mesh& mesh : {cushion({{a_, 0.2F, c_}}), rock({{a_, b_, c_}}, Dice(GetParam()))}) {
    EXPECT_TRUE(isClosed(mesh));
    EXPECT_GT(volumeOf(mesh), 0.25F * boundsOf(mesh).volume());
  }
}

TEST_P(AnySize, ACoverHoldsEveryVertexInLessThanTheBounds) {
  const Mesh cone = lathe(solidSection({{a_, 0}, {0.1F, 0.1F}, {0.1F, b_ + 1}}));
  const std::vector<Bounds> cover = coverOf(cone);
  float volume = 0;
  for (const Bounds& part : cover) volume += part.volume();
  EXPECT_LT(volume, 0.5F * boundsOf(cone).volume());
  for (const Vec3 point : cone.positions) {
    ASSERT_TRUE(std::ranges::any_of(cover, [&](const Bounds& part) { return part.grown(Vec3(1e-5F)).holds(point); }));
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, AnySize, testing::Range(0, 4));

TEST(Mesh, AMirroredCopyStillFacesOut) {
  EXPECT_NEAR(volumeOf(transformed(box({1, 2, 3}, 0), placement(Vec3(0), Vec3(0), {-1, 1, 1}))), 6, 1e-4F);
}

TEST(TopView, FindsTheFirstFaceBelow) {
  const TopView view(share(box({2, 1, 2}, 0)));
  EXPECT_FLOAT_EQ(view.heightUnder({0.3F, 5, 0.2F}).value_or(-1), 1);
  EXPECT_FALSE(view.heightUnder({3, 5, 0}));
}

TEST(FrozenMesh, ThawsToWhatWasFrozenAndRefusesDamage) {
  const Mesh mesh = box({1, 2, 3}, 0.1F);
  const std::string bytes = freeze(mesh);
  EXPECT_EQ(thaw(bytes, "a.blmesh").positions, mesh.positions);
  EXPECT_THAT(errorOf([&] { thaw(bytes.substr(0, bytes.size() - 3), "a.blmesh"); }), HasSubstr("a.blmesh"));
}

}  // namespace
}  // namespace backlot::geometry
