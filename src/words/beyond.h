// What lies beyond a place that is said to be in another: the sea round a ferry's lounge.
#pragma once

#include "set/brief.h"
#include "words/place.h"

namespace backlot::words {

/// Gives the request the surroundings of the vessel that its place is aboard, or of the moon or the sea floor that it
/// is on. Returns the phrase that names those, or null when the place keeps its own.
const Phrase* stateWhatIsBeyond(Json& request, const Description& description, const Place& place,
                                const set::Brief& usual, const Vocabulary& vocabulary);

}  // namespace backlot::words
