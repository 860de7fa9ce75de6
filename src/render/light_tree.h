// Gathers lights into a tree, so that choosing one of many costs little more than choosing one of a few.
#pragma once

#include <span>
#include <vector>

#include "render/kernel/world.h"

namespace backlot::render {

/// Root first, and empty for no lights. It gives each light its `place`.
std::vector<kernel::Branch> buildLightTree(std::span<kernel::Light> lights);

}  // namespace backlot::render
