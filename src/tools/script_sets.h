// A screenplay's sets: built, or kept as their user left them, and lit for each scene.
#pragma once

#include "script/breakdown.h"
#include "set/set.h"
#include "tools/tool.h"

namespace backlot::tools {

struct Stage {
  const script::Place* place;
  std::string setId;
  std::string state;  ///< "built", "unchanged", "edited" or "chosen".
  Field request;
  std::optional<project::Document> document;  ///< The file that is there already.
  std::optional<set::Set> set;
  std::map<size_t, std::string> lighting;  ///< The preset of each of its scenes, by the scene's index.
  Warnings warnings;
};

/// One for each place in use, with nothing built yet.
std::vector<Stage> stagesOf(const script::Breakdown& breakdown, Context& context);

/// Builds or opens the sets of the places in `only`, or of all when that is empty. The breakdown notes what was built.
void dress(std::vector<Stage>& stages, script::Breakdown& breakdown, const Names& only, Context& context,
           project::Change& change);

}  // namespace backlot::tools
