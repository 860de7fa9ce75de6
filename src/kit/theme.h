// A theme as a set holds it: a document whose strokes are read and painted only when something wears them.
#pragma once

#include <optional>
#include <string>

#include "image/texture.h"
#include "kit/palette.h"

namespace backlot::kit {

/// The theme of a set that states none.
constexpr std::string_view kUsualTheme = "house";

struct Theme {
  Field source;
  std::string id;
  Names tags;
  Palette palette;
  std::optional<Color> lampColor;
};

/// All but its paintings.
Theme skimTheme(const Field& document);

/// Which of a theme's paintings a surface wears.
enum class PaintedAs { Wall, Floor, Ceiling, Pilaster };

/// One painting, done.
struct Coat {
  image::SharedTexture color;
  image::SharedTexture glow;  ///< Null when nothing glows.
  float glowStrength = 0;
  float roughness = 0;
  bool isTinted = false;  ///< It multiplies a surface's own colour.
};

/// A process paints each once, for any number of sets.
Coat coatOf(const Theme& theme, PaintedAs as);

}  // namespace backlot::kit
