// A theme: the paintings that a set's walls, floors and ceilings wear, with the colours that suit them.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

#include "base/field.h"
#include "surface/painting.h"

namespace backlot::surface {

enum class Facing { Wall, Floor, Ceiling };

struct Theme {
  std::string id;
  Names tags;                         ///< Words that choose it.
  bool isTinted = false;              ///< Its pictures multiply a surface's own colour, and do not replace it.
  std::array<Painting, 3> paintings;  ///< By `Facing`.
  std::map<std::string, image::Color> palette;  ///< The slots that it sets in a set that is built for it.
  std::optional<image::Color> lampColor;
};

Theme readTheme(const Field& document);

}  // namespace backlot::surface
