// Traces again the pixels where a mesh covers only part of a layer, leaving out what that layer hides.
#pragma once

#include "render/graphics.h"
#include "render/wavefront.h"

namespace backlot::render {

/// Camera rays pass layers by, so such a pixel of `exposure` is the mesh mixed with whatever is behind the layer, which
/// would show as a fringe. It becomes the mean of only the light that gets past the layers.
void retraceUnder(const Graphics& over, Exposure& exposure, const Take& take, Tracing tracing);

}  // namespace backlot::render
