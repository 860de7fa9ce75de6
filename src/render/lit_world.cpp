#include "render/lit_world.h"

#include <algorithm>
#include <numeric>

#include "render/glows.h"
#include "render/kernel/sampler.h"
#include "render/kernel/sky.h"
#include "render/light_tree.h"
#include "render/tables.h"

namespace backlot::render {
namespace {

using scene::LightKind;

kernel::Region regionOf(const std::optional<geometry::Bounds>& box) {
  return box ? kernel::Region{box->min, box->max} : kernel::Region();
}

kernel::Light flattened(const scene::Light& light, Vec3 skyMean) {
  const Vec3 right = unitOr(light.frame[0], {1, 0, 0});
  const Vec3 down = -unitOr(light.frame[1], {0, 1, 0});
  kernel::Light flat{.castsShadows = light.castsShadows,
                     .position = light.frame[3],
                     .direction = -unitOr(light.frame[2], {0, 0, 1}),
                     .strength = light.color * light.intensity * light.gobo.gain,
                     .radius = std::max(light.radiusM, 1e-4F),
                     .inverseRange = light.rangeM > 0 ? 1 / light.rangeM : 0,
                     .stage = regionOf(light.stage)};
  const float halfAngle = glm::radians(glm::clamp(light.angleDeg, 0.0F, 179.0F)) / 2;
  float goboSize = light.gobo.sizeM;
  if (light.kind == LightKind::Sun) {
    flat.kind = kernel::LightKind::Sun;
    flat.radius = std::tan(halfAngle);
  } else if (light.kind == LightKind::Spot) {
    flat.cosOuter = std::cos(halfAngle);
    flat.cosInner = std::cos(halfAngle * (1 - light.softness)) + 1e-5F;
    goboSize = 2 * std::tan(halfAngle);
  } else if (light.kind == LightKind::Portal) {
    flat.kind = kernel::LightKind::Portal;
    flat.sideU = right * light.sizeM.x;
    flat.sideV = down * light.sizeM.y;
    flat.position -= (flat.sideU + flat.sideV) / 2.0F;
    flat.area = light.sizeM.x * light.sizeM.y;
    flat.strength = flat.area > 0 ? skyMean : Vec3(0);
    flat.cosOuter = 0;
    return flat;
  }
  if (light.gobo.texture && light.kind != LightKind::Point) {
    flat.gobo = &light.gobo.texture->texels();
    flat.sideU = right / std::max(goboSize, 1e-4F);
    flat.sideV = down / std::max(goboSize, 1e-4F);
  }
  return flat;
}

kernel::Panorama flattened(const scene::Panorama& picture) {
  return picture ? kernel::Panorama{picture->pixels.data(), picture->width, picture->height} : kernel::Panorama();
}

kernel::Air flattened(const scene::Air& air, float timeS) {
  constexpr float kDraughtMps = 0.12F;
  const Vec3 wind = air.weather.wind();
  return {.room = regionOf(air.room),
          .fogColor = air.fog.color,
          .fogDensity = air.fog.density,
          .fogHeight = air.fog.heightM,
          .hazeColor = air.haze.color,
          .hazeDensity = air.haze.density,
          .forward = air.haze.forward,
          .smoke = air.haze.smoke,
          .shafts = air.haze.shafts,
          .cones = air.haze.cones,
          .banks = air.weather.fogBanks,
          .drift = timeS * (Vec3(kDraughtMps, 0, 0) + wind * (air.room ? 0.02F : 0.4F)),
          .time = timeS};
}

/// Makes weights into running sums that end in 1, and returns their total.
float accumulate(std::span<float> weights) {
  std::partial_sum(weights.begin(), weights.end(), weights.begin());
  const float total = weights.back();
  for (float& weight : weights) weight /= total;
  return total;
}

/// As kernel::Sky::sums. Every pixel counts toward its cell, so that a small sun is not missed.
std::vector<float> sumsOf(const image::Image& picture, int high) {
  const auto wide = static_cast<size_t>(high) * 2;
  std::vector<float> sums(wide * high + high, 1e-12F);
  const int rows = std::max(picture.height, high);
  const auto columns = std::max<size_t>(picture.width, wide);
  for (int y = 0; y < rows; ++y) {
    const float sine = std::sin(kPi * (static_cast<float>(y) + 0.5F) / static_cast<float>(rows));
    float* cells = &sums[y * high / rows * wide];
    const Vec3* pixels = &picture.at(0, y * picture.height / rows);
    for (size_t x = 0; x < columns; ++x)
      cells[x * wide / columns] += sine * luminance(pixels[x * picture.width / columns]);
  }
  const std::span all(sums);
  for (int y = 0; y < high; ++y) sums[wide * high + y] = accumulate(all.subspan(y * wide, wide));
  accumulate(all.last(high));
  return sums;
}

kernel::Lights listOf(const std::vector<kernel::Light>& lights) {
  return {lights.data(), static_cast<int>(lights.size())};
}

}  // namespace

LitWorld::LitWorld(const scene::Scene& scene, const scene::Style& style, const Settings& settings, Surfaces& surfaces) {
  constexpr float kBrightestBounce = 8;  // As exposed: well past white.
  world_ = {.tables = tables(),
            .air = flattened(scene.air, scene.timeS),
            .ambient = scene.ambient,
            .brightestBounce = kBrightestBounce / scene.exposure,
            .bounces = settings.bounces,
            .switches = settings.switches};
  addSky(scene.sky, style.coloring);
  const Vec3 wind = scene.air.weather.wind();
  world_.sky.drift = -scene.timeS * (Vec2(0.004F, 0) + 0.004F * Vec2(wind.x, wind.z));
  // A room would be flooded if its walls let the sun and the sky through.
  world_.switches.shadows |= scene.air.room.has_value();
  addLights(scene, settings.switches.shadows, surfaces);
}

void LitWorld::addSky(const scene::Sky& sky, const scene::Coloring& coloring) {
  constexpr int kMostCellsHigh = 256;
  constexpr int kSamples = 144;
  world_.sky = {.zenith = sky.zenith,
                .horizon = sky.horizon,
                .nadir = sky.nadir,
                .intensity = sky.intensity,
                .picture = flattened(sky.picture),
                .brightness = sky.brightness,
                .turn = sky.turnDeg / 360,
                .hasBackdrop = sky.backdrop || sky.backdropPicture,
                .backdrop = sky.backdrop.value_or(Vec3(1)),
                .backdropPicture = flattened(sky.backdropPicture),
                .clouds = sky.clouds,
                .stars = sky.stars,
                .toSun = sky.toSun,
                .disc = sky.disc,
                .saturation = coloring.backgroundSaturation,
                .value = coloring.backgroundValue};
  if (sky.picture) {
    world_.sky.cellsHigh = std::min(sky.picture->height, kMostCellsHigh);
    skySums_ = sumsOf(*sky.picture, world_.sky.cellsHigh);
    world_.sky.sums = skySums_.data();
  }
  for (int i = 0; i < kSamples; ++i) {
    const float y = 1 - ratio(2 * i + 1, kSamples);
    const Vec3 direction =
        heading(kernel::kGoldenDeg * static_cast<float>(i)) * std::sqrt(1 - square(y)) + Vec3(0, y, 0);
    skyMean_ += kernel::skyLight(world_.sky, direction) / static_cast<float>(kSamples);
  }
}

void LitWorld::addLights(const scene::Scene& scene, bool withShadows, Surfaces& surfaces) {
  for (const scene::Light& light : scene.lights) {
    kernel::Light flat = flattened(light, skyMean_);
    const bool isDaylight = light.kind == LightKind::Portal || (light.kind == LightKind::Sun && !light.stage);
    flat.castsShadows &= isDaylight ? world_.switches.shadows : withShadows;
    if (!(luminance(flat.strength) > 1e-12F)) continue;
    (light.kind == LightKind::Portal ? locals_
     : light.kind != LightKind::Sun  ? lamps_
     : light.stage                   ? filmLamps_
                                     : suns_)
        .push_back(flat);
  }
  world_.portalCount = static_cast<int>(locals_.size());
  locals_.insert(locals_.end(), lamps_.begin(), lamps_.end());
  for (const Glow& glow : glowsOf(scene, surfaces)) {
    for (size_t i = 0; i < glow.faces.size(); ++i) {
      surfaces.markLight(glow.node, glow.faces[i], static_cast<int>(locals_.size()));
      locals_.emplace_back(glow.triangles[i]).castsShadows = withShadows;
    }
    lamps_.push_back(lampFor(glow));
  }
  tree_ = buildLightTree(locals_);
  world_.suns = listOf(suns_);
  world_.filmLamps = listOf(filmLamps_);
  world_.locals = listOf(locals_);
  world_.tree = tree_.empty() ? nullptr : tree_.data();
}

}  // namespace backlot::render
