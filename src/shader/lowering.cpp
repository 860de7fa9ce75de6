#include "shader/lowering.h"

#include <fmt/core.h>
#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <utility>

#include "shader/algebra.h"
#include "shader/packing.h"
#include "shader/variables.h"

namespace backlot::shader {
namespace {

using namespace spv;

/// What an id stands for: scalars, or a pointer.
struct Operand {
  Id type = 0;
  Values values;
  Pointer pointer;
};

/// One call of a function, while it is written out.
struct Call {
  struct Loop {
    size_t head;
    Id end;
    uint32_t firstStep;
    Value firstValue;
  };
  const Function& function;
  size_t firstRow;  ///< Among those that lanes wait in.
  std::map<Id, Operand> operands;
  Pointer result;
  std::map<size_t, Known> arrivals;  ///< By block. The one after the last is the return.
  std::vector<Loop> loops;
  size_t block = 0;
  std::optional<uint32_t> entered;  ///< The step that skips the running block.
  bool fallsThrough = true;         ///< The next block is the rest of this one.
};

class Lowering {
 public:
  explicit Lowering(const Module& module) : module_(module) {}

  Program run() && {
    for (const Instruction& global : module_.globals) declare(global);
    discarded_ = variables_.declare({Program::kZero});
    outputs_.emplace_back("discarded", discarded_);
    call(module_.functions.at(module_.entry), {}, 0);
    for (const auto& [name, pointer] : outputs_)
      coder_.program.outputs.push_back({name, Scalar::Float, variables_.load(pointer, pointer.size)});
    return packed(std::move(coder_.program), coder_.isKept);
  }

 private:
  [[nodiscard]] const Type& typeOf(Id type) const { return module_.types.at(type); }

  Operand* find(Id id) {
    if (call_ != nullptr && call_->operands.contains(id)) return &call_->operands[id];
    return globals_.contains(id) ? &globals_[id] : nullptr;
  }
  const Operand& operand(Id id) {
    const Operand* found = find(id);
    if (found == nullptr) refuse();
    return *found;
  }
  Value scalar(Id id) { return operand(id).values[0]; }
  void define(Values values) { call_->operands[current_.result] = {current_.type, std::move(values)}; }
  [[noreturn]] void refuse() const { module_.fail(current_, "uses a part of GLSL that Backlot does not run"); }

  Values computed() {
    std::optional<Values> values = workedOut(
        current_, module_, coder_, [&](Id id) -> const Values& { return operand(id).values; },
        [&](Id id) { return operand(id).type; });
    if (!values) refuse();
    return std::move(*values);
  }

  void declare(const Instruction& global) {
    current_ = global;
    Operand made{global.type, Values(typeOf(global.type).size, Program::kZero)};
    if (global.code == OpConstant) made.values = {coder_.bits(global.operands[0])};
    if (global.code == OpConstantTrue) made.values = {coder_.bits(~0U)};
    if (global.code == OpConstantComposite) made.values = computed();
    if (global.code == OpVariable) made.pointer = globalVariable(global);
    globals_[global.result] = std::move(made);
  }

  Values startOf(const Instruction& variable) {
    return variable.operands.size() > 1 ? operand(variable.operands[1]).values
                                        : Values(typeOf(typeOf(variable.type).element).size, Program::kZero);
  }

  Pointer globalVariable(const Instruction& variable) {
    const uint32_t storage = variable.operands[0];
    const std::string name = module_.names.contains(variable.result) ? module_.names.at(variable.result) : "";
    const Values start = startOf(variable);
    if (storage == StorageClassPrivate) return variables_.declare(start);
    if (storage == StorageClassOutput) return outputs_.emplace_back(name, variables_.declare(start)).second;
    const Type& type = typeOf(typeOf(variable.type).element);
    if (!type.members.empty() || (type.scalar == Scalar::Picture && type.size > 1))
      module_.fail({}, "has a uniform that is a block, a struct or a list of samplers; declare each part alone");
    const bool isUniform = storage != StorageClassInput;
    const Value first = coder_.nextValue();
    const uint32_t width = type.isArray ? typeOf(type.element).size : 1;
    if (width == 1) addPort({name, type.scalar}, start, isUniform);
    // Each vector or matrix of an array is a port of its own, named as OpenGL names it.
    for (size_t i = 0; width > 1 && i < type.length; ++i)
      addPort({fmt::format("{}[{}]", name, i), type.scalar}, std::span(start).subspan(i * width, width), isUniform);
    return {.first = first, .size = type.size, .isReadOnly = true};
  }

