// What a camera sees at each pixel, with no light traced.
#pragma once

#include "image/image.h"
#include "render/take.h"

namespace backlot::render {

/// -1 where there is none. Glass is seen, and is not seen through.
image::Raster<int> nodesSeen(const scene::Scene& scene, const scene::Camera& camera, glm::ivec2 size);
image::Raster<int> nodesSeen(const Tracer& tracer, const kernel::Lens& lens, glm::ivec2 size, Sight sight = kCamera);

/// In metres along the camera's axis, and 0 for the sky. It takes in layers and what passes draw, and looks past what
/// is cut away and through flat, clear panes.
image::Raster<float> depthsSeen(const scene::Scene& scene, const scene::Camera& camera, glm::ivec2 size);

}  // namespace backlot::render
