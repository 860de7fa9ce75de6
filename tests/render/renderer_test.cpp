#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <fstream>

#include "geometry/blocks.h"
#include "image/codec.h"
#include "render/edge_filter.h"
#include "render/rig.h"

namespace backlot::render {
namespace {

/// Some of everything, built here so that no change to the library's kits changes its pictures.
scene::Scene stillLife() {
  scene::Scene scene = greyFloor();
  scene.sky = {{0.1F, 0.2F, 0.5F}, {0.5F, 0.5F, 0.6F}, Vec3(0.1F)};
  scene.lights = {{.kind = LightKind::Sun, .frame = lookingAt({-2, 3, 1}, Vec3(0)), .intensity = 2},
                  {.frame = placement({1, 1.2F, 1}), .color = {1, 0.6F, 0.3F}, .intensity = 3}};
  add(scene, geometry::box({0.8F, 1.1F, 0.8F}, 0.03F), {.inputs = {.baseColor = {0.6F, 0.1F, 0.1F}, .coatWeight = 1}},
      {0, 0, -0.6F});
  addBall(scene, 0.45F, {.inputs = {.baseColor = {1, 0.75F, 0.3F}, .metallic = 1, .roughness = 0.25F}},
          {-1.1F, 0.45F, 0});
  addBall(scene, 0.4F, clearGlass(), {0.9F, 0.4F, 0.3F});
  addBall(scene, 0.12F, glowing({1, 4, 6}), {-0.1F, 0.12F, 0.7F});
  scene.air.haze.density = 0.01F;
  return scene;
}

const scene::Camera kCamera = cameraAt({1, 1.5F, 3.6F}, {0, 0.4F, 0}, 30);

class Reference : public testing::TestWithParam<std::string> {};

// docs/rendering.md says how to update the pictures.
TEST_P(Reference, PictureIsAsItWas) {
  const scene::Style style = shipped().style(Field(GetParam(), ""));
  const scene::Scene scene = stillLife();
  const std::string png =
      image::encodePng(developed(lightOf(scene, kCamera, raw(128, 72, 64), style), scene, style), 0);
  const Path path = Path(BACKLOT_TESTS) / "render/references" / (GetParam() + ".png");
  if (std::getenv("BACKLOT_UPDATE_REFERENCES") != nullptr) std::ofstream(path, std::ios::binary) << png;
  const image::Image now = image::decodeImage(png, "");
  image::Image difference = image::decodeImage(readFile(path), path.string());
  ASSERT_EQ(difference.pixels.size(), now.pixels.size());
  for (size_t i = 0; i < now.pixels.size(); ++i)
    difference.pixels[i] = glm::abs(glm::sqrt(difference.pixels[i]) - glm::sqrt(now.pixels[i]));
  // Other processors round a few rays the other way.
  EXPECT_LT(largest(meanOf(difference)), 0.003F);
}

INSTANTIATE_TEST_SUITE_P(Styles, Reference, testing::Values("real", "cel", "storybook", "noir", "clay"),
                         [](const auto& style) { return style.param; });

TEST(Renderer, AFrameDoesNotDependOnThreadsOrTheOrderOfTiles) {
  scene::Scene scene = stillLife();
  scene.air.weather = {.rain = 0.5F, .fogBanks = 0.3F};
  for (const char* id : {"real", "cel"}) {
    const auto on = [&](int threads) {
      const tbb::global_control most(tbb::global_control::max_allowed_parallelism, threads);
      image::Image light;
      tbb::task_arena(threads).execute([&] {
        light = lightOf(scene, kCamera, {150, 90}, shipped().style(Field(id, "")));
      });
      return light.pixels;
    };
    EXPECT_TRUE(on(1) == on(2)) << id;
    EXPECT_TRUE(on(1) == on(7)) << id;
  }
}

TEST(Renderer, AFrameDoesNotDependOnTheFramesBefore) {
  scene::Scene scene = stillLife();
  const Settings settings = raw(24, 24, 2);
  Renderer used;
  const image::Image first = used.render(scene, kCamera, {}, settings).light;
  scene.nodes[1].transform = placement({0.5F, 0, 0});
  const image::Image moved = used.render(scene, kCamera, {}, settings).light;
  EXPECT_NE(moved.pixels, first.pixels);
  EXPECT_EQ(moved.pixels, lightOf(scene, kCamera, settings).pixels);
}

TEST(Renderer, AnInstanceLooksLikeAMergedMesh) {
  scene::Scene scene = stillLife();
  const Vec3 merged = meanOf(lightOf(scene, kCamera, raw(48, 27, 8)));
  for (scene::Node& node : scene.nodes) node.moves = true;
  EXPECT_THAT(meanOf(lightOf(scene, kCamera, raw(48, 27, 8))), IsNear(merged, 0.002F));
}

TEST(Renderer, AdaptiveSamplingGivesTheSameLight) {
  const auto withoutGlints = [](const Settings& settings) {
    image::Image light = lightOf(stillLife(), kCamera, settings, {.samples = 16});
    for (Vec3& pixel : light.pixels) pixel = glm::min(pixel, 2.0F);
    return meanOf(light);
  };
  EXPECT_THAT(withoutGlints({.width = 96, .height = 54, .denoise = false}),
              IsNear(withoutGlints(raw(96, 54, 32)), 0.003F));
}

TEST(Renderer, RefusesWhatItCannotDrawByName) {
  scene::Scene scene = stillLife();
  EXPECT_THAT(errorOf([&] { lightOf(scene, kCamera, raw(8193, 4, 1)); }), HasSubstr("from 1 to 8192"));
  EXPECT_THAT(errorOf([&] { lightOf(scene, {.name = "flat", .frame = Mat4(0)}, raw(4, 4, 1)); }),
              HasSubstr("\"flat\""));
  scene.materials[1].name = "lacquer";
  scene.materials[1].inputs.roughness = std::nanf("");
  EXPECT_THAT(errorOf([&] { lightOf(scene, kCamera, raw(4, 4, 1)); }), HasSubstr("material \"lacquer\""));
}

TEST(Renderer, SaysWhyAFrameIsBlack) {
  for (const scene::Shading shading : {scene::Shading::Real, scene::Shading::Cel}) {
    const auto warnings = [&](const scene::Scene& scene) {
      return messagesOf(Renderer().render(scene, kCamera, {.shading = shading}, raw(4, 4, 1)).warnings);
    };
    EXPECT_THAT(warnings(greyFloor()), ElementsAre(HasSubstr("the frame is black")));
    EXPECT_THAT(warnings({}), ElementsAre(HasSubstr("the frame is black")));
    EXPECT_THAT(warnings(stillLife()), IsEmpty());
  }
}

TEST(Lens, BlursByTheThinLensLaw) {
  scene::Scene scene;
  addBox(scene, {9, 9, 0.001F}, glowing(Vec3(1)), {0, -9, 0});
  scene::Camera camera = cameraAt({0, 0, 2}, Vec3(0), glm::degrees(2 * std::atan(0.12F)));  // A lens of 100 mm.
  camera.fStop = 2;
  const auto blurredRows = [&](float focusM) {
    camera.focusM = focusM;
    const image::Image seen = lightOf(scene, camera, raw(1, 240, 256, 0));
    return std::ranges::count_if(seen.pixels, [](Vec3 pixel) { return pixel.g > 0.001F && pixel.g < 0.999F; });
  };
  EXPECT_LE(blurredRows(2), 1);
  EXPECT_NEAR(blurredRows(1), 25, 2);  // The aperture of 50 mm, and a pixel of 2 mm at the wall.
}

TEST(Exposure, KeepsAFaintReflectionOutOfWhatAPixelIsSaidToShow) {
  Exposure exposure(1, 1);
  const kernel::Path glimpse{.light = Vec3(4), .albedo = Vec3(1), .distance = 50, .isGlimpse = true};
  const kernel::Path through{.albedo = Vec3(0.25F), .distance = 2};
  for (const kernel::Path& path : {glimpse, through, glimpse, through}) exposure.add({0, 0}, path, 0.25F);
  EXPECT_EQ(exposure.light.at(0, 0), Vec3(2));
  EXPECT_EQ(exposure.albedo.at(0, 0), Vec3(0.25F));
  EXPECT_EQ(exposure.depth.at(0, 0).farM, 2);
}

TEST(EdgeFilter, RemovesNoiseAndKeepsAnEdge) {
  Exposure exposure(64, 64);
  exposure.albedo = {64, 64, Vec3(0.5F)};
  exposure.depth = {64, 64, Depth{1, 1, 1}};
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

}  // namespace
}  // namespace backlot::render
