#include "shader/packing.h"

#include <algorithm>
#include <queue>
#include <span>
#include <utility>

#include "shader/operations.h"

namespace backlot::shader {
namespace {

/// Those whose rows it writes.
std::span<const Value> resultsOf(const Step& step) {
  if (step.kind < Step::kScatter) return {&step.to, 1};
  return std::span(step.list).first(step.list.size() - (step.kind == Step::kSample ? 1 : 0));
}

template <class Visit>
void eachValue(Step& step, const Visit& visit) {
  for (Value* value : {&step.to, &step.a, &step.b, &step.c}) visit(*value);
  std::ranges::for_each(step.list, visit);
}

/// Marks all that these steps need, and drops those that are not needed.
void prune(std::vector<Step>& steps, std::vector<bool>& isNeeded) {
  std::vector<bool> stays(steps.size());
  for (bool grew = true; std::exchange(grew, false);) {
    for (size_t i = steps.size(); i-- > 0;) {
      const bool steers = steps[i].kind == Step::kEnter || steps[i].kind == Step::kRepeat;
      const auto isWanted = [&](Value value) { return isNeeded[value]; };
      if (stays[i] || !(steers || std::ranges::any_of(resultsOf(steps[i]), isWanted))) continue;
      stays[i] = grew = true;
      eachValue(steps[i], [&](Value value) { isNeeded[value] = true; });
    }
  }
  std::vector<uint32_t> places{0};
  std::vector<Step> left;
  for (size_t i = 0; i < steps.size(); ++i) {
    if (stays[i]) left.push_back(std::move(steps[i]));
    places.push_back(left.size());
  }
  for (Step& step : left) step.jump = places[step.jump];
  steps = std::move(left);
}

/// The first and the last step at which a value's row is in use.
struct Life {
  size_t first = ~size_t{0};
  size_t last = 0;
};

std::vector<Life> livesIn(Program& program, size_t count) {
  std::vector<Life> lives(count);
  std::vector<Step>& steps = program.steps;
  for (size_t i = 0; i < steps.size(); ++i) {
    eachValue(steps[i], [&](Value value) { lives[value] = {std::min(lives[value].first, i), i}; });
    // What comes into a loop is needed on every turn of it.
    for (size_t inside = steps[i].jump; steps[i].kind == Step::kRepeat && inside < i; ++inside) {
      eachValue(steps[inside], [&](Value value) {
        if (lives[value].first < steps[i].jump) lives[value].last = i;
      });
    }
  }
  for (const Port& output : program.outputs) {
    for (const Value value : output.rows) lives[value].last = steps.size();
  }
  return lives;
}

/// By value, in one pass down the steps (Poletto and Sarkar, "Linear Scan Register Allocation", 1999).
std::vector<Value> rowsFor(Program& program, const std::vector<bool>& isKept, const std::vector<bool>& isNeeded) {
  std::vector<Value> rows(isKept.size());
  std::vector<Value> passing;
  for (Value value = 0; value < rows.size(); ++value) {
    if (isNeeded[value] && isKept[value]) rows[value] = program.rowCount++;
    if (isNeeded[value] && !isKept[value]) passing.push_back(value);
  }
  const std::vector<Life> lives = livesIn(program, rows.size());
  std::ranges::stable_sort(passing, {}, [&](Value value) { return lives[value].first; });
  using Lease = std::pair<size_t, Value>;
  std::priority_queue<Lease, std::vector<Lease>, std::greater<>> leases;
  std::vector<Value> free;
  for (const Value value : passing) {
    for (; !leases.empty() && leases.top().first < lives[value].first; leases.pop())
      free.push_back(leases.top().second);
    if (free.empty()) free.push_back(program.rowCount++);
    leases.emplace(lives[value].last, rows[value] = free.back());
    free.pop_back();
  }
  return rows;
}

}  // namespace

Program packed(Program program, const std::vector<bool>& isKept) {
  std::vector<bool> isNeeded(isKept.size());
  for (const Port& output : program.outputs) {
    for (const Value value : output.rows) isNeeded[value] = true;
  }
  prune(program.steps, isNeeded);
  prune(program.setup, isNeeded);
  isNeeded[Program::kZero] = isNeeded[Program::kActive] = true;
  for (std::vector<Port>* ports : {&program.uniforms, &program.inputs}) {
    for (Port& port : *ports) {
      port.isUsed = std::ranges::any_of(port.rows, [&](Value value) { return isNeeded[value]; });
      for (const Value value : port.rows) isNeeded[value] = true;
    }
  }
  std::erase_if(program.constants, [&](const auto& constant) { return !isNeeded[constant.first]; });
  const std::vector<Value> rows = rowsFor(program, isKept, isNeeded);
  const auto move = [&](Value& value) { value = rows[value]; };
  for (auto& [value, number] : program.constants) move(value);
  for (std::vector<Step>* steps : {&program.setup, &program.steps}) {
    for (Step& step : *steps) eachValue(step, move);
  }
  for (std::vector<Port>* ports : {&program.uniforms, &program.inputs, &program.outputs}) {
    for (Port& port : *ports) std::ranges::for_each(port.rows, move);
  }
  program.takesDerivatives = std::ranges::any_of(program.steps, [](const Step& step) {
    return step.operation == operationFor(kAcross) || step.operation == operationFor(kUp);
  });
  return program;
}

}  // namespace backlot::shader
