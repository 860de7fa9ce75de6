// Which node a camera sees at each pixel.
#pragma once

#include "image/image.h"
#include "render/take.h"

namespace backlot::render {

/// -1 where there is none. Glass is seen, and is not seen through.
image::Raster<int> nodesSeen(const scene::Scene& scene, const scene::Camera& camera, glm::ivec2 size);
image::Raster<int> nodesSeen(const Tracer& tracer, const kernel::Lens& lens, glm::ivec2 size, Sight sight = kCamera);

}  // namespace backlot::render
