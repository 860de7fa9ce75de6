// Paints a coarse mesh with the look of a fine one.
#pragma once

#include "model/model.h"

namespace backlot::prop {

/// `coarse`, which needs normals, unwrapped and in one material with pictures of `sidePx`: the source's base colour
/// as it is, its normals, its roughness and metalness, and its glow if it has any. `reachM` is about the furthest that
/// the two lie apart.
model::Model baked(const geometry::Mesh& coarse, const model::Model& source, const geometry::FaceTree& sourceTree,
                   int sidePx, float reachM);

}  // namespace backlot::prop
