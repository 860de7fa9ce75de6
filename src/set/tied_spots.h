// The places worth trying for a thing that has conditions. Most fail some; the arranger ranks them.
#pragma once

#include "set/ask.h"
#include "set/spots.h"

namespace backlot::set {

/// A tie as it bears on the thing that is being placed.
struct Bond {
  Tie tie;
  const Placed* other;
  bool isOwn;  ///< Otherwise it is the other that was said to stand so to this.
};

struct Offer {
  Spot spot;
  float cost;            ///< How unusual a place it is for such a thing.
  const Placed* anchor;  ///< What it would be placed by, if anything.
  bool isAbove = false;  ///< It hangs over that.
};

std::vector<Offer> offersFor(const Search& search, const std::vector<Bond>& bonds);

}  // namespace backlot::set
