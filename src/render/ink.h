// Draws lines along silhouettes and creases, over either shading.
#pragma once

#include "render/exposure.h"
#include "render/take.h"

namespace backlot::render {

void addInk(image::Image& light, const image::Raster<Depth>& depth, const Take& take, const scene::Ink& ink,
            scene::Shading shading);

}  // namespace backlot::render
