// How a prop is to be prepared.
#pragma once

#include "model/framing.h"
#include "prop/lods.h"
#include "prop/package.h"

namespace backlot::prop {

struct Options {
  model::Framing framing;
  LodOptions lods;
  bool hasShell = false;  ///< The last level is the colliders' shell.
  bool hasHulls = false;
  Outputs outputs;
};

/// What `field` leaves out is as in `base`.
Options readOptions(const Field& field, Options base = {});
Json toJson(const Options& options);

}  // namespace backlot::prop
