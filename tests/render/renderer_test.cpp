#include "render/renderer.h"

#include <numeric>

#include "geometry/blocks.h"
#include "geometry/lathe.h"
#include "geometry/sheets.h"
#include "render/edge_filter.h"
#include "support/support.h"

namespace backlot::render {
namespace {

using scene::LightKind;

void add(scene::Scene& scene, geometry::Mesh mesh, const scene::Material& material, Vec3 at = Vec3(0)) {
  scene.materials.push_back(material);
  scene.nodes.push_back({.transform = placement(at),
                         .mesh = geometry::share(std::move(mesh)),
                         .materials = {static_cast<int>(scene.materials.size()) - 1}});
}

const scene::Material kGrey{.baseColor = Vec3(0.5F), .roughness = 1};

scene::Scene greyFloor() {
  scene::Scene scene;
  add(scene, geometry::box({200, 1, 200}, 0), kGrey, {0, -1, 0});
  return scene;
}

scene::Light lampAt(float heightM, LightKind kind = LightKind::Point) {
  return {.kind = kind,
          .frame = lookingAt({0, heightM, 0}, Vec3(0)),
          .intensity = kPi,
          .angleDeg = kind == LightKind::Sun ? 0.5F : 40.0F};
}

float meanOf(const image::Image& image) {
  return std::accumulate(image.pixels.begin(), image.pixels.end(), Vec3(0)).g / static_cast<float>(image.pixels.size());
}

/// The light that comes from `point` to a narrow lens a metre above it.
float lightAt(const scene::Scene& scene, Vec3 point = Vec3(0), const std::vector<int>& unseen = {}, int bounces = 4) {
  const scene::Camera camera{"", lookingAt(point + Vec3(0, 1, 0.01F), point), 1, unseen};
  return meanOf(Renderer().render(scene, camera, {}, {8, 8, 64, bounces, 0, false}).light);
}

TEST(Real, AWhiteThingVanishesInAnEvenSky) {
  for (const scene::Material& material : {scene::Material{.baseColor = Vec3(1), .roughness = 1},
                                          {.baseColor = Vec3(1), .roughness = 0.2F},
                                          {.baseColor = Vec3(1), .metallic = 1, .roughness = 0.15F}}) {
    scene::Scene scene{.sky = {Vec3(1), Vec3(1), Vec3(1)}};
    add(scene, geometry::lathe(geometry::capsuleSection(0.3F, 0.6F, 32)), material, {0, -0.3F, 0});
    EXPECT_NEAR(lightAt(scene), 1, 0.05F) << material.roughness;
  }
}

TEST(Real, SunlightFollowsLambertsCosine) {
  scene::Scene scene = greyFloor();
  scene.lights = {lampAt(1, LightKind::Sun)};
  EXPECT_NEAR(lightAt(scene), 0.5F, 0.025F);
  scene.lights[0].frame = lookingAt({std::sqrt(3.0F), 1, 0}, Vec3(0));
  EXPECT_NEAR(lightAt(scene), 0.25F, 0.015F);
}

TEST(Real, LamplightFallsWithTheSquareOfDistanceAndAddsUp) {
  scene::Scene scene = greyFloor();
  scene.lights = {lampAt(2)};
  EXPECT_NEAR(lightAt(scene), 0.5F / 4, 0.007F);
  scene.lights.push_back(lampAt(4));
  EXPECT_NEAR(lightAt(scene), 0.5F / 4 + 0.5F / 16, 0.009F);
}

TEST(Real, ASpotLightsOnlyItsCone) {
  scene::Scene scene = greyFloor();
  scene.lights = {lampAt(2, LightKind::Spot)};
  EXPECT_NEAR(lightAt(scene), 0.5F / 4, 0.007F);
  EXPECT_EQ(lightAt(scene, {2 * std::tan(glm::radians(22.0F)), 0, 0}), 0);
}

TEST(Real, WhatACameraLooksThroughStillCastsItsShadow) {
  scene::Scene scene = greyFloor();
  scene.lights = {lampAt(3)};
  add(scene, geometry::box({1, 0.1F, 1}, 0), kGrey, {0, 0.5F, 0});
  EXPECT_GT(lightAt(scene), 0.05F);
  EXPECT_EQ(lightAt(scene, Vec3(0), {1}, 0), 0);
}

TEST(Real, FogDimsByBeersLaw) {
  scene::Scene scene = greyFloor();
  scene.materials[0] = {.baseColor = Vec3(0), .emissionStrength = 1};
  EXPECT_NEAR(lightAt(scene, Vec3(0), {}, 0), 1, 1e-3F);
  scene.fog.density = 0.7F;
  EXPECT_NEAR(lightAt(scene, Vec3(0), {}, 0), std::exp(-0.7F), 0.01F);
}

TEST(Real, AShaftOfLightAddsNoFogToTheSkyBehindIt) {
  scene::Scene scene{.sky = {Vec3(1), Vec3(1), Vec3(1)}, .fog = {.density = 0.1F, .heightM = 10}};
  add(scene, geometry::box({9, 1, 9}, 0), {.body = scene::Body::Beam}, {0, 5, 0});
  const scene::Camera up{"", lookingAt(Vec3(0), {0, 1, 0.01F}), 1, {}};
  EXPECT_NEAR(meanOf(Renderer().render(scene, up, {}, {4, 4, 4, 0, 0, false}).light), std::exp(-1.0F), 0.01F);
}

TEST(Real, APortalChangesTheNoiseAndNotTheLight) {
  scene::Scene scene = greyFloor();
  scene.sky = {Vec3(1), Vec3(1), Vec3(1)};
  for (const float side : {-1.0F, 1.0F})
    add(scene, geometry::box({99, 0.01F, 200}, 0), {.baseColor = Vec3(0)}, {side * 50.5F, 2, 0});
  const float without = lightAt(scene);
  scene.lights = {{.kind = LightKind::Portal, .frame = lookingAt({0, 2, 0}, Vec3(0)), .sizeM = {2, 2}}};
  EXPECT_NEAR(lightAt(scene), without, 0.05F * without);
}

TEST(Real, APicturesClearPixelsAreCutAway) {
  scene::Scene scene{.sky = {Vec3(1), Vec3(1), Vec3(1)}};
  auto picture = std::make_shared<image::Picture>(64, 1, Vec4(0, 0, 0, 1));
  std::fill_n(picture->pixels.begin(), 32, Vec4(0));
  add(scene, geometry::card({2, 2}), {.roughness = 1, .picture = picture}, {0, -1, 0});
  const image::Image seen =
      Renderer().render(scene, {"", lookingAt({0, 0, 2}, Vec3(0)), 40, {}}, {}, {8, 8, 8, 0, 0, false}).light;
  EXPECT_NEAR(seen.at(1, 4).g, 1, 1e-3F);
  EXPECT_LT(seen.at(6, 4).g, 0.15F);
}

TEST(Cel, ABallFallsIntoAFewFlatBandsUnderALine) {
  scene::Scene scene{.lights = {lampAt(1, LightKind::Sun)}, .sky = {Vec3(0.4F), Vec3(0.4F), Vec3(0.4F)}};
  add(scene, geometry::lathe(geometry::capsuleSection(1, 2, 64), {.sides = 64}), kGrey, {0, -1, 0});
  const scene::Camera camera{"", lookingAt({0, 0, 4}, Vec3(0)), 40, {}};
  scene::Style style{.shading = scene::Shading::Cel, .samples = 4};
  const image::Image flat = Renderer().render(scene, camera, style, {8, 720}).light;
  int steps = 0;
  for (int y = 121; y < 600; ++y) steps += std::abs(flat.at(4, y).g - flat.at(4, y - 1).g) > 1e-3F ? 1 : 0;
  EXPECT_LT(steps, 120);
  EXPECT_GT(flat.at(4, 200).g, 1.5F * flat.at(4, 520).g);

  style.ink.emplace();
  const image::Image inked = Renderer().render(scene, camera, style, {8, 720}).light;
  // The ball's edge is asin(1/4) from the axis.
  const int edge = roundToInt(360 * (1 - std::tan(std::asin(0.25F)) / std::tan(glm::radians(20.0F))));
  EXPECT_LT(std::min(inked.at(4, edge).g / flat.at(4, edge).g, inked.at(4, edge - 1).g / flat.at(4, edge - 1).g), 0.6F);
  EXPECT_EQ(inked.at(4, 300), flat.at(4, 300));
}

TEST(EdgeFilter, RemovesNoiseAndKeepsAnEdge) {
  Exposure exposure{image::Image(64, 64), image::Image(64, 64, Vec3(0.5F)), image::Image(64, 64)};
  for (int y = 0; y < 64; ++y) {
    for (int x = 0; x < 64; ++x) {
      exposure.light.at(x, y) = Vec3((x < 32 ? 1 : 0.1F) * Dice(x)[y].between(0.5F, 1.5F));
      exposure.normal.at(x, y) = x < 32 ? Vec3(1, 0, 0) : Vec3(0, 1, 0);
    }
  }
  const image::Image clean = filterKeepingEdges(exposure);
  for (int y = 8; y < 56; ++y) {
    ASSERT_NEAR(clean.at(31, y).g, 1, 0.15F);
    ASSERT_NEAR(clean.at(32, y).g, 0.1F, 0.015F);
  }
}

TEST(Renderer, AFrameDoesNotDependOnTheFramesBefore) {
  scene::Scene scene = greyFloor();
  scene.lights = {lampAt(3)};
  add(scene, geometry::box(Vec3(1), 0.1F), kGrey);
  const scene::Camera camera{"", lookingAt({2, 2, 3}, Vec3(0)), 40, {}};
  const Settings settings{24, 24, 2, 2, 0, false};
  Renderer used;
  const image::Image first = used.render(scene, camera, {}, settings).light;
  scene.nodes[1].transform = placement({0.5F, 0, 0});
  const image::Image moved = used.render(scene, camera, {}, settings).light;
  EXPECT_NE(moved.pixels, first.pixels);
  EXPECT_EQ(moved.pixels, Renderer().render(scene, camera, {}, settings).light.pixels);
}

}  // namespace
}  // namespace backlot::render
