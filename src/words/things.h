// What a description asks a set to hold.
#pragma once

#include "set/brief.h"
#include "set/piece_store.h"
#include "words/place.h"

namespace backlot::words {

/// Adds an ask for each thing named or denied, changes the shell where the words name its stuff, and warns of each
/// thing that no piece is.
void addThings(set::Brief& brief, const Description& description, const Place& place, const Vocabulary& vocabulary,
               set::PieceStore& store);

}  // namespace backlot::words
