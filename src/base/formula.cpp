#include "base/formula.h"

#include <fmt/core.h>
#include <muParser.h>

#include <algorithm>
#include <deque>
#include <unordered_map>

#include "base/error.h"

namespace backlot {
namespace {

constexpr size_t kLongestFormula = 1000;
constexpr size_t kMostCompiled = 20000;
constexpr double kDegree = std::numbers::pi / 180;

/// muparser's functions take no context, so `rand` finds the scope that is being evaluated here.
thread_local const Scope* evaluating = nullptr;

double draw(double which) { return evaluating->chance()["rand"][std::lround(which)].unit(); }

void defineFunctions(mu::Parser& parser) {
  parser.DefineConst("pi", std::numbers::pi);
  parser.DefineFun(
      "sin", +[](double deg) { return std::sin(deg * kDegree); });
  parser.DefineFun(
      "cos", +[](double deg) { return std::cos(deg * kDegree); });
  parser.DefineFun(
      "tan", +[](double deg) { return std::tan(deg * kDegree); });
  parser.DefineFun(
      "asin", +[](double x) { return std::asin(x) / kDegree; });
  parser.DefineFun(
      "acos", +[](double x) { return std::acos(x) / kDegree; });
  parser.DefineFun(
      "atan", +[](double x) { return std::atan(x) / kDegree; });
  parser.DefineFun(
      "atan2", +[](double y, double x) { return std::atan2(y, x) / kDegree; });
  // The nudge lets floor(0.6 / 0.2) be 3 although neither number is exact.
  parser.DefineFun(
      "floor", +[](double x) { return std::floor(x + 1e-5); });
  parser.DefineFun(
      "ceil", +[](double x) { return std::ceil(x - 1e-5); });
  parser.DefineFun(
      "round", +[](double x) { return std::round(x); });
  parser.DefineFun(
      "mod", +[](double x, double by) { return x - by * std::floor(x / by); });
  parser.DefineFun(
      "mix", +[](double a, double b, double t) { return a + (b - a) * t; });
  parser.DefineFun(
      "clamp", +[](double x, double low, double high) { return std::min(std::max(x, low), high); });
  parser.DefineFun("rand", draw, /*a_bAllowOpt=*/false);
  parser.DefineFun(
      "vary", +[](double which, double most) { return (2 * draw(which) - 1) * most; }, false);
}

/// One formula's bytecode with the slots that it reads its names from.
struct Compiled {
  explicit Compiled(const std::string& text) {
    defineFunctions(parser);
    parser.SetVarFactory([](const char* name,
                            void* self) { return &static_cast<Compiled*>(self)->slots.emplace_back(name, 1.0).second; },
                         this);
    parser.SetExpr(text);
    parser.Eval();
    if (parser.GetNumResults() != 1) throw mu::ParserError("a comma outside a function; write decimals with a point");
  }

  mu::Parser parser;
  std::deque<std::pair<std::string, double>> slots;
};

Compiled& compiled(const std::string& text) {
  thread_local std::unordered_map<std::string, Compiled> cache;
  if (cache.size() > kMostCompiled) cache.clear();
  return cache.try_emplace(text, text).first->second;
}

Error mistake(const std::string& where, const std::string& what) { return {"formula.invalid", where + ": " + what}; }

}  // namespace

Scope Scope::inner(Dice dice) const {
  Scope scope(dice, drewChance_);
  scope.outer_ = this;
  return scope;
}

const float* Scope::find(std::string_view name) const {
  const auto found = std::find_if(values_.rbegin(), values_.rend(), [&](const auto& v) { return v.first == name; });
  if (found != values_.rend()) return &found->second;
  return outer_ != nullptr ? outer_->find(name) : nullptr;
}

Names Scope::names() const {
  Names all = outer_ != nullptr ? outer_->names() : Names();
  for (const auto& [name, value] : values_) {
    if (!contains(all, name)) all.push_back(name);
  }
  return all;
}

Dice Scope::chance() const {
  if (drewChance_ != nullptr) *drewChance_ = true;
  return dice_;
}

Formula::Formula(const Field& field) : where_(field.where()) {
  if (field.isText()) {
    text_ = field.text();
    if (text_.empty() || text_.size() > kLongestFormula) field.fail("a formula must be 1 to 1000 characters long");
  } else {
    constant_ = field.isFlag() ? static_cast<float>(field.flag()) : field.number();
  }
}

float Formula::operator()(const Scope& scope) const {
  if (text_.empty()) return constant_;
  evaluating = &scope;
  try {
    Compiled& formula = compiled(text_);
    for (auto& [name, slot] : formula.slots) {
      const float* value = scope.find(name);
      if (value == nullptr)
        throw mistake(where_, fmt::format("no param \"{}\"{}", name, suggestion(name, scope.names())));
      slot = *value;
    }
    const double value = formula.parser.Eval();
    if (!(std::abs(value) < 1e9)) throw mistake(where_, fmt::format("\"{}\" gives no usable number", text_));
    return static_cast<float>(value);
  } catch (const mu::ParserError& error) {
    throw mistake(where_, fmt::format("\"{}\" is not a formula: {}", text_, error.GetMsg()));
  }
}

float Formula::within(const Scope& scope, float least, float most) const {
  const float value = (*this)(scope);
  if (value < least || value > most) {
    throw Error("formula.out_of_range",
                fmt::format("{}: is {}, and must be from {} to {}", where_, value, least, most));
  }
  return value;
}

NamedFormulas readNamedFormulas(const Field& field) {
  NamedFormulas formulas;
  for (const auto& [name, value] : field.members()) formulas.emplace_back(name, Formula(value));
  return formulas;
}

}  // namespace backlot
