// Procedural patterns that vary a material's own colours, so that they follow the palette.
#pragma once

#include <array>
#include <optional>

#include "base/field.h"
#include "base/math.h"

namespace backlot::surface {

/// A point on a surface, in its mesh's own frame.
struct Site {
  Vec3 position;
  Vec3 normal;
  int grainAxis = 0;  ///< Wood runs along this axis.
  float lot = 0;      ///< 0 to 1, and another for each part, so that no two boards match.
};

/// What a pattern does at one point.
struct Marking {
  float shade = 1;   ///< Multiplies the colour.
  float accent = 0;  ///< How much of the accent colour shows, 0 to 1.
  float duller = 0;  ///< Added to the roughness.
};

struct Pattern {
  Marking (*at)(const Site& site) = nullptr;  ///< Null for a plain surface.
  float accentShade = 0.5F;                   ///< Without an accent colour, the base colour times this serves.
};

/// Every pattern, by the name that recipes use.
const std::vector<Named<Pattern>>& patterns();

struct Grain {
  Pattern pattern;
  float scale = 1;             ///< Above 1 enlarges the pattern.
  std::optional<Vec3> accent;  ///< Mortar, veins, the other squares.
  float vary = 0;              ///< How far each part's shade may stray, as a share.
};

struct Paint {
  Vec3 color;
  float roughness;
};

Paint grained(Paint base, const Grain& grain, Site site);

}  // namespace backlot::surface
