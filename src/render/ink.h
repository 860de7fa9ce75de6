// Draws lines along silhouettes and creases, over either shading.
#pragma once

#include "render/ink_edges.h"

namespace backlot::render {

void addInk(image::Image& light, const std::vector<Dot>& dots, const Take& take, const scene::Ink& ink);

}  // namespace backlot::render
