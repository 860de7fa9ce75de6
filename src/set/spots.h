// The places that could grant a wish, best first.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "set/wish.h"

namespace backlot::set {

/// A place that may still need its height, or its distance from a wall, measured. See `settle`.
struct Spot {
  Vec3 originM{0};
  float yawDeg = 0;
  std::optional<Side> wall;  ///< Its back goes to this side.
  const Placed* carrier = nullptr;
};

struct Search {
  const Layout& layout;
  const Placed& thing;
  const Wish& wish;
};

using Trial = std::function<bool(const Spot&)>;

void trySpots(const Search& search, const Trial& endsTheSearch);

/// On the floor, from the ceiling or in the air.
std::vector<Spot> openSpots(const Search& search);
/// Against a wall or on one.
std::vector<Spot> wallSpots(const Search& search, const std::vector<Side>& walls, std::optional<float> alongM);
/// On the top of something, or afloat. A large set has very many, so they are drawn as they are wanted.
void trySurfaceSpots(const Search& search, const Trial& endsTheSearch);
/// Beside, around, above, under or near the wish's anchor.
std::vector<Spot> anchoredSpots(const Search& search);

/// The point, then rings round it out to `radiusM`.
std::vector<Vec3> spiralFrom(Vec3 point, float radiusM);

/// The turn that the wish asks for at `originM`, or else `usualDeg`.
float yawAt(const Search& search, Vec3 originM, float usualDeg);

}  // namespace backlot::set
