#include "render/cel_lighting.h"

namespace backlot::render {
namespace {

using kernel::Arrival;
using kernel::CelLight;
using kernel::Surface;

constexpr Vec2 kMiddle(0.5F);

/// Lifted along the smooth normal too, or a coarse mesh would shadow its own band in steps.
kernel::Ray shadowRayFrom(const Surface& surface, const Arrival& arrival) {
  const float lift = 0.06F * std::sqrt(saturate(1 - glm::dot(surface.normal, surface.faceNormal)));
  return {kernel::liftedOff(surface, arrival.direction) + lift * surface.normal, arrival.direction,
          arrival.distance - 2 * lift};
}

/// About what a lamp gives, for weighing it against the others.
float roughly(const kernel::Light& lamp, const Surface& surface) {
  const Vec3 offset = lamp.position - surface.position;
  return glm::dot(offset, surface.normal) > 0 || surface.inputs.backlight > 0
             ? luminance(lamp.strength) * kernel::reach(lamp, offset) / kPi
             : 0;
}

Vec3 glintOf(const Wave& wave, size_t i, const Arrival& arrival) {
  return kernel::glints(wave.surfaces[i], -wave.paths[wave.live[i]].ray.direction, arrival) ? arrival.light / kPi
                                                                                            : Vec3(0);
}

}  // namespace

CelLighting::CelLighting(const Take& take, const kernel::Cel& cel, std::vector<kernel::Light> lamps)
    : take_(take), cel_(cel), lamps_(std::move(lamps)) {
  constexpr float kFaintest = 0.02F;  // Of the fill.
  for (kernel::Light& lamp : lamps_)
    lamp.inverseRange =
        std::max(lamp.inverseRange, std::sqrt(kPi * kFaintest * luminance(cel.fill) / luminance(lamp.strength)));
}

void CelLighting::addSun(const kernel::Light& sun, Wave& wave, std::span<CelLight> lights) const {
  constexpr float kBroadest = 0.25F;  // A broader sun's shadow would be a blur, so an animator leaves it out.
  wave.shadows.clear();
  std::array<Vec3, Wave::kMostPaths> glints;
  for (size_t i = 0; i < wave.live.size(); ++i) {
    const Surface& surface = wave.surfaces[i];
    if (surface.isSky) continue;
    const Arrival arrival = kernel::arrivalFrom(take_.world, sun, surface.position, kMiddle);
    const Vec3 light =
        arrival.light *
        (kernel::banded(cel_, glm::dot(surface.normal, arrival.direction), surface.inputs.backlight) / kPi);
    if (largest(light) == 0) continue;
    const float unshadowed = sun.radius > kBroadest ? 0.35F : 0;
    lights[i].washes += unshadowed * light;
    glints[i] = glintOf(wave, i, arrival) / (light + 1e-9F);
    wave.shadows.push_back({shadowRayFrom(surface, arrival), (1 - unshadowed) * light, static_cast<int>(i)});
  }
  wave.watch.lap("shade");
  take_.tracer.occlude(wave.shadows);
  for (const kernel::ShadowRay& shadow : wave.shadows) {
    lights[shadow.target].washes += shadow.light;
    lights[shadow.target].glint += shadow.light * glints[shadow.target];
  }
  wave.watch.lap("shadow");
}

std::vector<const kernel::Light*> CelLighting::lampsNear(const Wave& wave) const {
  geometry::Bounds bounds;
  for (size_t i = 0; i < wave.live.size(); ++i) {
    if (!wave.surfaces[i].isSky) bounds.add(wave.surfaces[i].position);
  }
  std::vector<const kernel::Light*> near;
  for (const kernel::Light& lamp : lamps_) {
    if (!bounds.empty() &&
        glm::distance(lamp.position, glm::clamp(lamp.position, bounds.min, bounds.max)) * lamp.inverseRange < 1)
      near.push_back(&lamp);
  }
  return near;
}

/// A lamp's shadow fades out as its share of a point's light falls, so that a point has one or two, however many lamps
/// there are.
void CelLighting::addLamps(Wave& wave, std::span<CelLight> lights) const {
  const std::vector<const kernel::Light*> lamps = lampsNear(wave);
  std::array<float, Wave::kMostPaths> totals{};
  for (size_t i = 0; i < wave.live.size(); ++i) {
    if (wave.surfaces[i].isSky) continue;
    totals[i] = 0.5F * luminance(cel_.fill) + luminance(lights[i].washes) + 1e-9F;
    for (const kernel::Light* lamp : lamps) totals[i] += roughly(*lamp, wave.surfaces[i]);
  }
  std::array<Vec3, Wave::kMostPaths> glints;
  for (const kernel::Light* lamp : lamps) {
    wave.shadows.clear();
    for (size_t i = 0; i < wave.live.size(); ++i) {
      const Surface& surface = wave.surfaces[i];
      const float rough = surface.isSky ? 0 : roughly(*lamp, surface);
      if (rough == 0) continue;
      const Arrival arrival = kernel::middleOf(*lamp, surface.position);
      const float cosine = glm::dot(surface.normal, arrival.direction);
      const Vec3 light = arrival.light * (kernel::wrapped(cel_, cosine, surface.inputs.backlight) / kPi);
      const float shadowed = arrival.distance > 0 ? glm::smoothstep(0.12F, 0.24F, rough / totals[i]) : 0;
      lights[i].lamps += (1 - shadowed) * light;
      if (shadowed * largest(light) == 0) continue;
      glints[i] = glintOf(wave, i, arrival) / (light + 1e-9F);
      wave.shadows.push_back({shadowRayFrom(surface, arrival), shadowed * light, static_cast<int>(i)});
    }
    if (wave.shadows.empty()) continue;
    wave.watch.lap("shade");
    take_.tracer.occlude(wave.shadows);
    for (const kernel::ShadowRay& shadow : wave.shadows) {
      lights[shadow.target].lamps += shadow.light;
      lights[shadow.target].glint += shadow.light * glints[shadow.target];
    }
    wave.watch.lap("shadow");
  }
}

void CelLighting::gather(Wave& wave, std::span<CelLight> lights) const {
  std::fill_n(lights.begin(), wave.live.size(), CelLight());
  for (const kernel::Lights& suns : {take_.world.suns, take_.world.filmLamps}) {
    for (const kernel::Light& sun : std::span(suns.items, suns.count)) addSun(sun, wave, lights);
  }
  addLamps(wave, lights);
}

}  // namespace backlot::render
