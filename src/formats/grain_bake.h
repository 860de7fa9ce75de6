// Trades a material's procedural grain for a texture, which any glTF viewer can draw.
#pragma once

#include <vector>

#include "scene/material.h"

namespace backlot::formats {

/// What a baked material needs of the vertices that wear it.
struct Dressing {
  scene::Projection projection = scene::Projection::Uv;
  bool hasMaps = false;
  bool repeatsEachUnit = false;  ///< Adding 1 to u or v changes nothing in any map.
  surface::Pattern pattern;      ///< With one, the UVs are those of its tile.
  bool shiftsWithLot = false;
  float scale = 1;
  float vary = 0;
  /// A vertex's colour can only darken, so the material was made this much brighter.
  float headroom = 1;
};

struct BakedMaterial {
  scene::Material material;  ///< It has no grain.
  Dressing dressing;
};

/// One for each of `materials`. Those with one pattern and no accent share a grey texture that their colours multiply.
std::vector<BakedMaterial> bakeGrains(const std::vector<const scene::Material*>& materials);

}  // namespace backlot::formats
