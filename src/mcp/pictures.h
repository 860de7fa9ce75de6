// The pictures that an answer names, as content that a model can see.
#pragma once

#include "base/json.h"

namespace backlot::mcp {

/// Image blocks for the first dozen. A large picture is sent smaller, as a JPEG; its file stays as it is.
Json picturesIn(const Json& envelope);

}  // namespace backlot::mcp
