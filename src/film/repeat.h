// A stretch of time that comes round again.
#pragma once

#include "film/clock.h"

namespace backlot::film {

struct Repeat {
  double atS = 0;
  double everyS = 0;  ///< 0 for never.
  double times = 0;
  bool bounces = false;  ///< Every other time, it runs backwards.

  /// The time in the first round that this one is like. After the last round, it stays at that one's end.
  [[nodiscard]] double timeAt(double timeS) const;
  /// The start of each round, and those times of the first in each.
  [[nodiscard]] std::vector<double> echoesOf(std::vector<double> timesS, double untilS) const;
};

/// From `at`, `every`, `times` and `bounce`.
Repeat readRepeat(const Field& field, const Clock& clock);

}  // namespace backlot::film
