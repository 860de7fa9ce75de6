// Where on a ledge a thing is put.
#pragma once

#include "prop/ledges.h"
#include "scene/socket.h"

namespace backlot::prop {

constexpr float kOverheadM = 2;  ///< Nobody reaches what is higher.

/// The highest of the broad ledges: of those within reach, if any is. They must be largest first.
std::optional<Ledge> topOf(const std::vector<Ledge>& ledges);

bool isRound(const Ledge& ledge);

/// What lies within those bounds as seen from above, if any does.
std::optional<Ledge> partOf(const Ledge& ledge, const geometry::Bounds& bounds);

/// All of a plain one. Of a rim, or one that a chimney stands on or shafts run out from, the largest rectangle.
Ledge clearestOf(const Ledge& ledge);

/// A `place` at its middle, with no approaches.
scene::Socket surfaceOf(const Ledge& ledge, const std::string& role, float marginM = 0.02F);

}  // namespace backlot::prop
