// How far things are from standing as they were said to. docs/words.md gives the measures.
#pragma once

#include "set/ask.h"
#include "set/layout.h"

namespace backlot::set {

struct Fitness {
  float missM = 0;   ///< About how far it would have to move. At 0, it holds.
  float untidy = 0;  ///< Among places where it holds, lower is better: closer, and more in line.
};

/// Of a tie between two things. `copy` tells which side a flanking thing takes.
Fitness fitnessOf(Tie tie, const Placed& thing, const Placed& other, int copy, const Layout& layout);

/// Against the best of `others`, which are the elements that the condition names.
Fitness fitnessOf(const Condition& condition, const Placed& thing, const std::vector<const Placed*>& others, int copy,
                  const Layout& layout);

/// A table or a desk: something that a seat is drawn up to.
bool isSatAt(const Placed& thing);

}  // namespace backlot::set
