// SPIR-V to one list of steps that every lane goes down together.
#pragma once

#include "shader/module.h"

namespace backlot::shader {

/// Every call is written out in place. Each block has a row of the lanes that wait for it, which a branch adds to, and
/// is skipped when there are none.
Program lowered(const Module& module);

}  // namespace backlot::shader
