#include "prop/water.h"

#include "prop/definition.h"
#include "support/support.h"

namespace backlot::prop {
namespace {

Collider blockOf(Vec3 sizeM, float baseM = 0, float weight = 1) {
  return {ColliderShape::Box, placement({0, baseM + sizeM.y / 2, 0}), sizeM / 2.0F, nullptr, weight};
}

Floating floatOf(const Colliders& colliders, float massKg, const Tank& tank = {}, float displacement = 1) {
  return floated(bodyOf(colliders, {.massKg = massKg, .displacementScale = displacement}), tank);
}

const Colliders kRaft{blockOf({1, 0.4F, 1})};

TEST(Water, ABoxOfHalfWatersDensityFloatsHalfUnder) {
  const Floating raft = floatOf(kRaft, 200);
  EXPECT_TRUE(raft.floats);
  EXPECT_NEAR(raft.submergedFraction, 0.5, 0.01);
  EXPECT_LT(raft.tiltDeg, 1);
  EXPECT_NEAR(raft.waterHeightM - raft.poses.back()[3].y, 0.2, 0.004);
  EXPECT_EQ(raft.poses.size(), 1201);
  for (const float sideM : {0.05F, 1.0F, 4.0F})
    EXPECT_NEAR(floatOf({blockOf(Vec3(sideM))}, 500 * sideM * sideM * sideM).submergedFraction, 0.5, 0.01) << sideM;
}

TEST(Water, ALoadedOneSinksToTheFloor) {
  const Floating raft = floatOf(kRaft, 520);
  EXPECT_FALSE(raft.floats);
  EXPECT_TRUE(raft.isAground);
  EXPECT_NEAR(raft.submergedFraction, 1, 1e-3);
  EXPECT_NEAR(raft.poses.back()[3].y, 0, 0.01);
}

TEST(Water, ATallOneTipsUnlessItIsBallasted) {
  EXPECT_NEAR(floatOf({blockOf({0.3F, 1.5F, 0.3F})}, 60).tiltDeg, 90, 2);
  EXPECT_LT(
      floatOf({blockOf({0.3F, 0.2F, 0.3F}, 0, 50), blockOf({0.3F, 1.3F, 0.3F}, 0.2F)}, 90, {.start = Start::Tipped})
          .tiltDeg,
      3);
}

TEST(Water, ARaftRightsItselfAndRisesFromBelow) {
  const Floating tipped = floatOf(kRaft, 120, {.start = Start::Tipped});
  EXPECT_NEAR(glm::degrees(std::acos(tipped.poses.front()[1].y)), 65, 0.1);
  EXPECT_LT(tipped.tiltDeg, 1);
  const Floating sunk = floatOf(kRaft, 120, {.start = Start::Submerged});
  EXPECT_LT(sunk.poses.front()[3].y + 0.4F, sunk.waterHeightM);
  EXPECT_NEAR(sunk.submergedFraction, 0.3, 0.01);
}

TEST(Water, OverlappingCollidersCountOnce) {
  EXPECT_NEAR(floatOf({kRaft[0], kRaft[0], blockOf({0.5F, 0.3F, 0.5F})}, 200).submergedFraction, 0.5, 0.01);
}

TEST(Water, DensityAndDisplacementScaleTheLift) {
  EXPECT_NEAR(floatOf(kRaft, 200, {.densityKgM3 = 1250}).submergedFraction, 0.4, 0.01);
  EXPECT_NEAR(floatOf(kRaft, 30, {}, 0.15F).submergedFraction, 0.5, 0.01);
}

TEST(Water, AFeatherweightComesToRestOnTop) {
  const Floating foam = floatOf(kRaft, 1, {.start = Start::Submerged});
  EXPECT_NEAR(foam.submergedFraction, 0.0025, 0.002);
  EXPECT_NEAR(transformPoint(foam.poses.back(), {0, 0.2F, 0}).y, foam.waterHeightM + 0.2F, 0.02);
}

TEST(Water, InShallowWaterItStandsOnTheFloor) {
  const Floating raft = floatOf(kRaft, 200, {.waterHeightM = 0.1F});
  EXPECT_FALSE(raft.floats);
  EXPECT_NEAR(raft.submergedFraction, 0.25, 0.02);
}

TEST(Water, ItRidesLongWavesAndDriftsWithTheCurrent) {
  const Floating raft = floatOf(kRaft, 200, {.waveHeightM = 0.6F, .wavePeriodS = 5, .currentMps = 0.5F, .seconds = 20});
  const std::span<const Mat4> wave = std::span(raft.poses).last(5L * kStepsASecond);
  const auto [low, high] = std::ranges::minmax(wave, {}, [](const Mat4& pose) { return pose[3].y; });
  EXPECT_NEAR(high[3].y - low[3].y, 0.6, 0.06);
  EXPECT_NEAR((wave.back()[3].x - wave.front()[3].x) / 5, 0.5, 0.06);
}

}  // namespace
}  // namespace backlot::prop
