// Work that the solver, which places one thing at a time, can have done beforehand on every thread.
#pragma once

#include "set/brief.h"
#include "set/piece_store.h"

namespace backlot::set {

/// Builds the pieces that the brief is likely to want. No set depends on it.
void buildAhead(const Brief& brief, PieceStore& store);

}  // namespace backlot::set
