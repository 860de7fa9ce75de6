// From the light in a scene to the picture on a screen.
#pragma once

#include "image/color.h"
#include "image/image.h"

namespace backlot::image {

struct View {
  float exposure = 1;    ///< Multiplies the light.
  float contrast = 1;    ///< A power on AgX's encoded value; above 1 deepens the shadows.
  float saturation = 1;  ///< Of AgX's encoded value.
  float bloom = 0;       ///< The share of light that the lens spreads.
};

/// AgX: light rolls off toward white, as film does. Returns linear light for a display, 0 to 1.
Color agx(Color light, const View& view = {});

Image viewed(Image light, const View& view);

}  // namespace backlot::image
