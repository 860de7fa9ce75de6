// The shapes that a recipe's parts can name.
#pragma once

#include <functional>
#include <string>

#include "base/assets.h"
#include "base/formula.h"
#include "geometry/mesh.h"

namespace backlot::kit {

struct ShapeInputs {
  const Scope& scope;
  const std::string& label;  ///< What lettering writes for `$label`.
  const AssetSource& assets;
};

using Shape = std::function<geometry::Mesh(const ShapeInputs&)>;

struct ShapeKind {
  std::string_view keys;  ///< The fields that it adds to a part, separated by spaces.
  Shape (*read)(const Field& part);
};

const std::vector<Named<ShapeKind>>& shapeKinds();

}  // namespace backlot::kit
