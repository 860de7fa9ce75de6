// Makes colliders that were grown as large as they could be into lean ones, and fewer.
#pragma once

#include "prop/space.h"

namespace backlot::prop {

/// As shares of the diagonal.
struct Slack {
  float out;  ///< How far a collider may stand from the solid.
  float in;   ///< How far the solid may stand out of the colliders.
};

/// Each shrinks to the points that no other holds. Neighbours that one shape can stand for become one, those that hold
/// next to nothing go, and what stands on the floor is made to reach it. `turn` is the prop's own.
Colliders trimmed(Colliders colliders, const geometry::Mesh& mesh, const Space& space, const Mat3& turn, Slack slack);

}  // namespace backlot::prop
