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
  struct Entry {
    uint32_t face;
    float leastZ;
    float mostZ;
  };

  [[nodiscard]] size_t stripOf(float x) const;

  SharedMesh mesh_;
  std::vector<float> cuts_;                 ///< The x between each strip and the next.
  std::vector<std::vector<Entry>> strips_;  ///< The faces over each strip of X.
};

}  // namespace backlot::geometry
