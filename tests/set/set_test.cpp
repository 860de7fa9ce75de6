#include "set/document.h"
#include "set/set_scene.h"
#include "support/support.h"

namespace backlot::set {
namespace {

class ASet : public testing::Test {
 protected:
  ASet() { set_.id = "a"; }

  Element& element(const std::string& id) { return set_.elements.at(set_.element(id) - set_.elements.data()); }

  Set set_ = solveBrief(R"("things": [
      {"piece": "door", "against": "right", "along": 1}, {"piece": "window", "against": "left", "along": 0},
      {"piece": "wardrobe", "against": "back", "along": -1}, {"piece": "picture", "against": "front"},
      {"piece": "table", "at": [0, 0], "with": [{"piece": "chair", "count": 2}, "table_lamp", "candle"]}],
    "looks": [{"id": "night", "look": "lamp_lit", "practicals": [{"tags": ["candle"], "strength": 0}]}])")
                 .set;
};

TEST_F(ASet, ComesBackFromItsDocumentUnchanged) {
  Warnings warnings;
  EXPECT_EQ(toJson(readSet({toJson(set_), "a.set.json"}, warnings)), toJson(set_));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(ASet, BuildsFromItsOwnRecipesAlone) {
  Warnings warnings;
  const Set read = readSet({toJson(set_), "a.set.json"}, warnings);
  PieceStore store(read.recipes, {});
  EXPECT_GE(sceneOf(read, read.preset(), store).nodes.size(), read.elements.size());
}

TEST_F(ASet, OpensWithAWarningWhenAnElementsLineIsDeleted) {
  std::erase_if(set_.elements, [](const Element& one) { return one.id == "chair_1"; });
  Warnings warnings;
  const Set read = readSet({toJson(set_), "a.set.json"}, warnings);
  EXPECT_THAT(messagesOf(warnings), ElementsAre(HasSubstr("no element \"chair_1\"")));
  EXPECT_EQ(read.marks.size(), set_.marks.size() - 1);
}

TEST_F(ASet, HasAWideThroughTheFourthWallASingleAndATwoShot) {
  EXPECT_THAT(set_.shot("wide").without, ElementsAre("wall_front", "picture_1"));
  const Mark& seat = *std::ranges::find(set_.marks, set_.shots.at(1).marks.at(0), &Mark::id);
  const Element& chair = *set_.element(seat.element);
  EXPECT_THAT(set_.shots[1].toM * Vec3(1, 0, 1), IsNear(chair.originM, 0.1F));
  EXPECT_GT(glm::dot(set_.shots[1].fromM - chair.originM, heading(chair.yawDeg)), 0);
  EXPECT_THAT(set_.shot("two_shot_1").marks, testing::UnorderedElementsAre("chair_1_sit_1", "chair_2_sit_1"));
}

TEST_F(ASet, LightsOnlyTheLampsThatAPresetNames) {
  Names lights;
  for (const scene::Light& light : sceneOf(set_, set_.preset("night"), shipped().store()).lights)
    lights.push_back(light.name);
  EXPECT_THAT(lights, Contains("table_lamp_1.light_1"));
  EXPECT_THAT(lights, Not(Contains("candle_1.light_1")));
}

TEST_F(ASet, HasItsSunComeThroughItsWindow) { EXPECT_LT(heading(set_.preset().lighting.key.azimuthDeg).x, -0.7F); }

TEST_F(ASet, IsFaultedForACollision) {
  element("chair_1").originM = element("wardrobe_1").originM;
  EXPECT_THAT(faultsIn(set_), Contains("set.collision: chair_1 goes through wardrobe_1"));
}

TEST_F(ASet, IsFaultedForWhatFloatsOrLeavesTheRoom) {
  element("candle_1").originM.y += 0.1F;
  element("picture_1").originM.z -= 0.5F;
  element("wardrobe_1").originM.x = -9;
  EXPECT_THAT(faultsIn(set_), testing::IsSupersetOf({"set.unsupported: candle_1 does not touch what it is on",
                                                     "set.unsupported: picture_1 does not touch what it is on",
                                                     "set.out_of_bounds: wardrobe_1 reaches outside the room"}));
}

TEST_F(ASet, IsFaultedForABlockedDoorOrAHiddenWindow) {
  element("chair_1").originM = {2.5F, 0, 1};
  element("wardrobe_1").originM = {-2.55F, 0, 0};
  element("wardrobe_1").yawDeg = 90;
  EXPECT_THAT(faultsIn(set_), testing::IsSupersetOf({"set.door_blocked: chair_1 is in the swing of door_1",
                                                     "set.window_hidden: wardrobe_1 hides window_1"}));
}

}  // namespace
}  // namespace backlot::set
