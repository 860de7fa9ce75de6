#include "set/spots.h"

#include <algorithm>

namespace backlot::set {

void trySpots(const Search& search, const Trial& endsTheSearch) {
  const Wish& wish = search.wish;
  if (wish.mount == kit::Mount::Surface || wish.mount == kit::Mount::Water) {
    trySurfaceSpots(search, endsTheSearch);
  } else if (wish.anchor != nullptr) {
    std::ignore = std::ranges::any_of(anchoredSpots(search), endsTheSearch);
  } else {
    std::ignore = std::ranges::any_of(
        wish.walls.empty() ? openSpots(search) : wallSpots(search, wish.walls, wish.along), endsTheSearch);
  }
}

std::vector<Vec3> spiralFrom(Vec3 point, float radiusM) {
  const int rings = std::min(ceilToInt(radiusM / 0.05F), 8);
  std::vector<Vec3> points{point};
  for (int ring = 1; ring <= rings; ++ring) {
    const int count = std::min(8 * ring, 24);
    for (int i = 0; i < count; ++i)
      points.push_back(point + heading(360 * ratio(i, count)) * (radiusM * ratio(ring, rings)));
  }
  return points;
}

float yawAt(const Search& search, Vec3 originM, float usualDeg) {
  const Wish& wish = search.wish;
  const float turn = wish.yawDeg.value_or(0);
  if (wish.faces) return yawOf(*wish.faces - originM) + turn;
  if (wish.yawDeg && !wish.facing) return turn + (wish.anchor == nullptr ? 0 : wish.anchor->element.yawDeg);

  const kit::Facing own = search.thing.recipe->place.facing;
  const Vec3 size = search.thing.extent().size();
  // Indoors an oblong table at any angle looks pushed aside, so a piece's own "any" turns only what is round or small.
  const bool staysSquare = search.layout.room().indoors && !search.thing.isNature() &&
                           (std::max(size.x, size.z) > 0.75F || wish.mount == kit::Mount::Ceiling);
  if (!wish.facing && (own == kit::Facing::Any ? staysSquare : wish.anchor != nullptr || own == kit::Facing::Front))
    return usualDeg;
  switch (wish.facing.value_or(own)) {
    case kit::Facing::Any: return wish.dice["yaw"].spread(180);
    case kit::Facing::Centre: return (originM.x == 0 && originM.z == 0 ? 0 : yawOf(-originM)) + turn;
    case kit::Facing::Away: return yawFrom(search.layout.room().sideNearest(originM)) + turn;
    case kit::Facing::Front: break;
  }
  return turn;
}

}  // namespace backlot::set
