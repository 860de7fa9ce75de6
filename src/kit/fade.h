// Light part of the way from one state to another.
#pragma once

#include "kit/burn.h"
#include "kit/lighting.h"

namespace backlot::kit {

/// `share` runs from 0 to 1. Angles and hours go the short way round. One gobo fades out before another fades in, and
/// what cannot be blended, such as a picture, changes half way.
Lighting faded(const Lighting& from, const Lighting& to, float share);
Burn faded(const Burn& from, const Burn& to, float share);

}  // namespace backlot::kit
