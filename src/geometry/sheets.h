// Open surfaces with no thickness, seen from both sides.
#pragma once

#include "base/dice.h"
#include "geometry/mesh.h"

namespace backlot::geometry {

/// It hangs down from a rod along X through the origin.
struct Cloth {
  Vec2 size;
  float folds = 6;
  float depth = 0.08F;  ///< From the front of a fold to the back.
  float gather = 0;     ///< How far a tie-back draws it to the -X side, as a share of its width.
  float tieAt = 0.6F;   ///< How far down the tie-back is, as a share of its height.
};
Mesh cloth(const Cloth& shape, Dice dice);

/// It grows up from the origin, facing +Z, and curls over toward +Z.
struct Leaf {
  float length = 0.2F;
  float width = 0.06F;
  float widestAt = 0.4F;  ///< As a share of its length. 0 is a blade of grass.
  float bendDeg = 30;     ///< From its foot to its tip.
  float twistDeg = 0;
  float fold = 0.25F;  ///< How far its edges rise from its midrib, as a share of its half width.
  float ripple = 0;    ///< How far its edges wave, as a share of its width.

  bool operator==(const Leaf&) const = default;
};
Mesh leaf(const Leaf& shape, Dice dice);

/// Land about the origin, finest in the middle.
struct Ground {
  Vec2 size;
  Vec2 level{0};          ///< The middle part that stays at height 0.
  float relief = 0;       ///< The height of its swells.
  float wavelength = 12;  ///< From one swell to the next.
  float rim = 0;          ///< The height of the hills toward its edge.
};
Mesh ground(const Ground& shape, Dice dice);

/// A rectangle in XY that faces +Z, with its base on the origin and a picture's coordinates.
Mesh card(Vec2 size);

}  // namespace backlot::geometry
