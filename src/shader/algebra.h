// The instructions that make one value of others, as operations on scalars.
#pragma once

#include <functional>
#include <optional>

#include "shader/coder.h"
#include "shader/module.h"

namespace backlot::shader {

/// None for any other instruction. `valueOf` gives the scalars of an operand, and `typeOf` its type.
std::optional<Values> workedOut(const Instruction& instruction, const Module& module, Coder& coder,
                                const std::function<const Values&(Id)>& valueOf, const std::function<Id(Id)>& typeOf);

/// Moves `offset` to one of the parts of a value of that type, and returns the part's type.
Id partOf(const Module& module, Id type, uint32_t index, uint32_t& offset);

}  // namespace backlot::shader
