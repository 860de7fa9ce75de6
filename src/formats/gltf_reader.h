// A glTF 2.0 file as a Scene.
#pragma once

#include <string>
#include <string_view>

#include "base/assets.h"
#include "base/error.h"
#include "scene/scene.h"

namespace backlot::formats {

struct GltfOptions {
  /// A thing to keep and not a picture to draw: skins and morphs are left as they were made, a primitive with no
  /// material is plain grey, and a picture past the limit is an Error.
  bool isAModel = false;
  std::string root;  ///< The name of a node to read in place of the scene.
};

/// The default scene of a .glb or a .gltf, with its own cameras and lights, of which it may have none. `source` names
/// it in errors. `beside` is asked for side files by their decoded URIs, from the calling thread, and must itself
/// refuse those that lead out of the file's folder.
scene::Scene readGltf(std::string_view bytes, const std::string& source, const AssetSource& beside, Warnings& warnings,
                      const GltfOptions& options = {});

}  // namespace backlot::formats
