#include "render/sighting.h"

#include "image/rows.h"

namespace backlot::render {

image::Raster<int> nodesSeen(const scene::Scene& scene, const scene::Camera& camera, glm::ivec2 size) {
  Hierarchies hierarchies;
  hierarchies.update(scene, camera, false);
  const Surfaces surfaces(scene, {});
  return nodesSeen(Tracer(hierarchies, surfaces), lensOf(camera, size), size);
}

image::Raster<int> nodesSeen(const Tracer& tracer, const kernel::Lens& lens, glm::ivec2 size) {
  return image::eachPixel<int>(size.x, size.y, [&](int x, int y) {
    return tracer.next({lens.rayThrough(Vec2(x, y) + 0.5F), kCamera}).node;
  });
}

}  // namespace backlot::render
