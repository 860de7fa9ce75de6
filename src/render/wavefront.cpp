#include "render/wavefront.h"

#include <mutex>
#include <numeric>

#include "base/parallel.h"
#include "render/marcher.h"

namespace backlot::render {
namespace {

glm::ivec2 tilesIn(glm::ivec2 size) { return (size + Tile::kSide - 1) / Tile::kSide; }

void layOut(Tile& tile, glm::ivec2 size) {
  const glm::ivec2 corner = Tile::kSide * glm::ivec2(tile.index % tilesIn(size).x, tile.index / tilesIn(size).x);
  tile.pixels.clear();
  for (unsigned z = 0; z < Tile::kSide * Tile::kSide; ++z) {
    const glm::ivec2 pixel = corner + kernel::placeOnZ(z);
    if (pixel.x < size.x && pixel.y < size.y) tile.pixels.push_back(pixel);
  }
}

}  // namespace

Wave::Wave(const Take& take) : hits(kMostPaths), surfaces(kMostPaths), take_(take), queries_(kMostPaths) {}

void Wave::start() {
  live.resize(paths.size());
  std::iota(live.begin(), live.end(), 0);
  steps_ = 0;
  watch.lap("camera");
}

bool Wave::advance() {
  size_t count = 0;
  for (const int p : live) {
    const kernel::Path& path = paths[p];
    const auto sight = static_cast<Sight>(take_.sight | (path.isPastGlass ? kGraphics : 0U));
    queries_[count] = {path.ray, path.bounce == 0 && !path.isBent ? sight : kAll};
    live[count] = p;
    count += path.isAlive ? 1 : 0;
  }
  live.resize(count);
  if (count == 0) return false;
  if (++steps_ == 1 && !drawn.empty()) {
    std::fill_n(hits.begin(), count, kernel::Hit());
    std::ranges::copy(drawn, surfaces.begin());
    return true;
  }
  take_.tracer.intersect(std::span(queries_).first(count), hits.data(), steps_ == 1);
  watch.lap("intersect");
  const Surfaces& all = take_.tracer.surfaces();
  std::vector<Surfaces::Meeting> shaded;
  for (size_t i = 0; i < count; ++i) {
    const kernel::Path& path = paths[live[i]];
    const Focus focus{path.width + path.spread * hits[i].distance, path.wasDiffuse};
    all.evaluate(path.ray, hits[i], focus, surfaces[i]);
    if (all.hasShaderAt(hits[i])) shaded.push_back({hits[i], path.ray.direction, focus.widthM, &surfaces[i]});
  }
  all.runShaders(shaded);
  if (take_.tracer.marcher() != nullptr) meetSolids();
  if (!lost.empty()) loseToGraphics();
  watch.lap("surfaces");
  return true;
}

/// A pass gives materials only where the camera sees it. So a path from one of those points finds that point's own
/// again, and one from a mesh finds a grey, and only after a rough bounce, when nothing but the shade will show.
void Wave::meetSolids() {
  static constexpr surface::Principled kGrey{.baseColor = Vec3(0.4F)};
  std::vector<kernel::Ray> rays;
  for (size_t i = 0; i < live.size(); ++i) {
    const kernel::Path& path = paths[live[i]];
    const float reachM = path.wasDiffuse || !drawn.empty() ? std::min(path.ray.length, hits[i].distance) : 0;
    rays.push_back({path.ray.origin, path.ray.direction, reachM});
  }
  const std::vector<Vec3> normals = take_.tracer.marcher()->march(rays);
  for (size_t i = 0; i < live.size(); ++i) {
    if (normals[i] == Vec3(0)) continue;
    hits[i] = {};
    surfaces[i] = surfaceAt(rays[i], normals[i], drawn.empty() ? kGrey : drawn[live[i]].inputs);
    surfaces[i].inputs.emissionStrength = 0;
  }
}

void Wave::loseToGraphics() {
  for (size_t i = 0; i < live.size(); ++i) {
    kernel::Path& path = paths[live[i]];
    if (path.bounce > 0 || path.isPastGlass || path.isBent) continue;
    const Query query{{path.ray.origin, path.ray.direction, hits[i].distance}, kGraphics};
    for (kernel::Hit hit = take_.tracer.next(query); hit.node >= 0; hit = take_.tracer.next(query, hit)) {
      const float alpha = take_.tracer.surfaces().alphaAt(hit);
      lost[live[i]] += alpha * luminance(path.throughput);
      path.throughput *= 1 - alpha;
    }
  }
}

int tileCount(glm::ivec2 size) { return tilesIn(size).x * tilesIn(size).y; }

std::vector<Stage> eachTile(const Take& take, const Progress& progress,
                            const std::function<void(Wave&, const Tile&)>& work) {
  constexpr int kTilesAtOnce = 4;
  const int tiles = tileCount(take.size);
  const int runs = (tiles + kTilesAtOnce - 1) / kTilesAtOnce;
  std::mutex telling;
  Stopwatch all;
  int done = 0;
  inParallel(runs, [&](int run) {
    Wave wave(take);
    for (Tile tile{run * kTilesAtOnce}; tile.index < std::min((run + 1) * kTilesAtOnce, tiles); ++tile.index) {
      layOut(tile, take.size);
      work(wave, tile);
    }
    const std::lock_guard lock(telling);
    for (const Stage& stage : wave.watch.stages()) all.add(stage);
    progress("Rendering", ratio(++done, runs));
  });
  return all.stages();
}

}  // namespace backlot::render
