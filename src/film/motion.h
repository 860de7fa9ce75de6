// A number, a colour or a position that changes with time, as a stack of operators. docs/motions.md is the guide.
#pragma once

#include <functional>

#include "base/formula.h"
#include "film/clock.h"

namespace backlot::film {

class Things;

/// Text is a formula for each number of the first three, the name of a thing for a point, and `#rrggbb` for a colour.
enum class Sort { Number, Pair, Triple, Point, Color };

/// Of a list that is a value of that sort.
inline size_t lengthOf(Sort sort) { return sort == Sort::Pair ? 2 : 3; }

/// When, and for which copy, a motion is asked its value.
struct Now {
  double timeS = 0;
  const Scope* copy = nullptr;     ///< Its names and its dice.
  const Things* things = nullptr;  ///< Where the things are that a point may name.

  [[nodiscard]] Now at(double otherS) const { return {otherS, copy, things}; }
};

/// What the motions of one node, camera or light are read with.
struct Reader {
  Clock clock;
  Dice dice;

  Reader operator[](std::string_view purpose) const { return {clock, dice[purpose]}; }
};

class Motion {
 public:
  /// Takes the value that the operators under it have made.
  using Operator = std::function<Vec3(Vec3 under, const Now& now)>;
  struct Layer {
    Operator apply;
    std::vector<double> breaksS;  ///< Where it jumps or turns sharply.
  };

  /// It leaves a value as it is.
  Motion() = default;
  /// An absent field is the same. A number is in all three parts of the value.
  Motion(const Field& field, Sort sort, const Reader& reader);

  /// `own` is the value that the thing would have with no motion.
  [[nodiscard]] Vec3 at(const Now& now, Vec3 own = Vec3(0)) const;
  [[nodiscard]] float number(const Now& now, float own = 0) const { return at(now, Vec3(own)).x; }

  explicit operator bool() const { return constant_ || !layers_.empty(); }
  [[nodiscard]] bool changes() const { return !layers_.empty(); }
  [[nodiscard]] std::vector<double> breaksS() const;

 private:
  void readStack(const Field& field, Sort sort, const Reader& reader);
  void readList(const Field& field, Sort sort, const Reader& reader);
  void repeat(const Field& field, const Clock& clock);

  std::optional<Vec3> constant_;
  std::vector<Layer> layers_;
};

/// One value that can move, as an editor shows it.
struct Channel {
  std::string name;  ///< Its field, or the path to it, as `params/speed`.
  Sort sort = Sort::Number;
  Vec3 own{0};           ///< With no motion.
  bool isSpare = false;  ///< It can be keyed, but is not shown until the film writes it.
};

/// For a field that may hold one number or a list: a pair or a triple if any value in its motion is one.
Sort sortOf(const Field& motion);

/// As a film writes it, to a ten-thousandth.
Json written(Vec3 value, Sort sort);

/// Whether a motion has `#rrggbb` anywhere in it.
bool holdsAColor(const Field& motion);

/// The motion in one field of `owner`, with dice of its own.
inline Motion motionIn(const Field& owner, std::string_view key, Sort sort, const Reader& reader) {
  return {owner[key], sort, reader[key]};
}

}  // namespace backlot::film
