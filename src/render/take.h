// One camera's view of a scene that is ready for rays.
#pragma once

#include "render/kernel/lens.h"
#include "render/kernel/path.h"
#include "render/tracer.h"

namespace backlot::render {

struct Take {
  Take(const Tracer& sceneTracer, const kernel::World& sceneWorld, const scene::Camera& camera, glm::ivec2 frameSize);

  /// The path that starts at a point of the frame. `detail` is the width, in pixels, that it stands for.
  [[nodiscard]] kernel::Path pathAt(Vec2 at, Vec2 onLens, float detail) const {
    const float width = detail * lens.pixel;
    return {.ray = lens.apertureRadius > 0 ? lens.rayThrough(at, kernel::onDisc(onLens)) : lens.rayThrough(at),
            .width = lens.isParallel ? width : 0,
            .spread = lens.isParallel ? 0 : width};
  }

  const Tracer& tracer;
  const kernel::World& world;
  kernel::Lens lens;
  glm::ivec2 size;
  Sight sight = kCamera;
  uint32_t seed = 0;
  float exposure = 1;  ///< What the light will be multiplied by, to judge what will show.
};

}  // namespace backlot::render
