// Set to Scene.
#pragma once

#include "scene/scene.h"
#include "set/piece_store.h"
#include "set/set.h"

namespace backlot::set {

/// One root node for each element and one camera for each shot, in the set's order, with doorways and windows cut.
scene::Scene sceneOf(const Set& set, const Preset& preset, PieceStore& store);

}  // namespace backlot::set
