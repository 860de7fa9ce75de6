// An account of a reading, for whoever wrote the words.
#pragma once

#include "words/place.h"
#include "words/reading.h"
#include "words/relations.h"

namespace backlot::words {

/// One or more for each phrase, in the order of the words.
std::vector<Note> notesOn(const Referents& referents, const Place& place, const Mentions& mentions);

std::vector<Item> itemsOf(const Mentions& mentions, const set::Brief& usual);

}  // namespace backlot::words
