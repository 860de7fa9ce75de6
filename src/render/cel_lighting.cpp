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

/// A ceiling shows only the shadow of a lamp's own shade.
kernel::Ray lampRayFrom(const Surface& surface, const Arrival& arrival) {
  constexpr float kShadeM = 0.25F;
  const kernel::Ray ray = shadowRayFrom(surface, arrival);
  const float skipped = surface.faceNormal.y < -0.9F ? std::max(ray.length - kShadeM, 0.0F) : 0;
  return {ray.origin + skipped * ray.direction, ray.direction, ray.length - skipped};
}

using Row = std::array<float, Wave::kMostPaths>;

/// A wave's surfaces, laid out so that one lamp lights several at once.
struct Receivers {
  explicit Receivers(const Wave& wave) : count(wave.live.size()) {
    for (size_t i = 0; i < count; ++i) {
      const Surface& surface = wave.surfaces[i];
      for (int axis = 0; axis < 3; ++axis) {
        position[axis][i] = surface.isSky ? 0 : surface.position[axis];
        normal[axis][i] = surface.isSky ? 0 : surface.normal[axis];
      }
      backlight[i] = surface.isSky ? 0 : surface.inputs.backlight;
    }
  }

  /// The share of a lamp's strength that each shows.
  void show(const kernel::Light& lamp, const kernel::Cel& cel, Row& shares) const {
    const kernel::Light own = lamp;  // Copies, which the compiler can see are not written to.
    const kernel::Cel bands = cel;
    for (size_t i = 0; i < count; ++i) {
      const Vec3 offset = own.position - Vec3(position[0][i], position[1][i], position[2][i]);
      const float cosine = glm::dot(offset, Vec3(normal[0][i], normal[1][i], normal[2][i])) *
                           (1 / std::sqrt(glm::dot(offset, offset) + 1e-12F));
      shares[i] = kernel::reach(own, offset) * kernel::wrapped(bands, cosine, backlight[i]) * kernel::kOverPi;
    }
  }

  size_t count;
  std::array<Row, 3> position;
  std::array<Row, 3> normal;
  Row backlight;
};

/// As a multiple of the `light` that the surface shows.
Vec3 glintOf(const Wave& wave, size_t i, const Arrival& arrival, Vec3 light) {
  return kernel::glints(wave.surfaces[i], -wave.paths[wave.live[i]].ray.direction, arrival)
             ? arrival.light / (kPi * light + 1e-9F)
             : Vec3(0);
}

/// Traces the wave's shadow rays, and adds what gets through to one `part` of each surface's light.
void addUnshadowed(const Tracer& tracer, Wave& wave, std::span<const Vec3> glints, Vec3 CelLight::*part,
                   std::span<CelLight> lights) {
  if (wave.shadows.empty()) return;
  wave.watch.lap("shade");
  tracer.occlude(wave.shadows);
  for (const kernel::ShadowRay& shadow : wave.shadows) {
    lights[shadow.target].*part += shadow.light;
    lights[shadow.target].glint += shadow.light * glints[shadow.target];
  }
  wave.watch.lap("shadow");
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
    glints[i] = glintOf(wave, i, arrival, light);
    wave.shadows.push_back({shadowRayFrom(surface, arrival), (1 - unshadowed) * light, static_cast<int>(i)});
  }
  addUnshadowed(take_.tracer, wave, glints, &CelLight::washes, lights);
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
  const float least = cel_.leastToShadow;
  const std::vector<const kernel::Light*> lamps = lampsNear(wave);
  const Receivers receivers(wave);
  std::vector<Row> shares(lamps.size());
  Row totals;
  for (size_t i = 0; i < receivers.count; ++i)
    totals[i] = 0.5F * luminance(cel_.fill) + luminance(lights[i].washes) + 1e-9F;
  for (size_t l = 0; l < lamps.size(); ++l) {
    receivers.show(*lamps[l], cel_, shares[l]);
    const float brightness = luminance(lamps[l]->strength);
    for (size_t i = 0; i < receivers.count; ++i) totals[i] += brightness * shares[l][i];
  }
  std::array<Vec3, Wave::kMostPaths> glints;
  for (size_t l = 0; l < lamps.size(); ++l) {
    const kernel::Light& lamp = *lamps[l];
    const float shadowing = lamp.castsShadows ? luminance(lamp.strength) : 0;
    wave.shadows.clear();
    for (size_t i = 0; i < receivers.count; ++i) {
      const Surface& surface = wave.surfaces[i];
      Vec3 light = lamp.strength * shares[l][i];
      if (lamp.gobo != nullptr) light *= kernel::throughGobo(lamp, surface.position);
      if (shadowing * shares[l][i] <= least * totals[i]) {
        lights[i].lamps += light;
        continue;
      }
      const Arrival arrival = kernel::middleOf(lamp, surface.position);
      // A lamp that grazes a wall would smear it with long shadows.
      const float shadowed = glm::smoothstep(least, 2 * least, shadowing * shares[l][i] / totals[i]) *
                             glm::smoothstep(0.15F, 0.35F, std::abs(glm::dot(surface.normal, arrival.direction)));
      lights[i].lamps += (1 - shadowed) * light;
      if (shadowed == 0) continue;
      glints[i] = glintOf(wave, i, arrival, light);
      wave.shadows.push_back({lampRayFrom(surface, arrival), shadowed * light, static_cast<int>(i)});
    }
    addUnshadowed(take_.tracer, wave, glints, &CelLight::lamps, lights);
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
