// A path of light on its way back from the camera: the steps that both shadings share.
#pragma once

#include "render/kernel/air.h"
#include "render/kernel/glass.h"

namespace backlot::render::kernel {

struct Path {
  Ray ray;
  Sampler sampler;
  float width = 0;   ///< Of the cone that the ray stands for, at its origin, which says how fine a texture it needs.
  float spread = 0;  ///< How much wider that gets in a metre.
  Vec3 throughput{1};
  Vec3 light{0};
  Vec3 absorption{0};   ///< Of the glass that it is in.
  float spectrum = -1;  ///< Its place in the spectrum, once glass has split it.

  // Of the first solid surface, through any glass.
  Vec3 albedo{0};
  Vec3 normal{0};
  float distance = 0;
  bool isGlimpse = false;  ///< It is a faint reflection in glass, so those three are not of what the pixel shows.
  bool isFrosted = false;  ///< They are of frosted glass, behind which there is no detail to keep.

  // Of the last bounce.
  Receiver from;
  float density = 0;  ///< With which it drew this ray; 0 when no light sample could have.
  float sinceBounce = 0;

  int16_t bounce = 0;
  int16_t crossings = 0;  ///< Faces of glass and cut-outs.
  bool isSharp = true;    ///< Every turn so far was a mirror's or clear glass's.
  bool wasDiffuse = false;
  bool isBent = false;
  bool isPastGlass = false;
  bool isAlive = true;
};

/// Takes the path through fog or glass to the surface. Returns how clear of fog that stretch was.
PORTABLE float crossAir(const World& world, Path& path, const Surface& surface) {
  const float clear = clearness(world.air, path.ray, surface.distance);
  if (clear < 1) {
    if (!world.onlySoftLight || path.bounce > 0) path.light += path.throughput * world.air.fogColor * (1 - clear);
    path.throughput *= clear;
  }
  if (largest(path.absorption) > 0 && !surface.isSky) path.throughput *= glm::exp(-path.absorption * surface.distance);
  if (path.bounce == 0) path.distance += surface.distance;
  path.sinceBounce += surface.distance;
  path.width += path.spread * surface.distance;
  return clear;
}

/// Adds what the eye gets from one face of a shaft of light, which looks thickest where the eye passes through most of
/// it.
PORTABLE void crossBeam(const World& world, Path& path, const Surface& beam, float weight) {
  path.light += path.throughput * beam.emission() *
                (weight * clearness(world.air, path.ray, beam.distance) *
                 square(square(glm::dot(beam.normal, path.ray.direction))));
}

/// Carries the path on from a face that it crosses or is mirrored in, which is no bounce.
PORTABLE void goOn(Path& path, const Surface& surface, Vec3 direction, Vec3 weight) {
  constexpr int kMostCrossings = 48;
  path.throughput *= weight;
  path.ray = {liftedOff(surface, direction), direction};
  path.isAlive = ++path.crossings < kMostCrossings && largest(path.throughput) > 1e-4F;
}

PORTABLE void enterOrLeave(Path& path, const Surface& glass) {
  path.isPastGlass = true;
  if (!glass.inputs.isThin) path.absorption = glass.isBack ? Vec3(0) : absorptionOf(glass.inputs);
}

/// What a surface gives the eye of itself: its emission and its rim.
PORTABLE Vec3 ownLight(const Surface& surface, Vec3 view) {
  const surface::Principled& inputs = surface.inputs;
  if (largest(inputs.rim) == 0) return surface.emission();
  return surface.emission() + inputs.rim * std::pow(1 - saturate(glm::dot(surface.normal, view)), inputs.rimPower);
}

}  // namespace backlot::render::kernel
