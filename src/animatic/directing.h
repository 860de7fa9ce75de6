// One scene of a screenplay as a scene of a film: timed by its words, and cut to follow them.
#pragma once

#include "film/stock.h"
#include "script/breakdown.h"

namespace backlot::animatic {

struct Call {
  const script::Scene& scene;
  const script::Slot& slot;
  const std::vector<script::Character>& cast;
  std::string set;
  std::string lighting;
};

/// All but its id. Its `note` lists whatever action could not be staged.
Json directed(const Call& call, film::Stock& stock, const words::Vocabulary& vocabulary);

}  // namespace backlot::animatic
