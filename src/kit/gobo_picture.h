// Draws a gobo as it is at one moment.
#pragma once

#include "kit/gobo.h"
#include "kit/pictures.h"

namespace backlot::kit {

/// Every pattern tiles. Leaves stir more in wind. Caustics move light about, and their gain keeps its mean at 1.
scene::Gobo drawn(const Gobo& gobo, float timeS, float windMps, Pictures& pictures);

}  // namespace backlot::kit
