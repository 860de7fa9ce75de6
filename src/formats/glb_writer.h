// A Scene as one binary glTF 2.0 file.
#pragma once

#include <string>

#include "scene/scene.h"

namespace backlot::formats {

struct GlbOptions {
  bool isCompressed = false;  ///< With meshopt and WebP, which a viewer must then have.
  bool isOneProp = false;     ///< Its parts are named `LOD0` and `sit_1`, without their owner's name before that.
};

/// Grains and projected maps become textures with UVs. Nodes that wear one mesh and the same materials share it. What
/// glTF has no words for is in `extras`. An Error if a number is not finite.
std::string writeGlb(const scene::Scene& scene, const GlbOptions& options = {});

}  // namespace backlot::formats
