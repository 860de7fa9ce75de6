// Elementary functions with no branch, table or call, so that a loop over them becomes vector instructions. They give
// the same bits on every processor, and are good to a few parts in ten million.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace backlot::shader::lane {

constexpr float kHalfPi = std::numbers::pi_v<float> / 2;

inline float least(float a, float b) { return b < a ? b : a; }
inline float most(float a, float b) { return a < b ? b : a; }
/// What is not a number becomes `low`.
inline float held(float x, float low, float high) { return least(high, most(low, x)); }

/// To the nearest whole number, and halves to the even one.
inline float rounded(float x) {
  const float shift = std::copysign(0x1p23F, x);
  return std::abs(x) < 0x1p23F ? (x + shift) - shift : x;
}
inline float floored(float x) { return rounded(x) - (rounded(x) > x ? 1.0F : 0.0F); }
inline int32_t toInt(float x) { return static_cast<int32_t>(held(x, -0x1p31F, 0x1.fffffep30F)); }

/// Lowest power first.
template <class... Rest>
float polynomial(float x, float first, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return first;
  } else {
    return first + x * polynomial(x, rest...);
  }
}

/// The sine of `x` plus `quarter` of a half turn. Pi is taken away in three parts, after Cody and Waite.
inline float sineAfter(float x, float quarter) {
  const float halves = rounded(x * std::numbers::inv_pi_v<float> + quarter);
  const float k = halves - quarter;
  const float r = held(x - k * 3.140625F - k * 9.67502593994140625e-4F - k * 1.509957990978376432e-7F, -1.6F, 1.6F);
  const float sine =
      r * polynomial(r * r, 1, -1 / 6.0F, 1 / 120.0F, -1 / 5040.0F, 1 / 362880.0F, -1 / 39916800.0F, 1 / 6227020800.0F);
  return std::bit_cast<float>(std::bit_cast<uint32_t>(sine) ^ static_cast<uint32_t>(toInt(halves)) << 31U);
}
inline float sine(float x) { return sineAfter(x, 0); }
inline float cosine(float x) { return sineAfter(x, 0.5F); }

inline float exp2(float x) {
  x = held(x, -127, 128);
  const float whole = rounded(x);
  const float part = polynomial((x - whole) * std::numbers::ln2_v<float>, 1, 1.0F, 1 / 2.0F, 1 / 6.0F, 1 / 24.0F,
                                1 / 120.0F, 1 / 720.0F, 1 / 5040.0F);
  return part * std::bit_cast<float>(static_cast<uint32_t>(static_cast<int32_t>(whole) + 127) << 23U);
}

/// Of the magnitude, by the series for the inverse hyperbolic tangent.
inline float log2(float x) {
  constexpr int32_t kRootOfAHalf = 0x3f3504f3;
  const auto bits = std::bit_cast<int32_t>(std::abs(x));
  const int32_t exponent = (bits - kRootOfAHalf) >> 23;
  const auto near1 = std::bit_cast<float>(static_cast<uint32_t>(bits) - (static_cast<uint32_t>(exponent) << 23U));
  const float s = (near1 - 1) / (near1 + 1);
  const float series = polynomial(s * s, 1, 1 / 3.0F, 1 / 5.0F, 1 / 7.0F, 1 / 9.0F);
  return x == 0 ? -INFINITY : static_cast<float>(exponent) + 2 * std::numbers::log2e_v<float> * s * series;
}

inline float power(float x, float y) { return y == 0 ? 1 : exp2(y * log2(x)); }
inline float exp(float x) { return exp2(x * std::numbers::log2e_v<float>); }
inline float log(float x) { return log2(x) * std::numbers::ln2_v<float>; }

/// The angle of (x, y). The slope is brought under the tangent of a sixteenth of a turn, where the series is short.
inline float angleOf(float y, float x) {
  const float low = least(std::abs(x), std::abs(y));
  const float high = most(most(std::abs(x), std::abs(y)), 1e-37F);
  const bool isSteep = low > 0.41421356F * high;
  const float t = (isSteep ? low - high : low) / (isSteep ? low + high : high);
  const float eighth = (isSteep ? kHalfPi / 2 : 0.0F) + t * polynomial(t * t, 1, -1 / 3.0F, 1 / 5.0F, -1 / 7.0F,
                                                                       1 / 9.0F, -1 / 11.0F, 1 / 13.0F, -1 / 15.0F);
  const float quarter = std::abs(y) > std::abs(x) ? kHalfPi - eighth : eighth;
  return std::copysign(x < 0 ? 2 * kHalfPi - quarter : quarter, y);
}

inline float otherSide(float side) { return std::sqrt(most((1 - side) * (1 + side), 0)); }

}  // namespace backlot::shader::lane