  void addPort(Port port, std::span<const Value> start, bool isUniform) {
    for (const Value value : start) {
      const auto bits = static_cast<int32_t>(*coder_.bitsOf(value));
      port.rows.push_back(coder_.kept(isUniform));
      port.usual.push_back(port.scalar == Scalar::Float
                               ? std::bit_cast<float>(bits)
                               : static_cast<float>(port.scalar == Scalar::Bool ? bits & 1 : bits));
    }
    (isUniform ? coder_.program.uniforms : coder_.program.inputs).push_back(std::move(port));
  }

  Values call(const Function& function, std::span<const uint32_t> arguments, uint32_t resultSize) {
    constexpr int kDeepest = 64;
    if (++depth_ > kDeepest) module_.fail(current_, "calls functions more than 64 deep, which is the limit");
    Call own{function, call_ == nullptr ? 0 : call_->firstRow + call_->function.blocks.size()};
    for (size_t i = 0; i < arguments.size(); ++i) own.operands[function.parameters[i]] = operand(arguments[i]);
    Call* const caller = std::exchange(call_, &own);
    const Value lanes = variables_.lanes;
    const Value firstValue = coder_.nextValue();
    own.result = variables_.declare(Values(resultSize, Program::kZero));
    for (const Block& block : function.blocks) declarePhis(block);
    for (; own.block < function.blocks.size(); ++own.block) {
      if (!open()) continue;
      for (const Instruction& instruction : function.blocks[own.block].instructions) write(instruction);
    }
    close();
    variables_.lanes = lanes;
    variables_.known = std::move(own.arrivals[own.block]);
    Values result = variables_.load(own.result, resultSize);
    if (caller != nullptr) variables_.forget({firstValue, coder_.nextValue() - firstValue});
    call_ = caller;
    --depth_;
    return result;
  }

  /// A phi is a variable, which each way into its block stores to.
  void declarePhis(const Block& block) {
    for (const Instruction& one : block.instructions) {
      if (one.code == OpPhi)
        call_->operands[one.result].pointer = variables_.declare(Values(typeOf(one.type).size, Program::kZero));
    }
  }

  Value rowFor(size_t block) {
    while (waiting_.size() <= call_->firstRow + block) waiting_.push_back(coder_.kept(false));
    return waiting_[call_->firstRow + block];
  }

  void close() {
    if (!call_->entered) return;
    coder_.program.steps[*std::exchange(call_->entered, {})].jump = coder_.program.steps.size();
    coder_.startBlock();
  }

  /// Starts the next block. False for one that nothing leads to.
  bool open() {
    if (std::exchange(call_->fallsThrough, false)) return true;
    close();
    const Block& block = call_->function.blocks[call_->block];
    if (!call_->loops.empty() && call_->loops.back().end == block.label) endLoop();
    const auto arrival = call_->arrivals.extract(call_->block);
    if (!arrival) return false;
    variables_.known = std::move(arrival.mapped());
    variables_.lanes = coder_.fresh();
    coder_.startBlock();
    const uint32_t step = coder_.add({.kind = Step::kEnter, .to = variables_.lanes, .a = rowFor(call_->block)});
    call_->entered = step;
    if (block.loopEnd == 0) return true;
    call_->loops.push_back({call_->block, block.loopEnd, step, variables_.lanes});
    const size_t count = call_->function.placeOf.at(block.loopEnd) - call_->block;
    for (const Id id : module_.writtenBy(std::span(call_->function.blocks).subspan(call_->block, count))) {
      if (const Operand* written = find(id)) variables_.forget(written->pointer);
      if (id == Module::kDiscarded) variables_.forget(discarded_);
    }
    return true;
  }

