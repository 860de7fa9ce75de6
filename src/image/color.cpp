#include "image/color.h"

#include <fmt/core.h>

#include <charconv>

namespace backlot::image {

// IEC 61966-2-1.
float srgbToLinear(float encoded) {
  return encoded <= 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
}

float linearToSrgb(float linear) {
  return linear <= 0.0031308F ? linear * 12.92F : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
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
