#include "render/rig.h"

#include <numeric>

#include "geometry/blocks.h"
#include "geometry/lathe.h"

namespace backlot::render {

scene::Material matte(Vec3 color) { return {.inputs = {.baseColor = color, .roughness = 1, .specularIorLevel = 0}}; }

scene::Material glowing(Vec3 color) {
  scene::Material material = matte(Vec3(0));
  material.inputs.emissionColor = color;
  material.inputs.emissionStrength = 1;
  return material;
}

scene::Material clearGlass() { return {.inputs = {.baseColor = Vec3(1), .roughness = 0, .transmissionWeight = 1}}; }

scene::Sky evenSky(float light) { return {Vec3(light), Vec3(light), Vec3(light)}; }

void add(scene::Scene& scene, geometry::Mesh mesh, const scene::Material& material, Vec3 at) {
  scene.materials.push_back(material);
  scene.nodes.push_back({.transform = placement(at),
                         .mesh = geometry::share(std::move(mesh)),
                         .materials = {static_cast<int>(scene.materials.size()) - 1}});
}

void addBox(scene::Scene& scene, Vec3 size, const scene::Material& material, Vec3 at) {
  add(scene, geometry::box(size, 0), material, at);
}

void addBall(scene::Scene& scene, float radiusM, const scene::Material& material, Vec3 middle) {
  add(scene, geometry::lathe(geometry::capsuleSection(radiusM, 2 * radiusM, 64), {.sides = 64}), material,
      middle - Vec3(0, radiusM, 0));
}

scene::Scene greyFloor() {
  scene::Scene scene;
  addBox(scene, {200, 1, 200}, matte(Vec3(0.5F)), {0, -1, 0});
  return scene;
}

scene::Light lampAt(float heightM, LightKind kind) {
  return {.kind = kind,
          .frame = lookingAt({0, heightM, 0}, Vec3(0)),
          .intensity = kPi,
          .angleDeg = kind == LightKind::Sun ? 0.5F : 40.0F};
}

scene::Camera cameraAt(Vec3 from, Vec3 to, float fovDeg) { return {.frame = lookingAt(from, to), .fovDeg = fovDeg}; }

Settings raw(int width, int height, int samples, int bounces) { return {width, height, samples, bounces, 0, false}; }

image::Image lightOf(const scene::Scene& scene, const scene::Camera& camera, const Settings& settings,
                     const scene::Style& style) {
  return Renderer().render(scene, camera, style, settings).light;
}

Vec3 meanOf(const image::Image& image) {
  return std::accumulate(image.pixels.begin(), image.pixels.end(), Vec3(0)) / static_cast<float>(image.pixels.size());
}

Vec3 lightAlong(const scene::Scene& scene, Vec3 from, Vec3 to, const Settings& settings) {
  return meanOf(lightOf(scene, cameraAt(from, to, 0.2F), settings));
}

float lightAt(const scene::Scene& scene, Vec3 point, const Settings& settings) {
  return lightAlong(scene, point + Vec3(0, 1, 0.01F), point, settings).g;
}

}  // namespace backlot::render
