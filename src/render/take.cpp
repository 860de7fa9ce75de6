#include "render/take.h"

namespace backlot::render {
namespace {

kernel::Lens lensOf(const scene::Camera& camera, Vec2 size) {
  constexpr float kGateHeightM = 0.024F;
  const bool isParallel = camera.orthographicHeightM > 0;
  const float height = isParallel ? camera.orthographicHeightM : 2 * std::tan(glm::radians(camera.fovDeg) / 2);
  const float focalLengthM = kGateHeightM / height;
  return {.origin = camera.frame[3],
          .right = glm::normalize(Vec3(camera.frame[0])),
          .down = -glm::normalize(Vec3(camera.frame[1])),
          .ahead = -glm::normalize(Vec3(camera.frame[2])),
          .middle = size / 2.0F,
          .pixel = height / size.y,
          .isParallel = isParallel,
          .apertureRadius = camera.fStop > 0 && !isParallel ? focalLengthM / (2 * camera.fStop) : 0,
          .focus = std::max(camera.focusM, 0.01F)};
}

}  // namespace

Take::Take(const Tracer& sceneTracer, const kernel::World& sceneWorld, const scene::Camera& camera,
           glm::ivec2 frameSize)
    : tracer(sceneTracer), world(sceneWorld), lens(lensOf(camera, frameSize)), size(frameSize) {}

}  // namespace backlot::render
