// Draws the layers that are on the screen.
#pragma once

#include "render/graphics.h"
#include "render/press.h"

namespace backlot::render {

/// Each over those before it.
Graphics graphicsOnTheScreen(const scene::Scene& scene, glm::ivec2 size, Press& press);

/// Where each node that is a layer on the screen takes the unit square to on a frame of that size.
std::vector<std::pair<int, Mat3>> placesOnTheScreen(const scene::Scene& scene, glm::ivec2 size);

}  // namespace backlot::render
