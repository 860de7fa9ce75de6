
#include "render/rig.h"

namespace backlot::render {
namespace {

TEST(Light, OfASunFollowsLambertsCosine) {
  scene::Scene scene = greyFloor();
  scene.lights = {lampAt(1, LightKind::Sun)};
  EXPECT_NEAR(lightAt(scene), 0.5F, 0.002F);
  scene.lights[0].frame = lookingAt({std::sqrt(3.0F), 1, 0}, Vec3(0));
  EXPECT_NEAR(lightAt(scene), 0.25F, 0.002F);
}

TEST(Light, OfALampOverAPlaneFallsAsTheCubeOfTheCosine) {
  scene::Scene scene = greyFloor();
  scene.lights = {lampAt(2)};
  for (const float x : {0.0F, 1.0F, 3.0F}) {
    const float expected = 0.5F * 2 / std::pow(4 + x * x, 1.5F);
    EXPECT_NEAR(lightAt(scene, {x, 0, 0}), expected, 0.01F * expected);
  }
}

TEST(Light, OfHundredsOfLampsAddsUp) {
  scene::Scene scene = greyFloor();
  float expected = 0;
  for (int i = 0; i < 256; ++i) {
    const Vec3 at{Dice(i)["x"].spread(9), Dice(i)["y"].between(1.5F, 4), Dice(i)["z"].spread(9)};
    scene.lights.push_back({.frame = placement(at), .intensity = kPi * Dice(i).unit()});
    expected += 0.5F * Dice(i).unit() * at.y / std::pow(glm::length(at), 3.0F);
  }
  EXPECT_NEAR(lightAt(scene), expected, 0.02F * expected);
}

TEST(Light, OfASpotFadesOverItsSoftEdgeAndEndsAtItsCone) {
  scene::Scene scene = greyFloor();
  scene.lights = {lampAt(2, LightKind::Spot)};
  const auto share = [&](float offDeg) {
    const float angle = glm::radians(offDeg);
    return lightAt(scene, {2 * std::tan(angle), 0, 0}) / (0.125F * std::pow(std::cos(angle), 3.0F));
  };
  EXPECT_NEAR(share(11), 1, 0.01F);
  EXPECT_NEAR(share(16), 0.32F, 0.02F);  // The square of how far its cosine is from that of 20 degrees to that of 12.
  EXPECT_EQ(share(21), 0);
}

TEST(Light, EndsAtItsRange) {
  scene::Scene scene = greyFloor();
  scene.lights = {lampAt(2)};
  scene.lights[0].rangeM = 4;
  EXPECT_NEAR(lightAt(scene), 0.125F * (1 - 1.0F / 16), 0.001F);
  EXPECT_EQ(lightAt(scene, {3.6F, 0, 0}), 0);
}

TEST(Light, WithASizeIsHalfHiddenByAnEdgeAndWithNoneStillShines) {
  scene::Scene scene = greyFloor();
  addBox(scene, {10, 0.001F, 10}, matte(Vec3(0)), {5, 2, 0});
  for (const LightKind kind : {LightKind::Sun, LightKind::Point}) {
    scene.lights = {lampAt(4, kind)};
    const float whole = kind == LightKind::Sun ? 0.5F : 0.5F / 16;
    std::tie(scene.lights[0].angleDeg, scene.lights[0].radiusM) = std::pair(10.0F, 0.4F);
    EXPECT_NEAR(lightAt(scene) / whole, 0.5F, 0.02F);
    scene.lights[0].angleDeg = scene.lights[0].radiusM = 0;
    EXPECT_NEAR(lightAt(scene, {-0.02F, 0, 0}) / whole, 1, 0.01F);
    EXPECT_EQ(lightAt(scene, {0.02F, 0, 0}), 0);
  }
}

TEST(Light, IsNotShadowedByItsOwnBulb) {
  scene::Scene scene = greyFloor();
  scene.lights = {lampAt(2)};
  scene.lights[0].radiusM = 0.06F;
  addBall(scene, 0.05F, matte(Vec3(0)), {0, 2, 0});
  EXPECT_NEAR(lightAt(scene), 0.125F, 0.002F);
}

TEST(Light, OfAGlowingBallIsThatOfItsSolidAngle) {
  scene::Scene scene = greyFloor();
  addBall(scene, 1, glowing(Vec3(1)), {0, 3, 0});
  EXPECT_NEAR(lightAt(scene), 0.5F / 9, 0.0015F);
}

TEST(Light, ThroughAGoboIsItsPicture) {
  scene::Scene scene = greyFloor();
  scene.lights = {lampAt(2, LightKind::Spot)};
  image::Picture halves(64, 1, Vec4(1));
  std::fill_n(halves.pixels.begin(), 32, Vec4(0, 0, 0, 1));
  const float open = lightAt(scene, {0.2F, 0, 0});
  scene.lights[0].gobo.texture = std::make_shared<image::Texture>(halves, image::Encoding::Linear);
  const auto [dark, bright] = std::minmax({lightAt(scene, {0.2F, 0, 0}), lightAt(scene, {-0.2F, 0, 0})});
  EXPECT_EQ(dark, 0);
  EXPECT_NEAR(bright, open, 0.01F * open);
}

TEST(Light, OfAPictureSkyIsItsCosineWeightedSum) {
  scene::Scene scene = greyFloor();
  image::Image cap(72, 36);
  std::fill_n(cap.pixels.begin(), 72 * 6, Vec3(4));  // Down to 30 degrees from the zenith.
  scene.sky.picture = std::make_shared<image::Image>(cap);
  EXPECT_NEAR(lightAt(scene), 0.5F * 4 * square(0.5F), 0.015F);
}

TEST(Light, OfTheSkyIsTheSameBehindABackdrop) {
  scene::Scene scene = greyFloor();
  scene.sky = evenSky();
  scene.sky.backdrop = Vec3(0, 0, 1);
  EXPECT_NEAR(lightAt(scene), 0.5F, 0.002F);
  EXPECT_THAT(lightAlong(scene, {0, 1, 0}, {0, 2, 1}), IsNear(Vec3(0, 0, 1), 1e-3F));
}

TEST(Light, ThroughAPortalHasOtherNoiseAndTheSameMean) {
  scene::Scene scene = greyFloor();
  scene.sky = evenSky();
  for (const float side : {-1.0F, 1.0F}) addBox(scene, {99, 0.01F, 200}, matte(Vec3(0)), {side * 50.5F, 2, 0});
  const float expected = 0.5F / std::sqrt(5.0F);  // The view factor of a strip is the sine of half its angle.
  EXPECT_NEAR(lightAt(scene), expected, 0.005F);
  scene.lights = {{.kind = LightKind::Portal, .frame = lookingAt({0, 2, 0}, Vec3(0)), .sizeM = {2, 2}}};
  EXPECT_NEAR(lightAt(scene), expected, 0.005F);
}

TEST(Light, InsideABallGrowsByOneTermForEachBounce) {
  scene::Scene scene;
  addBall(scene, 3, matte(Vec3(0.5F)));
  scene.lights = {{.intensity = 9 * kPi}};
  for (const int bounces : {0, 1, 4})
    EXPECT_NEAR(lightAlong(scene, {0, 1, 0}, {1, 1, 0}, raw(8, 8, 64, bounces)).g, 1 - std::exp2(-1 - bounces), 0.015F);
}

TEST(Light, IsStillBlockedByWhatACameraLooksThrough) {
  scene::Scene scene = greyFloor();
  scene.lights = {lampAt(3)};
  addBox(scene, {1, 0.1F, 1}, matte(Vec3(0.5F)), {0, 0.5F, 0});
  scene::Camera camera = cameraAt({0, 1, 0.01F}, Vec3(0), 1);
  EXPECT_GT(meanOf(lightOf(scene, camera, raw(2, 2, 4, 0))).g, 0.05F);
  camera.unseen = {1};
  EXPECT_EQ(meanOf(lightOf(scene, camera, raw(2, 2, 4, 0))).g, 0);
}

Settings without(bool kernel::Switches::*part) {
  Settings settings = raw(8, 8, 64);
  settings.switches.*part = false;
  return settings;
}

TEST(Switches, TurnOffShadowsAndBounceLight) {
  scene::Scene scene = greyFloor();
  scene.lights = {lampAt(4, LightKind::Sun)};
  addBox(scene, {1, 0.1F, 1}, matte(Vec3(1)), {0, 1.1F, 0});
  EXPECT_GT(lightAt(scene), 0.02F);
  EXPECT_EQ(lightAt(scene, Vec3(0), without(&kernel::Switches::bounceLight)), 0);
  EXPECT_GT(lightAt(scene, Vec3(0), without(&kernel::Switches::shadows)), 0.5F);
}

TEST(Switches, LeaveTheSunOutOfARoomWithShadowsOff) {
  scene::Scene scene = greyFloor();
  scene.air.room = {{-3, 0, -3}, {3, 3, 3}};
  addBox(scene, {200, 0.1F, 200}, matte(Vec3(0)), {0, 3, 0});
  addBox(scene, {0.2F, 0.1F, 0.2F}, matte(Vec3(0)), {0, 1.5F, 0});
  scene.lights = {lampAt(9, LightKind::Sun), lampAt(2)};
  EXPECT_NEAR(lightAt(scene, Vec3(0), without(&kernel::Switches::shadows)), 0.125F, 0.002F);
}

TEST(Switches, TurnOffReflectionsOfTheScene) {
  scene::Scene scene{.sky = evenSky(0.25F)};
  addBox(scene, {9, 1, 9}, {.inputs = {.baseColor = Vec3(1), .metallic = 1, .roughness = 0}}, {0, -1, 0});
  addBox(scene, {1, 1, 1}, glowing(Vec3(1)), {0, 2, 0});
  EXPECT_NEAR(lightAt(scene), 1, 0.02F);
  EXPECT_NEAR(lightAt(scene, Vec3(0), without(&kernel::Switches::reflections)), 0.25F, 0.02F);
}

TEST(Switches, TurnOffAmbientOcclusion) {
  scene::Scene scene = greyFloor();
  scene.ambient = Vec3(1);
  addBox(scene, {1, 9, 9}, matte(Vec3(0)), {0.52F, 0, 0});
  EXPECT_NEAR(lightAt(scene), 0.27F, 0.03F);  // The wall hides half of the sky.
  EXPECT_NEAR(lightAt(scene, Vec3(0), without(&kernel::Switches::occlusion)), 0.5F, 0.005F);
}

}  // namespace
}  // namespace backlot::render
