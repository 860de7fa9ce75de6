// Brings a thing to rest at a spot: down on the ground or a surface, back against a wall, up to the ceiling.
#pragma once

#include "set/spots.h"

namespace backlot::set {

/// Moves `thing` and says what it is on. False when there is nothing at that spot to hold it.
bool settle(Placed& thing, const Spot& spot, const Wish& wish, const Layout& layout);

}  // namespace backlot::set
