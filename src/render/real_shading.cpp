#include "render/real_shading.h"

#include <bit>
#include <numeric>

#include "render/kernel/real.h"

namespace backlot::render {
namespace {

/// Adds `count` samples to each pixel of a tile that has had `before`. Returns how far they stray, as the eye sees it.
float addSamples(const Take& take, Wave& wave, const Tile& tile, int before, int count, Exposure& exposure) {
  const float weight = ratio(1, before + count);
  for (const glm::ivec2 pixel : tile.pixels) exposure.scale(pixel, static_cast<float>(before) * weight);
  const size_t total = tile.pixels.size() * count;
  float strayed = 0;
  for (size_t first = 0; first < total; first += Wave::kMostPaths) {
    wave.paths.clear();
    for (auto i = static_cast<uint32_t>(first); i < std::min(first + Wave::kMostPaths, total); ++i) {
      const glm::ivec2 pixel = tile.pixels[i / count];
      const auto sampler = kernel::Sampler::of(take.seed + 0x51ed270bU * before, pixel, i % count, count);
      const Vec4 u = sampler.point(take.world.tables, 0);
      wave.paths.push_back(take.pathAt(Vec2(pixel) + Vec2(u), {u.z, u.w}, 0.6F, sampler));
    }
    traceReal(take, wave);
    float last = 0;
    for (uint32_t p = 0, i = first; p < wave.paths.size(); ++p, ++i) {
      exposure.add(tile.pixels[i / count], wave.paths[p], weight);
      const float seen = std::sqrt(std::min(2.0F, take.exposure * luminance(wave.paths[p].light)));
      if (i % count > 0 && p > 0) strayed += square(seen - last);
      last = seen;
    }
  }
  return std::sqrt(strayed / static_cast<float>(total));
}

}  // namespace

void traceReal(const Take& take, Wave& wave) {
  wave.shadows.resize(Wave::kMostPaths * kernel::kMostShadowRays);
  std::array<kernel::Draw, Wave::kMostPaths> draws;
  for (wave.start(); wave.advance();) {
    for (size_t i = 0; i < wave.live.size(); ++i) kernel::drawNumbers(take.world, wave.paths[wave.live[i]], draws[i]);
    for (size_t i = 0; i < wave.live.size(); ++i) kernel::drawLight(take.world, wave.surfaces[i], draws[i]);
    size_t queued = 0;
    for (size_t i = 0; i < wave.live.size(); ++i) {
      const int p = wave.live[i];
      int added = kernel::shadeReal(take.world, wave.paths[p], wave.surfaces[i], draws[i], &wave.shadows[queued]);
      for (; added > 0; --added) wave.shadows[queued++].target = p;
    }
    wave.watch.lap("shade");
    const std::span shadows = std::span(wave.shadows).first(queued);
    take.tracer.occlude(shadows);
    for (const kernel::ShadowRay& shadow : shadows) wave.paths[shadow.target].light += shadow.light;
    wave.watch.lap("shadow");
  }
}

Exposure exposeReal(const Take& take, int samples, Stopwatch& watch, const Progress& progress) {
  Exposure exposure(take.size.x, take.size.y);
  watch.lap(eachTile(take, progress,
                     [&](Wave& wave, const Tile& tile) { addSamples(take, wave, tile, 0, samples, exposure); }));
  return exposure;
}

Exposure exposeRealAdaptively(const Take& take, int meanSamples, Stopwatch& watch, const Progress& progress) {
  constexpr float kCleanEnough = 0.004F;
  constexpr int kMostTimesTheMean = 4;
  const auto first =
      static_cast<int>(std::bit_ceil(meanSamples / 2U));  // Sobol points are best spread in powers of two.
  if (first < 2) return exposeReal(take, meanSamples, watch, progress);
  Exposure exposure(take.size.x, take.size.y);
  const auto half = [&](float start) {
    return [&, start](std::string_view stage, float done) { progress(stage, start + done / 2); };
  };
  std::vector<float> noise(tileCount(take.size));
  watch.lap(eachTile(take, half(0), [&](Wave& wave, const Tile& tile) {
    noise[tile.index] = addSamples(take, wave, tile, 0, first, exposure);
  }));
  // The error of the whole is least when each part's samples go as its standard deviation (Neyman, 1934).
  const float meanNoise = std::accumulate(noise.begin(), noise.end(), 0.0F) / static_cast<float>(noise.size());
  watch.lap(eachTile(take, half(0.5F), [&](Wave& wave, const Tile& tile) {
    if (!(noise[tile.index] > kCleanEnough)) return;
    const int wanted = std::min(roundToInt(static_cast<float>(meanSamples) * noise[tile.index] / meanNoise),
                                kMostTimesTheMean * meanSamples);
    if (wanted > first) addSamples(take, wave, tile, first, wanted - first, exposure);
  }));
  return exposure;
}

}  // namespace backlot::render
