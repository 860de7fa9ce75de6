// The faces of a scene that glow, as lights.
#pragma once

#include <vector>

#include "render/kernel/world.h"
#include "render/surfaces.h"

namespace backlot::render {

/// The faces of one node that wear one glowing material.
struct Glow {
  int node = 0;
  std::vector<uint32_t> faces;
  std::vector<kernel::Light> triangles;  ///< By face.
  float power = 0;
};

/// Those that give most for their triangles, up to a few thousand triangles. Bounced rays still find the rest.
std::vector<Glow> glowsOf(const scene::Scene& scene, const Surfaces& surfaces);

/// One lamp that gives about the same light, and casts no shadow.
kernel::Light lampFor(const Glow& glow);

}  // namespace backlot::render
