#include "set/mannequin.h"

#include "set/set_scene.h"
#include "support/support.h"

namespace backlot::set {
namespace {

Bounds boundsWith(const kit::Values& params) { return shipped().store().piece({kMannequin, params}).bounds; }

TEST(Mannequin, IsAsTallAsItIsToldStandingOrLying) {
  for (const float heightM : {0.5F, 1.75F, 2.6F}) {
    EXPECT_NEAR(boundsWith({{"height", heightM}}).max.y, heightM, 0.015 * heightM);
    EXPECT_NEAR(boundsWith({{"height", heightM}, {"pose", 2}}).size().z, heightM, 0.05 * heightM);
  }
}

TEST(Mannequin, HoldsWithItsHandOutAndBendsAtItsJoints) {
  EXPECT_GT(boundsWith({{"holding", 1}}).max.z, boundsWith({}).max.z + 0.1F);
  const kit::Piece& bowing = shipped().store().piece({.ref = kMannequin, .poseDeg = {{"waist", 80}}});
  EXPECT_LT(bowing.bounds.max.y, 1.45F);
}

TEST(Mannequin, SitsWithItsFeetOnTheFloor) {
  const kit::Piece& chair = shipped().store().piece({"kit.medieval.tavern_chair"});
  const Fit fit = fitAt(chair.sockets.front(), &chair, shipped().store());
  EXPECT_EQ(fit.clash, "");
  EXPECT_NEAR(transformPoint(fit.frame, fit.figure->bounds.min).y, 0, 0.03);
}

TEST(Mannequin, GoesToTheMarksThatAreNamed) {
  const Set set = solveBrief(R"("things": ["sofa"])").set;
  scene::Scene scene = sceneOf(set, set.preset(), shipped().store());
  const auto add = [&](const Names& marks) { addMannequins(scene, set, marks, shipped().store(), shipped().store()); };
  add({set.marks[0].id, set.marks[1].id});
  EXPECT_EQ(std::ranges::count(scene.nodes, "figure", &scene::Node::role), 2);
  EXPECT_THAT(errorOf([&] { add({"nowhere"}); }), HasSubstr("set.no_mark"));
}

}  // namespace
}  // namespace backlot::set
