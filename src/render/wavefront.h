// Moves many paths together through the stages: intersect, evaluate surfaces, shade, shadow.
#pragma once

#include <functional>
#include <vector>

#include "base/progress.h"
#include "render/exposure.h"
#include "render/stopwatch.h"
#include "render/take.h"

namespace backlot::render {

/// A shading fills `paths`, and then takes them on with `advance` until none is alive.
class Wave {
 public:
  static constexpr size_t kMostPaths = 256;

  explicit Wave(const Take& take);

  void start();
  /// Finds the next surface of each path that is alive, and lists those in `live`. False when there are none.
  bool advance();

  std::vector<kernel::Path> paths;
  std::vector<int> live;
  std::vector<kernel::Hit> hits;          ///< By place in `live`.
  std::vector<kernel::Surface> surfaces;  ///< By place in `live`.
  std::vector<kernel::ShadowRay> shadows;
  /// Empty, or by path, its first surface, which a pass has drawn.
  std::vector<kernel::Surface> drawn;
  /// Empty, or by path, the share of it that has gone into layers that are not lit. Otherwise it passes those by.
  std::vector<float> lost;
  Stopwatch watch;

 private:
  void meetSolids();
  void loseToGraphics();

  const Take& take_;
  std::vector<Query> queries_;
  int steps_ = 0;
};

/// Either shading, for what is traced after a frame's own exposure.
struct Tracing {
  std::function<void(Wave&)> trace;  ///< Takes each path to its end.
  int samples = 1;

  /// Traces `samples` paths for each of `count` things. `start(thing, sample)` adds one to the wave, and
  /// `end(thing, path)` is given its place there.
  template <class Start, class End>
  void traceEach(Wave& wave, size_t count, const Start& start, const End& end) const {
    const size_t total = count * samples;
    for (size_t first = 0; first < total; first += Wave::kMostPaths) {
      const size_t last = std::min(first + Wave::kMostPaths, total);
      wave.paths.clear();
      wave.drawn.clear();
      wave.lost.clear();
      for (size_t i = first; i < last; ++i) start(i / samples, static_cast<int>(i % samples));
      trace(wave);
      for (size_t i = first; i < last; ++i) end(i / samples, i - first);
    }
  }
};

/// A square of the frame, cut short at its edges.
struct Tile {
  static constexpr int kSide = 16;

  int index = 0;
  std::vector<glm::ivec2> pixels;  ///< In Z order, so that each 16 are a small square.
};

int tileCount(glm::ivec2 size);

/// Runs `work` for each tile on every thread, and returns the time that the waves' stages took.
/// A pixel must not depend on which thread makes it or when.
std::vector<Stage> eachTile(const Take& take, const Progress& progress,
                            const std::function<void(Wave&, const Tile&)>& work);

}  // namespace backlot::render
