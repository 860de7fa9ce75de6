#include <set>

#include "set/document.h"
#include "set/layout.h"
#include "set/set_scene.h"
#include "set/walk_map.h"
#include "support/support.h"

namespace backlot::set {
namespace {

Set solved(const std::string& things, int seed = 0, const std::string& more = "") {
  Solved result = solveBrief(more + R"("things": [)" + things + "]", seed);
  EXPECT_THAT(messagesOf(result.warnings), IsEmpty());
  EXPECT_THAT(faultsIn(result.set), IsEmpty());
  return std::move(result.set);
}

Placed placed(const Set& set, const std::string& id) {
  if (set.element(id) == nullptr) throw std::runtime_error("no " + id);
  return {*set.element(id), shipped().store()};
}

float degreesOff(const Element& element, Vec3 target) {
  return std::abs(std::remainder(element.yawDeg - yawOf(target - element.originM), 360.0F));
}

constexpr const char* kOpenAir = R"("indoors": false, "sizeM": [14, 3, 12], "shell": {"floor": "grass_ground"},)";

TEST(Solver, AThingAgainstAWallHasItsBackToIt) {
  const Placed sofa = placed(solved(R"({"piece": "sofa", "against": "left", "along": 0.5})"), "sofa_1");
  EXPECT_NEAR(sofa.box.min.x, -3, 0.04F);
  EXPECT_NEAR(sofa.element.originM.z, 0.5F, 1e-3F);
  EXPECT_EQ(sofa.element.yawDeg, 90);
}

TEST(Solver, ThingsHangFromWallsAndCeilingsAndSwimInTheAir) {
  const Set set = solved(
      R"({"piece": "picture", "against": "back", "heightM": 1.6}, "pendant_lamp", {"piece": "fish", "heightM": 1})");
  EXPECT_NEAR(placed(set, "picture_1").box.min.z, -2.5F, 0.005F);
  EXPECT_NEAR(placed(set, "picture_1").box.middle().y, 1.6F, 0.005F);
  EXPECT_NEAR(placed(set, "pendant_lamp_1").box.max.y, 2.8F, 0.005F);
  EXPECT_NEAR(placed(set, "fish_1").box.middle().y, 1, 0.005F);
  EXPECT_EQ(set.element("fish_1")->on, "air");
}

TEST(Solver, ACornerIsCloseToTwoWalls) {
  const Bounds box = placed(solved(R"({"piece": "floor_lamp", "corner": "back_right"})"), "floor_lamp_1").box;
  EXPECT_GT(box.max.x, 2.8F);
  EXPECT_LT(box.min.z, -2.3F);
}

TEST(Solver, LeftAndRightAreAsSeenFromAThingsFront) {
  const Set set = solved(
      R"({"piece": "bed", "against": "right", "along": 0, "with": [{"piece": "bedside_table", "side": "left"}]})");
  // Someone facing a bed on the right wall looks along +X, and has -Z on their left.
  EXPECT_NEAR(placed(set, "bedside_table_1").box.max.z, placed(set, "bed_1").box.min.z - 0.06F, 0.02F);
  EXPECT_NEAR(placed(set, "bedside_table_1").box.max.x, 3, 0.04F);
}

TEST(Solver, AThingTurnsToWhatItFacesEvenIfThatComesLater) {
  const Set set = solved(
      R"({"piece": "armchair", "at": [-2, 1], "facing": "fire"}, {"id": "fire", "piece": "fireplace", "against": "back"})");
  EXPECT_LT(degreesOff(*set.element("armchair_1"), placed(set, "fireplace_1").box.middle()), 1);
}

TEST(Solver, AboveMeansOverItOnItsWallOrFromTheCeiling) {
  const Set set = solved(
      R"({"piece": "sideboard", "against": "back", "along": 1, "with": ["mirror"]}, {"piece": "table", "with": ["pendant_lamp"]})");
  EXPECT_NEAR(set.element("mirror_1")->originM.x, 1, 0.01F);
  EXPECT_GT(placed(set, "mirror_1").box.min.y, placed(set, "sideboard_1").box.max.y);
  EXPECT_THAT(set.element("pendant_lamp_1")->originM * Vec3(1, 0, 1), IsNear(set.element("table_1")->originM, 0.02F));
}

TEST(Solver, ChairsArePulledInAndFaceTheirTable) {
  const Set set = solved(R"({"piece": "round_table", "with": [{"piece": "chair", "count": 4}]})");
  const Placed table = placed(set, "round_table_1");
  ASSERT_EQ(elementsOf(set, "chair").size(), 4);
  for (const Element& chair : elementsOf(set, "chair")) {
    EXPECT_LT(degreesOff(chair, table.element.originM), 12);
    EXPECT_LT(glm::distance(chair.originM, table.element.originM), table.extent().max.x + 0.3F);
  }
}

TEST(Solver, AZoneHoldsItsThings) {
  const Set set = solved(R"({"piece": "crate", "count": 3, "zone": "store"})", 0,
                         R"("zones": {"store": [0, "-D / 2", "W / 2", 0]},)");
  for (const Element& crate : elementsOf(set, "crate")) EXPECT_TRUE(crate.originM.x >= 0 && crate.originM.z <= 0);
}

TEST(Solver, ASurfaceDrawsWithoutRepeatsAndKeepsEveryRulesThingsApart) {
  for (int seed = 0; seed < 8; ++seed) {
    const Set set = solved(R"({"piece": "table", "with": [{"piece": ["mug", "plate", "teapot"], "count": 2},
                                                          {"piece": ["mug", "plate", "teapot", "candle"], "count": 4}]})",
                           seed);
    std::vector<Placed> things;
    std::set<std::string> pieces;
    for (const Element& element : set.elements) {
      if (element.on != "table_1") continue;
      pieces.insert(element.piece.ref);
      const Placed thing = placed(set, element.id);
      EXPECT_NEAR(thing.box.min.y, placed(set, "table_1").box.max.y, 0.003F);
      for (const Placed& other : things) EXPECT_FALSE(thing.meets(other, 0.01F));
      things.push_back(thing);
    }
    EXPECT_EQ(things.size(), 4);
    EXPECT_EQ(pieces.size(), 4);
  }
}

