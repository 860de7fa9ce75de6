// The modular pieces that build a plan.
#pragma once

#include "kit/catalog.h"
#include "set/layout.h"
#include "set/plan.h"

namespace backlot::set {

/// From a line of the grid to the face of a wall on it. Two walls back to back are as thick as a door is deep.
constexpr float kHalfWallM = 0.075F;

struct Masonry {
  std::string theme{kit::kUsualTheme};
  float heightM = 3;
  float wornShare = 0;
  bool isRibbed = false;
};

/// The ref of `grid_MEMBER`, or of a kit's `THEME_grid_MEMBER` where there is one.
std::string memberOf(const std::string& member, const Masonry& masonry, const kit::Catalog& catalog);

/// Adds floors, walls, ceilings, doors and lamps round the things that the layout has, and plainer ones where a thing
/// is in the way.
void addPlanShell(Layout& layout, const Plan& plan, const Masonry& masonry, const kit::Catalog& catalog, Dice dice);

}  // namespace backlot::set
