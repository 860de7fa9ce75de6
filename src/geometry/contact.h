// Whether, and where, meshes touch.
#pragma once

#include <vector>

#include "geometry/mesh.h"

namespace backlot::geometry {

/// By the mesh's winding number round the point (Jacobson, Kavan and Sorkine-Hornung, 2013), so small gaps do no harm.
bool encloses(const Mesh& mesh, Vec3 point);

/// Whether their faces come within about `gapM`, or one is inside the other.
bool touch(const Mesh& a, const Mesh& b, float gapM);

/// Whether a face of the mesh, once moved by `toBox`, is in the box.
bool enters(const Mesh& mesh, const Mat4& toBox, const Bounds& box);

struct Patch {
  Vec3 middle;
  Vec3 normal;
  float areaM2;
};

/// Where a face of one lies on a face of the other, and both look the same way.
std::vector<Patch> sharedPatches(const Mesh& a, const Mesh& b);

}  // namespace backlot::geometry
