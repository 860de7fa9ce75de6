// A Wavefront OBJ file as a Scene.
#pragma once

#include <string>
#include <string_view>

#include "base/assets.h"
#include "base/error.h"
#include "scene/scene.h"

namespace backlot::formats {

/// One node, with a slot for each material. It has no normals. Its arguments are as for readGltf.
scene::Scene readObj(std::string_view text, const std::string& source, const AssetSource& beside, Warnings& warnings);

}  // namespace backlot::formats
