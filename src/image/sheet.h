// A flat picture that is known by a key, and drawn only when it is wanted.
#pragma once

#include <functional>
#include <memory>

#include "image/image.h"

namespace backlot::image {

/// As a browser keeps a picture: four bytes of sRGB, red lowest, with the colours multiplied by the alpha.
using Print = Raster<uint32_t>;

struct Sheet {
  uint64_t key = 0;  ///< Two with one key draw the same.
  std::function<Print()> draw;
  bool isPadded = false;    ///< Its edges are meant to be clear.
  bool isCaptured = false;  ///< By a browser, which is slow.
};
using SharedSheet = std::shared_ptr<const Sheet>;

/// Each from 0 to 1.
inline uint32_t texelOf(Vec4 color) {
  const glm::uvec4 bytes(glm::clamp(color, 0.0F, 1.0F) * 255.0F + 0.5F);
  return bytes.r | bytes.g << 8U | bytes.b << 16U | bytes.a << 24U;
}
inline Vec4 colorOf(uint32_t texel) {
  return Vec4(texel & 0xffU, texel >> 8U & 0xffU, texel >> 16U & 0xffU, texel >> 24U) / 255.0F;
}
inline Vec4 premultiplied(Vec4 color) { return {Vec3(color) * color.a, color.a}; }

}  // namespace backlot::image
