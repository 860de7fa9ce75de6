// How the hour moves the sun, the moon and the colours of the sky.
#pragma once

#include "kit/lighting.h"

namespace backlot::kit {

constexpr float kSunriseHour = 6;
constexpr float kSunsetHour = 19.5F;

enum class PartOfDay { Day, Evening, Night };
PartOfDay partOfDay(float hour);

/// Under 0 at night.
float sunElevationDeg(float hour);

/// Carries the key, the sky and what they light from its `skyHour` to its `timeOfDay`. Each changes as it does on a
/// plain day, so the look keeps its character and its weather. Without a `skyHour`, nothing changes.
Lighting atItsHour(Lighting lighting, bool indoors);

}  // namespace backlot::kit
