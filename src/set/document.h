// A set as the JSON that users keep and edit.
#pragma once

#include "base/error.h"
#include "set/set.h"

namespace backlot::set {

/// Checks every field. A mark, a practical or the like whose element is gone is left out with a warning, so that
/// deleting an element's line is all it takes to remove it.
Set readSet(const Field& document, Warnings& warnings);

Json toJson(const Set& set);
Json toJson(const Element& element);
Json toJson(const Mark& mark);
Json toJson(const Preset& preset);

}  // namespace backlot::set
