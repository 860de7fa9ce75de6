// Named colours that recipes refer to, so that a set can recolour its pieces together.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/dice.h"
#include "base/field.h"
#include "image/color.h"

namespace backlot::kit {

using image::Color;

using Palette = std::map<std::string, Color>;
/// For each slot, the colours that a set may pick from.
using PaletteRules = std::map<std::string, std::vector<Color>>;

Palette readPalette(const Field& field);
PaletteRules readPaletteRules(const Field& field);
Json toJson(const Palette& palette);

Palette picked(const PaletteRules& rules, Dice dice);

/// `"@slot"` or `"#rrggbb"`.
struct ColorRef {
  ColorRef() = default;
  explicit ColorRef(const Field& field);

  /// An Error, at the place where the slot was written, when the palette lacks it.
  [[nodiscard]] Color in(const Palette& palette) const;

  std::string slot;  ///< Empty for a colour of its own.
  Color color{0.8F};
  Field source;
};

}  // namespace backlot::kit
