// What rain, snow, fog, wind or smoke does to any look.
#pragma once

#include <string>

#include "kit/lighting.h"

namespace backlot::kit {

struct Weather {
  std::string id;
  float sun = 1;       ///< The share of the key that gets through.
  float overcast = 0;  ///< How far the sky goes to one grey.
  Color tint{1};       ///< Of that grey.
  float fogDensity = 0;
  scene::Haze haze;  ///< As in a room. The open air holds less.
  scene::Weather amounts;
  Palette palette;  ///< What it does to the ground out of doors.
};

Weather readWeather(const Field& field);

/// Amounts, fog and haze only ever grow, so a look that has more of its own keeps that.
Lighting weathered(Lighting lighting, const Weather& weather, bool indoors);

}  // namespace backlot::kit
