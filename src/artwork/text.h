// Text as a flat picture, shaped by Pango.
#pragma once

#include <limits>

#include "artwork/artwork.h"
#include "image/color.h"

namespace backlot::artwork {

struct Lettering {
  std::string text;  ///< What stands between two asterisks takes the accent colour.
  std::string_view font;
  float sizePx = 64;
  int weight = 0;  ///< As in CSS; 0 for the font's own.
  bool isItalic = false;
  image::Color color{1};
  image::Color accent{1};
  float align = 0;   ///< 0 for left, 0.5 for centred and 1 for right.
  float wrapPx = 0;  ///< 0 for never.
  float lineHeight = 1.2F;
  float trackingEm = 0;
};

/// Some of a text, where it stands in the whole.
struct Excerpt {
  int line = -1;  ///< -1 for all.
  size_t letters = std::numeric_limits<size_t>::max();
  bool hasCaret = false;
};

/// Its parts are its lines: `line_1` and on.
Artwork textArtwork(const Lettering& lettering, const Canvas& canvas, const Excerpt& excerpt = {});

/// The letters that someone would type, one for each key, without the asterisks.
size_t letterCountOf(const Lettering& lettering);

/// Whether every letter is in its font, so that no machine's other fonts stand in.
bool isAllInItsFont(const Lettering& lettering);

/// Each with the marks that join it.
Names lettersOf(const std::string& text);

}  // namespace backlot::artwork
