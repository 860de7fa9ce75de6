#include "render/ink.h"

#include <tbb/parallel_for.h>

#include "render/kernel/air.h"
#include "render/kernel/lens.h"

namespace backlot::render {
namespace {

constexpr int kFineness = 2;  ///< Probes along each side of a pixel.
constexpr int kBandRows = 32;

/// The first solid surface along one ray.
struct Probe {
  Vec3 position{0};
  Vec3 normal{0};
  float distance = kernel::kFar;
  float weight = 0;  ///< How strong a line drawn here is: less with distance, in fog, and on foliage.
  int node = -1;
};

Probe probe(const Tracer& tracer, const kernel::World& world, const kernel::Ray& fromLens) {
  constexpr float kFullWeightToM = 9;
  kernel::Ray ray = fromLens;
  for (int crossings = 0; crossings < 16; ++crossings) {
    const kernel::Hit hit = tracer.intersect(ray, true);
    const kernel::Surface surface = tracer.shapeAt(ray, hit);
    if (surface.body == kernel::Body::Sky) break;
    if (surface.body == kernel::Body::Solid) {
      const float distance = glm::distance(surface.position, fromLens.origin);
      const float weight =
          std::min(std::sqrt(kFullWeightToM / distance), 1.0F) * square(kernel::clearness(world, fromLens, distance));
      return {surface.position, surface.normal, distance, surface.backlight > 0 ? 0.4F * weight : weight, hit.node};
    }
    ray.origin = kernel::liftedOff(surface, ray.direction);
  }
  return {};
}

/// The weight of the line between two neighbouring probes; 0 when they are on one smooth surface.
float lineBetween(const Probe& a, const Probe& b, float cosCrease, float probeAngle) {
  const Probe& nearer = a.distance < b.distance ? a : b;
  if (a.node != b.node) return nearer.weight;
  const Vec3 step = b.position - a.position;
  const float offPlane = std::max(std::abs(glm::dot(step, a.normal)), std::abs(glm::dot(step, b.normal)));
  if (offPlane > 4 * probeAngle * nearer.distance && offPlane > 0.02F * glm::length(step)) return nearer.weight;
  return glm::dot(a.normal, b.normal) < cosCrease ? 0.65F * nearer.weight : 0;
}

}  // namespace

void addInk(image::Image& light, const Tracer& tracer, const kernel::World& world, const scene::Camera& camera,
            const scene::Ink& ink) {
  const int width = light.width * kFineness;
  const kernel::Lens lens(camera.frame, camera.fovDeg, width, light.height * kFineness);
  // Probes `gap` apart make a line `gap` wide; a thinner line is a fainter one.
  const float wanted = ink.widthPx * kFineness * ratio(light.height, 720);
  const int gap = std::max(roundToInt(wanted), 1);
  const float darkness = ink.darkness * std::min(wanted, 1.0F) / (kFineness * kFineness);
  const float cosCrease = std::cos(glm::radians(ink.creaseDeg));
  const float probeAngle = glm::length(lens.right) * static_cast<float>(gap) / 2;

  tbb::parallel_for(0, (light.height + kBandRows - 1) / kBandRows, [&](int band) {
    const int top = band * kBandRows;
    const int rows = std::min(kBandRows, light.height - top);
    image::Raster<Probe> probes(width + gap, rows * kFineness + gap, Probe());
    for (int y = 0; y < probes.height; ++y) {
      for (int x = 0; x < probes.width; ++x) {
        probes.at(x, y) = probe(tracer, world, lens.rayThrough(Vec2(x, y + top * kFineness) + 0.5F - ratio(gap, 2)));
      }
    }
    image::Raster<float> cover(light.width, rows);
    for (int y = 0; y < rows * kFineness; ++y) {
      for (int x = 0; x < width; ++x) {
        const float across =
            lineBetween(probes.at(x, y + gap / 2), probes.at(x + gap, y + gap / 2), cosCrease, probeAngle);
        const float down =
            lineBetween(probes.at(x + gap / 2, y), probes.at(x + gap / 2, y + gap), cosCrease, probeAngle);
        cover.at(x / kFineness, y / kFineness) += darkness * std::max(across, down);
      }
    }
    // The view transform compresses light, so a line's cover is squared to look as dark as it is.
    for (int y = 0; y < rows; ++y) {
      for (int x = 0; x < light.width; ++x) light.at(x, top + y) *= square(1 - cover.at(x, y));
    }
  });
}

}  // namespace backlot::render
