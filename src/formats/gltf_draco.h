// Unpacks a primitive that KHR_draco_mesh_compression holds.
#pragma once

#include "formats/gltf_file.h"
#include "geometry/mesh.h"

namespace backlot::formats {

/// Its vertices and faces as they are stored, sound or not.
geometry::Mesh readDraco(GltfFile& file, const Field& primitive, int uvSet);

}  // namespace backlot::formats
