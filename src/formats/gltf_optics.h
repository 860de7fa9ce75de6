// Cameras and lights to and from glTF's terms. What glTF has no words for goes in `extras`.
#pragma once

#include "base/field.h"
#include "scene/scene.h"

namespace backlot::formats {

/// Each lacks what its node gives it: a name, a frame, and a camera's unseen nodes.
scene::Camera readCamera(const Field& camera, const Field& node);
scene::Light readLight(const Field& light, const Field& node);

Json gltfCamera(const scene::Camera& camera);
Json gltfLight(const scene::Light& light);

}  // namespace backlot::formats
