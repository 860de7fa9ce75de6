#include "render/beams.h"

#include "base/parallel.h"

namespace backlot::render {

void addBeams(image::Image& light, const image::Raster<Depth>& depth, const Take& take) {
  inParallel(light.height, [&](int y) {
    kernel::Surface beam;
    for (int x = 0; x < light.width; ++x) {
      kernel::Path path{take.lens.rayThrough(Vec2(x, y) + 0.5F)};
      path.ray.length = depth.at(x, y).farM;
      const auto after = [&](const kernel::Hit& hit) {
        return take.tracer.next({path.ray, take.sight}, hit, Hierarchies::kBeams);
      };
      for (kernel::Hit hit = after({}); hit.node >= 0; hit = after(hit)) {
        take.tracer.surfaces().evaluate(path.ray, hit, {}, beam);
        kernel::crossBeam(take.world, path, beam, depth.at(x, y).shareBeyond(hit.distance));
      }
      light.at(x, y) += path.light;
    }
  });
}

}  // namespace backlot::render
