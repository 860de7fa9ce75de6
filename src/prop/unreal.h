// A prop under the names that Unreal's importer looks for.
#pragma once

#include "scene/scene.h"

namespace backlot::prop {

/// From a scene of one node: its finest mesh as `SM_name`, each collider as a mesh named `UBX_`, `USP_` or `UCX_`
/// before that, and each socket as an empty `SOCKET_`. Unreal has no cylinder, so one is a hull.
scene::Scene forUnreal(scene::Scene prop);

}  // namespace backlot::prop
