// One repeat of a procedural pattern, sampled so that it tiles with no seam.
#pragma once

#include "image/image.h"
#include "surface/grain.h"

namespace backlot::formats {

/// Each texel is a Marking's shade and accent. It has as many as the pattern's detail needs, up to 512 a side.
image::Raster<Vec2> tileOf(const surface::Pattern& pattern);

/// Whether each part shows a patch of its own, as with wood and marble, or all keep to one lattice, as with bricks.
bool shiftsWithLot(const surface::Pattern& pattern);

/// Where `site`, at the pattern's own scale, lies in the tile. Its lot shifts it.
Vec2 tileUv(const surface::Pattern& pattern, const surface::Site& site);

}  // namespace backlot::formats
