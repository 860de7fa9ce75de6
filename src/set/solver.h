// Brief to Set.
#pragma once

#include "set/brief.h"
#include "set/layout.h"

namespace backlot::set {

struct Solved {
  Set set;  ///< Without an id.
  Warnings warnings;
};

/// The same brief and seed give the same set. `store` builds from the catalog's recipes.
Solved solve(const Brief& written, int seed, const kit::Catalog& catalog, PieceStore& store);

/// Takes the layout's elements that the set lacks, with their marks, recipes and colours.
void adopt(Set& set, const Layout& layout, const kit::Catalog& catalog);

/// What a brief's formulas see.
Scope roomScope(const Room& room, const NamedFormulas& lets, Dice dice);

}  // namespace backlot::set
