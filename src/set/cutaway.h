// What a camera outside a room looks through to see into it.
#pragma once

#include "set/layout.h"

namespace backlot::set {

/// The elements are left out for a camera at any point where dot(outward, point) is more than `beyondM`.
struct Cutaway {
  Vec3 outward{0};
  float beyondM = 0;
  Names ids;
};

/// One for each wall, with what is on it and the scenery behind it, and one for the ceiling.
std::vector<Cutaway> cutawaysOf(const Layout& layout);

/// `scene` is the set's.
scene::Camera cameraAt(Vec3 from, Vec3 to, float fovDeg, const scene::Scene& scene, const Layout& layout);

}  // namespace backlot::set
