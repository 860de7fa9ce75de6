// What words say of a vehicle's journey: what it goes past, and whether it moves at all.
#pragma once

#include "base/error.h"
#include "words/place.h"

namespace backlot::words {

/// Gives the request its `journey`, where that differs from a vehicle that goes past the view `usual`.
void stateJourney(Json& request, Warnings& warnings, const std::string& usual, const Description& description,
                  const Place& place, const Vocabulary& vocabulary);

}  // namespace backlot::words
