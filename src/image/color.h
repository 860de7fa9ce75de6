// Colours as linear light with sRGB's primaries.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/field.h"
#include "base/math.h"

namespace backlot::image {

using Color = Vec3;

/// 0 gives the grey of the same luminance, 1 the colour itself.
inline Color saturated(Color c, float amount) { return glm::max(glm::mix(Color(luminance(c)), c, amount), 0.0F); }

float srgbToLinear(float encoded);
float linearToSrgb(float linear);
inline Vec3 encoded(Color c) { return {linearToSrgb(c.r), linearToSrgb(c.g), linearToSrgb(c.b)}; }
inline Color decoded(Vec3 c) { return {srgbToLinear(c.r), srgbToLinear(c.g), srgbToLinear(c.b)}; }
/// 255 times `linearToSrgb`, from a table: within a twentieth of a level, and clipped to 0 and 255.
float srgbLevel(float linear);

/// Bjorn Ottosson's OKLab, in which equal distances look about equally different.
Vec3 toOklab(Color color);

/// From `#rgb` or `#rrggbb`.
std::optional<Color> parseColor(std::string_view hex);
std::string formatColor(Color color);

Color readColor(const Field& field);
inline Color readColor(const Field& field, Color fallback) { return field ? readColor(field) : fallback; }

}  // namespace backlot::image
