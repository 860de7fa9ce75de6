#include "render/wavefront.h"

#include <tbb/parallel_for.h>

#include <mutex>
#include <numeric>

#include "render/kernel/cel.h"
#include "render/kernel/lens.h"
#include "render/kernel/real.h"

namespace backlot::render {
namespace {

constexpr int kTileSide = 16;
constexpr int kBeamSamples = 4;  ///< Shafts of light have no noise, so the first few samples stand for all.

class Wave {
 public:
  Wave(const Tracer& tracer, const kernel::World& world, const kernel::Lens& lens, const Take& take, glm::ivec2 corner)
      : tracer_(tracer), world_(world), lens_(lens), take_(take) {
    for (int y = corner.y; y < std::min(corner.y + kTileSide, take.height); ++y) {
      for (int x = corner.x; x < std::min(corner.x + kTileSide, take.width); ++x) pixels_.emplace_back(x, y);
    }
    paths_.resize(pixels_.size());
    hits_.resize(pixels_.size());
    surfaces_.resize(pixels_.size());
    shadows_.resize(pixels_.size() * kernel::kMostShadowRays);
  }

  void addSample(int sample, Exposure& exposure) {
    start(sample);
    while (!live_.empty()) {
      for (const int p : live_) hits_[p] = tracer_.intersect(paths_[p].ray, paths_[p].bounce == 0);
      for (const int p : live_) surfaces_[p] = tracer_.surfaceAt(paths_[p].ray, hits_[p]);
      for (const int p : live_) {
        if (paths_[p].bounce == 0 && sample < kBeamSamples && !world_.onlySoftLight)
          crossBeams(paths_[p], surfaces_[p].distance);
      }
      const int shadowCount = shade();
      for (int s = 0; s < shadowCount; ++s) {
        paths_[shadows_[s].path].light += shadows_[s].light * tracer_.occluded(shadows_[s].ray);
      }
      std::erase_if(live_, [&](int p) { return !paths_[p].isAlive; });
    }
    const float weight = ratio(1, take_.samples);
    for (size_t p = 0; p < pixels_.size(); ++p) {
      exposure.light.at(pixels_[p].x, pixels_[p].y) += weight * paths_[p].light;
      exposure.albedo.at(pixels_[p].x, pixels_[p].y) += weight * paths_[p].albedo;
      exposure.normal.at(pixels_[p].x, pixels_[p].y) += weight * paths_[p].normal;
    }
  }

 private:
  void start(int sample) {
    for (size_t p = 0; p < pixels_.size(); ++p) {
      // Cel pixels all sample alike, so that a straight edge comes out even.
      const auto pixel = static_cast<uint32_t>(take_.celShade ? 0 : pixels_[p].y * take_.width + pixels_[p].x);
      const kernel::Sampler sampler{kernel::mixBits(kernel::mixBits(take_.seed) + pixel),
                                    static_cast<uint32_t>(sample)};
      paths_[p] = {.ray = lens_.rayThrough(Vec2(pixels_[p]) + sampler.pair(0)), .sampler = sampler};
    }
    live_.resize(pixels_.size());
    std::iota(live_.begin(), live_.end(), 0);
  }

  void crossBeams(kernel::Path& path, float distance) const {
    const kernel::Ray ray{path.ray.origin, path.ray.direction, distance};
    for (kernel::Hit hit = tracer_.nextBeam(ray, {}); hit.node >= 0; hit = tracer_.nextBeam(ray, hit)) {
      kernel::crossBeam(world_, path, tracer_.surfaceAt(ray, hit),
                        ratio(take_.samples, std::min(take_.samples, kBeamSamples)));
    }
  }

  /// Returns how many shadow rays were queued.
  int shade() {
    int queued = 0;
    for (const int p : live_) {
      if (take_.celShade) {
        kernel::shadeCel(world_, tracer_, *take_.celShade, paths_[p], surfaces_[p]);
        continue;
      }
      for (int added = kernel::shadeReal(world_, paths_[p], surfaces_[p], &shadows_[queued]); added > 0; --added) {
        shadows_[queued++].path = p;
      }
    }
    return queued;
  }

  const Tracer& tracer_;
  const kernel::World& world_;
  const kernel::Lens& lens_;
  const Take& take_;
  std::vector<glm::ivec2> pixels_;
  std::vector<int> live_;
  std::vector<kernel::Path> paths_;
  std::vector<kernel::Hit> hits_;
  std::vector<kernel::Surface> surfaces_;
  std::vector<kernel::ShadowRay> shadows_;
};

}  // namespace

Exposure expose(const Tracer& tracer, const kernel::World& world, const scene::Camera& camera, const Take& take,
                const Progress& progress) {
  const image::Image black(take.width, take.height);
  Exposure exposure{black, black, black};
  const kernel::Lens lens(camera.frame, camera.fovDeg, take.width, take.height);
  const int across = (take.width + kTileSide - 1) / kTileSide;
  const int tiles = across * ((take.height + kTileSide - 1) / kTileSide);
  std::mutex telling;
  int done = 0;
  tbb::parallel_for(0, tiles, [&](int tile) {
    Wave wave(tracer, world, lens, take, kTileSide * glm::ivec2(tile % across, tile / across));
    for (int sample = 0; sample < take.samples; ++sample) wave.addSample(sample, exposure);
    const std::lock_guard lock(telling);
    progress("Rendering", ratio(++done, tiles));
  });
  return exposure;
}

}  // namespace backlot::render
