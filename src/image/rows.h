// Makes a picture row by row, on every thread.
#pragma once

#include "base/parallel.h"
#include "image/image.h"

namespace backlot::image {

/// The raster of `valueAt(x, y)`.
template <class Pixel, class ValueAt>
Raster<Pixel> eachPixel(int width, int height, const ValueAt& valueAt) {
  Raster<Pixel> result(width, height, Pixel());
  inParallel(height, [&](int y) {
    for (int x = 0; x < width; ++x) result.at(x, y) = valueAt(x, y);
  });
  return result;
}

}  // namespace backlot::image
