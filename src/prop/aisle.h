// Widens the aisle of a prop that comes in two pieces, as a shop's counter and the shelves behind it do.
#pragma once

#include "prop/package.h"

namespace backlot::prop {

struct AisleShift {
  float planeZ = 0;  ///< What lies behind this moves.
  float byM = 0;     ///< Backward, along -Z.
};

/// An Error, which names it `what`, when the plane cuts a triangle or has nothing on one side.
void shift(geometry::Mesh& mesh, AisleShift by, const std::string& what);

/// Every level, and the colliders and sockets behind the plane. Whoever stands in the aisle moves half as far.
/// It is recorded, so that preparing again repeats it.
void shift(Package& package, AisleShift by);

std::vector<AisleShift> aisleShiftsIn(const Field& preparation);

}  // namespace backlot::prop
