// A rectangle of pixels.
#pragma once

#include <cstddef>
#include <vector>

#include "base/math.h"

namespace backlot::image {

/// Rows from the top.
template <class Pixel>
struct Raster {
  Raster() = default;
  Raster(int columns, int rows, Pixel fill = Pixel(0))
      : width(columns), height(rows), pixels(static_cast<size_t>(columns) * rows, fill) {}

  Pixel& at(int x, int y) { return pixels[static_cast<size_t>(y) * width + x]; }
  [[nodiscard]] const Pixel& at(int x, int y) const { return pixels[static_cast<size_t>(y) * width + x]; }
  [[nodiscard]] const Pixel& clampedAt(int x, int y) const {
    return at(glm::clamp(x, 0, width - 1), glm::clamp(y, 0, height - 1));
  }

  /// Bilinear; (0, 0) is the top left corner and (1, 1) the bottom right.
  [[nodiscard]] Pixel sample(Vec2 uv) const {
    const Vec2 p = uv * Vec2(width, height) - 0.5F;
    const int x = floorToInt(p.x);
    const int y = floorToInt(p.y);
    const Vec2 f = p - Vec2(x, y);
    return glm::mix(glm::mix(clampedAt(x, y), clampedAt(x + 1, y), f.x),
                    glm::mix(clampedAt(x, y + 1), clampedAt(x + 1, y + 1), f.x), f.y);
  }

  int width = 0;
  int height = 0;
  std::vector<Pixel> pixels;
};

/// Linear light.
using Image = Raster<Vec3>;
/// Linear colour and coverage.
using Picture = Raster<Vec4>;

}  // namespace backlot::image
