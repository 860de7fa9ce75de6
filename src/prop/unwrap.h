// Lays a mesh out flat in one square picture.
#pragma once

#include "geometry/mesh.h"

namespace backlot::prop {

struct Unwrapped {
  geometry::Mesh mesh;  ///< The same faces with new UVs, of which no two overlap.
  float texelM = 0;
};

/// For a picture of that many pixels a side, with a few between the charts.
Unwrapped unwrapped(const geometry::Mesh& mesh, int sidePx);

}  // namespace backlot::prop
