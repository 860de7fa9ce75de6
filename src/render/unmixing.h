// Takes out of a frame what a layer hides, where a mesh in front of that layer covers only part of a pixel.
#pragma once

#include "render/graphics.h"

namespace backlot::render {

/// Camera rays pass layers by, so such a pixel of `light` is the mesh mixed with whatever is behind the layer, which
/// would show as a fringe. It becomes the mesh's light alone, as judged from the pixels round it.
void unmix(image::Image& light, const Graphics& over);

}  // namespace backlot::render
