// The level parts of a mesh that something could be put on.
#pragma once

#include "prop/survey.h"

namespace backlot::prop {

struct Ledge {
  std::vector<Vec3> points;  ///< On it, in a square grid.
  geometry::Bounds bounds;   ///< Of its cells.
  float heightM = 0;         ///< The median.
  float headroomM = 0;       ///< The same; very large under the open sky.
  float areaM2 = 0;

  /// The one of its points that is nearest to this one from above.
  [[nodiscard]] Vec3 pointNear(Vec3 point) const;
  /// Takes in another's points, and keeps its own height.
  void add(const Ledge& other);
};

/// Largest first.
std::vector<Ledge> ledgesOf(const geometry::Mesh& mesh, const Survey& survey);

}  // namespace backlot::prop
