#include <set>

#include "render/kernel/bsdf.h"
#include "render/kernel/lights.h"
#include "render/light_tree.h"
#include "render/lit_world.h"
#include "render/rig.h"
#include "render/tables.h"

namespace backlot::render {
namespace {

using kernel::Receiver;

/// Pearson's statistic over its degrees of freedom, which is near 1 when the draws follow the density. Directions fall
/// in bins of equal area. A draw of zero length counts in none.
float chiSquare(const std::function<Vec3(Vec3)>& draw, const std::function<float(Vec3)>& density) {
  constexpr int kBins = 12;
  constexpr int kFine = 24;
  constexpr int kDraws = 40'000;
  image::Raster<Vec2> bins(kBins, kBins);  // Seen, and expected.
  for (int i = 0; i < kDraws; ++i) {
    const Vec3 d = draw({Dice(i)[0].unit(), Dice(i)[1].unit(), Dice(i)[2].unit()});
    const glm::ivec2 bin(Vec2(std::atan2(d.z, d.x) / kPi + 1, d.y + 1) * (0.49999F * kBins));
    if (d != Vec3(0)) ++bins.at(bin.x, bin.y).x;
  }
  for (int y = 0; y < kBins * kFine; ++y) {
    for (int x = 0; x < kBins * kFine; ++x) {
      const Vec2 p = (Vec2(x, y) + 0.5F) * (2.0F / (kBins * kFine)) - 1.0F;
      const float across = std::sqrt(1 - square(p.y));
      bins.at(x / kFine, y / kFine).y += density({across * std::cos(kPi * p.x), p.y, across * std::sin(kPi * p.x)}) *
                                         kDraws * 4 * kPi / square(kBins * kFine);
    }
  }
  Vec2 sum(0);
  for (const Vec2 bin : bins.pixels) {
    if (bin.x + bin.y > 10) sum += Vec2(square(bin.x - bin.y) / (bin.y + 1e-3F), 1);
  }
  return sum.x / sum.y;
}

constexpr float kChiSquareLimit = 2;
constexpr Vec3 kUp(0, 1, 0);

TEST(Sampling, OfEachMaterialFollowsItsDensity) {
  for (const surface::Principled& inputs : {surface::Principled{.roughness = 1},
                                            {.baseColor = Vec3(0.1F), .roughness = 0.4F},
                                            {.metallic = 1, .roughness = 0.45F},
                                            {.coatWeight = 1, .coatRoughness = 0.35F, .sheenWeight = 0.5F}}) {
    for (const Vec3 view : {Vec3(0.6F, 0.8F, 0), Vec3(0, 0.28F, 0.96F)}) {
      const kernel::Surface surface{.normal = kUp, .faceNormal = kUp, .inputs = inputs};
      const kernel::Bsdf bsdf(tables(), surface, view);
      const auto draw = [&](Vec3 u) {
        const kernel::Scatter scatter = bsdf.sample(u, u.z);
        return scatter.density > 0 ? scatter.direction : Vec3(0);
      };
      EXPECT_LT(chiSquare(draw, [&](Vec3 d) { return bsdf.toward(d).density; }), kChiSquareLimit) << inputs.roughness;
    }
  }
}

TEST(Sampling, FromAWrongDensityIsCaught) {
  const auto draw = [](Vec3 u) { return kernel::frameAbout(kUp) * kernel::onHemisphere(u); };
  EXPECT_LT(chiSquare(draw, [](Vec3 d) { return std::max(d.y, 0.0F) / kPi; }), kChiSquareLimit);
  EXPECT_GT(chiSquare(draw, [](Vec3 d) { return d.y > 0 ? 0.5F / kPi : 0; }), 10 * kChiSquareLimit);
}

TEST(Sampling, OfAGlowingTriangleFollowsItsDensity) {
  const kernel::Light triangle{.kind = kernel::LightKind::Triangle,
                               .position = {-1, 1, -1},
                               .direction = -kUp,
                               .sideU = {3, 0, 0},
                               .sideV = {0, 0, 3},
                               .area = 4.5F};
  const auto density = [&](Vec3 d) {
    const Vec3 at = d / d.y - triangle.position;
    return d.y > 0 && at.x > 0 && at.z > 0 && at.x + at.z < 3 ? kernel::flatDensity(triangle, d, 1 / d.y) : 0;
  };
  EXPECT_LT(chiSquare([&](Vec3 u) { return kernel::arrivalFrom({}, triangle, Vec3(0), u).direction; }, density),
            kChiSquareLimit);
}

TEST(Sampling, OfAPictureSkyFollowsItsDensity) {
  image::Image picture(32, 16);
  for (size_t i = 0; i < picture.pixels.size(); ++i) picture.pixels[i] = Vec3(square(square(Dice(i).unit())));
  const scene::Scene scene{.sky = {.picture = std::make_shared<image::Image>(picture), .turnDeg = 50}};
  Surfaces surfaces(scene, {});
  const LitWorld lit(scene, {}, {}, surfaces);
  const kernel::Sky& sky = lit.world().sky;
  EXPECT_LT(chiSquare([&](Vec3 u) { return kernel::towardPicture(sky, u); },
                      [&](Vec3 d) { return kernel::pictureDensity(sky, d); }),
            kChiSquareLimit);
}

TEST(Sampling, ChoosesEachLightAsOftenAsItSaysAndLeavesNoneOut) {
  constexpr int kDraws = 100'000;
  std::vector<kernel::Light> lights(100);
  for (size_t i = 0; i < lights.size(); ++i)
    lights[i] = {.position = {Dice(i)[0].spread(5), Dice(i)[1].spread(3), Dice(i)[2].spread(5)},
                 .strength = Vec3(1 + i % 3)};
  const std::vector<kernel::Branch> tree = buildLightTree(lights);
  const kernel::World world{.locals = {lights.data(), 100}, .tree = tree.data()};
  const Receiver receiver{Vec3(0), kUp};
  std::map<const kernel::Light*, float> shares;
  for (int i = 0; i < kDraws; ++i)
    shares[kernel::chooseLocal(world, receiver, ratio(i, kDraws)).light] += 1.0F / kDraws;
  for (const kernel::Light& light : lights) {
    EXPECT_NEAR(shares[&light], kernel::chanceOf(world, light, receiver), 1e-3F);
    EXPECT_EQ(kernel::chanceOf(world, light, receiver) > 0, light.position.y > 0);
  }
}

TEST(Sampling, PutsAPixelsSixteenSamplesInSixteenStrata) {
  for (const uint32_t dimension : {0, 1, 7}) {
    std::set<int> squares;
    std::set<int> strips;
    for (uint32_t sample = 0; sample < 16; ++sample) {
      const Vec4 u = kernel::Sampler::of(3, {41, 200}, sample, 16).point(tables(), dimension);
      squares.insert(4 * floorToInt(4 * u.x) + floorToInt(4 * u.y));
      strips.insert(floorToInt(16 * u.w));
    }
    EXPECT_EQ(squares.size(), 16);
    EXPECT_EQ(strips.size(), 16);
  }
}

}  // namespace
}  // namespace backlot::render
