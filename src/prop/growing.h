// Grows a box, a cylinder or a sphere through what is solid until its skin would stand too far out.
#pragma once

#include "prop/space.h"

namespace backlot::prop {

/// No point of its skin ends more than `mostGap` from the solid. It grows first where it stays nearest, so it runs
/// along a leg before it fattens.
Collider grown(Collider seed, const Space& space, float mostGap);

/// Of the points of its skin.
float widestGapOf(const Collider& collider, const Space& space);

/// The share of its volume that is clear air.
float emptinessOf(const Collider& collider, const Space& space);

}  // namespace backlot::prop
