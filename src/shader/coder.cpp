#include "shader/coder.h"

namespace backlot::shader {

Coder::Coder() {
  bits(0);
  kept(false);  // Program::kActive.
}

Value Coder::fresh(bool isUniform) {
  ++work;
  isUniform_.push_back(isUniform);
  isKept.push_back(isUniform);
  return nextValue() - 1;
}

Value Coder::kept(bool isUniform) {
  const Value value = fresh(isUniform);
  isKept[value] = true;
  return value;
}

Value Coder::bits(uint32_t pattern) {
  const auto [known, isNew] = constants_.try_emplace(pattern);
  if (!isNew) return known->second;
  patterns_[known->second = fresh(true)] = pattern;
  program.constants.emplace_back(known->second, std::bit_cast<float>(pattern));
  return known->second;
}

const uint32_t* Coder::bitsOf(Value value) const {
  const auto found = patterns_.find(value);
  return found == patterns_.end() ? nullptr : &found->second;
}

Value Coder::apply(uint32_t code, Value a, Value b, Value c) {
  const bool isSetup = isUniform(a) && isUniform(b) && isUniform(c);
  const auto [known, isNew] = (isSetup ? inSetup_ : inBlock_).try_emplace({code, a, b, c});
  if (isNew) {
    known->second = fresh(isSetup);
    (isSetup ? program.setup : program.steps).push_back({Step::kApply, operationFor(code), known->second, a, b, c});
  }
  return known->second;
}

void Coder::assign(Value to, uint32_t code, Value a, Value b, Value c) {
  add({Step::kApply, operationFor(code), to, a, b, c});
}

uint32_t Coder::add(Step step) {
  work += 1 + step.list.size() / 8;
  program.steps.push_back(std::move(step));
  return program.steps.size() - 1;
}

}  // namespace backlot::shader
