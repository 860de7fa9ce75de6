// The glow that a lens spreads round bright things.
#pragma once

#include "image/image.h"

namespace backlot::image {

/// All of the picture's light, spread over widths from a few pixels to a quarter of the frame. It is smaller than the
/// picture: read it with `sample`.
Image glowOf(const Image& light);

}  // namespace backlot::image
