// Water on a surface: the sea's waves, the wet of rain, and lying snow.
#pragma once

#include "render/kernel/types.h"
#include "scene/scene.h"

namespace backlot::render {

void addSea(const surface::Sea& sea, float timeS, float footprintM, kernel::Surface& surface);

/// It leaves alone what is in the room. Puddles and drifts keep their places from `anchor`, so they go with a road that
/// goes past.
void addWeather(const scene::Air& air, float timeS, Vec3 anchor, kernel::Surface& surface);

}  // namespace backlot::render
