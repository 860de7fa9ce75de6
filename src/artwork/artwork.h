// What any flat source comes to: a picture, and where its named parts are.
#pragma once

#include <map>
#include <string>

#include "image/sheet.h"

namespace backlot::artwork {

/// In pixels as authored, from the top left of the content.
struct Box {
  Vec2 min{0};
  Vec2 max{0};

  [[nodiscard]] Vec2 size() const { return max - min; }
  [[nodiscard]] Vec2 middle() const { return (min + max) / 2.0F; }
};

/// How a source is to be drawn.
struct Canvas {
  std::string where;  ///< For errors.
  float padPx = 0;    ///< Clear room on each side, for shadows and glows.
  float resolution = 1;

  /// What a sheet for that content covers: padded, and grown to whole texels. An Error when that is too many.
  [[nodiscard]] Box areaFor(Box content) const;
  [[nodiscard]] glm::ivec2 texelsIn(Box area) const { return glm::round(area.size() * resolution); }
  [[nodiscard]] uint64_t keyFor(Box area, std::string_view content) const;
};

struct Artwork {
  Vec2 sizePx{0};  ///< Of its content.
  Box area;        ///< That the sheet covers.
  image::SharedSheet sheet;
  std::map<std::string, Box> parts;
};

/// From a PNG, a JPEG or a WebP, a texel to a pixel.
Artwork pictureArtwork(const std::string& bytes, const std::string& source, float padPx);

}  // namespace backlot::artwork
