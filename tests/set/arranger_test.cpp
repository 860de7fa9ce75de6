#include "set/placed.h"
#include "set/set_scene.h"
#include "support/support.h"

namespace backlot::set {
namespace {

class Arranged : public testing::TestWithParam<int> {
 protected:
  void build(const std::string& words) {
    Solved solved = solveWords(words, GetParam());
    EXPECT_THAT(messagesOf(solved.warnings), IsEmpty());
    EXPECT_THAT(faultsIn(solved.set), IsEmpty());
    set_ = std::move(solved.set);
  }

  [[nodiscard]] Placed the(const std::string& piece, size_t copy = 0) const {
    return {elementsOf(set_, piece).at(copy), shipped().store()};
  }

  /// x is to the right of someone who faces the other's front, and z is out of that front.
  [[nodiscard]] Vec3 from(const std::string& other, const std::string& piece, size_t copy = 0) const {
    return transformPoint(the(other).inverse, the(piece, copy).box.middle());
  }

  Set set_;
};

TEST_P(Arranged, LeftRightFrontAndBehindAreByTheOthersFront) {
  build(
      "A sofa is in the middle of the room, with a side table to its left, a floor lamp to the right of the sofa, a "
      "coffee table in front of the sofa and a console table behind the sofa.");
  EXPECT_LT(from("sofa", "side_table").x, -1);
  EXPECT_GT(from("sofa", "floor_lamp").x, 1);
  EXPECT_GT(from("sofa", "coffee_table").z, 0.5F);
  EXPECT_LT(from("sofa", "console_table").z, -0.4F);
  EXPECT_LT(glm::length(the("sofa").element.originM), 1.1F);
}

TEST_P(Arranged, ThingsKeepToTheirWallCornerWindowAndDoor) {
  build(
      "a bedroom with a bed against the left wall, a wardrobe in a corner, a desk under the window and a stool by the "
      "door");
  const Vec3 half = set_.room.sizeM / 2.0F;
  EXPECT_NEAR(the("bed").box.min.x, -half.x, 0.1F);
  EXPECT_EQ(the("bed").element.yawDeg, 90);
  const Bounds wardrobe = the("wardrobe").box;
  EXPECT_GT(std::max(-wardrobe.min.x, wardrobe.max.x), half.x - 0.65F);
  EXPECT_GT(std::max(-wardrobe.min.z, wardrobe.max.z), half.z - 0.65F);
  EXPECT_LT(std::abs(from("window", "desk").x), 0.8F);
  EXPECT_LT(from("window", "desk").z, 1);
  EXPECT_LT(glm::length(from("door", "stool")), 1.6F);
}

TEST_P(Arranged, SmallThingsAreOnOrUnderWhatTheyAreSaidTo) {
  build(
      "A table holds a tray with two candles on it. A pendant lamp hangs above the table, and a basket lies under it.");
  EXPECT_EQ(the("serving_tray").element.on, "table_1");
  EXPECT_EQ(the("candle", 1).element.on, "serving_tray_1");
  EXPECT_LT(glm::length(from("table", "pendant_lamp") * Vec3(1, 0, 1)), 0.5F);
  EXPECT_LT(glm::length(from("table", "basket") * Vec3(1, 0, 1)), 0.8F);
}

TEST_P(Arranged, ARoomAndItsTableGrowToHoldWhatIsAsked) {
  build("a dining room with a table surrounded by fourteen chairs, and a sideboard against the wall");
  ASSERT_EQ(elementsOf(set_, "dining_chair").size(), 14);
  const Vec3 half = the("dining_table").extent().size() / 2.0F;
  for (size_t i = 0; i < 14; ++i)
    EXPECT_LT(largest(glm::abs(from("dining_table", "dining_chair", i)) * Vec3(1, 0, 1) - half), 0.7F);
}

INSTANTIATE_TEST_SUITE_P(Seeds, Arranged, testing::Range(0, 3));

TEST(Arranger, AFurnishedRoomHasExactlyWhatIsCounted) {
  const Set set = solveWords("a living room with an armchair beside a bookshelf, and a floor lamp").set;
  EXPECT_EQ(elementsOf(set, "armchair").size(), 1);
  EXPECT_THAT(elementsOf(set, "sofa"), IsEmpty());
  EXPECT_EQ(std::ranges::count_if(set.elements, &Element::isOpening), 2);
}

TEST(Arranger, ARelationThatCannotHoldIsAWarning) {
  const Solved solved = solveWords(
      "a 9 by 9 m room with a bed against the left wall beside a wardrobe. The wardrobe is against the right wall.");
  EXPECT_THAT(messagesOf(solved.warnings), Contains(HasSubstr("set.relation_not_met")));
  EXPECT_EQ(elementsOf(solved.set, "bed").size(), 1);
}

TEST(Arranger, AColourReachesTheSceneAndLeavesOtherCopiesAlone) {
  const Set set = solveWords("a room with a red sofa and a sofa").set;
  const auto redness = [&](const scene::Material& one) {
    return one.inputs.baseColor.r / std::max(one.inputs.baseColor.g, 0.01F);
  };
  const scene::Scene scene = sceneOf(set, set.preset(), shipped().store());
  std::vector<float> most;
  for (const scene::Node& node : scene.nodes) {
    if (!node.name.starts_with("sofa_") || node.materials.empty()) continue;
    most.push_back(0);
    for (const int material : node.materials) most.back() = std::max(most.back(), redness(scene.materials[material]));
  }
  ASSERT_EQ(most.size(), 2);
  EXPECT_GT(std::ranges::max(most), 10);
  EXPECT_LT(std::ranges::min(most), 10);
}

}  // namespace
}  // namespace backlot::set
