// How a set that is a vehicle travels. It stays at the origin, and a view goes past it.
#pragma once

#include <map>
#include <string>

#include "base/error.h"
#include "kit/view.h"

namespace backlot::set {

/// At the waterline, measured forward from the middle of the floor.
struct Hull {
  float sternM = 0;
  float bowM = 0;
  float beamM = 0;  ///< Half its width. At 0 there is no hull.
};

struct Passing {
  std::string scene;  ///< The id of a view.
  float speedMps = 0;
  bool headsBack = false;  ///< Toward -Z.
  float groundM = 0;       ///< The height of the road or the water, from the floor.
  Hull hull;
};

/// By id.
using Views = std::map<std::string, kit::View>;

/// All but the hull, whose formulas wait for the set's size. A scene that is not among `views` is a warning, and the
/// usual one stands in.
Passing readPassing(const Field& field, const Views& views, Warnings& warnings);
Hull readHull(const Field& field, const Scope& scope);
Json toJson(const Passing& passing);

}  // namespace backlot::set
