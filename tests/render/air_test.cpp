#include "render/rig.h"

namespace backlot::render {
namespace {

const geometry::Bounds kRoom{{-3, 0, -3}, {3, 3, 3}};

TEST(Fog, DimsByBeersLaw) {
  scene::Scene scene = greyFloor();
  scene.materials[0] = glowing(Vec3(1));
  EXPECT_NEAR(lightAt(scene), 1, 1e-3F);
  scene.air.fog.density = 0.7F;
  EXPECT_NEAR(lightAt(scene), std::exp(-0.7F), 0.005F);
}

TEST(Fog, IsNotThickenedByAShaftOfLight) {
  scene::Scene scene{.sky = evenSky(), .air = {.fog = {.density = 0.1F, .heightM = 10}}};
  addBox(scene, {9, 1, 9}, {.isBeam = true}, {0, 5, 0});
  EXPECT_NEAR(lightAlong(scene, Vec3(0), {0, 1, 0.01F}).g, std::exp(-1.0F), 0.01F);
}

scene::Scene hazyRoom(const scene::Light& light) {
  return {.lights = {light}, .air = {.haze = {.density = 0.002F, .forward = 0}, .room = kRoom}};
}

float hazeAcross(const scene::Scene& scene, float x) {
  return lightAlong(scene, {x, 1, 3}, {x, 1, 0}, raw(12, 12, 1)).g;
}

TEST(Haze, RoundALampIsTheIntegralOfItsInverseSquare) {
  // The ray passes a metre from the lamp, and runs 3 m to either side of that.
  const float expected = 0.002F * kPi / (4 * kPi) * 2 * std::atan(3.0F);
  EXPECT_NEAR(hazeAcross(hazyRoom(lampAt(2)), 0), expected, 0.04F * expected);
}

TEST(Haze, ShowsASpotsConeAndNothingBesideIt) {
  const scene::Scene scene = hazyRoom(lampAt(3, LightKind::Spot));
  EXPECT_GT(hazeAcross(scene, 0), 1e-4F);
  EXPECT_EQ(hazeAcross(scene, 1), 0);
}

TEST(Haze, ShowsAShaftOnlyUnderAnOpening) {
  scene::Scene scene = hazyRoom(lampAt(9, LightKind::Sun));
  for (const float side : {-1.0F, 1.0F}) addBox(scene, {9, 0.1F, 9}, matte(Vec3(0)), {side * 5, 3, 0});
  EXPECT_NEAR(hazeAcross(scene, 0), 0.002F * kPi / (4 * kPi) * 6, 1e-4F);
  EXPECT_EQ(hazeAcross(scene, 1), 0);
}

const std::map<std::string, scene::Weather> kWeathers{
    {"rain", {.rain = 1}}, {"snow", {.snow = 1}}, {"banks", {.fogBanks = 1}}, {"wind", {.windMps = 12}}};

image::Image inWeather(scene::Scene scene, const scene::Weather& weather, float timeS) {
  scene.air.weather = weather;
  scene.timeS = timeS;
  return lightOf(scene, cameraAt({0, 1.5F, 2}, {0, 1.5F, 0}, 30), raw(64, 36, 1, 0));
}

TEST(Weather, IsAFunctionOfTime) {
  const scene::Scene scene{.sky = {.zenith = Vec3(1)}};
  for (const auto& [name, weather] : kWeathers) {
    const image::Image now = inWeather(scene, weather, 3);
    EXPECT_TRUE(now.pixels != inWeather(scene, {}, 3).pixels) << name;
    EXPECT_TRUE(now.pixels != inWeather(scene, weather, 3.5F).pixels) << name;
    EXPECT_TRUE(now.pixels == inWeather(scene, weather, 3).pixels) << name;
  }
}

TEST(Weather, IndoorsShowsOnlyThroughTheWindows) {
  scene::Scene scene{.sky = {.zenith = Vec3(1)}, .air = {.room = kRoom}};
  addBox(scene, {9, 9, 0.1F}, matte(Vec3(0.5F)), {-4.5F, -3, -3.05F});
  const image::Image dry = inWeather(scene, {}, 3);
  for (const auto& [name, weather] : kWeathers) {
    const image::Image wet = inWeather(scene, weather, 3);
    EXPECT_TRUE(wet.pixels != dry.pixels) << name;
    for (int i = 0; i < 30 * 36; ++i) ASSERT_NEAR(wet.at(i % 30, i / 30).g, dry.at(i % 30, i / 30).g, 1e-4F) << name;
  }
}

TEST(Weather, DarkensAndWhitensTheGround) {
  scene::Scene scene = greyFloor();
  scene.sky = evenSky();
  scene.air.weather = {.rain = 1};
  EXPECT_LT(lightAlong(scene, {0, 0.2F, 0.01F}, Vec3(0)).g, 0.4F);
  scene.air.weather = {.snow = 1};
  EXPECT_GT(lightAlong(scene, {0, 0.2F, 0.01F}, Vec3(0)).g, 0.8F);
}

}  // namespace
}  // namespace backlot::render
