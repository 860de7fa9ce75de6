// The file in which a project keeps a mesh that no recipe describes. docs/formats.md gives the layout.
#pragma once

#include <string>
#include <string_view>

#include "geometry/mesh.h"

namespace backlot::geometry {

std::string freeze(const Mesh& mesh);

/// `source` names the file in errors.
Mesh thaw(std::string_view bytes, const std::string& source);

}  // namespace backlot::geometry
