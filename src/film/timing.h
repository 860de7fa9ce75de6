// A film's tempo, cues and score, as one of its timelines has them.
#pragma once

#include "base/assets.h"
#include "film/clock.h"

namespace backlot::film {

/// The timeline's tempo and score replace the film's, and its cues replace those with the same ids.
Timing readTiming(const Field& film, const Field& timeline, const AssetSource& assets);

}  // namespace backlot::film
