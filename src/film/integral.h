// What a changing value adds up to over time.
#pragma once

#include <functional>
#include <vector>

#include "film/clock.h"

namespace backlot::film {

/// It is summed once up to each of a few thousand times, so that it costs the same however late it is asked.
class Integral {
 public:
  /// `value` must be smooth between the `breaksS`.
  Integral(std::function<Vec3(double)> value, Span span, std::vector<double> breaksS);

  /// From the start of the span. It grows no more after the end.
  [[nodiscard]] Vec3 upTo(double timeS) const;

 private:
  [[nodiscard]] glm::dvec3 over(double fromS, double toS) const;

  std::function<Vec3(double)> value_;
  std::vector<double> timesS_;
  std::vector<glm::dvec3> sums_;
};

}  // namespace backlot::film
