// Many boxes made into a few.
#pragma once

#include <vector>

#include "geometry/bounds.h"

namespace backlot::level {

/// They contain the same space. Two are joined while that adds little that is over `slackM` from both, and then
/// until there are no more than `most`.
std::vector<geometry::Bounds> joinedBoxes(std::vector<geometry::Bounds> boxes, float slackM, size_t most);

}  // namespace backlot::level
