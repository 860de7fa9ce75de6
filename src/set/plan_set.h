// Plan to Set.
#pragma once

#include "set/plan_shell.h"
#include "set/solver.h"

namespace backlot::set {

/// Each room whose letter has a brief is dressed as that would be on the room's own floor, with the plan's doorways and
/// no windows. The same plan, briefs and seed give the same set.
Solved lay(const Plan& plan, const std::map<char, Brief>& briefs, const Masonry& masonry, int seed,
           const kit::Catalog& catalog, PieceStore& store);

}  // namespace backlot::set
