// Numbers that documents may write as arithmetic over named values.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/dice.h"
#include "base/field.h"

namespace backlot {

/// The names that a formula can use. An inner scope hides the names of the one around it, which must outlive it.
class Scope {
 public:
  explicit Scope(Dice dice = Dice(), bool* drewChance = nullptr) : dice_(dice), drewChance_(drewChance) {}
  [[nodiscard]] Scope inner(Dice dice) const;

  void set(std::string name, float value) { values_.emplace_back(std::move(name), value); }
  [[nodiscard]] const float* find(std::string_view name) const;
  [[nodiscard]] Names names() const;

  /// This scope's dice, for passing on to inner scopes.
  [[nodiscard]] Dice dice() const { return dice_; }
  /// The same dice, noting that the result now depends on the seed.
  [[nodiscard]] Dice chance() const;

 private:
  const Scope* outer_ = nullptr;
  std::vector<std::pair<std::string, float>> values_;
  Dice dice_;
  bool* drewChance_;
};

class Formula {
 public:
  explicit Formula(float constant = 0) : constant_(constant) {}
  /// A number, true or false, or text to work out.
  explicit Formula(const Field& field);
  Formula(const Field& field, float fallback) : Formula(field ? Formula(field) : Formula(fallback)) {}

  [[nodiscard]] bool isConstant() const { return text_.empty(); }

  /// Always finite. An unknown name, bad syntax or a division by zero is an Error that says where.
  float operator()(const Scope& scope) const;
  /// As above, and an Error when the value is outside the range.
  [[nodiscard]] float within(const Scope& scope, float least, float most) const;

 private:
  float constant_ = 0;
  std::string text_;
  std::string where_;
};

/// A list of N formulas. One formula alone stands for all N.
template <int N>
class Formulas {
 public:
  using Vector = glm::vec<N, float>;

  explicit Formulas(float all = 0) { parts_.fill(Formula(all)); }
  explicit Formulas(const Field& field) {
    if (!field.isList()) {
      parts_.fill(Formula(field));
      return;
    }
    const std::vector<Field> items = field.items(N, N);
    for (int i = 0; i < N; ++i) parts_[i] = Formula(items[i]);
  }
  Formulas(const Field& field, float fallback) : Formulas(field ? Formulas(field) : Formulas(fallback)) {}

  Vector operator()(const Scope& scope) const { return within(scope, -kFarthest, kFarthest); }
  [[nodiscard]] Vector within(const Scope& scope, float least, float most) const {
    Vector values;
    for (int i = 0; i < N; ++i) values[i] = parts_[i].within(scope, least, most);
    return values;
  }

 private:
  static constexpr float kFarthest = 1e5F;
  std::array<Formula, N> parts_;
};

/// Formulas by name, in the order written.
using NamedFormulas = std::vector<std::pair<std::string, Formula>>;
NamedFormulas readNamedFormulas(const Field& field);

}  // namespace backlot
