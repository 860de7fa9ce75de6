#include "render/take.h"

namespace backlot::render {

kernel::Lens lensOf(const scene::Camera& camera, Vec2 frameSize) {
  constexpr float kGateHeightM = 0.024F;
  const bool isParallel = camera.orthographicHeightM > 0;
  const float height = isParallel ? camera.orthographicHeightM : 2 * std::tan(glm::radians(camera.fovDeg) / 2);
  const float focalLengthM = kGateHeightM / height;
  return {.origin = camera.frame[3],
          .right = glm::normalize(Vec3(camera.frame[0])),
          .down = -glm::normalize(Vec3(camera.frame[1])),
          .ahead = -glm::normalize(Vec3(camera.frame[2])),
          .middle = frameSize / 2.0F,
          .pixel = height / frameSize.y,
          .isParallel = isParallel,
          .apertureRadius = camera.fStop > 0 && !isParallel ? focalLengthM / (2 * camera.fStop) : 0,
          .focus = std::max(camera.focusM, 0.01F)};
}

Take::Take(const Tracer& sceneTracer, const kernel::World& sceneWorld, const scene::Camera& camera,
           glm::ivec2 frameSize)
    : tracer(sceneTracer), world(sceneWorld), lens(lensOf(camera, frameSize)), size(frameSize) {}

float Take::blurAt(Vec3 point) const {
  const float sweptPx = sweep.empty() ? 0 : glm::distance(sweep.front().pixelOf(point), sweep.back().pixelOf(point));
  return lens.blurAt(lens.depthOf(point)) + sweptPx / 2;
}

kernel::Lens Take::sweptFor(const kernel::Sampler& sampler) const {
  constexpr uint32_t kOfTime = 0xffff;  // A dimension that no bounce reaches.
  return sweptAt(sampler.point(world.tables, kOfTime).x);
}

kernel::Lens Take::sweptAt(float share) const {
  using kernel::Lens;
  Lens swept = lens;
  for (const auto part : {&Lens::origin, &Lens::right, &Lens::down, &Lens::ahead})
    swept.*part = glm::mix(sweep.front().*part, sweep.back().*part, share);
  swept.pixel = glm::mix(sweep.front().pixel, sweep.back().pixel, share);
  return swept;
}

}  // namespace backlot::render
