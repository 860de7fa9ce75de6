// Makes a set's walls, floor or ceiling of another piece.
#pragma once

#include "kit/catalog.h"
#include "set/set.h"

namespace backlot::tools {

/// "walls", "floor" or "ceiling" for a piece that is made to a room's size, and else nothing.
std::string surfaceOf(const kit::Recipe& recipe);

/// With the recipes and the colours that it lacked. An Error when the piece is no surface, or the set has none such.
set::Set resurfaced(set::Set set, const Field& piece, const kit::Catalog& catalog);

}  // namespace backlot::tools