TEST(Solver, BigDressingFindsRoomThatEarlierThingsWouldHaveTaken) {
  for (int seed = 0; seed < 6; ++seed) {
    EXPECT_EQ(elementsOf(solved(R"("door", {"piece": "barrel", "count": 12}, "grand_piano", "potted_palm")", seed),
                         "grand_piano")
                  .size(),
              1);
  }
}

TEST(Solver, NothingStandsInADoorsSwingOrBeforeAWindow) {
  const Set set =
      solved(R"({"piece": "door", "against": "back", "along": 2}, {"piece": "window", "against": "back", "along": -1},
                            {"piece": "wardrobe", "count": 9, "optional": true})");
  ASSERT_GT(elementsOf(set, "wardrobe").size(), 4);
  for (const Element& wardrobe : elementsOf(set, "wardrobe")) {
    EXPECT_FALSE(placed(set, wardrobe.id).box.meets({{1.6F, 0, -2.5F}, {2.4F, 2, -1.65F}}));
    EXPECT_FALSE(placed(set, wardrobe.id).box.meets({{-1.25F, 1, -2.5F}, {-0.75F, 2, -2}}));
  }
}

TEST(Solver, AThingThatWouldShutOffASeatIsRefused) {
  const Solved result =
      solveBrief(R"("things": [{"piece": "door", "against": "front"}, {"piece": "chair", "at": [0, -2], "slackM": 0},
      {"piece": "railing", "params": {"w": 5.8}, "at": [0, -1], "slackM": 0}])");
  EXPECT_THAT(messagesOf(result.warnings), ElementsAre(HasSubstr("leaves no way to")));
}

TEST(Solver, WhatIsAskedOfAFullRoomStandsInItsWide) {
  for (const auto& [words, id] : {std::pair("a living room with a christmas tree", "christmas_tree_1"),
                                  {"an office with a pinball machine", "pinball_machine_1"}}) {
    const Solved result = solveWords(words);
    const Shot& wide = result.set.shot();
    const Vec3 way = placed(result.set, id).box.middle() - wide.fromM;
    const float halfWidth = std::tan(glm::radians(wide.fovDeg / 2)) * 16 / 9;
    EXPECT_LT(std::abs(std::tan(glm::radians(yawOf(way) - yawOf(wide.toM - wide.fromM)))), halfWidth) << words;
    EXPECT_FALSE(contains(wide.without, id)) << words;
    EXPECT_THAT(messagesOf(result.warnings), IsEmpty());
  }
}

TEST(Layout, KnowsWhoIsShutInAsThingsComeAndGo) {
  Layout layout(Room{{8, 3, 8}, true}, shipped().store());
  const auto add = [&](const std::string& ref, Vec3 at, float yawDeg, kit::Values params) {
    const kit::Recipe& recipe = shipped().catalog().recipes().at(shipped().catalog().find(ref).value());
    layout.add(Placed(
        {.piece = {recipe.ref, std::move(params)}, .role = recipe.role, .on = "floor", .originM = at, .yawDeg = yawDeg},
        shipped().store()));
  };
  const auto shutIn = [&] {
    Names ids;
    for (const Placed* one : layout.unreached()) {
      if (one->element.role == "seat") ids.push_back(one->element.id);
    }
    return ids;
  };
  const auto fence = [&](float z) {
    for (const float x : {-2.0F, 2.0F}) add("railing", {x, 0, z}, 0, {{"w", 4}});
  };
  add("chair", {0, 0, -3.4F}, 0, {});
  add("chair", {0, 0, 3.4F}, 180, {});
  EXPECT_THAT(shutIn(), IsEmpty());
  fence(-1.5F);
  EXPECT_THAT(shutIn(), ElementsAre("chair_1"));
  // The floor is now in three, and the part behind the first fence is not the largest.
  fence(0);
  EXPECT_THAT(shutIn(), ElementsAre("chair_1"));
  // Now it is.
  fence(2);
  EXPECT_THAT(shutIn(), ElementsAre("chair_2"));
  layout.keepFirst(7);
  EXPECT_THAT(shutIn(), ElementsAre("chair_1"));
  layout.keepFirst(3);
  EXPECT_THAT(shutIn(), IsEmpty());
}

