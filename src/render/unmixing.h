// Guesses a mesh's light where it covers only part of a layer, for a frame that can no longer be traced.
#pragma once

#include "render/graphics.h"

namespace backlot::render {

/// What `retraceUnder` does by rays, as judged from the pixels round about: for a sketch, and for the layers behind the
/// world, which are drawn after it.
void unmix(image::Image& light, const Graphics& over);

}  // namespace backlot::render
