// A Scene's material in glTF's terms.
#pragma once

#include <optional>

#include "base/json.h"
#include "scene/scene.h"

namespace backlot::formats {

/// A grain becomes its mean colour. `texture` is the index of the material's picture, when it has one.
Json gltfMaterial(const scene::Material& material, std::optional<int> texture);

}  // namespace backlot::formats
