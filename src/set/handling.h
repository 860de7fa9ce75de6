// Things put where a hand points: moved, copied or dropped in.
#pragma once

#include "set/solver.h"

namespace backlot::set {

/// What is not given stays as it is.
struct Move {
  std::string element;
  std::optional<Vec3> originM;
  std::optional<float> yawDeg;
  std::optional<float> scale;
  bool isACopy = false;
};

struct Handled {
  Set set;
  Names ids;          ///< For each move, its element or its copy.
  Warnings warnings;  ///< What is wrong with where they now are.
};

/// What stands on a thing goes with it. If it `lands`, a thing comes to rest on what is under it, or on the nearest
/// wall if it hung on one. Nothing is refused for want of room.
Handled handled(Set set, const std::vector<Move>& moves, bool lands, const AssetSource& assets);

/// Rules for a thing, as a pattern writes them, that would stand it near the point by its dressing rules. Best first.
std::vector<Json> rulesNear(Vec3 point, const kit::Recipe& recipe, const Set& set, const AssetSource& assets);

}  // namespace backlot::set
