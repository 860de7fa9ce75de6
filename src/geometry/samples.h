// Points spread evenly over a mesh.
#pragma once

#include <vector>

#include "geometry/face_tree.h"

namespace backlot::geometry {

float areaOf(const Mesh& mesh);

/// `count` of them, by area, and the same every time. None when the mesh has no area.
std::vector<Spot> samplesOf(const Mesh& mesh, size_t count);

/// Whether the spot can be seen from somewhere outside the mesh, whose tree that is. `liftM` lifts rays off its face.
bool isExposed(const Spot& spot, const Mesh& mesh, const FaceTree& tree, float liftM);

/// `count` unit vectors, spread evenly.
std::vector<Vec3> directions(int count);

}  // namespace backlot::geometry
