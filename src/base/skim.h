// JSON of which little will be read. A command uses a few dozen of the library's recipes, and to parse them all would
// take a third of its time.
#pragma once

#include "base/json.h"
#include "base/text.h"

namespace backlot {

/// Leaves the lists and objects under these keys as their text, in binary values. A Field parses each when it is
/// reached.
Json skimJson(std::string_view text, const std::string& source, const Names& keys);

bool holdsSkimmed(const Json& value);

/// With whatever was left as text parsed.
Json inFull(const Json& value, const std::string& source);

}  // namespace backlot
