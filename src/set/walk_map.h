// Where on a set's floor a person can get to.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "set/placed.h"

namespace backlot::set {

/// A plant that is low enough to stop nobody.
bool isWadedThrough(const Placed& thing);

class WalkMap {
 public:
  explicit WalkMap(const Room& room);

  /// Stands a thing on the floor. Returns a box outside which `reaches` answers as before.
  Bounds push(const Placed& thing);
  /// Takes back the last, and returns its box again.
  Bounds pop();

  /// Whether a walker on the largest stretch of open floor can come within a short step of the point. Anywhere beyond
  /// an open-air set's edge is reached.
  [[nodiscard]] bool reaches(Vec3 point) const;

 private:
  using Cells = std::vector<int>;

  /// The largest stretch of open floor.
  struct Lead {
    int cells = 0;
    int rivalCells = 0;  ///< No other stretch has more.
  };

  struct Step {
    Cells blocked;
    Cells flipped;  ///< They left the largest stretch, or joined it.
    Lead before;
  };

  template <class Visit>
  void forCellsIn(const Bounds& box, Visit visit) const;
  [[nodiscard]] Vec3 middleOf(int cell) const;
  [[nodiscard]] std::array<int, 4> beside(int cell) const {
    return {cell - 1, cell + 1, cell - columns_, cell + columns_};
  }
  /// The cells in which a walker would brush against it.
  [[nodiscard]] Cells cellsOf(const Placed& thing) const;
  [[nodiscard]] Bounds withinAStepOf(const Cells& cells) const;
  /// The parts of the largest stretch that are cut off, now that these cells have left it.
  std::vector<Cells> pocketsBeside(const Cells& closed);
  /// Finds the largest stretch afresh, and returns the cells that left it or joined it.
  Cells flood();

  Room room_;
  float cellM_;
  int columns_;
  int rows_;
  std::vector<uint16_t> blockers_;
  std::vector<bool> isMain_;  ///< Whether a cell is of the largest stretch.
  std::vector<int> labels_;   ///< A search's marks, which it sets back to -1.
  Lead lead_;
  std::vector<Step> steps_;
};

}  // namespace backlot::set
