// Randomness as a pure function of a seed and what the number is for.
#pragma once

#include <concepts>
#include <cstdint>
#include <string_view>

#include "base/hash.h"

namespace backlot {

/// `dice["table"][2]["x"].unit()` is the same whatever else has been drawn, so adding a thing reshuffles nothing.
class Dice {
 public:
  explicit Dice(uint64_t seed = 0) : state_(mix(seed)) {}

  Dice operator[](std::string_view purpose) const { return Dice(hashOf(purpose, state_)); }
  Dice operator[](std::integral auto index) const { return Dice(state_ ^ mix(static_cast<uint64_t>(index) + 1)); }

  [[nodiscard]] uint64_t bits() const { return state_; }
  /// In [0, 1).
  [[nodiscard]] float unit() const { return static_cast<float>(state_ >> 40U) * 0x1p-24F; }
  [[nodiscard]] float between(float low, float high) const { return low + (high - low) * unit(); }
  [[nodiscard]] float spread(float most) const { return between(-most, most); }
  /// A whole number from `low` to `high`, both included.
  [[nodiscard]] int whole(int low, int high) const {
    return low + static_cast<int>(state_ % static_cast<uint64_t>(high - low + 1));
  }
  template <class List>
  [[nodiscard]] const auto& pick(const List& list) const {
    return list[state_ % list.size()];
  }

 private:
  // The SplitMix64 step (Steele, Lea and Flood, 2014).
  static uint64_t mix(uint64_t x) {
    x += 0x9e3779b97f4a7c15U;
    x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27U)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31U);
  }

  uint64_t state_;
};

}  // namespace backlot
