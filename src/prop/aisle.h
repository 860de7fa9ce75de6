// Widens the aisle of a prop that comes in two pieces, as a shop's counter and the shelves behind it do.
#pragma once

#include "prop/package.h"

namespace backlot::prop {

struct AisleShift {
  float planeZ = 0;  ///< What lies behind this moves.
  float byM = 0;     ///< Backward, along -Z.
  float yawDeg = 0;  ///< The heading of that Z, once the prop has been turned.
};

/// `frame` must move, turn about Y and scale evenly.
AisleShift moved(AisleShift by, const Mat4& frame);

/// An Error, which names it `what`, when the plane cuts a triangle or has nothing on one side.
void shift(geometry::Mesh& mesh, AisleShift by, const std::string& what);

/// Those behind the plane, of a mesh that is not yet shifted. Whoever stands in the aisle moves half as far.
void shift(Colliders& colliders, std::vector<scene::Socket>& sockets, const geometry::Mesh& mesh, AisleShift by);

/// Every level, with its colliders and sockets. It is recorded, so that preparing again repeats it.
void shift(Package& package, AisleShift by);

std::vector<AisleShift> aisleShiftsIn(const Field& preparation);
Json toJson(AisleShift by);

}  // namespace backlot::prop
