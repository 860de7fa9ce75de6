#include "artwork/artwork.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/hash.h"
#include "image/codec.h"

namespace backlot::artwork {

Box Canvas::areaFor(Box content) const {
  constexpr float kLongestSide = 8192;
  const Box texels{glm::floor((content.min - padPx) * resolution + 1e-3F),
                   glm::ceil((content.max + padPx) * resolution - 1e-3F)};
  const Vec2 size = glm::max(texels.size(), 1.0F);
  if (!(std::max(size.x, size.y) <= kLongestSide))
    throw Error(
        "layer.too_large",
        fmt::format("{}: would be {:.0f} by {:.0f} texels, and the limit is {:.0f} a side; lower its size or its "
                    "resolution",
                    where, size.x, size.y, kLongestSide));
  return {texels.min / resolution, (texels.min + size) / resolution};
}

uint64_t Canvas::keyFor(Box area, std::string_view content) const {
  return hashOf(content,
                hashOf(fmt::format("{} {} {} {} {}", area.min.x, area.min.y, area.max.x, area.max.y, resolution)));
}

Artwork pictureArtwork(const std::string& bytes, const std::string& source, float padPx) {
  const auto texels = std::make_shared<image::Print>(image::decodeTexels(bytes, source));
  const Canvas canvas{source, std::ceil(padPx)};
  const Vec2 size(texels->width, texels->height);
  const Box area = canvas.areaFor({Vec2(0), size});
  const auto draw = [texels, pad = roundToInt(canvas.padPx)] {
    image::Print print(texels->width + 2 * pad, texels->height + 2 * pad);
    for (int y = 0; y < texels->height; ++y) {
      for (int x = 0; x < texels->width; ++x)
        print.at(x + pad, y + pad) = image::texelOf(image::premultiplied(image::colorOf(texels->at(x, y))));
    }
    return print;
  };
  return {size, area, std::make_shared<image::Sheet>(image::Sheet{canvas.keyFor(area, bytes), draw})};
}

}  // namespace backlot::artwork
