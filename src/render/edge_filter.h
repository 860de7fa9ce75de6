// The built-in denoiser: a blur of the light that stops at edges.
#pragma once

#include "render/exposure.h"

namespace backlot::render {

image::Image filterKeepingEdges(const Exposure& exposure);

}  // namespace backlot::render
