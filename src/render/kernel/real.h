// The `real` shading: one step of a path tracer.
#pragma once

#include "render/kernel/bsdf.h"
#include "render/kernel/lights.h"
#include "render/kernel/path.h"

namespace backlot::render::kernel {

constexpr int kMostShadowRays = 3;

inline Vec3 heldUnder(Vec3 light, float limit) {
  const float peak = largest(light);
  return peak > limit ? light * (limit / peak) : light;
}

inline Vec3 carried(const World& world, const Path& path, Vec3 light) {
  return path.bounce == 0 ? path.throughput * light : heldUnder(path.throughput * light, world.brightestBounce);
}

/// Returns whether `shadow` is worth tracing.
inline bool sampleLight(const World& world, const LightGroup& group, const Path& path, const Surface& surface,
                        const Bsdf& bsdf, float pick, Vec2 u, ShadowRay& shadow) {
  const Choice choice = chooseLight(group, surface, pick);
  if (!(choice.chance > 0)) return false;
  const bool isPortal = choice.light->kind == LightKind::Portal;
  if (world.onlySoftLight && path.bounce == 0 && !isPortal) return false;
  const Arrival arrival = arrivalFrom(world, *choice.light, surface.position, u);
  Vec3 response =
      bsdf.diffuse * (surface.backlight * glm::max(-glm::dot(surface.normal, arrival.direction), 0.0F) / kPi);
  if (glm::dot(arrival.direction, surface.faceNormal) > 0) {
    // A gloss finds the sky by its own rays, so a portal lights only the diffuse base.
    const Response front = bsdf.toward(arrival.direction, arrival.spread);
    response = isPortal ? front.diffuse : front.diffuse + front.gloss;
  }
  shadow.ray = {liftedOff(surface, arrival.direction), arrival.direction, arrival.distance};
  shadow.light = carried(world, path, response * arrival.light / choice.chance);
  return largest(shadow.light) > 0;
}

inline void turn(Path& path, const Surface& surface, const Scatter& scatter) {
  path.ray = {liftedOff(surface, scatter.direction), scatter.direction};
  path.throughput *= scatter.weight;
  path.lastBounceAt = surface.position;
  path.sinceBounce = 0;
  path.lastWasDiffuse = scatter.isDiffuse;
  path.anyWasDiffuse |= scatter.isDiffuse;
  path.isAlive = largest(scatter.weight) > 0 && glm::dot(scatter.direction, surface.faceNormal) > 0;
  ++path.bounce;
}

inline void endInSky(const World& world, Path& path) {
  path.isAlive = false;
  const Vec3 sky = skyColor(world, path.ray.direction);
  if (path.bounce == 0 && world.onlySoftLight) return;
  if (path.bounce == 0) path.albedo = glm::min(sky, 1.0F);
  if (path.lastWasDiffuse && leavesByPortal(world, path.lastBounceAt, path.ray.direction)) return;
  path.light += carried(world, path, path.bounce == 0 ? sky : sky * world.skyIntensity);
}

/// Takes the path to `surface`, and on from it. Writes up to kMostShadowRays to `shadows`, and returns how many.
inline int shadeReal(const World& world, Path& path, const Surface& surface, ShadowRay* shadows) {
  constexpr float kAmbientReachM = 1.2F;
  const Vec3 before = path.throughput;
  const float clear = crossAir(world, path, surface);
  if (path.bounce == 1 && surface.body <= Body::Solid) {
    path.light += before * world.ambient * glm::min(path.sinceBounce / kAmbientReachM, 1.0F);
  }
  if (surface.body == Body::Sky) {
    endInSky(world, path);
    return 0;
  }

  const uint32_t dimension = 1 + 4 * static_cast<uint32_t>(path.bounce + path.crossings);
  const Vec2 fate = path.sampler.pair(dimension);
  if (surface.body == Body::Pane) {
    const bool mayReflect = !path.anyWasDiffuse && path.bounce <= world.bounces;
    if (mayReflect && fate.x < fresnel(Vec3(0.04F), -glm::dot(surface.normal, path.ray.direction)).x) {
      turn(path, surface, {glm::reflect(path.ray.direction, surface.normal), Vec3(1), false});
    } else {
      passThrough(path, surface);
    }
    return 0;
  }

  if (path.bounce == 0) {
    path.albedo = glm::mix(glm::min(world.fogColor, 1.0F), surface.color, clear);
    path.normal = surface.normal;
  }
  const bool emissionCounts = path.bounce == 0 ? !world.onlySoftLight : !(surface.isLampFace && path.anyWasDiffuse);
  if (emissionCounts) path.light += carried(world, path, surface.emission);
  if (path.bounce > world.bounces) {  // This ray was only looking for the sky and for what glows.
    path.isAlive = false;
    return 0;
  }

  // Sharp highlights seen by way of a rough bounce would be fireflies.
  const Bsdf bsdf(surface, -path.ray.direction, path.anyWasDiffuse ? 0.4F : 0);
  const Vec2 pick = path.sampler.pair(dimension + 1);
  const Vec2 onLight = path.sampler.pair(dimension + 2);
  int count = 0;
  count += sampleLight(world, world.locals, path, surface, bsdf, pick.x, onLight, shadows[count]) ? 1 : 0;
  count += sampleLight(world, world.suns, path, surface, bsdf, pick.y, onLight, shadows[count]) ? 1 : 0;
  if (!path.anyWasDiffuse) {
    count += sampleLight(world, world.filmLamps, path, surface, bsdf, pick.y, onLight, shadows[count]) ? 1 : 0;
  }

  turn(path, surface, bsdf.sample(fate.x, path.sampler.pair(dimension + 3)));
  if (path.bounce > 1 || path.lastWasDiffuse) {  // Russian roulette, gentler on the first bounce, which shows most.
    const float survival = glm::clamp(largest(path.throughput), path.bounce > 1 ? 0.0F : 0.5F, 1.0F);
    path.isAlive &= fate.y < survival;
    if (path.isAlive) path.throughput /= survival;
  }
  return count;
}

}  // namespace backlot::render::kernel
