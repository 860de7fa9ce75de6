#include "geometry/blocks.h"
#include "render/rig.h"

namespace backlot::render {
namespace {

scene::Style cel() { return {.shading = scene::Shading::Cel, .samples = 4}; }

TEST(Cel, ABallFallsIntoAFewFlatBandsWithAColouredShadow) {
  scene::Scene scene{.lights = {lampAt(1, LightKind::Sun)}, .sky = evenSky(0.4F)};
  addBall(scene, 1, matte(Vec3(0.5F)));
  const image::Image flat = lightOf(scene, cameraAt({0, 0, 4}, Vec3(0)), {8, 720}, cel());
  int steps = 0;
  for (int y = 121; y < 600; ++y) steps += std::abs(flat.at(4, y).g - flat.at(4, y - 1).g) > 1e-3F ? 1 : 0;
  EXPECT_LT(steps, 120);
  EXPECT_GT(flat.at(4, 200).g, 1.5F * flat.at(4, 520).g);
  EXPECT_GT(flat.at(4, 520).b, 1.2F * flat.at(4, 520).r);
}

TEST(Cel, ALampPoolsInLevels) {
  scene::Scene scene = greyFloor();
  scene.sky = evenSky(0.05F);
  scene.lights = {lampAt(1)};
  scene::Camera camera = cameraAt({0, 9, 0.01F}, Vec3(0));
  camera.orthographicHeightM = 8;
  const image::Image pool = lightOf(scene, camera, {2, 800}, cel());
  int level = 0;
  for (int y = 1; y < 400; ++y) level += std::abs(pool.at(0, y).g / pool.at(0, y - 1).g - 1) < 1e-3F ? 1 : 0;
  EXPECT_GT(level, 340);
  EXPECT_GT(pool.at(0, 400).g, 5 * pool.at(0, 0).g);
}

TEST(Cel, ShadesWhereAThingMeetsTheFloor) {
  scene::Scene scene = greyFloor();
  scene.sky = evenSky();
  addBox(scene, Vec3(1), matte(Vec3(0.5F)), {0, 0, -0.5F});
  const image::Image seen = lightOf(scene, cameraAt({0, 1.5F, 1.5F}, Vec3(0)), {120, 120}, cel());
  EXPECT_LT(seen.at(60, 62).g, 0.85F * seen.at(60, 115).g);
}

/// How much of each pixel the ink covers, in a strip down the middle of a frame 720 pixels high.
image::Raster<float> inkOn(const scene::Scene& scene, const scene::Camera& camera, int width = 8) {
  scene::Style style = cel();
  const image::Image plain = lightOf(scene, camera, {width, 720}, style);
  style.ink = {.widthPx = 2, .darkness = 1};
  const image::Image inked = lightOf(scene, camera, {width, 720}, style);
  image::Raster<float> cover(width, 720);
  for (size_t i = 0; i < cover.pixels.size(); ++i)
    cover.pixels[i] = 1 - std::sqrt(inked.pixels[i].g / plain.pixels[i].g);
  return cover;
}

/// The weight, in pixels, and the middle of the line that crosses column `x` within 20 rows of `y`.
Vec2 lineIn(const image::Raster<float>& cover, int x, int y) {
  Vec2 sum(0);
  for (int row = y - 20; row < y + 20; ++row) sum += cover.at(x, row) * Vec2(1, static_cast<float>(row) + 0.5F);
  return {sum.x, sum.y / sum.x};
}

/// A wall whose top edge runs along X through the origin.
scene::Scene ledge() {
  scene::Scene scene{.sky = evenSky()};
  addBox(scene, {99, 99, 0.001F}, matte(Vec3(0.5F)), {0, -99, 0});
  return scene;
}

TEST(Ink, FollowsAMovingEdgeToAPartOfAPixelAtOneWeight) {
  const float pixelM = 2 * 3 * std::tan(glm::radians(20.0F)) / 720;
  for (const float shift : {0.0F, 0.2F, 0.45F, 0.7F, 0.9F}) {
    const Vec3 to(0, shift * pixelM, 0);
    const Vec2 line = lineIn(inkOn(ledge(), cameraAt(to + Vec3(0, 0, 3), to)), 4, 360);
    EXPECT_NEAR(line.x, 2, 0.2F) << shift;
    EXPECT_NEAR(line.y, 360 + shift, 0.2F);
  }
}

TEST(Ink, ThinsWithDistanceAndFadesInFog) {
  scene::Scene scene = ledge();
  EXPECT_NEAR(lineIn(inkOn(scene, cameraAt({0, 0, 20}, Vec3(0))), 4, 360).x, 1, 0.15F);
  scene.air.fog = {Vec3(1), 0.4F};
  EXPECT_LT(lineIn(inkOn(scene, cameraAt({0, 0, 3}, Vec3(0))), 4, 360).x, 0.5F);
}

TEST(Ink, IsDrawnBehindGlass) {
  scene::Scene scene = ledge();
  addBox(scene, {9, 9, 0.01F}, clearGlass(), {0, -4, 1});
  EXPECT_GT(lineIn(inkOn(scene, cameraAt({0, 0, 3}, Vec3(0))), 4, 360).x, 1);
}

TEST(Ink, AlongABevelIsUnbrokenAtAnyDistance) {
  for (const float distanceM : {1.0F, 2.0F, 3.0F, 4.5F, 7.0F}) {
    scene::Scene scene{.sky = evenSky()};
    add(scene, geometry::box({9, 2, 2}, 0.006F), matte(Vec3(0.5F)), {0, -2, -1});
    const image::Raster<float> cover =
        inkOn(scene, cameraAt(distanceM * glm::normalize(Vec3(0.1F, 1, 1)), Vec3(0)), 64);
    Vec2 range(9, 0);
    for (int x = 2; x < 62; ++x)
      range = {std::min(range.x, lineIn(cover, x, 360).x), std::max(range.y, lineIn(cover, x, 360).x)};
    EXPECT_GT(range.x, 0.9F) << distanceM;
    EXPECT_LT(range.y, 1.35F * range.x) << distanceM;
  }
}

TEST(Style, DrawsColoursToItsPaletteAndGreysTheBackground) {
  scene::Scene scene{.sky = evenSky()};
  addBox(scene, {9, 0.1F, 9}, matte({0.6F, 0.1F, 0.1F}));
  const auto seen = [&](const scene::Coloring& coloring) {
    return meanOf(lightOf(scene, cameraAt({0, 1, 0.1F}, Vec3(0)), raw(8, 8, 64), {.coloring = coloring}));
  };
  EXPECT_GT(seen({.palette = {{0.5F, 0.2F, 0}, {0, 0, 1}}}).g, 0.15F);
  EXPECT_THAT(seen({.backgroundSaturation = 0}), IsNear(Vec3(0.6F, 0.1F, 0.1F), 5e-3F));
  scene.nodes[0].role = "shell";
  const Vec3 grey = seen({.backgroundSaturation = 0});
  EXPECT_THAT(grey, IsNear(grey.g, 1e-3F));
  EXPECT_LT(seen({.backgroundSaturation = 0, .backgroundValue = 0.5F}).g, 0.6F * grey.g);
}

}  // namespace
}  // namespace backlot::render
