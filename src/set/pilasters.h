// Where a wall's pilasters stand.
#pragma once

#include <vector>

#include "set/placed.h"

namespace backlot::set {

/// Along the wall's own X: each line of the world's grid where no door, window or other thing is in the way. Things are
/// placed as if there were no pilasters, so that none of them can collide with one.
std::vector<float> pilastersOf(const Placed& wall, const std::vector<Placed>& things);

}  // namespace backlot::set
