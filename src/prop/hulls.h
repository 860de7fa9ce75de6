// A few convex hulls that stand for a mesh.
#pragma once

#include "prop/collider.h"

namespace backlot::prop {

/// One, for what is nearly convex.
Colliders hullsOf(const geometry::Mesh& mesh);

}  // namespace backlot::prop
