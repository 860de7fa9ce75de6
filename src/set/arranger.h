// Places asks that have conditions, each where the most of them hold.
#pragma once

#include "set/placer.h"
#include "set/tied_spots.h"

namespace backlot::set {

class Arranger {
 public:
  /// All of these must outlive it.
  Arranger(Layout& layout, Placer& placer, const std::vector<Ask>& asks)
      : layout_(layout), placer_(placer), asks_(asks) {}

  /// Those that stand alone, so that each comes after what it is on, and the most tied down come first.
  [[nodiscard]] std::vector<const Ask*> inOrder(Dice dice) const;

  /// Places the copies that it lacks. If some find no room, the answer is why.
  std::optional<std::string> place(const Ask& ask, Dice dice);

  /// One for each of its conditions, other than guesses, that some copy breaks.
  [[nodiscard]] Warnings warningsOf(const Ask& ask) const;

 private:
  struct Candidate;
  /// A condition with the elements that it names. Unless `owner` is null, it is that one's, and names the new thing.
  struct Term {
    Condition condition;
    std::vector<const Placed*> others;
    const Placed* owner = nullptr;
    int copy = 0;
  };

  [[nodiscard]] const kit::Recipe& recipeOf(const Ask& ask) const;
  [[nodiscard]] std::vector<Condition> conditionsOf(const Ask& ask) const;
  [[nodiscard]] float urgencyOf(const Ask& ask, const Names& placed) const;
  [[nodiscard]] std::vector<Term> termsFor(const Ask& ask, int copy) const;
  [[nodiscard]] float costOf(const Placed& thing, const std::vector<Term>& terms) const;
  /// Cheapest first. It moves the thing about to measure each.
  std::vector<Candidate> candidatesFor(const Ask& ask, Placed& thing, Wish wish, const std::vector<Term>& terms) const;
  /// Moves the thing to the cheapest that is sound, and gives its cost. With none, `cause` is why.
  std::optional<float> takeTheBest(Placed& thing, const std::vector<Candidate>& candidates, std::string& cause);
  std::optional<std::string> placeCopy(const Ask& ask, int copy, Dice dice);

  Layout& layout_;
  Placer& placer_;
  const std::vector<Ask>& asks_;
};

}  // namespace backlot::set
