// Makes a program small enough for the processor's nearest cache.
#pragma once

#include "shader/program.h"

namespace backlot::shader {

/// Drops the steps that no output depends on, and lets values that are never needed together share a row, unless they
/// are kept.
Program packed(Program program, const std::vector<bool>& isKept);

}  // namespace backlot::shader
