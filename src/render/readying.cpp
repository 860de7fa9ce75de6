#include "render/readying.h"

#include <algorithm>

#include "base/hash.h"
#include "geometry/contouring.h"
#include "render/own_passes.h"
#include "shader/machine.h"

namespace backlot::render {
namespace {

geometry::SharedMesh meshOf(const shader::Shader& distance, const geometry::Bounds& bounds, int cells) {
  const shader::Machines machines(distance);
  const auto field = [&](std::span<const Vec3> points, std::span<float> distances) {
    machines.use([&](shader::Machine& machine) {
      const shader::Port* at = machine.input("in_local");
      const shader::Port& out = machine.output("out_distance");
      machine.each(
          points.size(), [&](int lane, size_t i, Vec2 /*nudge*/) { machine.put(at, lane, points[i]); },
          [&](int lane, size_t i) { distances[i] = machine.get(out, lane).x; });
    });
  };
  return geometry::share(geometry::contoured(field, bounds, cells));
}

void partCoplanar(scene::Scene& scene, Vec3 eye) {
  struct Plane {
    Vec3 middle;
    Vec3 normal;  ///< Toward the camera.
    float radiusM;
    int rank;
  };
  const std::vector<Mat4> transforms = scene::worldTransforms(scene);
  std::vector<Plane> planes;
  for (size_t n = 0; n < scene.nodes.size(); ++n) {
    scene::Node& node = scene.nodes[n];
    if (!node.layer || !node.mesh) continue;
    const Mat4& world = transforms[n];
    Plane own{transformPoint(world, {0.5F, 0.5F, 0}), unitOr(glm::cross(Vec3(world[0]), Vec3(world[1])), Vec3(0)),
              glm::length(Vec3(world[0] + world[1])) / 2, 1};
    if (glm::dot(own.normal, eye - own.middle) < 0) own.normal *= -1;
    // Well over the distance by which a ray is lifted off a surface.
    const float hairM = 1.2e-4F + 1e-5F * (glm::distance(eye, own.middle) + largest(glm::abs(own.middle)));
    for (const Plane& earlier : planes) {
      const Vec3 apart = own.middle - earlier.middle;
      if (glm::dot(own.normal, earlier.normal) > 0.99999F && std::abs(glm::dot(apart, own.normal)) < hairM &&
          glm::length(apart) < own.radiusM + earlier.radiusM)
        own.rank = std::max(own.rank, earlier.rank + 1);
    }
    planes.push_back(own);
    const Vec3 lift = own.normal * (hairM * static_cast<float>(own.rank));
    node.transform[3] += Vec4(node.parent < 0 ? lift : transformDirection(inverseOf(transforms[node.parent]), lift), 0);
  }
}

}  // namespace

bool Readier::isNeededFor(const scene::Scene& scene) {
  return std::ranges::any_of(scene.nodes,
                             [](const scene::Node& node) { return node.mesh && (node.layer || node.solid); });
}

void Readier::addLayer(scene::Scene& scene, scene::Node& node, bool mayBeMet) {
  const scene::Layer& layer = *node.layer;
  scene::Material material{.name = node.name, .alphaMode = scene::AlphaMode::Blend};
  material.inputs = {.baseColor = Vec3(layer.isLit ? std::min(layer.bright, 1.0F) : 0),
                     .roughness = 1,
                     .alpha = layer.opacity,
                     .specularIorLevel = 0,
                     .emissionStrength = std::max(layer.bright - (layer.isLit ? 1.0F : 0.0F), 0.0F) / scene.exposure};
  if (mayBeMet || layer.sheet || layer.blurPx > 0) {
    const Proof proof = press_.proofOf(layer);
    material.print = proof.texture;
    node.transform *= grownBy(proof.margin);
  }
  node.materials = {static_cast<int>(scene.materials.size())};
  node.moves = true;
  scene.materials.push_back(std::move(material));
}

scene::Scene Readier::ready(scene::Scene scene, const scene::Camera& camera, bool isDraft) {
  const bool mayBeMet = hasSurfacesToLight(scene);
  std::map<uint64_t, geometry::SharedMesh> old = std::exchange(solids_, {});
  press_.sweep();
  for (scene::Node& node : scene.nodes) {
    if (node.mesh && node.layer) addLayer(scene, node, mayBeMet);
    if (!node.mesh || !node.solid) continue;
    const int cells = isDraft ? std::max(node.solid->cells / 2, 4) : node.solid->cells;
    const uint64_t key = hashOf(std::to_string(cells), node.solid->distance->key() ^ node.mesh->key);
    solids_.insert(old.extract(key));
    geometry::SharedMesh& mesh = solids_[key];
    if (!mesh) mesh = meshOf(*node.solid->distance, geometry::boundsOf(*node.mesh), cells);
    node.mesh = mesh;
  }
  partCoplanar(scene, camera.frame[3]);
  return scene;
}

}  // namespace backlot::render
