#include "scene/detail.h"

#include <algorithm>
#include <map>

namespace backlot::scene {

float screenHeightOf(const geometry::Bounds& bounds, const Mat4& world, const Camera& camera, Vec3 from) {
  const float across = glm::length(transformDirection(world, bounds.size()));
  if (camera.orthographicHeightM > 0) return across / camera.orthographicHeightM;
  const float distance = glm::distance(from, transformPoint(world, bounds.middle()));
  return across / std::max(2 * distance * std::tan(glm::radians(camera.fovDeg / 2)), 1e-9F);
}

std::vector<Detail> detailsFor(const Scene& scene, const Camera& camera) {
  constexpr size_t kMostDetails = 3;
  const std::vector<Mat4> world = worldTransforms(scene);
  const std::vector<Vec3> trail = camera.trailM.empty() ? std::vector{Vec3(camera.frame[3])} : camera.trailM;
  std::map<uint64_t, geometry::Bounds> bounds;
  std::vector<Detail> details;
  for (const Vec3 from : trail) {
    std::vector<int> levels(scene.nodes.size());
    for (size_t n = 0; n < levels.size(); ++n) {
      const Node& node = scene.nodes[n];
      if (node.lods.empty()) continue;
      const auto [known, isNew] = bounds.try_emplace(node.mesh->key);
      if (isNew) known->second = geometry::boundsOf(*node.mesh);
      const float height = screenHeightOf(known->second, world[n], camera, from);
      while (levels[n] + 1 < std::ssize(node.lods) && height < node.lods[levels[n]].minScreenHeight) ++levels[n];
    }
    if (details.empty() || details.back().levels != levels) details.push_back({std::move(levels), 0});
    details.back().share += 1 / static_cast<float>(trail.size());
  }
  // Each choice costs a frame, so the briefest of those in between give their shares to the next newer.
  while (details.size() > kMostDetails) {
    const auto briefest = std::ranges::min_element(details.begin() + 1, details.end() - 1, {}, &Detail::share);
    std::prev(briefest)->share += briefest->share;
    details.erase(briefest);
  }
  return details;
}

Scene withDetail(Scene scene, const Detail& detail) {
  for (size_t n = 0; n < scene.nodes.size(); ++n) {
    Node& node = scene.nodes[n];
    if (!node.lods.empty()) node.mesh = std::exchange(node.lods, {})[detail.levels[n]].mesh;
  }
  return scene;
}

}  // namespace backlot::scene
