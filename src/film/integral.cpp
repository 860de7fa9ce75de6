#include "film/integral.h"

#include <algorithm>

namespace backlot::film {

Integral::Integral(std::function<Vec3(double)> value, Span span, std::vector<double> breaksS)
    : value_(std::move(value)), timesS_(std::move(breaksS)) {
  // Steps are in powers of two from the start, so that a slightly longer span has the same sums.
  const double stepS = std::exp2(std::max(std::ceil(std::log2(span.seconds() / 16384)), -4.0));
  std::erase_if(timesS_, [&](double timeS) { return !span.holds(timeS); });
  for (int step = 0; step * stepS < span.seconds(); ++step) timesS_.push_back(span.atS + step * stepS);
  timesS_.push_back(span.untilS);
  std::ranges::sort(timesS_);
  sums_.emplace_back(0);
  for (size_t i = 1; i < timesS_.size(); ++i) sums_.push_back(sums_.back() + over(timesS_[i - 1], timesS_[i]));
}

/// Gauss-Legendre with three points, which is exact up to the fifth degree.
glm::dvec3 Integral::over(double fromS, double toS) const {
  const double middleS = (fromS + toS) / 2;
  const double offS = (toS - middleS) * std::sqrt(0.6);
  const auto at = [&](double timeS) { return glm::dvec3(value_(timeS)); };
  return (toS - fromS) / 18 * (5.0 * (at(middleS - offS) + at(middleS + offS)) + 8.0 * at(middleS));
}

Vec3 Integral::upTo(double timeS) const {
  timeS = std::clamp(timeS, timesS_.front(), timesS_.back());
  const auto before = std::ranges::upper_bound(timesS_, timeS) - timesS_.begin() - 1;
  return sums_[before] + over(timesS_[before], timeS);
}

}  // namespace backlot::film
