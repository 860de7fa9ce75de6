#include "render/opaque_stage.h"

#include <algorithm>
#include <mutex>

#include "image/rows.h"
#include "render/own_passes.h"

namespace backlot::render {
namespace {

image::Picture surfacesOf(const Exposure& exposure, bool takesTheLarger) {
  return image::eachPixel<Vec4>(exposure.light.width, exposure.light.height, [&](int x, int y) {
    const Depth& depth = exposure.depth.at(x, y);
    const float partM = (depth.farShare() > 0.5F) == takesTheLarger ? depth.farM : depth.nearM;
    return Vec4(unitOr(exposure.normal.at(x, y), Vec3(0)), depth.isAnEdge() ? partM : depth.meanM);
  });
}

/// Starts paths from what passes have drawn. It keeps each pixel's nearest, since the passes may run twice.
class Gaffer {
 public:
  Gaffer(const Take& take, const Tracing& tracing, bool isNeeded)
      : take_(take), tracing_(tracing), kept_(isNeeded ? take.size.x : 0, take.size.y, Lit()) {}

  /// For any number of threads, each with pixels of its own.
  void light(std::span<Drawn> drawn) {
    std::vector<Drawn*> unlit;
    for (Drawn& one : drawn) {
      const Lit& kept = kept_.at(one.pixel.x, one.pixel.y);
      one.light = kept.light;
      if (kept.distanceM != one.surface.distance) unlit.push_back(&one);
    }
    const std::vector<Lit> found = traced(unlit);
    for (size_t i = 0; i < unlit.size(); ++i) {
      unlit[i]->light = found[i].light;
      Lit& kept = kept_.at(unlit[i]->pixel.x, unlit[i]->pixel.y);
      if (found[i].distanceM < kept.distanceM) kept = found[i];
    }
  }

  /// Of the surface at that distance, if it has lit that.
  [[nodiscard]] std::optional<Vec3> albedoAt(size_t pixel, float distanceM) const {
    if (kept_.pixels.empty() || kept_.pixels[pixel].distanceM != distanceM) return {};
    return kept_.pixels[pixel].albedo;
  }

 private:
  struct Lit {
    Vec3 light{0};
    Vec3 albedo{0};
    float distanceM = kernel::kFar;
  };

  [[nodiscard]] std::vector<Lit> traced(const std::vector<Drawn*>& drawn) const {
    std::vector<Lit> found(drawn.size());
    Wave wave(take_);
    const auto start = [&](size_t i, int sample) {
      const glm::ivec2 pixel = drawn[i]->pixel;
      wave.paths.push_back({.ray = take_.lens.rayThrough(Vec2(pixel) + 0.5F),
                            .sampler = kernel::Sampler::of(take_.seed, pixel, sample, tracing_.samples),
                            .spread = take_.lens.pixel});
      wave.drawn.push_back(drawn[i]->surface);
    };
    tracing_.traceEach(wave, drawn.size(), start, [&](size_t i, size_t p) {
      const kernel::Path& path = wave.paths[p];
      found[i].distanceM = drawn[i]->surface.distance;
      if (!std::isfinite(luminance(path.light + path.albedo))) return;
      found[i].light += path.light * (take_.exposure * ratio(1, tracing_.samples));
      found[i].albedo += path.albedo * ratio(1, tracing_.samples);
    });
    return found;
  }

  const Take& take_;
  const Tracing& tracing_;
  image::Raster<Lit> kept_;
};

}  // namespace

image::Picture surfacesOf(const Exposure& exposure) { return surfacesOf(exposure, true); }

image::Raster<float> runOpaqueStage(Exposure& exposure, const scene::Scene& scene, const scene::Camera& camera,
                                    const Take& take, const Tracing& tracing, bool softensEdges,
                                    const Progress& progress, Stopwatch& watch) {
  const float gain = std::max(take.exposure, 1e-6F);
  for (Vec3& light : exposure.light.pixels) light *= gain;
  Gaffer gaffer(take, tracing, std::ranges::any_of(scene.screen.passes, drawsLitSurfaces));
  std::mutex telling;
  const auto runOver = [&](image::Image& light, image::Picture surfaces) {
    OwnPasses passes(scene.lights, camera, gain);
    passes.surfaces = std::move(surfaces);
    passes.lighter = [&](std::span<Drawn> drawn) {
      gaffer.light(drawn);
      const std::lock_guard lock(telling);
      progress("Lighting passes", 1);
    };
    watch.lap("passes");
    for (const scene::Pass& pass : scene.screen.passes) {
      if (pass.stage != scene::PassStage::Opaque) continue;
      passes.run(pass, light);
      watch.lap("pass " + pass.name);
    }
    return std::move(passes.surfaces);
  };
  // They run again for the smaller part of each pixel on an edge.
  image::Image smaller = softensEdges ? exposure.light : image::Image();
  const image::Picture before = surfacesOf(exposure, true);
  const image::Picture after = runOver(exposure.light, before);
  if (softensEdges) runOver(smaller, surfacesOf(exposure, false));
  for (size_t i = 0; i < smaller.pixels.size(); ++i) {
    const Depth& depth = exposure.depth.pixels[i];
    const float share = depth.isAnEdge() ? std::min(depth.farShare(), 1 - depth.farShare()) : 0;
    exposure.light.pixels[i] = glm::mix(exposure.light.pixels[i], smaller.pixels[i], share);
  }
  image::Raster<float> drawnM;
  for (size_t i = 0; i < before.pixels.size(); ++i) {
    if (const Vec4 drawn = after.pixels[i]; drawn.w < before.pixels[i].w) {
      if (drawnM.width == 0) drawnM = {before.width, before.height, kernel::kFar};
      drawnM.pixels[i] = drawn.w;
      exposure.depth.pixels[i] = {drawn.w, drawn.w, drawn.w};
      exposure.normal.pixels[i] = drawn;
      // What a pass has shaded itself is its own albedo, so that the denoiser keeps its detail.
      exposure.albedo.pixels[i] = gaffer.albedoAt(i, drawn.w).value_or(glm::min(exposure.light.pixels[i], 1.0F));
    }
    exposure.light.pixels[i] /= gain;
  }
  return drawnM;
}

}  // namespace backlot::render
