// A package as it is shown to whoever reviews it.
#pragma once

#include "prop/package.h"
#include "tools/tool.h"

namespace backlot::tools {

/// As one node.
scene::Scene sceneOf(const model::Model& model);

/// Nothing when the package is far from its source.
std::optional<model::Model> sourceIfAny(Context& context, const Path& folder, const prop::Package& package);

struct Fitting {
  std::string verdict;
  bool standsInFront = false;
};

/// Poses one at each socket of the first kind that a person has, or else beside it for scale. The prop is the scene's
/// first node.
Fitting addFitMannequins(scene::Scene& scene, const std::vector<scene::Socket>& sockets, set::PieceStore& figures);

}  // namespace backlot::tools
