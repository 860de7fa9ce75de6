// Pictures to and from the bytes of files.
#pragma once

#include <string>
#include <string_view>

#include "image/image.h"

namespace backlot::image {

/// 8-bit sRGB, dithered so that dark gradients do not band. Values past 1 clip.
std::string encodePng(const Image& image);
/// 8-bit sRGB with alpha.
std::string encodePng(const Picture& picture);
/// Linear, in 32-bit floats.
std::string encodeExr(const Image& image);

/// From a PNG or a JPEG of at most 8192 pixels a side. `source` names it in errors.
Picture decodePicture(std::string_view bytes, const std::string& source);

}  // namespace backlot::image
