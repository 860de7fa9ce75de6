#include "image/view.h"

#include <bit>

#include "base/parallel.h"
#include "image/bloom.h"

namespace backlot::image {
namespace {

/// A function of light, tabled at 32 steps to a stop. A float's own bits say which step it falls in.
class Curve {
 public:
  template <class Function>
  explicit Curve(const Function& function) {
    for (uint32_t i = 0; i < values_.size(); ++i)
      values_[i] = function(std::bit_cast<float>(kFirst + (i << kFineBits)));
  }

  Color operator()(Color color) const { return {at(color.r), at(color.g), at(color.b)}; }

 private:
  static constexpr float kDarkest = 0x1p-20F;
  static constexpr float kBrightest = 0x1p10F;
  static constexpr auto kFirst = std::bit_cast<uint32_t>(kDarkest);
  static constexpr uint32_t kFineBits = 18;

  [[nodiscard]] float at(float x) const {
    const uint32_t bits = std::bit_cast<uint32_t>(x > kDarkest ? std::min(x, kBrightest) : kDarkest) - kFirst;
    const float between = static_cast<float>(static_cast<int>(bits & ((1U << kFineBits) - 1))) / (1U << kFineBits);
    return glm::mix(values_[bits >> kFineBits], values_[(bits >> kFineBits) + 1], between);
  }

  std::array<float, 30 * 32 + 2> values_{};
};

// Troy Sobotka's AgX: his inset matrix and range of stops, with Benjamin Wrensch's polynomial fit of the curve.
const Mat3 kAgxInset(0.842479F, 0.042328F, 0.042376F, 0.078434F, 0.878469F, 0.078434F, 0.079224F, 0.079166F, 0.879143F);

float agxEncoded(float light) {
  constexpr float kDarkestStop = -12.47393F;
  constexpr float kBrightestStop = 4.026069F;
  const float x = saturate((std::log2(light) - kDarkestStop) / (kBrightestStop - kDarkestStop));
  float encoded = 0;
  for (const float term : {15.5F, -40.14F, 31.96F, -6.868F, 0.4298F, 0.1191F, -0.00232F}) encoded = encoded * x + term;
  return std::max(encoded, 0.0F);
}

/// By the equations of the Khronos PBR Neutral specification.
Color neutral(Color light) {
  constexpr float kFresnel = 0.04F;
  constexpr float kShoulder = 0.8F - kFresnel;
  constexpr float kDesaturation = 0.15F;
  const float least = smallest(light);
  light -= least <= 2 * kFresnel ? least - square(least) / (4 * kFresnel) : kFresnel;
  const float peak = largest(light);
  if (peak <= kShoulder) return light;
  const float held = 1 - square(1 - kShoulder) / (peak + 1 - 2 * kShoulder);
  return glm::mix(Color(held), light * (held / peak), 1 / (kDesaturation * (peak - held) + 1));
}

class Grade {
 public:
  explicit Grade(const View& view)
      : view_(view), contrast_([&](float x) {
          constexpr float kMiddleGrey = 0.18F;
          return view.transform == Transform::Agx ? std::pow(agxEncoded(x), view.contrast)
                                                  : kMiddleGrey * std::pow(x / kMiddleGrey, view.contrast);
        }) {}

  Color operator()(Color light) const {
    if (view_.transform == Transform::Agx)
      return decode_(glm::min(outset_ * saturated(contrast_(kAgxInset * light), view_.saturation), 1.0F));
    light = saturated(contrast_(light), view_.saturation);
    return view_.transform == Transform::Neutral ? neutral(light) : glm::min(light, 1.0F);
  }

 private:
  View view_;
  Curve contrast_;
  Curve decode_{[](float x) { return std::pow(x, 2.2F); }};
  Mat3 outset_{inverseOf(Mat4(kAgxInset))};
};

template <class Change>
void change(Image& image, const Change& changed) {
  inParallel(image.height, [&](int y) {
    for (int x = 0; x < image.width; ++x) image.at(x, y) = changed(image.at(x, y), Vec2(x, y) + 0.5F);
  });
}

}  // namespace

void addBloom(Image& light, float share) {
  if (share <= 0) return;
  const Image glow = glowOf(light);
  const Vec2 size(light.width, light.height);
  change(light, [&](Color pixel, Vec2 at) { return glm::mix(pixel, glow.sample(at / size), share); });
}

void addVignette(Image& light, float share) {
  if (share <= 0) return;
  const Vec2 middle = Vec2(light.width, light.height) / 2.0F;
  change(light, [&](Color pixel, Vec2 at) {
    const float out = glm::dot(at - middle, at - middle) / glm::dot(middle, middle);
    return pixel * (1 - share * out * (0.5F + 0.5F * out));
  });
}

void transform(Image& light, const View& view) {
  const Grade grade(view);
  change(light, [&](Color pixel, Vec2 /*at*/) { return grade(pixel); });
}

Image viewed(Image light, const View& view) {
  change(light, [&](Color pixel, Vec2 /*at*/) { return pixel * view.exposure; });
  addBloom(light, view.bloom);
  addVignette(light, view.vignette);
  transform(light, view);
  return light;
}

}  // namespace backlot::image
