// Pictures to and from the bytes of files.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <glm/ext/vector_uint3_sized.hpp>
#include "image/image.h"

namespace backlot::image {

/// In 8-bit sRGB.
using Shown = Raster<glm::u8vec3>;

/// From sRGB, 0 to 1. What `spared`, which may be empty, covers is not dithered.
Shown quantized(const Image& encoded, float dither, const Picture& spared);
std::string encodePng(const Shown& shown);
std::string encodeJpeg(const Shown& shown);

/// 8-bit sRGB. `dither` is the noise, in levels, that keeps gradients from banding. Values past 1 clip.
std::string encodePng(const Image& image, float dither = 1);
std::string encodeJpeg(const Image& image);
/// Linear, in 32-bit floats.
std::string encodeExr(const Image& image);

/// Texels have four bytes, red lowest.
std::string encodePng(const Raster<uint32_t>& texels);
std::string encodeJpeg(const Raster<uint32_t>& texels);
std::string encodeWebp(const Raster<uint32_t>& texels);

/// "png", "jpeg" or "webp", by how the bytes start. Empty for anything else.
std::string formatOf(std::string_view bytes);

/// From a PNG, a JPEG or a WebP, halved when over 8192 pixels a side. `source` names it in errors.
Raster<uint32_t> decodeTexels(std::string_view bytes, const std::string& source);
/// Linear light, from those formats, a Radiance HDR or an OpenEXR.
Image decodeImage(std::string_view bytes, const std::string& source);

}  // namespace backlot::image
