// Draws what the air carries: rain, snow, and the dust and leaves of a wind.
#pragma once

#include "render/exposure.h"
#include "render/take.h"

namespace backlot::render {

/// Each drop has a place in the world at each time, so it stays put when the camera moves. None is in the room.
void addPrecipitation(image::Image& light, const image::Raster<Depth>& depth, const Take& take,
                      const scene::Weather& weather, Vec3 softLight);

}  // namespace backlot::render
