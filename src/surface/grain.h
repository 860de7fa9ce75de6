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
  int grainAxis = 0;     ///< Wood runs along this axis.
  float lot = 0;         ///< 0 to 1, and another for each part, so that no two boards match.
  float footprintM = 0;  ///< The side of the patch that one ray stands for. Finer detail is averaged away.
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
  Vec2 repeatM{1};  ///< A patch of `upright` coordinates that holds whole bricks, boards or checks, to bake.
  bool runsAlongGrain = false;  ///< It follows a part's grain axis, as wood does, and not the upright.
  Marking mean;                 ///< How it looks from afar.
};

/// The site on the axis plane that it faces most, in metres. On a wall the second coordinate is up.
Vec2 upright(const Site& site);

/// Every pattern, by the name that recipes use.
const std::vector<Named<Pattern>>& patterns();

struct Grain {
  Pattern pattern;
  float scale = 1;             ///< Above 1 enlarges the pattern.
  std::optional<Vec3> accent;  ///< Mortar, veins, the other squares.
  float vary = 0;              ///< How far each part's shade may stray, as a share.
};

struct Tone {
  Vec3 color;
  float roughness;
};

Tone grained(Tone base, const Grain& grain, Site site);

}  // namespace backlot::surface
