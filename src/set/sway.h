// Plants in the wind.
#pragma once

#include <optional>

#include "scene/air.h"
#include "set/placed.h"

namespace backlot::set {

/// The frame of a plant that leans and sways about its base. Nothing for what is not a plant, or is out of the wind.
std::optional<Mat4> swayed(const Placed& thing, const Room& room, const scene::Weather& weather, float timeS);

}  // namespace backlot::set
