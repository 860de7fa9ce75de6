#include "render/soundness.h"

#include <fmt/core.h>

#include "base/error.h"

namespace backlot::render {
namespace {

// A sum is finite only when each of its terms is.
float sumOf(float x) { return x; }
float sumOf(Vec3 v) { return v.x + v.y + v.z; }
float sumOf(const Mat4& m) { return sumOf(Vec3(m[0] + m[1] + m[2] + m[3])); }

template <class... Values>
void requireNumbers(std::string_view what, const std::string& name, const Values&... values) {
  constexpr float kLargest = 1e15F;
  if (!(std::abs((sumOf(values) + ...)) < kLargest))
    throw Error("render.not_a_number",
                fmt::format("the {} \"{}\" holds a value that is infinite or not a number", what, name));
}

}  // namespace

void requireSound(const scene::Scene& scene, const scene::Camera& camera, const Settings& settings) {
  if (std::min(settings.width, settings.height) < 1 || std::max(settings.width, settings.height) > kLongestSide) {
    throw Error("render.bad_size", fmt::format("a frame's sides must be from 1 to {} pixels, not {}x{}", kLongestSide,
                                               settings.width, settings.height));
  }
  if (settings.samples && *settings.samples < 1) throw Error("render.no_samples", "a pixel needs at least one sample");
  for (const scene::Material& material : scene.materials) {
    const surface::Principled& m = material.inputs;
    requireNumbers("material", material.name, m.baseColor, m.metallic, m.roughness, m.ior, m.alpha, m.specularIorLevel,
                   m.specularTint, m.transmissionWeight, m.coatWeight, m.coatRoughness, m.coatIor, m.coatTint,
                   m.sheenWeight, m.sheenRoughness, m.sheenTint, m.emissionColor, m.emissionStrength,
                   m.thinFilmThickness, m.thinFilmIor, m.attenuationColor, m.attenuationDistance, m.dispersion,
                   m.iridescence, m.rim, m.rimPower, m.backlight, material.normalStrength, material.translucency);
  }
  for (const scene::Light& light : scene.lights) {
    requireNumbers("light", light.name, light.frame, light.color, light.intensity, light.radiusM, light.rangeM,
                   light.angleDeg, light.softness);
  }
  for (const scene::Node& node : scene.nodes) {
    requireNumbers("node", node.name, node.transform, node.tint);
    if (node.layer) requireNumbers("layer", node.name, node.layer->opacity, node.layer->blurPx, node.layer->bright);
  }
  requireNumbers("camera", camera.name, camera.frame, camera.fovDeg, camera.fStop, camera.focusM,
                 camera.orthographicHeightM);
  const auto axis = [&](int i) { return unitOr(camera.frame[i], Vec3(0)); };
  if (std::abs(glm::dot(glm::cross(axis(0), axis(1)), axis(2))) < 0.01F || !(camera.fovDeg > 0 && camera.fovDeg < 180))
    throw Error("render.bad_camera", fmt::format("the camera \"{}\" has no size or no field of view", camera.name));
}

}  // namespace backlot::render
