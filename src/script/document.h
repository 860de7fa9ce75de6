// A breakdown as the file that a user corrects. docs/screenplays.md describes it.
#pragma once

#include "script/breakdown.h"

namespace backlot::script {

/// Its places and its cast. Scenes are read from the screenplay each time.
Breakdown readBreakdown(const Field& document);

Json toJson(const Breakdown& breakdown);
Json toJson(const Slot& scene);

}  // namespace backlot::script
