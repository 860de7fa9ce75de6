#include "render/sighting.h"

#include "image/rows.h"
#include "render/exposure.h"
#include "render/own_passes.h"
#include "render/readying.h"
#include "render/soundness.h"

namespace backlot::render {
namespace {

constexpr auto kWithGraphics = static_cast<Sight>(kCamera | kGraphics);

/// What `look` finds with a tracer of the scene.
template <class Look>
auto sighted(const scene::Scene& ready, const scene::Camera& camera, const Look& look) {
  Hierarchies hierarchies;
  hierarchies.update(ready, camera, false);
  const Surfaces surfaces(ready, {});
  return look(Tracer(hierarchies, surfaces));
}

/// As passes read them.
image::Picture surfacesSeen(const Tracer& tracer, const kernel::Lens& lens, glm::ivec2 size) {
  return image::eachPixel<Vec4>(size.x, size.y, [&](int x, int y) {
    const Query query{lens.rayThrough(Vec2(x, y) + 0.5F), kWithGraphics};
    const kernel::Hit hit = tracer.pastPanes(query, tracer.next(query));
    if (hit.node < 0) return Vec4(0, 0, 0, Depth::kSkyM);
    const Vec3 normal = tracer.surfaces().normalAt(hit);
    return Vec4(glm::faceforward(normal, query.ray.direction, normal), hit.distance);
  });
}

}  // namespace

image::Raster<int> nodesSeen(const scene::Scene& scene, const scene::Camera& camera, glm::ivec2 size) {
  return sighted(Readier().ready(scene, camera, true), camera,
                 [&](const Tracer& tracer) { return nodesSeen(tracer, lensOf(camera, size), size, kWithGraphics); });
}

image::Raster<int> nodesSeen(const Tracer& tracer, const kernel::Lens& lens, glm::ivec2 size, Sight sight) {
  return image::eachPixel<int>(size.x, size.y, [&](int x, int y) {
    return tracer.next({lens.rayThrough(Vec2(x, y) + 0.5F), sight}).node;
  });
}

image::Raster<float> depthsSeen(const scene::Scene& scene, const scene::Camera& camera, glm::ivec2 size) {
  requireSound(scene, camera, {.width = size.x, .height = size.y});
  const kernel::Lens lens = lensOf(camera, size);
  OwnPasses passes(scene.lights, camera, 1);
  passes.surfaces = sighted(Readier().ready(scene, camera, false), camera,
                            [&](const Tracer& tracer) { return surfacesSeen(tracer, lens, size); });
  image::Image unseen;
  for (const scene::Pass& pass : scene.screen.passes) {
    if (pass.stage != scene::PassStage::Opaque) continue;
    if (unseen.width == 0) unseen = {size.x, size.y};
    passes.run(pass, unseen);
  }
  return image::eachPixel<float>(size.x, size.y, [&](int x, int y) {
    const float distanceM = passes.surfaces.at(x, y).w;
    return distanceM < Depth::kSkyM ? distanceM * glm::dot(lens.rayThrough(Vec2(x, y) + 0.5F).direction, lens.ahead)
                                    : 0;
  });
}

}  // namespace backlot::render
