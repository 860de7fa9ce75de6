// The sheets of colour that go in front of a light.
#pragma once

#include <string>

#include "image/color.h"

namespace backlot::kit {

struct Gel {
  std::string name;  ///< As written. Empty for none.
  image::Color color{1};
};

/// A gel's name, "none" or `#rrggbb`; `base` when the field is absent.
Gel readGel(const Field& field, const Gel& base = {});

Names gelNames();

}  // namespace backlot::kit
