// A shader's variables, which lanes on different paths write at different times.
#pragma once

#include <optional>

#include "shader/coder.h"

namespace backlot::shader {

/// Some of one variable's scalars, each of which has a row of its own: its home.
struct Pointer {
  Value first = 0;  ///< The variable's homes are the `size` rows from this one.
  uint32_t size = 0;
  uint32_t offset = 0;
  std::optional<Value> shift;  ///< Added to the offset, lane by lane.
  bool isReadOnly = false;
};

/// By home, the value that the running lanes are known to have there.
using Known = std::map<Value, Value>;

/// A store goes both to the home and to `known`. Most loads then read no home, and the stores to those are dropped.
class Variables {
 public:
  explicit Variables(Coder& coder) : coder_(coder) {}

  /// In every lane.
  Pointer declare(const Values& start);
  Values load(const Pointer& pointer, uint32_t count);
  void store(const Pointer& pointer, const Values& values);
  void forget(const Pointer& pointer);

  Value lanes = Program::kActive;  ///< Those that are running.
  Known known;

 private:
  Value valueIn(const Pointer& pointer, uint32_t index);
  Value indexOf(const Pointer& pointer, uint32_t part);

  Coder& coder_;
};

}  // namespace backlot::shader
