// Changes to a finished set. What a change does not name stays where it stands.
#pragma once

#include <map>

#include "set/solver.h"

namespace backlot::set {

struct Edit {
  Names removed;          ///< Ids of elements. What is on them goes too.
  std::vector<Ask> asks;  ///< Things to stand in it. Their conditions name elements, or each other.
  /// By an ask's id, the element whose place it takes. That is moved when the ask has no piece, and else swapped.
  std::map<std::string, std::string> replaced;
};

/// Stands a thing in a finished set, with its recipes, colours, marks and light.
/// An Error when none of it finds room; a warning for each copy short of that.
Solved withThing(Set set, const Thing& thing, const kit::Catalog& catalog, const AssetSource& assets);

/// What stands on a thing that is moved or swapped goes with it. An Error when an ask finds no room.
Solved edited(Set set, Edit edit, const kit::Catalog& catalog, const AssetSource& assets);

/// Dresses the same room again from its brief. Its doors, its windows, its pinned elements and what carries them stay.
Solved redrawn(Set set, const Brief& brief, int seed, const kit::Catalog& catalog, const AssetSource& assets);

}  // namespace backlot::set
