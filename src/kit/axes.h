// The axes, as a recipe names them.
#pragma once

#include <array>

#include "base/field.h"

namespace backlot::kit {

inline constexpr std::array<Named<int>, 3> kAxes{{{"x", 0}, {"y", 1}, {"z", 2}}};

}  // namespace backlot::kit
