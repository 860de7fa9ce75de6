// Turns a scene's layers and solids into meshes and materials that rays can meet.
#pragma once

#include "render/press.h"
#include "scene/scene.h"

namespace backlot::render {

/// It keeps pictures and meshes from one scene to the next.
class Readier {
 public:
  [[nodiscard]] static bool isNeededFor(const scene::Scene& scene);
  /// Layers in one plane are drawn a hair apart, each later one nearer the camera. A draft's solids are coarser.
  [[nodiscard]] scene::Scene ready(scene::Scene scene, const scene::Camera& camera, bool isDraft);

 private:
  void addLayer(scene::Scene& scene, scene::Node& node, bool mayBeMet);

  Press press_;
  std::map<uint64_t, geometry::SharedMesh> solids_;
};

}  // namespace backlot::render
