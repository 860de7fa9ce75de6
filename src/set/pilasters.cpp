#include "set/pilasters.h"

#include <algorithm>

#include "surface/grid.h"

namespace backlot::set {

std::vector<float> pilastersOf(const Placed& wall, const std::vector<Placed>& things) {
  constexpr float kClearM = 0.04F;  // A plinth and a capital are a little larger than the shaft.
  const Vec3 along = wall.frame[0];
  const int axis = largestAxis(glm::abs(along));
  const Bounds& extent = wall.piece->bounds;
  const float stepM = surface::kPitchM / std::abs(along[axis]);
  std::vector<float> places = kit::pilasterLines(extent, -wall.element.originM[axis] / along[axis], stepM);
  std::erase_if(places, [&](float x) {
    const float half = surface::kPilasterWidthM / 2 + kClearM;
    const Volume room =
        wall.volume({{x - half, 0, -0.1F}, {x + half, extent.max.y, surface::kPilasterDepthM + kClearM}});
    return std::ranges::any_of(things, [&](const Placed& thing) {
      return !thing.isRug() && !thing.recipe->madeOfLight && thing.volume(thing.piece->bounds).meets(room);
    });
  });
  return places;
}

}  // namespace backlot::set
