#include "render/retracing.h"

#include <algorithm>

#include "image/rows.h"

namespace backlot::render {
namespace {

constexpr float kTrace = 1e-3F;

/// For each pixel, the share of its new rays that got past the layers. At 0 its light is still that of what is hidden.
using Shares = image::Raster<float>;
constexpr float kNotRetraced = -1;

/// The layers' own rays may have found that the mesh covers all of it, where one of the exposure's got by.
bool isMixed(glm::ivec2 pixel, const Graphics& over, const Exposure& exposure, const Take& take) {
  if (over.hidden.at(pixel.x, pixel.y) < kTrace) return false;
  if (over.picture.at(pixel.x, pixel.y).a > kTrace) return true;
  const Depth& depth = exposure.depth.at(pixel.x, pixel.y);
  return depth.isAnEdge() &&
         take.tracer.next({take.lens.rayThrough(Vec2(pixel) + 0.5F), kGraphics}).distance < depth.farM;
}

void retrace(std::span<const glm::ivec2> pixels, Wave& wave, const Take& take, const Tracing& tracing,
             Exposure& exposure, Shares& shares) {
  std::vector<float> weights(pixels.size());
  const auto start = [&](size_t i, int sample) {
    const auto sampler = kernel::Sampler::of(take.seed, pixels[i], sample, tracing.samples);
    const Vec4 u = sampler.point(take.world.tables, 0);
    wave.paths.push_back(take.pathAt(Vec2(pixels[i]) + Vec2(u), {u.z, u.w}, 0.6F, sampler));
    wave.lost.push_back(0);
  };
  tracing.traceEach(wave, pixels.size(), start, [&](size_t i, size_t p) {
    const float open = 1 - wave.lost[p];
    if (open < kTrace) return;
    if (weights[i] == 0) exposure.scale(pixels[i], 0);
    weights[i] += open;
    wave.paths[p].light /= open;
    exposure.add(pixels[i], wave.paths[p], open);
  });
  for (size_t i = 0; i < pixels.size(); ++i) {
    if (weights[i] > 0) exposure.scale(pixels[i], 1 / weights[i]);
    shares.at(pixels[i].x, pixels[i].y) = weights[i] * ratio(1, tracing.samples);
  }
}

/// Where a mesh is blurred, few rays meet it, and a denoiser would take the noise in their normals for detail.
void soften(image::Image& image, const image::Raster<Depth>& depth, const Graphics& over, const Shares& shares,
            const Take& take) {
  constexpr float kWidestPx = 5;
  image = image::eachPixel<Vec3>(image.width, image.height, [&](int x, int y) {
    if (!(shares.at(x, y) > 0)) return image.at(x, y);
    const kernel::Ray ray = take.lens.rayThrough(Vec2(x, y) + 0.5F);
    const float reachPx =
        1 + std::min(take.blurAt(ray.origin + (depth.at(x, y).meanM + 1e-3F) * ray.direction) / 2, kWidestPx);
    const int most = floorToInt(reachPx);
    Vec4 sum(0);
    for (int j = -most; j <= most; ++j) {
      for (int i = -most; i <= most; ++i) {
        const float own = shares.clampedAt(x + i, y + j);
        const float share = own == kNotRetraced ? over.hidden.clampedAt(x + i, y + j) : own;
        sum += share * std::max(reachPx - glm::length(Vec2(i, j)), 0.0F) * Vec4(image.clampedAt(x + i, y + j), 1);
      }
    }
    return Vec3(sum) / sum.w;
  });
}

/// Carries the mesh on for a few pixels under the layer, or a denoiser would blur what is hidden there back into it.
void spreadUnder(const Graphics& over, Exposure& exposure, Shares shares) {
  constexpr int kReachPx = 6;
  const glm::ivec2 size(shares.width, shares.height);
  std::vector<glm::ivec2> front;
  for (int i = 0; i < std::ssize(shares.pixels); ++i) {
    if (shares.pixels[i] > 0) front.emplace_back(i % size.x, i / size.x);
  }
  for (int step = 1; !front.empty(); ++step) {
    for (const glm::ivec2 from : std::exchange(front, {})) {
      for (const glm::ivec2 way : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
        const glm::ivec2 to = glm::clamp(from + way, glm::ivec2(0), size - 1);
        float& share = shares.at(to.x, to.y);
        const bool isCovered = step <= kReachPx && over.picture.at(to.x, to.y).a > 1 - kTrace;
        if (share > 0 || (share == kNotRetraced && !isCovered)) continue;
        share = 1;
        exposure.copy(from, to);
        front.push_back(to);
      }
    }
  }
}

}  // namespace

void retraceUnder(const Graphics& over, Exposure& exposure, const Take& take, Tracing tracing) {
  constexpr int kLeastSamples = 16;  // So that few pixels are left with none that gets past.
  if (std::ranges::none_of(over.hidden.pixels, [](float hidden) { return hidden >= kTrace; })) return;
  tracing.samples = std::max(tracing.samples, kLeastSamples);
  Shares shares(take.size.x, take.size.y, kNotRetraced);
  eachTile(take, ignoreProgress, [&](Wave& wave, const Tile& tile) {
    std::vector<glm::ivec2> pixels;
    std::ranges::copy_if(tile.pixels, std::back_inserter(pixels),
                         [&](glm::ivec2 pixel) { return isMixed(pixel, over, exposure, take); });
    retrace(pixels, wave, take, tracing, exposure, shares);
  });
  if (take.isBlurred()) {
    for (image::Image* image : {&exposure.light, &exposure.albedo, &exposure.normal})
      soften(*image, exposure.depth, over, shares, take);
  }
  spreadUnder(over, exposure, std::move(shares));
}

}  // namespace backlot::render
