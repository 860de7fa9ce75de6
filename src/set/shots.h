// Marks for people, and cameras that see them.
#pragma once

#include <vector>

#include "set/brief.h"
#include "set/layout.h"

namespace backlot::set {

/// One at each of its seats, beds and places to stand.
std::vector<Mark> marksOf(const Placed& thing);

/// The brief's own shots, after an establishing wide when it gives none.
std::vector<Shot> statedShots(const Brief& brief, const Room& room, const Scope& scope);

/// The walls that a camera at `fromM` is behind, with whatever is in them, on them or against them.
Names leftOutFor(Vec3 fromM, const Layout& layout);

/// Singles and two-shots with a clear sight of their marks. Things whose rule is in `subjects` come first.
std::vector<Shot> coverage(const Layout& layout, const Names& subjects);

/// Where the head of a person at the mark is, in the set's frame.
Vec3 headAt(const Mark& mark, const Placed& owner);
Vec3 headAt(const Mark& mark, const Layout& layout);

/// A two-shot of the first two marks when they are near each other, and else a single of the first.
std::optional<Shot> shotOfMarks(const std::vector<Mark>& marks, const Layout& layout);

/// Whether a camera has room at `from`, and sees `to` from there when it looks through the elements `without`.
bool isClear(Vec3 from, Vec3 to, const Names& without, const Layout& layout);

}  // namespace backlot::set
