// Adds the pieces that are made of light.
#pragma once

#include "render/exposure.h"
#include "render/take.h"

namespace backlot::render {

void addBeams(image::Image& light, const image::Raster<Depth>& depth, const Take& take);

}  // namespace backlot::render
