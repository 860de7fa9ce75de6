#include "render/sighting.h"

#include "image/rows.h"
#include "render/readying.h"

namespace backlot::render {

image::Raster<int> nodesSeen(const scene::Scene& scene, const scene::Camera& camera, glm::ivec2 size) {
  const scene::Scene ready = Readier().ready(scene, camera, true);
  Hierarchies hierarchies;
  hierarchies.update(ready, camera, false);
  const Surfaces surfaces(ready, {});
  return nodesSeen(Tracer(hierarchies, surfaces), lensOf(camera, size), size, static_cast<Sight>(kCamera | kGraphics));
}

image::Raster<int> nodesSeen(const Tracer& tracer, const kernel::Lens& lens, glm::ivec2 size, Sight sight) {
  return image::eachPixel<int>(size.x, size.y, [&](int x, int y) {
    return tracer.next({lens.rayThrough(Vec2(x, y) + 0.5F), sight}).node;
  });
}

}  // namespace backlot::render
