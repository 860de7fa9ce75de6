// Reads each clause for which things it names, and which of them it says are where.
#pragma once

#include "words/referents.h"

namespace backlot::words {

/// What each phrase was taken for.
using Referents = std::vector<Referent>;

/// Adds to the mentions.
Referents relate(const Description& description, const Setting& setting, Mentions& mentions);

}  // namespace backlot::words
