// Haze and fog banks, lit with shadows on a grid of cells that fills the camera's view.
#pragma once

#include "render/exposure.h"
#include "render/take.h"

namespace backlot::render {

/// `softLight` is what reaches the air from every way. The veil has no noise, so it goes on after the denoiser.
void addVeil(image::Image& light, const image::Raster<Depth>& depth, const Take& take, kernel::Veil veil,
             Vec3 softLight, bool isCoarse);

}  // namespace backlot::render
