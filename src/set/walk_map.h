// Where on a set's floor a person can get to.
#pragma once

#include <cstdint>
#include <vector>

#include "set/placed.h"

namespace backlot::set {

/// A plant that is low enough to stop nobody.
bool isWadedThrough(const Placed& thing);

class WalkMap {
 public:
  using Cells = std::vector<int>;

  explicit WalkMap(const Room& room);

  /// The cells in which a walker would brush against it.
  [[nodiscard]] Cells cellsOf(const Placed& thing) const;
  void block(const Cells& cells);
  void unblock(const Cells& cells);

  /// Whether a walker on the largest stretch of open floor can come within a short step of the point. Anywhere beyond
  /// an open-air set's edge is reached.
  [[nodiscard]] bool reaches(Vec3 point) const;

 private:
  template <class Visit>
  void forCellsIn(const Bounds& box, Visit visit) const;
  void flood() const;
  /// Brings the regions up to date by looking only near cells that have just been closed. False when that cannot tell.
  bool mendRegions(const Cells& closed);

  Room room_;
  float cellM_;
  int columns_;
  int rows_;
  std::vector<uint16_t> blockers_;
  mutable std::vector<int> regions_;  ///< Empty when out of date.
  mutable int mainRegion_ = 0;
  mutable int lead_ = 0;  ///< The main region has at least so many cells more than any other.
};

}  // namespace backlot::set
