// A source mesh, made ready for others to be measured against it.
#pragma once

#include "geometry/face_tree.h"

namespace backlot::prop {

/// How far two surfaces lie apart, by points on each. What is hidden inside the source does not count.
struct Deviation {
  float meanM = 0;
  float errorM = 0;  ///< 98% of each surface is this near to the other.
  float mostM = 0;
  float shareLost = 0;  ///< Of all the source, hidden or not: what is over 2% of its diagonal from the other.
};

struct Survey {
  explicit Survey(const geometry::Mesh& mesh);

  [[nodiscard]] Deviation deviationOf(const geometry::Mesh& other) const;

  geometry::Bounds bounds;
  float diagonalM;
  float areaM2;
  geometry::FaceTree tree;
  std::vector<geometry::Spot> exposed;  ///< Even samples of what can be seen from outside.
  std::vector<geometry::Spot> hidden;
  float exposedAreaM2 = 0;
};

}  // namespace backlot::prop
