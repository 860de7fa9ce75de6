// A glTF 2.0 file as a Scene.
#pragma once

#include <string>
#include <string_view>

#include "base/assets.h"
#include "base/error.h"
#include "scene/scene.h"

namespace backlot::formats {

/// The default scene of a .glb or a .gltf, with its own cameras and lights, of which it may have none. `source` names
/// it in errors. `beside` is asked for side files by their decoded URIs, from the calling thread, and must itself
/// refuse those that lead out of the file's folder.
scene::Scene readGltf(std::string_view bytes, const std::string& source, const AssetSource& beside, Warnings& warnings);

}  // namespace backlot::formats
