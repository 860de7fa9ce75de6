#include "film/tempo.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace backlot::film {
namespace {

const Tempo& tempoWhere(const Grid& grid, double Tempo::*count, double value) {
  return *std::prev(std::ranges::upper_bound(grid.tempos.begin() + 1, grid.tempos.end(), value, {}, count));
}

/// A part starts at its `start`, or else when the `bars` of the one before it are over.
Tempo following(const Tempo& before, const Field& earlier, const Field& part) {
  if (!part["start"] && !earlier["bars"]) part["start"].fail("is missing, and the part before gives no \"bars\"");
  const double barS = before.beatS * before.beatsABar;
  const double startS =
      part["start"] ? exactNumber(part["start"]) : before.startS + earlier["bars"].wholeIn(1, 100'000) * barS;
  if (startS <= before.startS) part["start"].fail("must be after the start of the part before it");
  const double bars = std::ceil((startS - before.startS) / barS - 1e-3);
  return {.startS = startS, .beat = before.beat + bars * before.beatsABar, .bar = before.bar + bars};
}

}  // namespace

double Grid::beatAt(double timeS) const {
  const Tempo& tempo = tempoWhere(*this, &Tempo::startS, timeS);
  return tempo.beat + (timeS - tempo.startS) / tempo.beatS;
}

double Grid::barAt(double timeS) const {
  const Tempo& tempo = tempoWhere(*this, &Tempo::startS, timeS);
  return tempo.bar + (timeS - tempo.startS) / (tempo.beatS * tempo.beatsABar);
}

double Grid::timeOfBeat(double beat) const {
  const Tempo& tempo = tempoWhere(*this, &Tempo::beat, beat + 1e-9);
  return tempo.startS + (beat - tempo.beat) * tempo.beatS;
}

double Grid::beatOfBar(double bar) const {
  const Tempo& tempo = tempoWhere(*this, &Tempo::bar, bar);
  return tempo.beat + (bar - tempo.bar) * tempo.beatsABar;
}

double exactNumber(const Field& field) {
  std::ignore = field.number();
  return field.json().get<double>();
}

Grid readGrid(const Field& field) {
  Grid grid;
  Field earlier;
  for (const Field& part : field.oneOrMore()) {
    part.allowOnly("name bpm beatsPerBar start bars");
    Tempo tempo = earlier ? following(grid.tempos.back(), earlier, part)
                          : Tempo{.startS = part["start"] ? exactNumber(part["start"]) : 0};
    std::ignore = part["bpm"].numberIn(10, 1000);
    tempo.beatS = 60 / exactNumber(part["bpm"]);
    tempo.beatsABar = part["beatsPerBar"].wholeIn(1, 64, 4);
    grid.tempos.push_back(tempo);
    earlier = part;
  }
  return grid;
}

}  // namespace backlot::film
