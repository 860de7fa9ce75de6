// A Scene's material in glTF's terms.
#pragma once

#include <functional>

#include "base/json.h"
#include "scene/material.h"

namespace backlot::formats {

/// Its grain is ignored: bake it first. `textureOf` gives the index of a map's picture with its wraps.
Json gltfMaterial(const scene::Material& material, const std::function<int(const scene::Map&)>& textureOf);

}  // namespace backlot::formats
