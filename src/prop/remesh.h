// One closed skin over a mesh that is open, double-walled, crossed or in pieces.
#pragma once

#include "geometry/face_tree.h"

namespace backlot::prop {

/// As fine as time allows for a mesh with that much surface on show.
float voxelFor(const geometry::Bounds& bounds, float exposedAreaM2);

/// A manifold that faces out, with no normals. An Error when the voxels would be too many.
geometry::Mesh remeshed(const geometry::Bounds& bounds, const geometry::FaceTree& tree, float voxelM);

}  // namespace backlot::prop
