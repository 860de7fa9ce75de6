// From the light in a scene to the picture on a screen.
#pragma once

#include <array>

#include "image/color.h"
#include "image/image.h"

namespace backlot::image {

enum class Transform {
  Agx,       ///< Light rolls off toward white, as on film.
  Neutral,   ///< Khronos PBR Neutral: base colours come out as they were given.
  Standard,  ///< Light as it is, clipped at white.
};
inline constexpr std::array<Named<Transform>, 3> kTransforms{
    {{"agx", Transform::Agx}, {"neutral", Transform::Neutral}, {"standard", Transform::Standard}}};

struct View {
  Transform transform = Transform::Agx;
  float exposure = 1;  ///< Multiplies the light.
  float contrast = 1;  ///< Above 1 deepens the shadows.
  float saturation = 1;
  float bloom = 0;     ///< The share of light that the lens spreads.
  float vignette = 0;  ///< The share of light that the corners lose.
  float dither = 1;    ///< The noise, in 8-bit levels, that keeps gradients from banding.
};

void addBloom(Image& light, float share);
void addVignette(Image& light, float share);
/// The view's contrast, saturation and transform.
void transform(Image& light, const View& view);

/// Exposed, and then those three: linear light for a display, 0 to 1.
Image viewed(Image light, const View& view);

}  // namespace backlot::image
