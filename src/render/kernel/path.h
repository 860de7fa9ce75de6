// A path of light on its way back from the camera: the steps that both shadings share.
#pragma once

#include "render/kernel/air.h"
#include "render/kernel/sampler.h"

namespace backlot::render::kernel {

struct Path {
  Ray ray;
  Sampler sampler;
  Vec3 throughput{1};
  Vec3 light{0};
  Vec3 albedo{0};  ///< With `normal`, what the denoiser is told of the first solid surface.
  Vec3 normal{0};
  Vec3 lastBounceAt{0};
  float sinceBounce = 0;  ///< Metres.
  int bounce = 0;
  int crossings = 0;  ///< Panes passed through.
  bool lastWasDiffuse = false;
  bool anyWasDiffuse = false;
  bool isAlive = true;
};

/// Light that a path gets if nothing is in the way.
struct ShadowRay {
  Ray ray;
  Vec3 light;
  int path;
};

/// Adds the fog up to the surface. Returns how clear that stretch was.
inline float crossAir(const World& world, Path& path, const Surface& surface) {
  const float clear = clearness(world, path.ray, surface.distance);
  if (!world.onlySoftLight || path.bounce > 0) path.light += path.throughput * world.fogColor * (1 - clear);
  path.throughput *= clear;
  path.sinceBounce += surface.distance;
  return clear;
}

/// Adds what the eye gets from one face of a shaft of light, which looks thickest where the eye passes through most of
/// it.
inline void crossBeam(const World& world, Path& path, const Surface& beam, float weight) {
  path.light +=
      path.throughput * beam.emission *
      (weight * clearness(world, path.ray, beam.distance) * square(square(glm::dot(beam.normal, path.ray.direction))));
}

/// Carries the path straight on through a pane.
inline void passThrough(Path& path, const Surface& surface) {
  constexpr int kMostCrossings = 32;
  path.throughput *= surface.color;
  path.ray.origin = liftedOff(surface, path.ray.direction);
  path.isAlive = ++path.crossings < kMostCrossings;
}

}  // namespace backlot::render::kernel
