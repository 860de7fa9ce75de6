// The world round a vehicle at one moment.
#pragma once

#include "kit/stage.h"
#include "set/piece_store.h"
#include "set/set.h"

namespace backlot::set {

/// Adds the view that the set is passing at the scene's time, if it has one. `hour` decides whether its lights are on.
void addPassingView(scene::Scene& scene, const Set& set, float hour, PieceStore& store, const kit::Staging& staging);

}  // namespace backlot::set
