#include "geometry/sheets.h"
#include "render/rig.h"

namespace backlot::render {
namespace {

TEST(Furnace, AWhiteThingVanishesInAnEvenSky) {
  const Vec3 white(1);
  const std::map<std::string, surface::Principled> materials{
      {"matte", {.baseColor = white, .roughness = 1}},
      {"plastic", {.baseColor = white, .roughness = 0.2F}},
      {"mirror", {.baseColor = white, .metallic = 1, .roughness = 0}},
      {"rough metal", {.baseColor = white, .metallic = 1, .roughness = 0.9F}},
      {"coat", {.baseColor = white, .coatWeight = 1}},
      {"sheen", {.baseColor = white, .sheenWeight = 1}},
      {"glass", {.baseColor = white, .roughness = 0, .transmissionWeight = 1}},
      {"frosted glass", {.baseColor = white, .roughness = 0.3F, .transmissionWeight = 1}},
      {"bubble",
       {.baseColor = white, .roughness = 0, .transmissionWeight = 1, .thinFilmThickness = 400, .isThin = true}},
      {"prism", {.baseColor = white, .roughness = 0, .transmissionWeight = 1, .dispersion = 1}}};
  for (const auto& [name, inputs] : materials) {
    scene::Scene scene{.sky = evenSky()};
    addBall(scene, 1, {.inputs = inputs});
    for (const float off : {0.0F, 0.6F, 0.9F})
      EXPECT_THAT(lightAlong(scene, {off, 0, 9}, {off, 0, 0}), IsNear(white, 0.04F)) << name << " at " << off;
  }
}

scene::Scene slabOf(const scene::Material& glass, float thicknessM) {
  scene::Scene scene;
  addBox(scene, {20, thicknessM, 20}, glass);
  return scene;
}

/// Each face of glass of index 1.5 reflects 0.04 head on, and all the reflections between the two add up.
constexpr float kThroughSlab = 0.96F / 1.04F;

TEST(Glass, ReflectsByFresnelAndPassesTheRest) {
  scene::Scene scene = slabOf(clearGlass(), 0.1F);
  addBox(scene, {20, 0.1F, 20}, glowing(Vec3(1)), {0, -2, 0});
  EXPECT_NEAR(lightAt(scene), kThroughSlab, 0.005F);
  addBox(scene, {20, 0.1F, 20}, clearGlass(), {0, -1, 0});
  EXPECT_NEAR(lightAt(scene), 0.96F / 1.12F, 0.008F);  // Stokes's pile of two plates.
}

TEST(Glass, AbsorbsByBeersLaw) {
  scene::Material glass = clearGlass();
  glass.inputs.ior = 1;
  glass.inputs.attenuationColor = {1, 0.5F, 0.1F};
  glass.inputs.attenuationDistance = 0.25F;
  scene::Scene scene = slabOf(glass, 0.5F);
  scene.sky = evenSky();
  EXPECT_THAT(lightAlong(scene, {0, 1, 0.01F}, Vec3(0)), IsNear(Vec3(1, 0.25F, 0.01F), 0.003F));
}

/// What a ray at 45 degrees sees of a glowing line that is `x` along, just under a slab a metre thick.
Vec3 seenThrough(const scene::Material& glass, float x) {
  scene::Scene scene = slabOf(glass, 1);
  addBox(scene, {0.012F, 0.001F, 2}, glowing(Vec3(1)), {x, -0.003F, 0});
  return lightAlong(scene, {-0.1F, 1.1F, 0}, {0, 1, 0});
}

float refractedRun(float ior) { return std::tan(std::asin(std::sqrt(0.5F) / ior)); }

TEST(Glass, BendsBySnellsLawUnlessItIsAThinPane) {
  EXPECT_GT(seenThrough(clearGlass(), refractedRun(1.5F)).g, 0.85F);
  EXPECT_LT(seenThrough(clearGlass(), refractedRun(1.45F)).g, 0.01F);
  scene::Material pane = clearGlass();
  pane.inputs.isThin = true;
  EXPECT_GT(seenThrough(pane, 1).g, 0.85F);
}

TEST(Glass, WithDispersionBendsBlueMoreThanRed) {
  scene::Material flint = clearGlass();
  flint.inputs.dispersion = 4;
  const Vec3 near = seenThrough(flint, refractedRun(1.6F));
  const Vec3 far = seenThrough(flint, refractedRun(1.48F));
  EXPECT_GT(near.b, 4 * near.r);
  EXPECT_GT(far.r, 4 * far.b);
}

TEST(Glass, WhenFrostedSpreadsWhatIsBehindIt) {
  scene::Material frosted = clearGlass();
  frosted.inputs.roughness = 0.4F;
  EXPECT_LT(seenThrough(frosted, refractedRun(1.5F)).g, 0.2F);
  EXPECT_GT(seenThrough(frosted, refractedRun(1.45F)).g, 0.02F);
}

TEST(Glass, TintsItsShadow) {
  scene::Scene scene = greyFloor();
  scene.lights = {lampAt(1, LightKind::Sun)};
  scene::Material red = clearGlass();
  red.inputs.baseColor = {1, 0.25F, 0};
  addBox(scene, {1, 0.1F, 1}, red, {0, 3, 0});
  EXPECT_THAT(lightAlong(scene, {0, 1, 0.01F}, Vec3(0), raw(4, 4, 4, 0)), IsNear(Vec3(0.5F, 0.125F, 0), 0.005F));
}

TEST(Gloss, ReflectsByItsIndexItsLevelAndItsFilm) {
  const auto reflected = [](surface::Principled inputs) {
    inputs.baseColor = Vec3(0);
    inputs.roughness = 0;
    scene::Scene scene = slabOf({.inputs = inputs}, 0.1F);
    scene.sky = evenSky();
    return lightAt(scene);
  };
  EXPECT_NEAR(reflected({}), 0.04F, 0.001F);
  EXPECT_NEAR(reflected({.ior = 2}), 1.0F / 9, 0.002F);
  EXPECT_NEAR(reflected({.specularIorLevel = 1}), 0.08F, 0.002F);
  EXPECT_NEAR(reflected({.specularIorLevel = 0, .coatWeight = 1}), 0.04F, 0.002F);
  // A film a quarter of a wave thick, whose index is the root of the base's, cancels the reflection.
  EXPECT_LT(reflected({.thinFilmThickness = 549 / (4 * 1.2247F), .thinFilmIor = 1.2247F}), 0.001F);
}

TEST(Rim, ShowsOnlyAtTheSilhouette) {
  scene::Scene scene;
  scene::Material rimmed = matte(Vec3(0));
  rimmed.inputs.rim = Vec3(1);
  addBall(scene, 1, rimmed);
  EXPECT_LT(lightAlong(scene, {0, 0, 9}, Vec3(0)).g, 1e-3F);
  EXPECT_NEAR(lightAlong(scene, {0.8F, 0, 3}, {0.8F, 0, 0}).g, std::pow(1 - 0.6F, 3.0F), 0.01F);
}

/// A card two metres square that faces +Z, about the origin, under an even sky.
scene::Scene cardWearing(scene::Input input, const image::Picture& picture) {
  scene::Scene scene{.sky = evenSky()};
  scene::Material material = matte(Vec3(1));
  material.maps = {{input, std::make_shared<image::Texture>(picture, image::Encoding::Linear)}};
  add(scene, geometry::card({2, 2}), material, {0, -1, 0});
  return scene;
}

TEST(Maps, ClearTexelsAreCutAway) {
  image::Picture picture(64, 1, Vec4(0, 0, 0, 1));
  std::fill_n(picture.pixels.begin(), 32, Vec4(0));
  scene::Scene scene = cardWearing(scene::Input::BaseColor, picture);
  scene.materials[0].alphaMode = scene::AlphaMode::Mask;
  EXPECT_NEAR(lightAlong(scene, {-0.5F, 0, 2}, {-0.5F, 0, 0}).g, 1, 1e-3F);
  EXPECT_EQ(lightAlong(scene, {0.5F, 0, 2}, {0.5F, 0, 0}).g, 0);
}

TEST(Maps, FineDetailComesToItsMeanFromAfarEvenAtOneSample) {
  image::Picture checks(256, 256, Vec4(0, 0, 0, 1));
  for (int i = 0; i < 256 * 256; ++i) checks.pixels[i] += Vec4(Vec3((i + i / 256) % 2), 0);
  scene::Scene scene = cardWearing(scene::Input::Emission, checks);
  scene.materials[0].inputs = glowing(Vec3(1)).inputs;
  for (const Vec3 pixel : lightOf(scene, cameraAt({0, 0, 2}, Vec3(0)), raw(16, 16, 1)).pixels)
    ASSERT_NEAR(pixel.g, 0.5F, 0.02F);
}

TEST(Maps, ANormalMapTurnsTheFaceToTheRightAndUp) {
  for (const Vec3 normal : {Vec3(0.6F, 0, 0.8F), Vec3(0, 0.6F, 0.8F)}) {
    scene::Scene scene = cardWearing(scene::Input::Normal, {2, 2, Vec4(0.5F + 0.5F * normal, 1)});
    scene.sky = {};
    scene.lights = {{.kind = LightKind::Sun, .frame = lookingAt(normal, Vec3(0)), .intensity = kPi}};
    EXPECT_NEAR(lightAlong(scene, {0, 0, 2}, Vec3(0), raw(4, 4, 4, 0)).g, 1, 0.01F);
  }
}

TEST(Tint, ColoursOneCopyAlone) {
  scene::Scene scene{.sky = evenSky()};
  addBox(scene, {1, 0.1F, 1}, matte(Vec3(0.8F)));
  scene.nodes.push_back(scene.nodes[0]);
  scene.nodes[1].transform = placement({5, 0, 0});
  scene.nodes[1].tint = Vec3(0.5F);
  EXPECT_NEAR(lightAt(scene), 0.8F, 0.005F);
  EXPECT_NEAR(lightAt(scene, {5, 0, 0}), 0.4F, 0.005F);
}

}  // namespace
}  // namespace backlot::render
