#include "image/view.h"

namespace backlot::image {
namespace {

constexpr int kBloomLevels = 6;

/// Draws `source` at another size through a small tent filter.
Image resampled(const Image& source, int width, int height) {
  Image result(width, height);
  const Vec2 reach = 0.5F / Vec2(std::min(width, source.width), std::min(height, source.height));
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const Vec2 uv = (Vec2(x, y) + 0.5F) / Vec2(width, height);
      for (const Vec2 corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(-1, 1), Vec2(1, 1)}) {
        result.at(x, y) += 0.25F * source.sample(uv + corner * reach);
      }
    }
  }
  return result;
}

/// The mean of `levels` blurs of `image`, each twice as wide as the last.
Image spread(const Image& image, int levels) {
  Image half = resampled(image, (image.width + 1) / 2, (image.height + 1) / 2);
  if (levels > 1) {
    const Image wider = spread(half, levels - 1);
    for (size_t i = 0; i < half.pixels.size(); ++i) {
      half.pixels[i] = glm::mix(wider.pixels[i], half.pixels[i], ratio(1, levels));
    }
  }
  return resampled(half, image.width, image.height);
}

}  // namespace

// Troy Sobotka's AgX: his inset matrix and range of stops, with Benjamin Wrensch's polynomial fit of the curve.
Color agx(Color light, const View& view) {
  static const Mat3 kInset(0.842479F, 0.042328F, 0.042376F, 0.078434F, 0.878469F, 0.078434F, 0.079224F, 0.079166F,
                           0.879143F);
  static const Mat3 kOutset(inverseOf(Mat4(kInset)));
  constexpr float kDarkestStop = -12.47393F;
  constexpr float kBrightestStop = 4.026069F;

  const Color stops = glm::log2(glm::max(kInset * (light * view.exposure), 1e-10F));
  const Color x = glm::clamp((stops - kDarkestStop) / (kBrightestStop - kDarkestStop), 0.0F, 1.0F);
  Color encoded(0);
  for (const float term : {15.5F, -40.14F, 31.96F, -6.868F, 0.4298F, 0.1191F, -0.00232F}) encoded = encoded * x + term;
  encoded = saturated(glm::pow(glm::max(encoded, 0.0F), Color(view.contrast)), view.saturation);
  return glm::pow(glm::clamp(kOutset * encoded, 0.0F, 1.0F), Color(2.2F));
}

Image viewed(Image light, const View& view) {
  const Image glow = view.bloom > 0 ? spread(light, kBloomLevels) : light;
  for (size_t i = 0; i < light.pixels.size(); ++i) {
    light.pixels[i] = agx(glm::mix(light.pixels[i], glow.pixels[i], view.bloom), view);
  }
  return light;
}

}  // namespace backlot::image
