// The floor, walls, ceiling and scenery that a set's things go among.
#pragma once

#include "set/brief.h"
#include "set/layout.h"

namespace backlot::set {

void addShell(Layout& layout, const Brief& brief, const Scope& scope);

/// The holes that the set's doors and windows make in `wall`, in its own frame.
std::vector<Bounds> openingsIn(const Element& wall, const Set& set, PieceStore& store);

}  // namespace backlot::set
