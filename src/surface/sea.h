// Open water round a hull that stands at the world's origin.
#pragma once

#include "base/math.h"

namespace backlot::surface {

struct Sea {
  float speedMps = 0;  ///< Of the hull, bow first.
  float sternM = 0;    ///< With `bowM`, where along Z the hull ends. The bow may be either way from the stern.
  float bowM = 0;
  float beamM = 0;  ///< Half the hull's width. At 0 there is no hull.
};

struct Water {
  Vec3 normal{0, 1, 0};
  float foam = 0;  ///< From 0 to 1.
  float chop = 0;  ///< The roughness of waves that are too small to see.
};

/// At world x and z. `footprintM` is the side of the patch that one ray stands for.
Water waterAt(const Sea& sea, Vec2 at, float timeS, float footprintM);

}  // namespace backlot::surface
