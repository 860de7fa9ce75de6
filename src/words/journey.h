// What words say of a vehicle's journey: what it goes past, and whether it moves at all.
#pragma once

#include "set/brief.h"
#include "words/place.h"

namespace backlot::words {

/// It leaves alone a brief that has no passing view.
void stateJourney(set::Brief& brief, const Description& description, const Place& place, const Vocabulary& vocabulary);

}  // namespace backlot::words
