// One camera's view of a scene that is ready for rays.
#pragma once

#include "render/kernel/lens.h"
#include "render/kernel/path.h"
#include "render/tracer.h"

namespace backlot::render {

kernel::Lens lensOf(const scene::Camera& camera, Vec2 frameSize);

struct Take {
  Take(const Tracer& sceneTracer, const kernel::World& sceneWorld, const scene::Camera& camera, glm::ivec2 frameSize);

  /// The path that starts at a point of the frame. `detail` is the width, in pixels, that it stands for.
  [[nodiscard]] kernel::Path pathAt(Vec2 at, Vec2 onLens, float detail, const kernel::Sampler& sampler) const {
    const float width = detail * lens.pixel;
    return {.ray = sweep.empty() ? rayOf(lens, at, onLens) : rayOf(sweptFor(sampler), at, onLens),
            .sampler = sampler,
            .width = lens.isParallel ? width : 0,
            .spread = lens.isParallel ? 0 : width};
  }

  /// At a share of the way through the sweep.
  [[nodiscard]] kernel::Lens sweptAt(float share) const;
  /// Whether a pixel's rays differ by more than where in it they start.
  [[nodiscard]] bool isBlurred() const { return lens.apertureRadius > 0 || !sweep.empty(); }
  /// The radius, in pixels, that the aperture and the sweep spread a point over.
  [[nodiscard]] float blurAt(Vec3 point) const;

  const Tracer& tracer;
  const kernel::World& world;
  kernel::Lens lens;
  glm::ivec2 size;
  Sight sight = kCamera;
  uint32_t seed = 0;
  float exposure = 1;               ///< What the light will be multiplied by, to judge what will show.
  std::vector<kernel::Lens> sweep;  ///< Empty, or the lens as the shutter opens and as it closes.

 private:
  static kernel::Ray rayOf(const kernel::Lens& through, Vec2 at, Vec2 onLens) {
    return through.apertureRadius > 0 ? through.rayThrough(at, kernel::onDisc(onLens)) : through.rayThrough(at);
  }
  [[nodiscard]] kernel::Lens sweptFor(const kernel::Sampler& sampler) const;
};

}  // namespace backlot::render
