// A glTF file's materials in a Scene's terms.
#pragma once

#include <vector>

#include "formats/gltf_file.h"
#include "scene/material.h"

namespace backlot::formats {

/// The one set of texture coordinates that is kept for a material: its base colour's, or else its first map's.
int uvSetOf(const Field& material);

/// One for each of `materials`, in which an absent field stands for glTF's default material.
std::vector<scene::Material> readMaterials(GltfFile& file, const std::vector<Field>& materials);

}  // namespace backlot::formats
