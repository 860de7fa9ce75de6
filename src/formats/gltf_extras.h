// What a material or a scene keeps in its `extras`, because glTF has no words for it.
#pragma once

#include "base/field.h"
#include "scene/scene.h"

namespace backlot::formats {

/// Adds to a glTF material only what differs from the defaults.
void addExtras(const scene::Material& material, Json& json);

/// Other programs keep their own things there, so a value of another type than ours is passed over.
void readExtras(const Field& field, scene::Material& material);

/// The exposure, the ambient light, the sky's gradient, and fog in the open air.
void addExtras(const scene::Scene& scene, Json& json);
void readExtras(const Field& field, scene::Scene& scene);

}  // namespace backlot::formats
