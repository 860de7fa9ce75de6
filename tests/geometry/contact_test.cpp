#include "geometry/contact.h"

#include "geometry/blocks.h"
#include "geometry/top_view.h"
#include "support/support.h"

namespace backlot::geometry {
namespace {

Mesh cubeAt(Vec3 base, float side = 1, float yawDeg = 0) {
  return transformed(box(Vec3(side), 0), placement(base, {0, yawDeg, 0}));
}

TEST(Contact, MeshesTouchWithinTheGapOrWhenOneHoldsTheOther) {
  const Mesh cube = cubeAt(Vec3(0));
  EXPECT_TRUE(touch(cube, cubeAt({1.004F, 0, 0}), 0.006F));
  EXPECT_FALSE(touch(cube, cubeAt({1.03F, 0, 0}), 0.006F));
  EXPECT_TRUE(touch(cube, cubeAt({0, 0.4F, 0}, 0.2F), 0.006F));
  EXPECT_TRUE(touch(cubeAt({0, 0.4F, 0}, 0.2F), cube, 0.006F));
}

TEST(Contact, BoundsThatMeetAreNotEnough) {
  const Mesh turned = cubeAt({1, 0, 1}, 1, 45);
  ASSERT_TRUE(boundsOf(turned).meets(boundsOf(cubeAt(Vec3(0)))));
  EXPECT_FALSE(touch(cubeAt(Vec3(0)), turned, 0.006F));
}

TEST(Contact, AMeshWithAFaceMissingStillEnclosesItsMiddle) {
  Mesh cube = cubeAt(Vec3(0));
  cube.faces.resize(10);
  EXPECT_TRUE(encloses(cube, {0, 0.5F, 0}));
  EXPECT_FALSE(encloses(cube, {0, 1.5F, 0}));
}

TEST(Contact, SharedPatchesFaceTheSameWay) {
  float areaM2 = 0;
  for (const Patch& patch : sharedPatches(cubeAt(Vec3(0)), cubeAt({0.1F, 0.5F, 0}, 0.5F))) {
    EXPECT_THAT(patch.normal, IsNear(Vec3(0, 1, 0), 1e-5));
    areaM2 += patch.areaM2;
  }
  EXPECT_NEAR(areaM2, 0.25, 1e-3);
  EXPECT_THAT(sharedPatches(cubeAt(Vec3(0)), cubeAt({0, 1, 0})), IsEmpty());
}

TEST(TopView, FindsTheHighestFaceUnderAPoint) {
  const TopView view(share(cubeAt({2, 0, -1})));
  EXPECT_THAT(view.heightUnder({2.4F, 3, -0.6F}), testing::Optional(testing::FloatEq(1)));
  EXPECT_EQ(view.heightUnder({2.6F, 3, -1}), std::nullopt);
}

}  // namespace
}  // namespace backlot::geometry
