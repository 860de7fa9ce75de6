#include "film/typing.h"

#include <fmt/core.h>

namespace backlot::film {

std::vector<double> keystrokesOf(const Field& field, size_t letters, double freeS, const Reader& reader, Stock& stock) {
  constexpr double kUsualASecond = 14;
  constexpr double kMostASecond = 35;
  const auto count = static_cast<double>(letters);
  const Span span = reader.clock.span(field, {freeS, freeS + count / kUsualASecond});
  if (count > kMostASecond * span.seconds() + 1)
    stock.hurry(field, fmt::format("{} are typed in {:.2g} s, too quickly to read along; give them {:.2g} s",
                                   counted(letters, "letter"), span.seconds(), count / kMostASecond + 0.1));
  std::vector<double> timesS(letters);
  for (size_t i = 1; i < letters; ++i) timesS[i] = timesS[i - 1] + 0.5 + square(reader.dice[i].unit()) * 1.5;
  const double total = letters > 1 ? timesS.back() : 1;
  for (double& timeS : timesS) timeS = span.atS + span.seconds() * timeS / total;
  return timesS;
}

}  // namespace backlot::film
