// How a lamp burns.
#pragma once

#include <optional>

#include "kit/flicker.h"
#include "kit/gel.h"
#include "kit/gobo.h"

namespace backlot::kit {

/// What is optional is in place of the piece's own.
struct Burn {
  float strength = 1;  ///< Multiplies the piece's own intensity. 0 is off.
  std::optional<image::Color> color;
  float rangeM = 0;  ///< 0 for no end.
  Gel gel;
  Gobo gobo;  ///< For a spot.
  std::optional<Flicker> flicker;
  std::optional<float> softness;  ///< The share of a spot's cone that fades.
  std::optional<float> radiusM;   ///< Larger gives softer shadows.
  bool castsShadows = true;
  float colorShare = 1;  ///< Under 1, part of the way through a fade, the piece's own colour still shows.

  [[nodiscard]] image::Color colorOf(image::Color own) const {
    return glm::mix(own, color.value_or(own), colorShare) * gel.color;
  }
};

constexpr std::string_view kBurnKeys = "strength color rangeM gel gobo flicker softness radiusM shadows";

Burn readBurn(const Field& field);
/// Its strength, and whatever else is not as usual.
Json toJson(const Burn& burn);

}  // namespace backlot::kit
