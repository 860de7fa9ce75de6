// Takes from a scan what the scanner saw and nobody wanted.
#pragma once

#include <optional>

#include "geometry/mesh.h"

namespace backlot::model {

/// What stands on the ground, turned so that the ground was level. Nothing when no wide, nearly level plane lies under
/// it.
std::optional<geometry::Mesh> withoutGround(const geometry::Mesh& mesh);

/// Without the small scraps that touch nothing large.
geometry::Mesh withoutDebris(const geometry::Mesh& mesh);

}  // namespace backlot::model
