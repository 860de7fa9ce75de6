#define SPV_ENABLE_UTILITY_CODE
#include "shader/module.h"

#include <fmt/core.h>

#include <spirv/unified1/GLSL.std.450.h>
#include "base/error.h"
#include "shader/operations.h"

namespace backlot::shader {
namespace {

using namespace spv;

constexpr uint64_t kMostScalars = 16384;

std::string textOf(std::span<const uint32_t> words) { return reinterpret_cast<const char*>(words.data()); }

Instruction decoded(std::span<const uint32_t> words) {
  Instruction one{words[0] & OpCodeMask};
  bool hasResult = false;
  bool hasType = false;
  HasResultAndType(static_cast<Op>(one.code), &hasResult, &hasType);
  size_t next = 1;
  if (hasType) one.type = words[next++];
  if (hasResult) one.result = words[next++];
  if (one.code == OpExtInst) {
    one.code = kExtended + words[next + 1];
    next += 2;
  }
  one.operands = words.subspan(next);
  return one;
}

}  // namespace

std::vector<Id> targetsOf(const Instruction& instruction) {
  const std::span<const uint32_t> operands = instruction.operands;
  if (instruction.code == OpBranch) return {operands[0]};
  if (instruction.code == OpBranchConditional) return {operands[1], operands[2]};
  std::vector<Id> targets;
  for (size_t i = 1; instruction.code == OpSwitch && i < operands.size(); i += 2) targets.push_back(operands[i]);
  return targets;
}

Module::Module(std::span<const uint32_t> words, std::string source) : source_(std::move(source)) {
  constexpr size_t kHeaderWords = 5;
  Function* function = nullptr;
  Instruction place;
  for (words = words.subspan(kHeaderWords); !words.empty(); words = words.subspan(words[0] >> WordCountShift)) {
    Instruction one = decoded(words.first(words[0] >> WordCountShift));
    if (one.code == OpLine) place = {.file = one.operands[0], .line = one.operands[1]};
    std::tie(one.file, one.line) = std::pair(place.file, place.line);
    if (one.code == OpFunction) {
      function = &functions[one.result];
    } else if (!declares(one) && function != nullptr) {
      addTo(*function, one);
    }
  }
  for (auto& [id, one] : functions) {
    for (const Block& block : one.blocks) {
      for (const Id target : targetsOf(block.instructions.back())) ++one.blocks[one.placeOf.at(target)].waysIn;
    }
  }
}

bool Module::declares(const Instruction& instruction) {
  const std::span<const uint32_t> operands = instruction.operands;
  if (instruction.code >= OpTypeVoid && instruction.code <= OpTypeFunction) {
    addType(instruction);
    return true;
  }
  switch (instruction.code) {
    case OpEntryPoint: entry = operands[1]; break;
    case OpName: names[operands[0]] = textOf(operands.subspan(1)); break;
    case OpString: names[instruction.result] = textOf(operands); break;
    case OpConstant: numbers_[instruction.result] = operands[0]; [[fallthrough]];
    case OpConstantTrue:
    case OpConstantFalse:
    case OpConstantComposite:
    case OpConstantNull:
    case OpUndef: globals.push_back(instruction); break;
    case OpVariable:
      if (operands[0] == StorageClassFunction) return false;
      globals.push_back(instruction);
      break;
    case OpLine:
    case OpNoLine:
    case OpSelectionMerge:
    case OpFunctionEnd: break;
    default: return false;
  }
  return true;
}

void Module::addType(const Instruction& instruction) {
  const std::span<const uint32_t> operands = instruction.operands;
  Type type;
  uint64_t size = 1;
  switch (instruction.code) {
    case OpTypeBool: type.scalar = Scalar::Bool; break;
    case OpTypeInt: type.scalar = Scalar::Int; [[fallthrough]];
    case OpTypeFloat:
      if (operands[0] != 32) fail({}, "uses numbers that are not of 32 bits, such as doubles");
      break;
    case OpTypeImage:
      if (operands[1] != Dim2D || operands[3] != 0) fail({}, "uses a sampler that is not a sampler2D");
      [[fallthrough]];
    case OpTypeSampledImage: type.scalar = Scalar::Picture; break;
    case OpTypeVector:
    case OpTypeMatrix:
    case OpTypeArray:
      type = {types.at(operands[0]).scalar, 0, operands[0],
              instruction.code == OpTypeArray ? numbers_[operands[1]] : operands[1]};
      type.isArray = instruction.code == OpTypeArray;
      size = uint64_t{types.at(type.element).size} * type.length;
      break;
    case OpTypeStruct:
      type.members.assign(operands.begin(), operands.end());
      size = 0;
      for (const Id member : type.members) size += types.at(member).size;
      break;
    case OpTypePointer: type.element = operands[1]; break;
    default: size = 0;
  }
  if (size > kMostScalars) fail({}, fmt::format("has an array of over {} numbers, which is the limit", kMostScalars));
  type.size = size;
  types[instruction.result] = std::move(type);
}

void Module::addTo(Function& function, const Instruction& instruction) {
  switch (instruction.code) {
    case OpFunctionParameter: function.parameters.push_back(instruction.result); break;
    case OpLabel:
      function.placeOf[instruction.result] = function.blocks.size();
      function.blocks.push_back({instruction.result});
      break;
    case OpLoopMerge: function.blocks.back().loopEnd = instruction.operands[0]; break;
    case OpAccessChain: {
      const Id base = instruction.operands[0];
      roots_[instruction.result] = roots_.contains(base) ? roots_[base] : base;
      [[fallthrough]];
    }
    default: function.blocks.back().instructions.push_back(instruction);
  }
}

std::set<Id> Module::writtenBy(std::span<const Block> blocks) const {
  std::set<Id> written;
  const auto add = [&](Id pointer) { written.insert(roots_.contains(pointer) ? roots_.at(pointer) : pointer); };
  for (const Block& block : blocks) {
    for (const Instruction& one : block.instructions) {
      if (one.code == OpStore) add(one.operands[0]);
      if (one.code == OpKill) add(kDiscarded);
      if (one.code == kExtended + GLSLstd450Modf) add(one.operands.back());
      if (one.code != OpFunctionCall) continue;
      const Id callee = one.operands[0];
      for (const Id argument : one.operands.subspan(1)) add(argument);
      if (!written_.contains(callee)) written_.emplace(callee, writtenBy(functions.at(callee).blocks));
      written.insert(written_[callee].begin(), written_[callee].end());
    }
  }
  return written;
}

std::string Module::placeOf(const Instruction& instruction) const {
  const auto file = names.find(instruction.file);
  return file == names.end() ? source_ : fmt::format("{}:{}", file->second, instruction.line);
}

void Module::fail(const Instruction& instruction, std::string_view why) const {
  throw Error("shader.invalid", fmt::format("{}: {}", placeOf(instruction), why));
}

}  // namespace backlot::shader
