// The props of a scene that drop or float: simulated once, and then addressed by time.
#pragma once

#include "film/role.h"
#include "prop/drop.h"

namespace backlot::film {

class Falls {
 public:
  /// From a node's `drop` or `float`. The act must not outlive this.
  Act add(const Field& node, const std::shared_ptr<const scene::Body>& body, const Clock& clock);

  /// Those that drop meet each other and the obstacles. Each act must have run once. `sceneAt` gives the scene at a
  /// time, with each of them where it would be if it were never let go.
  void simulate(double untilS, const std::function<geometry::Mesh()>& obstacles,
                const std::function<scene::Scene(double)>& sceneAt);

 private:
  std::map<int, prop::Drop> drops_;  ///< By node, as `poses_` is.
  std::map<int, std::vector<Mat4>> poses_;
};

}  // namespace backlot::film
