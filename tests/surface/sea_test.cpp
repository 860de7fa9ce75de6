#include "surface/sea.h"

#include "support/support.h"

namespace backlot::surface {
namespace {

constexpr Sea kUnderWay{.speedMps = 4, .sternM = -5, .bowM = 5, .beamM = 2};

/// Over a minute, since foam is lace that comes and goes.
float meanFoam(const Sea& sea, Vec2 at) {
  constexpr int kMoments = 400;
  float sum = 0;
  for (int i = 0; i < kMoments; ++i) sum += waterAt(sea, at, 60 * ratio(i, kMoments), 0.02F).foam;
  return sum / kMoments;
}

TEST(Sea, HasACollarOfFoamThatIsFullerAtTheBow) {
  EXPECT_GT(meanFoam(kUnderWay, {2.1F, -2}), 0.5F);
  // Each is 0.9 m off the hull.
  EXPECT_GT(meanFoam(kUnderWay, {1.7F, 4}), meanFoam(kUnderWay, {2.9F, -2}) + 0.1F);
}

TEST(Sea, LeavesAWakeAsternThatFadesAndNoneAhead) {
  EXPECT_GT(meanFoam(kUnderWay, {0, -7}), 0.5F);
  EXPECT_GT(meanFoam(kUnderWay, {0, -7}), 2 * meanFoam(kUnderWay, {0, -90}));
  EXPECT_LT(meanFoam(kUnderWay, {0, 15}), 0.02F);
}

TEST(Sea, KeepsItsWakeWithinKelvinsAngle) {
  const float edgeM = 25 * std::tan(glm::radians(19.47F));
  EXPECT_GT(meanFoam(kUnderWay, {edgeM, -20}), 0.1F);
  EXPECT_LT(meanFoam(kUnderWay, {edgeM + 5, -20}), 0.02F);
}

TEST(Sea, PutsTheWakeBehindABoatThatHeadsTheOtherWay) {
  const Sea reversed{.speedMps = 4, .sternM = 5, .bowM = -5, .beamM = 2};
  EXPECT_GT(meanFoam(reversed, {0, 7}), 0.5F);
  EXPECT_LT(meanFoam(reversed, {0, -15}), 0.02F);
}

TEST(Sea, IsCalmRoundAMooredBoat) {
  const Sea moored{.sternM = -5, .bowM = 5, .beamM = 2};
  EXPECT_EQ(meanFoam(moored, {0, -7}), 0);
  EXPECT_EQ(meanFoam(moored, {3, 0}), 0);
}

TEST(Sea, TurnsWavesTooSmallToSeeIntoRoughness) {
  const Water near = waterAt(kUnderWay, {40, 40}, 1, 0.001F);
  const Water far = waterAt(kUnderWay, {40, 40}, 1, 500);
  EXPECT_EQ(near.chop, 0);
  EXPECT_LT(near.normal.y, 1);
  EXPECT_GT(far.chop, 0.1F);
  EXPECT_EQ(far.normal.y, 1);
}

}  // namespace
}  // namespace backlot::surface
