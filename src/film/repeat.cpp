#include "film/repeat.h"

#include <algorithm>

namespace backlot::film {

double Repeat::timeAt(double timeS) const {
  if (everyS == 0 || timeS < atS) return timeS;
  const double round = std::min(std::floor((timeS - atS + 2e-6) / everyS), times - 1);
  const double intoS = std::clamp(timeS - atS - round * everyS, 0.0, everyS);
  return atS + (bounces && std::fmod(round, 2) == 1 ? everyS - intoS : intoS);
}

std::vector<double> Repeat::echoesOf(std::vector<double> timesS, double untilS) const {
  constexpr size_t kMostEchoes = 50'000;
  std::erase_if(timesS, [&](double timeS) { return !Span{atS, atS + everyS}.holds(timeS); });
  timesS.push_back(atS);
  std::vector<double> echoes;
  for (int round = 0; round < times && atS + round * everyS < untilS && echoes.size() < kMostEchoes; ++round) {
    for (const double timeS : timesS)
      echoes.push_back(round * everyS + (bounces && round % 2 == 1 ? 2 * atS + everyS - timeS : timeS));
  }
  return echoes;
}

Repeat readRepeat(const Field& field, const Clock& clock) {
  constexpr int kForEver = 100'000'000;
  const double atS = clock.time(field["at"], 0);
  const double everyS = clock.length(field["every"], atS);
  if (everyS < 1e-3) field["every"].fail("must be a thousandth of a second or more");
  return {atS, everyS, static_cast<double>(field["times"].wholeIn(1, kForEver, kForEver)), field["bounce"].flag()};
}

}  // namespace backlot::film
