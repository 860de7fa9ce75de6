// The GLSL that goes round a user's: what it may use, and the `main` that calls it.
#pragma once

#include "shader/shader.h"

namespace backlot::shader {

struct Wrapping {
  std::string before;
  std::string after;
  std::string lack;  ///< What to say when the source does not define what `after` calls.
};

Wrapping wrappingFor(Use use, const std::string& source);

}  // namespace backlot::shader
