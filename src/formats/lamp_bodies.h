// Keeps a lamp's own bulb and glass from shadowing it.
#pragma once

#include <map>
#include <vector>

#include "scene/scene.h"

namespace backlot::formats {

class LampBodies {
 public:
  /// The scene's lights must be in place.
  explicit LampBodies(scene::Scene& scene);

  /// The material that a part of `node` should wear in place of `material`: the same, or a copy that casts no shadow.
  /// `bounds` are the part's, in the world.
  int materialFor(const scene::Node& node, int material, const geometry::Bounds& bounds);

 private:
  [[nodiscard]] bool holdsLamp(const geometry::Bounds& bounds) const;

  scene::Scene& scene_;
  std::vector<Vec3> lamps_;  ///< In the order of x.
  std::map<int, int> copies_;
};

}  // namespace backlot::formats
