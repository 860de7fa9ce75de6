// The Model Context Protocol's door to the registry, on a pair of streams. docs/agents.md is the guide.
#pragma once

#include <iosfwd>

#include "base/files.h"

namespace backlot::mcp {

/// Until `in` ends. `version` is Backlot's own.
void serve(const Path& root, const std::string& version, std::istream& in, std::ostream& out);

}  // namespace backlot::mcp
