#include "geometry/lathe.h"
#include "prop/fitting.h"
#include "prop/hulls.h"
#include "prop/mass.h"
#include "prop/sockets.h"
#include "support/models.h"

namespace backlot::prop {
namespace {

using geometry::Mesh;
using scene::SocketKind;

bool rayPasses(const Colliders& colliders, Vec3 from, Vec3 way) {
  Mesh skins;
  for (const Collider& collider : colliders) append(skins, scene::meshOf(collider));
  return !geometry::FaceTree(skins).hit(from, way);
}

Collider boxAt(Vec3 middle, Vec3 half, float weight = 1) {
  return {ColliderShape::Box, placement(middle), half, nullptr, weight};
}

TEST(Colliders, ACrateIsOneBoxHoweverItIsTurnedOrPanelled) {
  std::vector<geometry::Bounds> boards{{{-0.47F, 0.03F, -0.37F}, {0.47F, 0.57F, 0.37F}}};
  for (const float y : {0.0F, 0.52F}) boards.push_back({{-0.5F, y, -0.4F}, {0.5F, y + 0.08F, 0.4F}});
  for (const float yawDeg : {0.0F, 25.0F}) {
    const Colliders colliders = fitted(transformed(blocks(boards), placement(Vec3(0), {0, yawDeg, 0})));
    ASSERT_EQ(colliders.size(), 1);
    EXPECT_THAT(colliders[0].halfExtentsM, IsNear(Vec3(0.5F, 0.3F, 0.4F), 0.01F));
    EXPECT_NEAR(rotationDegOf(colliders[0].frame).y, yawDeg, 0.6);
  }
}

TEST(Colliders, ADrumIsACylinderAndABallASphere) {
  const Mesh drum = geometry::lathe(geometry::cylinderSection(0.3F, 0.3F, 0.9F, 0.01F));
  const Colliders lying = fitted(transformed(drum, placement(Vec3(0), {0, 0, 90})));
  ASSERT_EQ(lying.size(), 1);
  EXPECT_EQ(lying[0].shape, ColliderShape::Cylinder);
  EXPECT_THAT(lying[0].halfExtentsM, IsNear(Vec3(0.3F, 0.45F, 0.3F), 0.005F));
  EXPECT_NEAR(std::abs(lying[0].frame[1].x), 1, 1e-4);
  EXPECT_THAT(fitted(ballMesh(0.4F, 24)), ElementsAre(testing::Field(&Collider::shape, ColliderShape::Sphere)));
}

TEST(Colliders, ARayPassesBetweenAChairsLegsAndNotThroughThem) {
  const Colliders colliders = fitted(chairMesh());
  EXPECT_LE(colliders.size(), 6);
  EXPECT_TRUE(rayPasses(colliders, {0, 0.2F, 2}, {0, 0, -1}));
  EXPECT_TRUE(rayPasses(colliders, {2, 0.38F, 0.14F}, {-1, 0, 0}));
  EXPECT_FALSE(rayPasses(colliders, {0.19F, 0.01F, 2}, {0, 0, -1}));
  EXPECT_FALSE(rayPasses(colliders, {0, 0.7F, 2}, {0, 0, -1}));
  EXPECT_NEAR(nearestOf(colliders, {0, 0.55F, 0.05F}), 0.1, 0.003) << "the seat's top is where it is drawn";
}

TEST(Colliders, ABookcasesShelvesStayOpen) {
  const Colliders colliders = fitted(bookcaseMesh());
  EXPECT_EQ(colliders.size(), 10);
  for (int shelf = 0; shelf < 6; ++shelf) {
    const float boardM = 0.3F * static_cast<float>(shelf) + 0.02F;
    EXPECT_NEAR(nearestOf(colliders, {0, boardM + 0.05F, 0.05F}), 0.05, 0.005) << shelf;
  }
  EXPECT_EQ(fitOf(colliders, bookcaseMesh()).cover, 1);
}

TEST(Colliders, SplayedLegsGetOneEachAlongThem) {
  Mesh stool =
      geometry::transformed(geometry::lathe(geometry::cylinderSection(0.2F, 0.2F, 0.04F, 0)), placement({0, 0.6F, 0}));
  for (const float yawDeg : {10.0F, 130.0F, 250.0F})
    append(stool, blocks({{{-0.015F, 0, -0.015F}, {0.015F, 0.65F, 0.015F}}}),
           placement(0.33F * heading(yawDeg), {-20, yawDeg, 0}));
  const Colliders colliders = fitted(stool);
  EXPECT_EQ(colliders.size(), 4);
  EXPECT_EQ(colliders[0].shape, ColliderShape::Cylinder);
  EXPECT_GT(fitOf(colliders, stool).cover, 0.99F);
}

TEST(Hulls, ARockIsOneAndAnArchSeveralWithItsWayThroughOpen) {
  EXPECT_EQ(hullsOf(ballMesh(0.5F, 30, 0.03F)).size(), 1);
  const Mesh arch =
      blocks({{{-1, 0, 0}, {-0.6F, 2, 0.5F}}, {{0.6F, 0, 0}, {1, 2, 0.5F}}, {{-1, 1.6F, 0.01F}, {1, 2.01F, 0.49F}}});
  const Colliders hulls = hullsOf(arch);
  EXPECT_LE(hulls.size(), 6);
  EXPECT_TRUE(rayPasses(hulls, {0, 1.2F, 3}, {0, 0, -1}));
  EXPECT_GT(fitOf(hulls, arch).cover, 0.99F);
  for (const Collider& hull : hulls) EXPECT_NEAR(volumeOf(readCollider({toJson(hull), ""})), volumeOf(hull), 1e-3);
}

TEST(Colliders, AnglesAreXyzAsThreeJsReadsThem) {
  // Its matrix is Rx Ry Rz, so a quarter turn about each takes +X to +Z and +Y to -Y.
  EXPECT_THAT(turnOf(Vec3(90))[0], IsNear(Vec3(0, 0, 1), 1e-6F));
  EXPECT_THAT(turnOf(Vec3(90))[1], IsNear(Vec3(0, -1, 0), 1e-6F));
  EXPECT_THAT(rotationDegOf(turnOf({20, -35, 110})), IsNear(Vec3(20, -35, 110), 1e-3F));
  EXPECT_THAT(turnOf(rotationDegOf(turnOf({30, 90, 15})))[0], IsNear(turnOf({30, 90, 15})[0], 1e-3F));
}

TEST(Mass, InertiaIsTheTextbooks) {
  EXPECT_THAT(balanceOf(parcelsOf({boxAt(Vec3(0), {0.5F, 1, 1.5F})}), 12).inertiaKgM2, IsNear(Vec3(13, 10, 5), 1e-3F));
  const Collider drum{ColliderShape::Cylinder, Mat4(1), {1, 1.5F, 1}};
  EXPECT_THAT(balanceOf(parcelsOf({drum}), 12).inertiaKgM2, IsNear(Vec3(12, 6, 12), 0.25F));
  EXPECT_THAT(balanceOf(parcelsOf({{ColliderShape::Sphere, Mat4(1), Vec3(1)}}), 10).inertiaKgM2,
              IsNear(Vec3(4), 0.25F));
}

TEST(Mass, ATurnedBoxHasItsOwnAxes) {
  Collider plank = boxAt(Vec3(0), {1, 0.1F, 0.3F});
  plank.frame = placement({1, 2, 3}, {0, 30, 20});
  const scene::Balance balance = balanceOf(parcelsOf({plank}), 3);
  EXPECT_THAT(balance.centerM, IsNear(Vec3(1, 2, 3), 1e-4F));
  const int least = largestAxis(-balance.inertiaKgM2);
  EXPECT_NEAR(balance.inertiaKgM2[least], 0.1, 1e-3);
  EXPECT_NEAR(std::abs(glm::dot(balance.axes[least], Vec3(plank.frame[0]))), 1, 1e-4);
}

TEST(Mass, IsSpreadByVolumeTimesWeightAndWhatOverlapsCountsOnce) {
  EXPECT_NEAR(balanceOf(parcelsOf({boxAt({-1, 0, 0}, Vec3(0.5F), 3), boxAt({1, 0, 0}, Vec3(0.5F))}), 1).centerM.x, -0.5,
              1e-4);
  EXPECT_NEAR(volumeOf(parcelsOf({boxAt(Vec3(0), Vec3(0.5F)), boxAt(Vec3(0), Vec3(0.5F))})), 1, 1e-3);
  EXPECT_NEAR(volumeOf(parcelsOf({boxAt(Vec3(0), Vec3(0.5F)), boxAt({0.33F, 0, 0}, Vec3(0.5F))})), 1.33, 5e-3);
}

Sockets socketsFor(const std::string& name, const Mesh& mesh) {
  const Survey survey(mesh);
  const Use use = useOf(name, project::rootsOf(project::Project("/").all(project::kUses)));
  return fitForAPackage(proposedSockets(modelOf(mesh), survey, use.name.empty() ? guessedUse(mesh, survey) : use),
                        survey.bounds, use.on == "wall");
}

Sockets withRole(Sockets sockets, const std::string& role, SocketKind kind = SocketKind::Place) {
  std::erase_if(sockets, [&](const scene::Socket& one) { return one.role != role || one.kind != kind; });
  return sockets;
}

TEST(Sockets, AChairIsSatOnFacingAwayFromItsBackWhateverItIsCalled) {
  for (const char* name : {"old oak chair", "thing"}) {
    const Sockets sockets = socketsFor(name, transformed(chairMesh(), placement(Vec3(0), {0, 90, 0})));
    ASSERT_EQ(sockets.size(), 1) << name;
    EXPECT_EQ(sockets[0].kind, SocketKind::Sit);
    EXPECT_THAT(sockets[0].positionM, IsNear(Vec3(0, 0.55F, 0), 0.03F));
    EXPECT_EQ(sockets[0].yawDeg, 90);
    EXPECT_THAT(sockets[0].approaches.at(0), IsNear(Vec3(0.64F, 0, 0), 0.03F));
  }
}

TEST(Sockets, ABacklessBenchIsSatOnFromBothSides) {
  const Sockets sockets =
      socketsFor("bench", transformed(tableMesh({1.8F, 0.4F}), placement(Vec3(0), Vec3(0), {1, 0.6F, 1})));
  EXPECT_EQ(std::ranges::count(sockets, 0.0F, &scene::Socket::yawDeg), 3);
  EXPECT_EQ(sockets.size(), 6);
}

TEST(Sockets, SleepersLieWithTheirHeadsToTheHeadboard) {
  const Sockets sockets =
      socketsFor("double bed", blocks({{{-0.8F, 0, -1}, {0.8F, 0.5F, 1}}, {{-0.81F, 0, 0.95F}, {0.81F, 1.1F, 1.01F}}}));
  ASSERT_EQ(std::ranges::count(sockets, SocketKind::Sleep, &scene::Socket::kind), 2);
  EXPECT_EQ(sockets[0].yawDeg, 0);
  EXPECT_NEAR(sockets[0].positionM.y, 0.6, 1e-3);
  EXPECT_EQ(std::ranges::count(sockets, SocketKind::Sit, &scene::Socket::kind), 2);
}

TEST(Sockets, ATableHasSettingsAQuarterOfAMetreInWithRoomForChairs) {
  const Sockets sockets = socketsFor("dining table", tableMesh({1.8F, 1}));
  EXPECT_EQ(std::ranges::count(sockets, "setting", &scene::Socket::role), 6);
  EXPECT_THAT(sockets[0].positionM, IsNear(Vec3(-0.45F, 0.75F, 0.25F), 0.03F));
  EXPECT_NEAR(glm::distance(sockets[0].positionM, sockets[1].positionM), 0.9, 0.05);
}

TEST(Sockets, EachShelfHasPlacesAndThereIsSomewhereToBrowse) {
  const Sockets sockets = socketsFor("unit", bookcaseMesh());
  EXPECT_EQ(sockets.at(0).role, "browse");
  EXPECT_EQ(std::ranges::count(sockets, "storage", &scene::Socket::role), 14);
  EXPECT_NEAR(sockets.at(3).positionM.y, 0.32, 1e-3);
}

TEST(Sockets, AMugIsGrippedByItsHandle) {
  Mesh mug = geometry::lathe(geometry::cylinderSection(0.04F, 0.04F, 0.1F, 0));
  append(mug, geometry::lathe(geometry::torusSection(0.028F, 0.005F)), placement({0, 0.05F, -0.045F}, {0, 0, 90}));
  const Sockets sockets = socketsFor("mug", mug);
  ASSERT_EQ(sockets.size(), 1);
  EXPECT_THAT(sockets[0].positionM, IsNear(Vec3(0, 0.05F, -0.075F), 0.012F));
  EXPECT_THAT(sockets[0].approaches, IsEmpty());
}

TEST(Sockets, AForgesFireIsAtTheWaistAndItsBellowsAreWorkedAtTheirLever) {
  const Sockets sockets = socketsFor("forge", blocks({{{-0.4F, 0, -0.6F}, {1.3F, 0.8F, 0.6F}},
                                                      {{-0.2F, 0.7F, -0.59F}, {1.1F, 3.2F, -0.2F}},
                                                      {{-0.21F, 1.8F, -0.58F}, {1.11F, 3.21F, 0.1F}},
                                                      {{-1.3F, 0.9F, -0.4F}, {-0.5F, 1, 0}},
                                                      {{-1.2F, 1.5F, -0.4F}, {-1.14F, 1.56F, 0.5F}}}));
  EXPECT_THAT(withRole(sockets, "fire").at(0).positionM, IsNear(Vec3(0.45F, 0.8F, 0), 0.05F));
  EXPECT_NEAR(withRole(sockets, "tools").at(0).positionM.y, 0.8, 1e-3);
  EXPECT_THAT(withRole(sockets, "worker", SocketKind::Use).at(0).positionM, IsNear(Vec3(0.45F, 0, 1.02F), 0.05F));
  EXPECT_LT(withRole(sockets, "bellows", SocketKind::Use).at(0).positionM.x, -0.5);
  EXPECT_THAT(withRole(sockets, "bellows", SocketKind::Grip).at(0).positionM,
              IsNear(Vec3(-1.17F, 1.53F, 0.45F), 0.15F));
}

TEST(Sockets, AHearthsFireIsOnItsFloorAndItsMantelIsClearOfTheChimney) {
  const Sockets sockets = socketsFor("hearth", blocks({{{-1, 0, -0.5F}, {-0.7F, 1.3F, 0.3F}},
                                                       {{0.7F, 0, -0.5F}, {1, 1.3F, 0.3F}},
                                                       {{-1.1F, 1.3F, -0.5F}, {1.1F, 1.5F, 0.5F}},
                                                       {{-1, 1.4F, -0.49F}, {1, 3, 0.1F}}}));
  EXPECT_THAT(withRole(sockets, "fire").at(0).positionM, IsNear(Vec3(0), 0.03F));
  const scene::Socket mantel = withRole(sockets, "mantel").at(0);
  EXPECT_THAT(mantel.positionM, IsNear(Vec3(0, 1.5F, 0.3F), 0.03F));
  EXPECT_THAT(mantel.approaches, ElementsAre(IsNear(Vec3(0, 0, 0.92F), 0.01F)));
}

TEST(Sockets, AVendorStandsInTheAisleOrElseBehind) {
  const geometry::Bounds counter{{-1, 0, 0.3F}, {1, 1, 0.8F}};
  const Sockets sockets = socketsFor("counter", blocks({counter, {{-1, 0, -0.8F}, {1, 1.2F, -0.4F}}}));
  EXPECT_THAT(withRole(sockets, "vendor", SocketKind::Use).at(0).positionM, IsNear(Vec3(0, 0, -0.05F), 0.01F));
  EXPECT_THAT(withRole(sockets, "goods").at(0).positionM, IsNear(Vec3(0, 1, 0.55F), 0.03F));
  EXPECT_THAT(withRole(sockets, "stock").at(0).positionM, IsNear(Vec3(0, 1.2F, -0.6F), 0.03F));
  const Sockets alone = socketsFor("counter", blocks({counter}));
  EXPECT_THAT(withRole(alone, "vendor", SocketKind::Use).at(0).positionM, IsNear(Vec3(0, 0, -0.12F), 0.01F));
  EXPECT_THAT(withRole(alone, "stock"), IsEmpty());
}

TEST(Sockets, ACartIsPulledBetweenItsShaftsWhicheverWayItFaces) {
  const Mesh cart = blocks({{{-0.5F, 0, -1.2F}, {0.5F, 0.65F, 0.2F}},
                            {{-0.33F, 0.6F, 0.1F}, {-0.27F, 0.66F, 1.2F}},
                            {{0.27F, 0.6F, 0.1F}, {0.33F, 0.66F, 1.2F}}});
  for (const float yawDeg : {0.0F, -90.0F}) {
    const Mat4 turn = placement(Vec3(0), {0, yawDeg, 0});
    const Sockets sockets = socketsFor("handcart", transformed(cart, turn));
    const scene::Socket pull = withRole(sockets, "pull", SocketKind::Use).at(0);
    EXPECT_THAT(pull.positionM, IsNear(transformPoint(turn, {0, 0, 0.9F}), 0.06F));
    EXPECT_EQ(pull.yawDeg, yawDeg);
    EXPECT_THAT(withRole(sockets, "cargo").at(0).positionM, IsNear(transformPoint(turn, {0, 0.65F, -0.5F}), 0.05F));
    const Sockets grips = withRole(sockets, "shaft", SocketKind::Grip);
    ASSERT_EQ(grips.size(), 2);
    EXPECT_THAT(grips[0].positionM, IsNear(transformPoint(turn, {0.3F, 0.63F, 1.1F}), 0.07F));
  }
}

TEST(Sockets, AnAnvilsToolsLieOnItsStump) {
  const Sockets sockets = socketsFor(
      "anvil", blocks({{{-0.25F, 0, -0.25F}, {0.25F, 0.5F, 0.25F}}, {{-0.35F, 0.4F, -0.07F}, {0.35F, 0.8F, 0.07F}}}));
  EXPECT_THAT(withRole(sockets, "work").at(0).positionM, IsNear(Vec3(0, 0.8F, 0), 0.02F));
  EXPECT_THAT(glm::abs(withRole(sockets, "tools").at(0).positionM), IsNear(Vec3(0, 0.5F, 0.16F), 0.02F));
}

TEST(Sockets, TwoDrinkAtEachLongSideOfATrough) {
  const Sockets sockets = socketsFor("trough", blocks({{{-0.3F, 0, -0.9F}, {0.3F, 0.5F, 0.9F}}}));
  const Sockets drinkers = withRole(sockets, "drink", SocketKind::Use);
  ASSERT_EQ(drinkers.size(), 4);
  for (const scene::Socket& one : drinkers) EXPECT_THAT(glm::abs(one.positionM), IsNear(Vec3(0.72F, 0, 0.45F), 0.01F));
  EXPECT_EQ(withRole(sockets, "fill", SocketKind::Use).size(), 2);
}

TEST(Sockets, NobodyStandsInTheWallThatALanternHangsOn) {
  const Sockets sockets = socketsFor("wall lantern", blocks({{{-0.1F, 0, -0.15F}, {0.1F, 0.4F, 0.15F}}}));
  ASSERT_EQ(sockets.size(), 1);
  ASSERT_EQ(sockets[0].approaches.size(), 3);
  for (const Vec3 feet : sockets[0].approaches) EXPECT_GT(feet.z, 0.2);
}

TEST(Sockets, ABucketIsCarriedByItsBail) {
  Mesh bucket = geometry::lathe(geometry::cylinderSection(0.12F, 0.12F, 0.25F, 0));
  append(bucket, geometry::lathe(geometry::torusSection(0.11F, 0.005F)), placement({0, 0.25F, 0}, {90, 0, 0}));
  EXPECT_THAT(socketsFor("bucket", bucket).at(0).positionM, IsNear(Vec3(0, 0.36F, 0), 0.01F));
}

TEST(Sockets, ARecipeThatIsUsedInAnotherWayGainsNone) {
  const Sockets proposed = socketsFor("table", tableMesh({1.8F, 1}));
  const scene::Socket top{.positionM = {0, 0.75F, 0}, .sizeM = {1.7F, 0.9F}};
  EXPECT_EQ(withRole(completed({top}, proposed), "setting").size(), 6);
  EXPECT_EQ(completed({top, {SocketKind::Use, "play"}}, proposed).size(), 2);
}

TEST(Uses, ANameIsReadByItsHeadNoun) {
  const std::vector<Field> table = project::rootsOf(project::Project("/").all(project::kUses));
  const std::vector<std::pair<std::string, std::string>> heads{{"table lamp", "lamp"},
                                                               {"lamp table", "table"},
                                                               {"desk chair", "chair"},
                                                               {"two benches", "bench"},
                                                               {"bedouin", ""},
                                                               {"light oak chair", "chair"},
                                                               {"chair light oak", "chair"},
                                                               {"table knife", "knife"},
                                                               {"well worn barrel", "barrel"},
                                                               {"oak coffee table", "coffee table"},
                                                               {"chest of drawers", "chest of drawers"},
                                                               {"crate of apples", "crate"},
                                                               {"desk with a lamp", "desk"},
                                                               {"stack of crates", "crate"}};
  for (const auto& [name, head] : heads) EXPECT_EQ(useOf(name, table).name, head) << name;
}

TEST(Uses, AProjectsRowTakesThePlaceOfOneWithTheSameName) {
  std::vector<Field> table = project::rootsOf(project::Project("/").all(project::kUses));
  table.push_back(Field::parse(R"({"version": 1, "uses": [{"names": ["table"], "top": "map"}]})", "own.uses.json"));
  EXPECT_EQ(useOf("table", table).places.at(0).role, "map");
  EXPECT_EQ(useOf("table lamp", table).name, "lamp");
}

}  // namespace
}  // namespace backlot::prop
