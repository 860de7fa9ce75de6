// Lights all of a set's lamps, or all of its neon, at a stroke.
#pragma once

#include "set/set.h"

namespace backlot::set {

/// Whether it, or a recipe that it uses, has a light.
bool isALamp(const kit::Recipe& recipe, const kit::RecipeBook& recipes);

/// Warm and close. Neon is left as it is. Gives how many there are.
int lightTheLamps(Preset& preset, const Set& set);
/// Each in a full colour that reaches far.
int lightTheNeon(Preset& preset, const Set& set);

}  // namespace backlot::set
