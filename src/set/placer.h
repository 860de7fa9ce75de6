// Finds places for a brief's things, one after another.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "set/brief.h"
#include "set/rules.h"
#include "set/spots.h"

namespace backlot::set {

/// Copies that were needed and found no place.
struct Miss {
  const Thing* thing;
  std::string piece;
  int count = 1;
  std::string cause;  ///< What was wrong with its best place.
};

class Placer {
 public:
  /// `scope` gives formulas the room's size. All of these must outlive the placer.
  Placer(Layout& layout, const Scope& scope, const std::vector<Ask>& asks)
      : layout_(layout), scope_(scope), asks_(asks), unreachedAtFirst_(layout.unreached().size()) {}

  /// Things without a stated place then keep out of the way of a camera at `from`.
  void keepSight(Vec3 from, Vec3 to);
  /// Whether it stands in such a camera's field, or there is no camera.
  [[nodiscard]] bool isInThePicture(const Placed& thing) const;

  /// Places its copies and their company, and returns what is missing.
  std::vector<Miss> place(const Thing& thing, Dice dice);

  /// Has each element that is in the layout now stand for the first copy of its piece that a thing would place.
  void countWhatIsThere();
  /// Takes such an element for the thing, if one is left.
  const Placed* claim(const Thing& thing, const std::string& piece);

  [[nodiscard]] Scope scopeAt(Dice dice) const { return scope_.inner(dice); }
  /// The id of an element that nobody could walk to any more, were the thing added.
  std::optional<std::string> cutsOff(const Placed& thing);

  /// The elements that are a thing's copies, an ask's answers, or have one of these ids.
  [[nodiscard]] std::vector<const Placed*> named(const Names& ids) const;
  /// How many more the ask wants.
  [[nodiscard]] int shortfall(const Ask& ask) const;

 private:
  /// How a thing that may stand anywhere treats the camera, best first. Only what was asked for must be in the picture.
  enum class Manners { InThePicture, OutOfTheWay, None };

  struct Copy {
    const Thing& thing;
    const Placed* anchor = nullptr;
    int index = 0;
    int count = 1;
    Dice dice;
    bool isNeeded = true;
    Manners manners = Manners::InThePicture;
  };

  std::vector<Miss> placeCopies(const Thing& thing, const Placed* parent, Dice dice);
  std::vector<Miss> placeCopy(const Copy& copy, const std::string& piece);
  std::optional<std::string> admit(const Placed& thing, const Wish& wish, int& failedWalks);
  std::vector<Miss> placeCompany(const Thing& thing, const Placed& leader, Dice dice);
  void placeClump(const Thing& thing, const kit::Cluster& clump, const Placed& first, Dice dice);

  [[nodiscard]] std::string drawPiece(const Thing& thing, const Placed* anchor, int index, Dice dice) const;
  [[nodiscard]] bool answers(const Placed& one, const Ask& ask) const;
  /// The ask that a copy of the piece would count toward, or null.
  [[nodiscard]] const Ask* wanting(const std::string& piece) const;
  [[nodiscard]] bool isWanted(const std::string& piece) const { return wanting(piece) != nullptr; }
  [[nodiscard]] bool isCapped(const std::string& piece) const;

  [[nodiscard]] bool isSpokenFor(const Placed& carrier) const;
  [[nodiscard]] Scope scopeOf(const Copy& copy) const;
  [[nodiscard]] std::optional<Vec3> pointFaced(const Copy& copy) const;
  [[nodiscard]] std::optional<Objection> objectionTo(const Placed& thing, const Wish& wish) const;

  Layout& layout_;
  const Scope& scope_;
  const std::vector<Ask>& asks_;
  size_t unreachedAtFirst_;  ///< An edited set may have some already.
  std::vector<std::pair<Vec3, Vec3>> sightLines_;
  std::vector<const Placed*> unclaimed_;
  int effort_ = 0;
};

}  // namespace backlot::set