TEST(WalkMap, DoesNotDependOnTheOrderOfThingsOrOnWhatWasTakenBack) {
  const Set set = solveWords("a warehouse").set;
  const auto crateAt = [&](Dice dice) {
    Element crate = elementsOf(set, "crate").at(0);
    crate.originM = set.room.sizeM * Vec3(dice["x"].spread(0.5F), 0, dice["z"].spread(0.5F));
    return Placed(crate, shipped().store());
  };
  WalkMap kept(set.room);
  for (int i = 0; i < 150; ++i) {
    kept.push(crateAt(Dice(i)["taken back"]));
    kept.pop();
    kept.push(crateAt(Dice(i)));
    if (i % 10 != 9) continue;
    WalkMap backwards(set.room);
    for (int j = i; j >= 0; --j) backwards.push(crateAt(Dice(j)));
    for (int spot = 0; spot < 400; ++spot) {
      const Vec3 point = set.room.sizeM * (Vec3(spot % 20, 0, spot / 20) / 20.0F - 0.48F);
      ASSERT_EQ(kept.reaches(point), backwards.reaches(point)) << "with " << i;
    }
  }
}

TEST(Solver, WhatFindsNoRoomIsAWarningThatSaysWhy) {
  const Solved result = solveBrief(R"("things": [{"piece": "table", "count": 2, "at": [0, 0], "slackM": 0}])");
  EXPECT_THAT(messagesOf(result.warnings),
              ElementsAre("set.no_room: test.json: /things/0: no room for the " +
                          shipped().catalog().entry("kit.living.table").name + ": it is too close to table_1"));
}

TEST(Solver, DoorwaysAndWindowsAreReallyCut) {
  const Set set = solved(
      R"({"piece": "door", "against": "left", "along": 1}, {"piece": "window", "against": "left", "along": -1})");
  const scene::Scene scene = sceneOf(set, set.preset(), shipped().store());
  const scene::Node& wall = *std::ranges::find(scene.nodes, "wall_left", &scene::Node::name);
  // Laid on its back, the wall can be probed from above; its own X runs toward the room's -Z.
  const geometry::TopView view(geometry::share(geometry::transformed(*wall.mesh, placement(Vec3(0), {-90, 0, 0}))));
  EXPECT_FALSE(view.heightUnder({-1, 1, -1.5F}));
  EXPECT_FALSE(view.heightUnder({-1, 1, -0.05F}));
  EXPECT_FALSE(view.heightUnder({1, 1, -1.5F}));
  EXPECT_TRUE(view.heightUnder({1, 1, -0.5F}));
  EXPECT_TRUE(view.heightUnder({0, 1, -1.5F}));
}

TEST(Solver, OutOfDoorsThingsClumpFloatAndStandOnTheHills) {
  const Set set =
      solved(R"({"piece": "rock", "clump": {"min": 4, "max": 4, "radiusM": 2}}, {"piece": "pond", "at": [3, 0]}, "duck",
                            {"piece": "barrel", "at": [120, 150]})",
             0, kOpenAir);
  ASSERT_EQ(elementsOf(set, "rock").size(), 4);
  for (const Element& rock : elementsOf(set, "rock"))
    EXPECT_LE(glm::distance(rock.originM, set.element("rock_1")->originM), 2.01F);
  EXPECT_EQ(set.element("duck_1")->on, "water");
  EXPECT_TRUE(placed(set, "pond_1").box.holds(set.element("duck_1")->originM));
  EXPECT_GT(set.element("barrel_1")->originM.y, 1);
  EXPECT_EQ(set.element("wall_back"), nullptr);
}

TEST(Solver, AddingAThingMovesNoOther) {
  const std::string things = R"("sofa", "table", {"piece": "crate", "count": 2})";
  const Set without = solved(things, 3);
  const Set with = solved(R"("wall_clock", )" + things, 3);
  for (const char* id : {"table_1", "crate_1", "crate_2"})
    EXPECT_EQ(toJson(*with.element(id)), toJson(*without.element(id)));
}

TEST(Solver, ABriefsMistakesNameTheirPlace) {
  const auto error = [](const std::string& thing) {
    return errorOf([&] { solveBrief(R"("things": [)" + thing + "]"); });
  };
  EXPECT_THAT(error(R"({"piece": "sofa", "params": {"wide": 2}})"),
              HasSubstr("/things/0/params: kit.living.sofa has no param \"wide\""));
  EXPECT_THAT(error(R"({"piece": "mug", "count": 1000000})"), HasSubstr("/things/0/count"));
  EXPECT_THAT(error(R"({"piece": "mug", "on": "desk"})"), HasSubstr("no thing with the id \"desk\""));
  EXPECT_THAT(messagesOf(solveBrief(R"("things": ["soffa"])").warnings),
              ElementsAre(HasSubstr("did you mean \"sofa\"?")));
}

}  // namespace
}  // namespace backlot::set
