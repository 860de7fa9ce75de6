#include "image/color.h"

#include <fmt/core.h>

#include <array>
#include <charconv>

namespace backlot::image {

// IEC 61966-2-1.
float srgbToLinear(float encoded) {
  return encoded <= 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
}

float linearToSrgb(float linear) {
  return linear <= 0.0031308F ? linear * 12.92F : 1 + 1.055F * (std::pow(linear, 1 / 2.4F) - 1);
}

float srgbLevel(float linear) {
  static constexpr int kSteps = 4096;
  static const auto kLevels = [] {
    std::array<float, kSteps + 2> levels{};
    for (int i = 0; i < kSteps + 2; ++i) levels[i] = 255 * linearToSrgb(ratio(std::min(i, kSteps), kSteps));
    return levels;
  }();
  const float at = linear > 0 ? std::min(linear, 1.0F) * kSteps : 0;
  const auto below = static_cast<int>(at);
  return glm::mix(kLevels[below], kLevels[below + 1], at - static_cast<float>(below));
}

Vec3 toOklab(Color color) {
  static const Mat3 kToCones(0.4122215F, 0.2119035F, 0.0883025F, 0.5363325F, 0.6806995F, 0.2817188F, 0.0514460F,
                             0.1073970F, 0.6299787F);
  static const Mat3 kToLab(0.2104543F, 1.9779985F, 0.0259040F, 0.7936178F, -2.4285922F, 0.7827718F, -0.0040720F,
                           0.4505937F, -0.8086758F);
  const Vec3 cones = kToCones * color;
  return kToLab * Vec3(std::cbrt(cones.x), std::cbrt(cones.y), std::cbrt(cones.z));
}

std::optional<Color> parseColor(std::string_view hex) {
  if (!hex.starts_with('#') || (hex.size() != 4 && hex.size() != 7)) return {};
  const size_t digits = hex.size() / 3;
  Color color;
  for (int channel = 0; channel < 3; ++channel) {
    const char* first = hex.data() + 1 + channel * digits;
    unsigned value = 0;
    if (std::from_chars(first, first + digits, value, 16).ptr != first + digits) return {};
    color[channel] = srgbToLinear(static_cast<float>(value) / (digits == 1 ? 15.0F : 255.0F));
  }
  return color;
}

std::string formatColor(Color color) {
  const auto byte = [](float linear) { return roundToInt(255 * linearToSrgb(glm::clamp(linear, 0.0F, 1.0F))); };
  return fmt::format("#{:02x}{:02x}{:02x}", byte(color.r), byte(color.g), byte(color.b));
}

Color readColor(const Field& field) {
  const std::optional<Color> color = parseColor(field.text());
  if (!color) field.fail(fmt::format(R"("{}" is not a colour; write it like "#c08040")", field.text()));
  return *color;
}

}  // namespace backlot::image
