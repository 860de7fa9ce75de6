// Finds the surface of a mesh beneath a point.
#pragma once

#include <optional>

#include "geometry/mesh.h"

namespace backlot::geometry {

class TopView {
 public:
  explicit TopView(SharedMesh mesh);

  /// The height of the first face that a ray straight down from `point` meets.
  [[nodiscard]] std::optional<float> heightUnder(Vec3 point) const;

 private:
  [[nodiscard]] size_t stripOf(float x) const;

  SharedMesh mesh_;
  Bounds bounds_;
  std::vector<std::vector<uint32_t>> strips_;  ///< The faces over each strip of X.
};

}  // namespace backlot::geometry
