// Refuses what cannot be drawn, before any slow work.
#pragma once

#include "render/settings.h"
#include "scene/scene.h"

namespace backlot::render {

/// An Error that names the frame's size, or the material, light, node or camera that holds something other than a
/// number.
void requireSound(const scene::Scene& scene, const scene::Camera& camera, const Settings& settings);

}  // namespace backlot::render
