// The built-in denoiser: a blur of the light that stops at edges.
#pragma once

#include "render/exposure.h"
#include "render/kernel/lens.h"

namespace backlot::render {

image::Image filterKeepingEdges(const Exposure& exposure, const kernel::Lens& lens = {});

}  // namespace backlot::render
