#include <algorithm>

#include "set/spots.h"

namespace backlot::set {
namespace {

constexpr float kOffTrimM = 0.06F;

/// Moves the spot just enough for all of the thing to be in `area`.
Spot keptWithin(const Search& search, Vec3 originM, const Bounds& area) {
  const float yawDeg = yawAt(search, originM, 0);
  const Bounds& claim = search.layout.room().indoors ? search.thing.piece->bounds : search.thing.piece->footprint;
  const Bounds reach = claim.transformed(placement(Vec3(0), {0, yawDeg, 0}, Vec3(search.thing.element.scale)));
  return {glm::min(glm::max(originM, area.min - reach.min), area.max - reach.max) * Vec3(1, 0, 1), yawDeg};
}

/// Lower is better. Furniture likes open floor near the middle, dressing the edges, and wild plants anywhere.
float costOf(const Search& search, Vec3 point) {
  constexpr float kRoomEnoughM = 1.6F;
  const Placed& thing = search.thing;
  const Room& room = search.layout.room();
  const bool growsWild = thing.isNature() && (search.wish.zone || !search.wish.isThorough);
  if (growsWild || search.wish.mount == kit::Mount::Air) return 0;
  float nearest = kRoomEnoughM;
  for (const Placed* other : search.layout.near(Bounds{point, point}.grown(Vec3(nearest)))) {
    if (other->element.isShell() || other->element.on != thing.element.on || other->isRug() != thing.isRug()) continue;
    nearest = std::min(nearest, other->floorDistanceM(point));
  }
  if (search.wish.zone) return -nearest;
  const bool isDressing = thing.element.role == "dressing" || thing.element.role == "light";
  if (isDressing && room.indoors && search.wish.mount == kit::Mount::Floor && !thing.isRug()) {
    return 2 * room.distanceFrom(room.sideNearest(point), point) - 0.3F * nearest + 1.5F * point.z / room.sizeM.z;
  }
  return 3 * glm::length(point / room.sizeM) - nearest + point.z / room.sizeM.z;
}

std::vector<Vec3> pointsIn(const Search& search, const Bounds& area) {
  constexpr int kDraws = 48;
  constexpr int kMostSteps = 36;
  const Wish& wish = search.wish;
  std::vector<std::pair<float, Vec3>> drawn;
  if (!wish.zone && !search.thing.isNature() && wish.mount != kit::Mount::Air) drawn.emplace_back(0, area.base());
  for (int i = 0; i < kDraws; ++i) {
    drawn.emplace_back(0, area.min + area.size() * Vec3(wish.dice["x"][i].unit(), 0, wish.dice["z"][i].unit()));
  }
  for (auto& [cost, point] : drawn) cost = costOf(search, point);
  std::ranges::stable_sort(drawn, {}, [](const auto& one) { return one.first; });

  std::vector<Vec3> points;
  points.reserve(drawn.size());
  for (const auto& [cost, point] : drawn) points.push_back(point);
  const glm::ivec3 steps = glm::clamp(glm::ivec3(area.size() / 0.2F), 1, kMostSteps);
  for (int z = 0; wish.isThorough && z <= steps.z; ++z) {
    for (int x = 0; x <= steps.x; ++x)
      points.push_back(area.min + area.size() * Vec3(ratio(x, steps.x), 0, ratio(z, steps.z)));
  }
  return points;
}

}  // namespace

std::vector<Spot> openSpots(const Search& search) {
  const Wish& wish = search.wish;
  const Room& room = search.layout.room();
  const Bounds floor = room.box().grown(Vec3(-kOffTrimM, 0, -kOffTrimM));
  std::vector<Vec3> points;
  if (wish.at) points = spiralFrom({wish.at->x, 0, wish.at->y}, wish.slackM);
  for (const Vec2 corner : wish.corners) {
    const Vec3 snug = keptWithin(search, floor.max * Vec3(corner.x, 0, corner.y), floor).originM;
    std::ranges::copy(spiralFrom(snug, wish.slackM), std::back_inserter(points));
  }
  if (points.empty()) points = pointsIn(search, wish.zone.value_or(floor));

  const bool mayLeaveTheFloor = !room.indoors && (wish.at || wish.zone);
  std::vector<Spot> spots;
  spots.reserve(points.size());
  for (const Vec3 point : points) {
    spots.push_back(mayLeaveTheFloor ? Spot{point, yawAt(search, point, 0)} : keptWithin(search, point, floor));
  }
  return spots;
}

}  // namespace backlot::set