  void endLoop() {
    const Call::Loop loop = call_->loops.back();
    call_->loops.pop_back();
    Names& places = coder_.program.loops;
    coder_.add({.kind = Step::kRepeat,
                .a = rowFor(loop.head),
                .jump = loop.firstStep,
                .loop = static_cast<uint32_t>(places.size())});
    places.push_back(module_.placeOf(call_->function.blocks[loop.head].instructions.back()));
    call_->arrivals.erase(loop.head);
    // Lanes that left early have since had the loop's values overwritten.
    for (auto& [block, known] : call_->arrivals)
      std::erase_if(known,
                    [&](const auto& one) { return one.second >= loop.firstValue && !coder_.isUniform(one.second); });
  }

  void arriveAt(size_t block) {
    coder_.work += variables_.known.size() / 8;
    const auto [arrival, isFirst] = call_->arrivals.try_emplace(block, variables_.known);
    if (isFirst) return;
    std::erase_if(arrival->second, [&](const auto& one) {
      const auto own = variables_.known.find(one.first);
      return own == variables_.known.end() || own->second != one.second;
    });
  }

  void storePhis(Id target) {
    const std::vector<Block>& blocks = call_->function.blocks;
    for (const Instruction& phi : blocks[call_->function.placeOf.at(target)].instructions) {
      for (size_t i = 0; phi.code == OpPhi && i < phi.operands.size(); i += 2) {
        if (phi.operands[i + 1] == blocks[call_->block].label)
          variables_.store(operand(phi.result).pointer, operand(phi.operands[i]).values);
      }
    }
  }

  void branchTo(Id target, uint32_t join, Value condition) {
    const size_t block = call_->function.placeOf.at(target);
    coder_.assign(rowFor(block), join, rowFor(block), variables_.lanes, condition);
    arriveAt(block);
  }

  void branch() {
    const std::span<const uint32_t> operands = current_.operands;
    for (const Id target : targetsOf(current_)) storePhis(target);
    if (current_.code == OpBranch) {
      const size_t next = call_->function.placeOf.at(operands[0]);
      call_->fallsThrough = next == call_->block + 1 && call_->function.blocks[next].waysIn == 1 &&
                            call_->function.blocks[next].loopEnd == 0;
      if (!call_->fallsThrough) branchTo(operands[0], kJoinUnless, Program::kZero);
    } else if (current_.code == OpBranchConditional) {
      branchTo(operands[1], kJoinIf, scalar(operands[0]));
      branchTo(operands[2], kJoinUnless, scalar(operands[0]));
    } else {
      Value matches = Program::kZero;
      for (size_t i = 2; i < operands.size(); i += 2) {
        const Value isIt = coder_.apply(OpIEqual, scalar(operands[0]), coder_.bits(operands[i]));
        branchTo(operands[i + 1], kJoinIf, isIt);
        matches = coder_.apply(OpBitwiseOr, matches, isIt);
      }
      branchTo(operands[1], kJoinUnless, matches);
    }
  }

  void reach() {
    Operand made = operand(current_.operands[0]);
    Pointer& pointer = made.pointer;
    Id type = typeOf(std::exchange(made.type, current_.type)).element;
    for (const Id index : current_.operands.subspan(1)) {
      const uint32_t* fixed = coder_.bitsOf(scalar(index));
      const uint32_t length = typeOf(type).length;
      type = partOf(module_, type, fixed != nullptr ? *fixed : 0, pointer.offset);
      if (fixed != nullptr) continue;
      const Value held = coder_.apply(kExtended + GLSLstd450SClamp, scalar(index), 0, coder_.bits(length - 1));
      const Value shift = coder_.apply(OpIMul, held, coder_.bits(typeOf(type).size));
      pointer.shift = pointer.shift ? coder_.apply(OpIAdd, *pointer.shift, shift) : shift;
    }
    call_->operands[current_.result] = std::move(made);
  }

