// A thing's rule worked out for one copy: where it would like to be.
#pragma once

#include <optional>
#include <vector>

#include "set/layout.h"
#include "set/thing.h"

namespace backlot::set {

struct Wish {
  kit::Mount mount = kit::Mount::Floor;
  Relation relation = Relation::None;
  const Placed* anchor = nullptr;
  std::vector<Side> walls;
  std::vector<Side> sides;
  std::vector<Vec2> corners;
  std::optional<Bounds> zone;
  std::optional<Vec2> at;  ///< In its anchor's frame, when it has one.
  std::optional<float> along;
  std::optional<float> heightM;
  std::optional<float> yawDeg;  ///< Added to its anchor's, when it has one.
  std::optional<float> gapM;
  float slackM = 0.5F;  ///< How far it may stray from a stated place.
  float spacingM = 0;   ///< From others of its piece.
  std::optional<kit::Facing> facing;
  std::optional<Vec3> faces;
  int index = 0;  ///< Which copy it is, and of how many about this anchor.
  int count = 1;
  bool isThorough = true;  ///< Every bit of floor is tried before giving up.
  bool mindsTheCamera = true;
  Dice dice;

  [[nodiscard]] bool namesAPlace() const { return at || along || !corners.empty(); }
};

/// Fills what `thing` leaves unsaid from the piece's own dressing rules.
Wish wishOf(const Thing& thing, const kit::Recipe& recipe, const Placed* anchor, const Scope& scope);

/// One copy, built and not yet anywhere.
Placed placedFor(const Thing& thing, const kit::Recipe& recipe, const Wish& wish, const Scope& scope,
                 const Layout& layout);

}  // namespace backlot::set
