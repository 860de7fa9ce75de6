// A photograph's depth map, spread from a few places whose distances are known.
#pragma once

#include <span>

#include "image/sheet.h"

namespace backlot::artwork {

struct DepthMark {
  std::vector<Vec2> line;  ///< Of one point or more, as shares of the photograph from its top left.
  float distanceM = 1;
};

/// In metres, and at most 640 pixels a side. Each pixel takes most from the marks that it can reach across the least
/// change of colour, so depth runs smoothly over a plain thing and steps at its outline.
image::Raster<float> depthsFrom(const image::Print& photograph, std::span<const DepthMark> marks);

}  // namespace backlot::artwork
