// One try at placing everything that a brief holds in a room of a given size.
#pragma once

#include <set>

#include "set/placer.h"

namespace backlot::set {

struct Losses {
  Warnings warnings;
  int loss = 0;                 ///< 0 when nothing is missing. What a user asked for weighs most.
  std::set<const Thing*> lost;  ///< The brief's things, or its asks', that lacked room.
};

/// The thing anchored to each element that its piece's dressing rules say it goes with and that has none of it yet.
std::optional<Thing> inUsualCompany(Thing thing, const Layout& layout);

/// After any asks that lead, doors and windows go first, then the things in `early`, then what is needed, then the
/// rest.
Losses dress(Layout& layout, Placer& placer, const Brief& brief, const std::set<const Thing*>& early, Dice dice);

}  // namespace backlot::set
