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
  Stopwatch watch;

 private:
  const Take& take_;
  std::vector<Query> queries_;
  int steps_ = 0;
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
