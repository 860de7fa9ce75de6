// A photograph cut by its depth map into slices that can stand apart.
#pragma once

#include "artwork/artwork.h"

namespace backlot::artwork {

struct Slice {
  image::SharedSheet sheet;
  float nearness = 0;  ///< 0 for the farthest slice, and 1 for the nearest.
};

/// Up to `count`, from the farthest, each the size of the photograph. Laid over each other they make it again. Each
/// goes on behind the nearer ones, in the colours round about. In `nearness`, which may be any size, white is near.
std::vector<Slice> slicesOf(image::Print photograph, const image::Raster<float>& nearness, int count);

}  // namespace backlot::artwork
