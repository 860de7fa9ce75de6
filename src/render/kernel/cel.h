// The `cel` shading: light in flat bands, with no noise to remove.
#pragma once

#include "render/kernel/lights.h"
#include "render/kernel/path.h"

namespace backlot::render::kernel {

/// 0 below `edge` and 1 above it, with a hair of softness.
inline float past(float edge, float x) { return glm::smoothstep(edge - 0.015F, edge + 0.015F, x); }

/// The same hue, with its brightness brought to the nearest of a few levels above `dimmest`.
inline Vec3 pooled(Vec3 light, float dimmest) {
  constexpr float kStopsPerBand = 1.25F;
  const float brightness = luminance(light);
  if (brightness <= 0) return Vec3(0);
  const float bands = std::log2(1 + brightness / dimmest) / kStopsPerBand;
  const float level = std::floor(bands) + glm::smoothstep(0.42F, 0.58F, glm::fract(bands));
  return light * (dimmest * (std::exp2(level * kStopsPerBand) - 1) / brightness);
}

struct CelLight {
  Vec3 matte{0};
  Vec3 glint{0};
};

/// Adds what one light gives, in two bands, unless that is under `faintest`.
template <class Tracer>
void addCelLight(const Tracer& tracer, const Surface& surface, Vec3 view, const Arrival& arrival, float faintest,
                 CelLight& sum) {
  const float cosine = glm::dot(surface.normal, arrival.direction);
  const float lit = cosine > 0 ? 0.55F * past(0.08F, cosine) + 0.3F * past(0.5F, cosine) : 0.5F * surface.backlight;
  const float brightness = luminance(arrival.light) / kPi;
  if (lit == 0 || brightness <= faintest) return;
  const Vec3 light = arrival.light * ((1 - faintest / brightness) * lit / kPi) *
                     tracer.occluded({liftedOff(surface, arrival.direction), arrival.direction, arrival.distance});
  sum.matte += light;
  const float alignment = glm::dot(surface.normal, unitOr(view + arrival.direction, view));
  if (surface.roughness < 0.4F && alignment > 1 - 0.035F * surface.roughness && arrival.spread < 0.15F)
    sum.glint += light;
}

/// Takes the path to `surface`. `shade` is the light that fills the shadows.
template <class Tracer>
void shadeCel(const World& world, const Tracer& tracer, Vec3 shade, Path& path, const Surface& surface) {
  crossAir(world, path, surface);
  const Vec3 view = -path.ray.direction;
  if (surface.body == Body::Pane) {
    const float edge = past(0.6F, 1 - glm::dot(surface.normal, view));
    path.light += path.throughput * shade * (0.03F + 0.2F * edge);
    passThrough(path, surface);
    return;
  }
  path.isAlive = false;
  if (surface.body == Body::Sky) {
    path.light += path.throughput * skyColor(world, path.ray.direction);
    return;
  }

  const float dimmest = glm::max(luminance(shade), 1e-3F);
  CelLight washes;
  CelLight lamps;
  for (const LightGroup* group : {&world.suns, &world.filmLamps}) {
    for (int i = 0; i < group->count; ++i) {
      addCelLight(tracer, surface, view, arrivalFrom(world, group->lights[i], surface.position, Vec2(0)), 0, washes);
    }
  }
  for (int i = world.portalCount; i < world.locals.count; ++i) {
    const Light& lamp = world.locals.lights[i];
    const float faintest = 0.12F * dimmest;
    if (lamp.power * reach(lamp, lamp.position - surface.position) <= kPi * faintest) continue;
    addCelLight(tracer, surface, view, arrivalFrom(world, lamp, surface.position, Vec2(0)), faintest, lamps);
  }

  // Tops are lighter than sides and sides than undersides, so that form reads even in shadow.
  const Vec3 n = surface.normal;
  const float form =
      0.75F + 0.15F * past(-0.4F, n.y) + 0.15F * past(0.35F, n.z + 0.3F * n.x) + 0.25F * past(0.55F, n.y);
  const float mirrored = glm::mix(1.0F, 0.5F + 0.5F * past(-0.15F, glm::reflect(-view, n).y), surface.metallic);
  const Vec3 light = shade * form + washes.matte + pooled(lamps.matte, 0.6F * dimmest);
  const Vec3 glint = (washes.glint + lamps.glint) * glm::mix(Vec3(0.15F), surface.color, surface.metallic);
  path.light += path.throughput * (surface.color * light * mirrored + glint + surface.emission);
}

}  // namespace backlot::render::kernel
