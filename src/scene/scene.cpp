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

}  // namespace backlot::scene
