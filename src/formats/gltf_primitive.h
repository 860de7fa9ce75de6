// The faces of one of a mesh's slots as a glTF primitive.
#pragma once

#include <vector>

#include "formats/gltf_builder.h"
#include "formats/grain_bake.h"
#include "geometry/mesh.h"

namespace backlot::formats {

/// Adds the accessors of `faces`, with only the vertices that they use, and gives a primitive that has no material yet.
/// `world` places the mesh on the grid, and matters only to a projection.
Json addPrimitive(GltfBuilder& builder, const geometry::Mesh& mesh, const std::vector<geometry::Face>& faces,
                  const Dressing& dressing, const Mat4& world);

/// With positions alone, for what is never drawn.
Json addBarePrimitive(GltfBuilder& builder, const geometry::Mesh& mesh);

}  // namespace backlot::formats
