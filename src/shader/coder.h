// Writes a program's steps, each into a row of its own.
#pragma once

#include <bit>
#include <map>

#include "shader/operations.h"

namespace backlot::shader {

using Values = std::vector<Value>;

/// It works nothing out twice within a block, and moves what is the same in every lane to the program's setup.
class Coder {
 public:
  Coder();

  Value constant(float number) { return bits(std::bit_cast<uint32_t>(number)); }
  Value bits(uint32_t pattern);
  /// Of a constant, or null.
  [[nodiscard]] const uint32_t* bitsOf(Value value) const;
  Value apply(uint32_t code, Value a, Value b = 0, Value c = 0);
  /// A row that the caller's own steps write.
  Value fresh(bool isUniform = false);
  /// One that is no other's, even between its uses.
  Value kept(bool isUniform);
  /// Overwrites `to`.
  void assign(Value to, uint32_t code, Value a, Value b = 0, Value c = 0);
  /// Returns its index.
  uint32_t add(Step step);
  /// What has been worked out so far may have been skipped, or be stale.
  void startBlock() { inBlock_.clear(); }

  [[nodiscard]] bool isUniform(Value value) const { return isUniform_[value]; }
  [[nodiscard]] Value nextValue() const { return isUniform_.size(); }

  Program program;
  std::vector<bool> isKept;
  size_t work = 0;  ///< Steps, and the rows that they list.

 private:
  using Key = std::array<uint32_t, 4>;
  std::vector<bool> isUniform_;
  std::map<uint32_t, Value> constants_;
  std::map<Value, uint32_t> patterns_;
  std::map<Key, Value> inSetup_;
  std::map<Key, Value> inBlock_;
};

}  // namespace backlot::shader
