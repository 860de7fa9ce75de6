// A few boxes that together contain a mesh, for quick tests of whether things meet.
#pragma once

#include "geometry/mesh.h"

namespace backlot::geometry {

/// The mesh's bounds, or slices of them where that leaves out a good share of empty space.
std::vector<Bounds> coverOf(const Mesh& mesh);

}  // namespace backlot::geometry
