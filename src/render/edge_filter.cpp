// An a-trous wavelet filter (Dammertz and others, 2010) steered by variance, as in SVGF (Schied and others, 2017).
#include "render/edge_filter.h"

#include <algorithm>

#include "image/rows.h"

namespace backlot::render {
namespace {

constexpr int kPasses = 5;
constexpr float kDarkestAlbedo = 0.04F;

/// The light that falls on each pixel's surface, and in the fourth channel the variance of its luminance.
using Estimate = image::Raster<Vec4>;

float sameSurface(const Exposure& exposure, glm::ivec2 a, glm::ivec2 b) {
  const Vec3 turn = exposure.normal.at(a.x, a.y) - exposure.normal.clampedAt(b.x, b.y);
  const Vec3 change = glm::sqrt(exposure.albedo.at(a.x, a.y)) - glm::sqrt(exposure.albedo.clampedAt(b.x, b.y));
  return std::exp(-7 * glm::dot(turn, turn) - 10 * glm::dot(change, change));
}

/// Dividing by the albedo leaves grain and pictures out of the blur. A pixel far brighter than most of its neighbours
/// is a firefly, and is held down.
Estimate lightFalling(const Exposure& exposure) {
  const auto falling = [&](int x, int y) {
    return exposure.light.clampedAt(x, y) / (exposure.albedo.clampedAt(x, y) + kDarkestAlbedo);
  };
  return image::eachPixel<Vec4>(exposure.light.width, exposure.light.height, [&](int x, int y) {
    std::array<float, 9> round{};
    for (int tap = 0; tap < 9; ++tap) round[tap] = luminance(falling(x + tap % 3 - 1, y + tap / 3 - 1));
    const float own = round[4];
    std::nth_element(round.begin(), round.begin() + 6, round.end());
    const float most = 3 * round[6];
    return Vec4(falling(x, y) * (own > most ? most / own : 1), 0);
  });
}

Estimate firstEstimate(const Exposure& exposure) {
  const Estimate light = lightFalling(exposure);
  const auto falling = [&](int x, int y) { return Vec3(light.clampedAt(x, y)); };
  return image::eachPixel<Vec4>(exposure.light.width, exposure.light.height, [&](int x, int y) {
    Vec3 moments(0);
    for (int tap = 0; tap < 25; ++tap) {
      const glm::ivec2 at(x + tap % 5 - 2, y + tap / 5 - 2);
      const float brightness = luminance(falling(at.x, at.y));
      moments += sameSurface(exposure, {x, y}, at) * Vec3(1, brightness, square(brightness));
    }
    return Vec4(falling(x, y), std::max(moments.z / moments.x - square(moments.y / moments.x), 0.0F));
  });
}

Estimate blurred(const Estimate& estimate, const Exposure& exposure, int step) {
  return image::eachPixel<Vec4>(estimate.width, estimate.height, [&](int x, int y) {
    const Vec4 here = estimate.at(x, y);
    Vec4 sum(0);
    float weights = 0;
    for (int tap = 0; tap < 9; ++tap) {
      const glm::ivec2 offset(tap % 3 - 1, tap / 3 - 1);
      const glm::ivec2 at = glm::ivec2(x, y) + step * offset;
      const Vec4 there = estimate.clampedAt(at.x, at.y);
      // Both set the tolerance, so that what a speck loses its neighbours gain.
      const float tolerance = 6 * std::sqrt(here.w + there.w) + 1e-4F;
      const float weight = ratio(1, (1 + std::abs(offset.x)) * (1 + std::abs(offset.y))) *
                           sameSurface(exposure, {x, y}, at) * std::exp(-std::abs(luminance(here - there)) / tolerance);
      sum += Vec4(Vec3(weight), square(weight)) * there;
      weights += weight;
    }
    return sum / Vec4(Vec3(weights), square(weights));
  });
}

/// Out of focus, the albedo is noisy too, and there is no detail for a small blur to lose.
image::Image softened(const image::Image& light, const image::Raster<Depth>& depth, const kernel::Lens& lens) {
  return image::eachPixel<Vec3>(light.width, light.height, [&](int x, int y) {
    const float blurPx = std::min(lens.blurAt(depth.at(x, y).nearM + 1e-3F), lens.blurAt(depth.at(x, y).farM + 1e-3F));
    const float reach = 1 + std::min(blurPx / 2, 3.0F);
    Vec4 sum(0);
    for (int tap = 0; tap < 49; ++tap) {
      const glm::ivec2 off(tap % 7 - 3, tap / 7 - 3);
      sum += std::max(reach - glm::length(Vec2(off)), 0.0F) * Vec4(light.clampedAt(x + off.x, y + off.y), 1);
    }
    return Vec3(sum) / sum.w;
  });
}

}  // namespace

image::Image filterKeepingEdges(const Exposure& exposure, const kernel::Lens& lens) {
  Estimate estimate = firstEstimate(exposure);
  for (int pass = 0, step = 1; pass < kPasses; ++pass, step *= 2) estimate = blurred(estimate, exposure, step);
  image::Image result = exposure.albedo;
  for (size_t i = 0; i < result.pixels.size(); ++i)
    result.pixels[i] = (result.pixels[i] + kDarkestAlbedo) * Vec3(estimate.pixels[i]);
  return lens.apertureRadius > 0 ? softened(result, exposure.depth, lens) : result;
}

}  // namespace backlot::render
