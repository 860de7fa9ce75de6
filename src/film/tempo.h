// The grid of bars and beats that a film's music lays over its seconds.
#pragma once

#include <vector>

#include "base/field.h"

namespace backlot::film {

/// A stretch of one tempo and one metre. Bars and beats count from 0, across all the stretches.
struct Tempo {
  double startS = 0;
  double beatS = 0.5;
  double beatsABar = 4;
  double beat = 0;  ///< At its start, as `bar` is.
  double bar = 0;
};

/// The first tempo also runs before its start, and the last for ever. An empty grid can answer nothing.
struct Grid {
  std::vector<Tempo> tempos;

  [[nodiscard]] double beatAt(double timeS) const;
  [[nodiscard]] double barAt(double timeS) const;
  [[nodiscard]] double timeOfBeat(double beat) const;
  [[nodiscard]] double beatOfBar(double bar) const;
  [[nodiscard]] double timeOfBar(double bar) const { return timeOfBeat(beatOfBar(bar)); }
};

/// From one tempo, or a list with one for each part of the music. Each part starts a bar.
Grid readGrid(const Field& field);

/// A number with all of its digits, which a time needs.
double exactNumber(const Field& field);

}  // namespace backlot::film
