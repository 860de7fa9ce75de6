// A Scene as one binary glTF 2.0 file.
#pragma once

#include <string>

#include "scene/scene.h"

namespace backlot::formats {

/// Nodes that wear one mesh share it. A node's piece, role and sockets, and what a camera looks through, are in
/// `extras`.
std::string writeGlb(const scene::Scene& scene);

}  // namespace backlot::formats
