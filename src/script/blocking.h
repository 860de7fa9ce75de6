// Where each person in a scene stands, sits or lies.
#pragma once

#include "script/cast.h"
#include "set/layout.h"

namespace backlot::script {

/// A mark for each in turn, until the set has no more room: one of its own that suits what they are said to do, or
/// else a new one on clear floor in sight of its first shot.
std::vector<set::Mark> marksFor(const std::vector<Presence>& people, const set::Set& set, const set::Layout& layout,
                                const words::Vocabulary& vocabulary);

}  // namespace backlot::script
