#include "render/wavefront.h"

#include <mutex>
#include <numeric>

#include "base/parallel.h"

namespace backlot::render {
namespace {

glm::ivec2 tilesIn(glm::ivec2 size) { return (size + Tile::kSide - 1) / Tile::kSide; }

void layOut(Tile& tile, glm::ivec2 size) {
  const auto evenBits = [](unsigned z) { return (z & 1U) | ((z >> 1U) & 2U) | ((z >> 2U) & 4U) | ((z >> 3U) & 8U); };
  const glm::ivec2 corner = Tile::kSide * glm::ivec2(tile.index % tilesIn(size).x, tile.index / tilesIn(size).x);
  tile.pixels.clear();
  for (unsigned z = 0; z < Tile::kSide * Tile::kSide; ++z) {
    const glm::ivec2 pixel = corner + glm::ivec2(evenBits(z), evenBits(z >> 1U));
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
  ++steps_;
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
  watch.lap("surfaces");
  return true;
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
