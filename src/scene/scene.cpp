#include "scene/scene.h"

namespace backlot::scene {

std::vector<Mat4> worldTransforms(const Scene& scene) {
  std::vector<Mat4> transforms;
  transforms.reserve(scene.nodes.size());
  for (const Node& node : scene.nodes) {
    transforms.push_back(node.parent < 0 ? node.transform : transforms[node.parent] * node.transform);
  }
  return transforms;
}

geometry::Bounds boundsOf(const Scene& scene) {
  const std::vector<Mat4> transforms = worldTransforms(scene);
  geometry::Bounds bounds;
  for (size_t n = 0; n < scene.nodes.size(); ++n) {
    const geometry::SharedMesh& mesh = scene.nodes[n].mesh;
    if (mesh && !mesh->faces.empty()) bounds.add(geometry::boundsOf(*mesh).transformed(transforms[n]));
  }
  return bounds;
}

}  // namespace backlot::scene
