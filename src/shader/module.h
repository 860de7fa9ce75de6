// SPIR-V as glslang writes it, sorted into types, globals and functions.
#pragma once

#include <map>
#include <set>
#include <span>
#include <spirv/unified1/spirv.hpp>

#include "shader/program.h"

namespace backlot::shader {

using Id = uint32_t;

struct Instruction {
  uint32_t code = 0;  ///< As `operationFor` takes it.
  Id type = 0;
  Id result = 0;
  std::span<const uint32_t> operands;
  Id file = 0;
  uint32_t line = 0;
};

/// Any value is a flat list of scalars. A matrix is a list of columns.
struct Type {
  Scalar scalar = Scalar::Float;
  uint32_t size = 0;  ///< In scalars.
  Id element = 0;     ///< Of a vector, a matrix or an array; or what a pointer points to.
  uint32_t length = 0;
  std::vector<Id> members;  ///< Of a struct.
  bool isArray = false;
};

struct Block {
  Id label = 0;
  std::vector<Instruction> instructions;
  Id loopEnd = 0;  ///< For the head of a loop, the block after the loop.
  int waysIn = 0;
};

struct Function {
  std::vector<Id> parameters;
  std::vector<Block> blocks;  ///< A loop's stand together, and no others branch back.
  std::map<Id, size_t> placeOf;
};

class Module {
 public:
  /// No id is this. It stands for whether a lane has been discarded.
  static constexpr Id kDiscarded = 0;

  /// It borrows `words`. `source` names it in errors.
  Module(std::span<const uint32_t> words, std::string source);

  /// The variables that these blocks, or the functions that they call, may write.
  [[nodiscard]] std::set<Id> writtenBy(std::span<const Block> blocks) const;
  /// `file:line`
  [[nodiscard]] std::string placeOf(const Instruction& instruction) const;
  [[noreturn]] void fail(const Instruction& instruction, std::string_view why) const;

  std::map<Id, Type> types;
  std::map<Id, std::string> names;
  std::vector<Instruction> globals;  ///< Constants and variables.
  std::map<Id, Function> functions;
  Id entry = 0;

 private:
  bool declares(const Instruction& instruction);
  void addType(const Instruction& instruction);
  void addTo(Function& function, const Instruction& instruction);

  std::string source_;
  std::map<Id, uint32_t> numbers_;
  std::map<Id, Id> roots_;  ///< The variable that each pointer into one is of.
  mutable std::map<Id, std::set<Id>> written_;
};

/// The blocks that an instruction may go on to.
std::vector<Id> targetsOf(const Instruction& instruction);

}  // namespace backlot::shader
