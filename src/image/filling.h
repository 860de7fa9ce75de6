// Guesses the unknown parts of a picture from what is round them.
#pragma once

#include "image/image.h"

namespace backlot::image {

/// `known` is from 0 to 1 for each pixel. The rest comes from ever coarser means of what is known (Gortler and others,
/// "The Lumigraph", 1996).
Picture filled(const Picture& picture, const Raster<float>& known);

}  // namespace backlot::image
