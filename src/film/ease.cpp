#include "film/ease.h"

namespace backlot::film {
namespace {

using Curve = float (*)(float);

float cubic(float u) { return u * u * u; }
float exponential(float u) { return (std::exp2(10 * u) - 1) / 1023; }
/// It draws back by a tenth first.
float back(float u) { return u * u * (2.70158F * u - 1.70158F); }

template <Curve In>
float out(float u) {
  return 1 - In(1 - u);
}

template <Curve In>
float inOut(float u) {
  return u < 0.5F ? In(2 * u) / 2 : 1 - In(2 - 2 * u) / 2;
}

float spring(float u) { return 1 - square(square(1 - u)) * std::cos(7 * kPi * u); }

/// A fall, and three hops, each half as long as the flight before it.
float bounce(float u) {
  constexpr float kWhole = 2.75F;
  float fromApex = u * kWhole;
  float half = 1;
  for (; fromApex > half && half > 0.2F; half /= 2) fromApex -= 1.5F * half;
  return 1 - square(half) + square(fromApex);
}

constexpr std::array<Named<Curve>, 14> kEases{{
    {"linear", [](float u) { return u; }},
    {"step", [](float u) { return u < 1 ? 0.0F : 1.0F; }},
    {"smooth", smoothly},
    {"in", cubic},
    {"out", out<cubic>},
    {"inOut", inOut<cubic>},
    {"expoIn", exponential},
    {"expoOut", out<exponential>},
    {"expoInOut", inOut<exponential>},
    {"backIn", back},
    {"backOut", out<back>},
    {"backInOut", inOut<back>},
    {"spring", spring},
    {"bounce", bounce},
}};

float bezier(Vec2 first, Vec2 second, float u) {
  const auto at = [&](float s) { return 3 * s * (1 - s) * glm::mix(first, second, s) + cubic(s); };
  float s = 0.5F;
  for (int halving = 2; halving < 24; ++halving) s += std::ldexp(at(s).x < u ? 1.0F : -1.0F, -halving);
  return u > 0 && u < 1 ? at(s).y : u;
}

}  // namespace

Ease readEase(const Field& field) {
  if (!field.isList()) return field.choice(kEases, Curve(smoothly));
  const std::vector<Field> numbers = field.items(4, 4);
  const Vec2 first(numbers[0].numberIn(0, 1), numbers[1].numberIn(-10, 10));
  const Vec2 second(numbers[2].numberIn(0, 1), numbers[3].numberIn(-10, 10));
  return [=](float u) { return bezier(first, second, u); };
}

}  // namespace backlot::film
