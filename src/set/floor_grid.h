// Finds the boxes near a place without looking at them all.
#pragma once

#include <vector>

#include "geometry/bounds.h"

namespace backlot::set {

/// Boxes are numbered as they are added. Their heights do not count, and they may reach beyond the floor.
class FloorGrid {
 public:
  explicit FloorGrid(const geometry::Bounds& floor);

  void push(const geometry::Bounds& box);
  /// Takes back the last.
  void pop();
  /// In order, every box that meets this one as seen from above, and some that are only close.
  [[nodiscard]] std::vector<int> near(const geometry::Bounds& box) const;

 private:
  [[nodiscard]] glm::ivec3 squareAt(Vec3 point) const;
  template <class Visit>
  void forSquaresIn(const geometry::Bounds& box, Visit visit) const;

  Vec3 cornerM_;
  glm::ivec3 last_;
  std::vector<std::vector<int>> squares_;
  std::vector<geometry::Bounds> boxes_;
};

}  // namespace backlot::set
