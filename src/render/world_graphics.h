// Draws the layers that stand in the world and are not lit.
#pragma once

#include "render/graphics.h"
#include "render/take.h"

namespace backlot::render {

/// Of a scene that is ready for rays. They are sorted at each pixel, and hidden by meshes and by the surfaces that
/// passes have drawn at `drawnM`, which may be empty. Behind glass they are not drawn, since rays find them there.
Graphics graphicsInTheWorld(const scene::Scene& scene, const Take& take, const image::Raster<float>& drawnM,
                            bool isDraft);

}  // namespace backlot::render
