// Lighting that does not yet belong to any set.
#pragma once

#include <optional>
#include <vector>

#include "kit/burn.h"
#include "kit/lighting.h"

namespace backlot::kit {

/// Lights every piece that answers to one of the tags, or every piece for "*". A later rule wins.
struct PracticalRule {
  Names tags;
  Burn burn;
};

struct Look {
  Lighting lighting;
  std::optional<bool> indoors;  ///< Given when it is the everyday light of its hour, indoors or out.
  std::vector<PracticalRule> practicals;
  Field openAir;  ///< What differs out of doors, in the fields of a lighting.
  Field inRoom;   ///< What differs indoors.
};

/// The rules of `field` follow those of `base`.
Look readLook(const Field& field, Look base = {});

}  // namespace backlot::kit