  void sample(Step::Kind kind) {
    const std::span<const uint32_t> operands = current_.operands;
    const bool isRead = kind != Step::kMeasure;
    const uint32_t extras = isRead && operands.size() > 2 ? operands[2] : 0;
    if ((extras & ~(ImageOperandsLodMask | ImageOperandsBiasMask | ImageOperandsGradMask)) != 0) refuse();
    const Values at = isRead ? operand(operands[1]).values : Values(2, Program::kZero);
    Values list(isRead ? 4 : 2);
    std::ranges::generate(list, [&] { return coder_.fresh(); });
    define(list);
    if (kind == Step::kSample) list.push_back(extras == ImageOperandsLodMask ? scalar(operands[3]) : Program::kZero);
    coder_.add({kind, nullptr, scalar(operands[0]), at[0], at[1], variables_.lanes, std::move(list)});
  }

  void differentiate() {
    Values values = operand(current_.operands[0]).values;
    for (Value& value : values) {
      const Value across = coder_.apply(kAcross, value, variables_.lanes);
      const Value up = coder_.apply(kUp, value, variables_.lanes);
      const Value both = coder_.apply(OpFAdd, coder_.apply(kExtended + GLSLstd450FAbs, across),
                                      coder_.apply(kExtended + GLSLstd450FAbs, up));
      value = current_.code == OpFwidth ? both : (current_.code == OpDPdx ? across : up);
    }
    define(std::move(values));
  }

  void split() {
    Values parts = operand(current_.operands[0]).values;
    Values wholes(parts.size());
    for (size_t i = 0; i < parts.size(); ++i) {
      wholes[i] = coder_.apply(kExtended + GLSLstd450Trunc, parts[i]);
      parts[i] = coder_.apply(OpFSub, parts[i], wholes[i]);
    }
    variables_.store(operand(current_.operands[1]).pointer, wholes);
    define(std::move(parts));
  }

  void write(const Instruction& instruction) {
    constexpr size_t kMostWork = 1'000'000;
    if (++coder_.work > kMostWork) module_.fail({}, "is too long once each call in it is written out in full");
    current_ = instruction;
    const std::span<const uint32_t> operands = instruction.operands;
    const uint32_t size = instruction.type != 0 ? typeOf(instruction.type).size : 0;
    switch (instruction.code) {
      case OpVariable:
        call_->operands[instruction.result] = {instruction.type, {}, variables_.declare(startOf(instruction))};
        break;
      case OpAccessChain: reach(); break;
      case OpLoad: define(variables_.load(operand(operands[0]).pointer, size)); break;
      case OpPhi: define(variables_.load(operand(instruction.result).pointer, size)); break;
      case OpStore: variables_.store(operand(operands[0]).pointer, operand(operands[1]).values); break;
      case OpFunctionCall: {
        Values result = call(module_.functions.at(operands[0]), operands.subspan(1), size);
        current_ = instruction;
        define(std::move(result));
        break;
      }
      case OpBranch:
      case OpBranchConditional:
      case OpSwitch: branch(); break;
      case OpReturnValue: variables_.store(call_->result, operand(operands[0]).values); [[fallthrough]];
      case OpKill:
        if (instruction.code == OpKill) variables_.store(discarded_, {coder_.constant(1)});
        [[fallthrough]];
      case OpReturn: arriveAt(call_->function.blocks.size()); break;
      case OpUnreachable: break;
      case OpImageSampleImplicitLod:
      case OpImageSampleExplicitLod: sample(Step::kSample); break;
      case OpImageFetch: sample(Step::kFetch); break;
      case OpImageQuerySizeLod: sample(Step::kMeasure); break;
      case OpDPdx:
      case OpDPdy:
      case OpFwidth: differentiate(); break;
      case kExtended + GLSLstd450Modf: split(); break;
      default: define(computed());
    }
  }

  using Names = std::vector<std::string>;

  const Module& module_;
  Coder coder_;
  Variables variables_{coder_};
  std::map<Id, Operand> globals_;
  std::vector<std::pair<std::string, Pointer>> outputs_;
  Pointer discarded_;
  Values waiting_;  ///< All are empty between uses, so calls that follow each other share them.
  Call* call_ = nullptr;
  int depth_ = 0;
  Instruction current_;
};

}  // namespace

Program lowered(const Module& module) { return Lowering(module).run(); }

}  // namespace backlot::shader
