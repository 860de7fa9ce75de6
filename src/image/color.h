// Colours as linear light with sRGB's primaries.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/field.h"
#include "base/math.h"

namespace backlot::image {

using Color = Vec3;

inline float luminance(Color c) { return glm::dot(c, Color(0.2126F, 0.7152F, 0.0722F)); }

/// 0 gives the grey of the same luminance, 1 the colour itself.
inline Color saturated(Color c, float amount) { return glm::max(glm::mix(Color(luminance(c)), c, amount), 0.0F); }

float srgbToLinear(float encoded);
float linearToSrgb(float linear);

/// From `#rgb` or `#rrggbb`.
std::optional<Color> parseColor(std::string_view hex);
std::string formatColor(Color color);

Color readColor(const Field& field);
inline Color readColor(const Field& field, Color fallback) { return field ? readColor(field) : fallback; }

}  // namespace backlot::image
