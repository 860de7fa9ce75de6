// Cuts a long answer down to what a model can read, and says where the rest is.
#pragma once

#include "base/json.h"

namespace backlot::mcp {

constexpr size_t kPageBytes = 12'000;

/// About `kPageBytes` of `value`, which is at `pointer` of an answer, starting at its item, member or byte `from`. Adds
/// to `more` a `{pointer, from, of}` for each part that is cut short.
Json pageOf(const Json& value, const std::string& pointer, size_t from, Json& more);

}  // namespace backlot::mcp
