// Lets a project's packages stand in for the pieces that a pattern names.
#pragma once

#include "set/brief.h"
#include "set/piece_store.h"

namespace backlot::set {

/// A piece whose `fills` names a thing's piece takes its place, if it is mounted the same way, is of about that size
/// and serves as it does. Where none fits, the thing keeps its own piece and the brief gains a warning.
Brief withSlotsFilled(Brief brief, const kit::Catalog& catalog, PieceStore& store);

}  // namespace backlot::set
