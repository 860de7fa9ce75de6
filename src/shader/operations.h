// What a step can do to rows, by the SPIR-V instruction that asks for it.
#pragma once

#include "shader/program.h"

namespace backlot::shader {

/// Added to the number of a GLSL.std.450 instruction, to tell it from a core one.
constexpr uint32_t kExtended = 0x10000;

/// Those that no one instruction asks for.
enum OwnCode : uint32_t {
  kCopy = 0x20000,
  kMultiplyAdd,
  kJoinIf,      ///< a | (b & c)
  kJoinUnless,  ///< a | (b & ~c)
  kAcross,      ///< The change in `a` across its square, where both lanes are in `b`.
  kUp,
};

/// Null unless the instruction works on each component apart.
Operation operationFor(uint32_t code);

}  // namespace backlot::shader
