// Moves a tile's paths together through the stages: intersect, evaluate surfaces, shade, shadow.
#pragma once

#include <optional>

#include "base/progress.h"
#include "image/image.h"
#include "render/tracer.h"

namespace backlot::render {

/// Mean light for each pixel, with what a denoiser needs to know of the surfaces seen.
struct Exposure {
  image::Image light;
  image::Image albedo;
  image::Image normal;
};

struct Take {
  int width = 0;
  int height = 0;
  int samples = 1;
  uint32_t seed = 0;
  std::optional<Vec3>
      celShade;  ///< The light that fills a cel picture's shadows. Without it, paths are traced in full.
};

/// A pixel's value does not depend on which thread made it or when.
Exposure expose(const Tracer& tracer, const kernel::World& world, const scene::Camera& camera, const Take& take,
                const Progress& progress);

}  // namespace backlot::render
