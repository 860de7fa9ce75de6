// How far each point round a mesh is from anything solid.
#pragma once

#include "prop/collider.h"
#include "prop/grid.h"

namespace backlot::prop {

/// What nothing can get into counts as solid: a closed hollow, or one that is open only to the floor.
class Space {
 public:
  explicit Space(const geometry::Mesh& mesh);

  [[nodiscard]] const geometry::Bounds& bounds() const { return bounds_; }
  [[nodiscard]] float diagonalM() const { return diagonalM_; }
  [[nodiscard]] float cellM() const { return grid_.cellM; }

  /// As a share of the diagonal, up to a little past any that matters.
  [[nodiscard]] float gapAt(Vec3 point) const;
  /// About that many points, spread through what is solid and lies well under the surface.
  [[nodiscard]] std::vector<Vec3> insides(size_t count) const;

 private:
  void fillHollows();

  geometry::Bounds bounds_;
  float diagonalM_;
  Grid grid_;
  std::vector<float> gaps_;
  std::vector<int> filled_;
};

}  // namespace backlot::prop
