// Runs the shaders of materials over the points that rays have met.
#pragma once

#include "geometry/mesh.h"
#include "render/kernel/types.h"
#include "shader/machine.h"

namespace backlot::render {

/// A point of a mesh, for a shader to change.
struct Spot {
  kernel::Surface* surface;
  Vec3 view;  ///< Toward where the ray came from.
  float widthM;
  /// Its place in the world, its place in its mesh, and its UVs. The columns of each are the value, and its change for
  /// a step of `widthM` each way along the surface.
  Mat3 world;
  Mat3 local;
  Mat3 uv;
};

/// All but its view. `sides` are those of its face, in the world.
Spot spotOf(const geometry::Mesh& mesh, const kernel::Hit& hit, const std::array<Vec3, 2>& sides, float widthM,
            kernel::Surface& surface);

void runSkin(const shader::Machines& machines, std::span<const Spot> spots);

}  // namespace backlot::render
