#include <algorithm>

#include "set/spots.h"

namespace backlot::set {
namespace {

/// The least and the most `along` at which the whole thing is on that side.
Vec2 rangeOn(const Search& search, Side side) {
  const Room& room = search.layout.room();
  const int axis = axisOf(side);
  const Bounds reach = search.thing.extent().transformed(placement(Vec3(0), {0, yawFrom(side), 0}));
  const float marginM = search.thing.element.isOpening() ? 0.15F : (search.thing.recipe->place.isLine ? 0 : 0.045F);
  const float half = room.lengthOf(side) / 2 - marginM;
  Vec2 range(-half - reach.min[axis], half - reach.max[axis]);
  if (const std::optional<Bounds>& zone = search.wish.zone) {
    range = {std::max(range.x, zone->min[axis]), std::min(range.y, zone->max[axis])};
  }
  return range;
}

/// How far the point is from the nearest thing that competes for the same stretch of wall.
float elbowRoom(const Search& search, Side side, Vec3 point) {
  const Room& room = search.layout.room();
  const bool hangs = search.wish.mount == kit::Mount::Wall;
  float nearest = std::min(room.lengthOf(side) / 2 - std::abs(point[axisOf(side)]) + 0.3F, 1.8F);
  for (const Placed* other : search.layout.near(Bounds{point, point}.grown(Vec3(nearest)))) {
    if (other->element.isShell() || other->isRug() || (hangs ? other->box.max.y < 1.25F : other->box.min.y > 1.5F))
      continue;
    nearest = std::min(nearest, other->floorDistanceM(point));
  }
  return nearest;
}

/// The places along a side that the wish names.
std::vector<float> wishedOn(const Search& search, Side side, std::optional<float> alongM) {
  std::vector<float> places;
  if (alongM) places.push_back(*alongM);
  for (const Vec2 corner : search.wish.corners) {
    const Vec3 point = search.layout.room().sizeM * Vec3(corner.x, 0, corner.y) / 2.0F;
    if (search.layout.room().distanceFrom(side, point) < 0.01F) places.push_back(point[axisOf(side)]);
  }
  return places;
}

}  // namespace

std::vector<Spot> wallSpots(const Search& search, const std::vector<Side>& walls, std::optional<float> alongM) {
  const Wish& wish = search.wish;
  const Room& room = search.layout.room();
  std::vector<std::pair<float, Spot>> found;
  for (size_t rank = 0; rank < walls.size(); ++rank) {
    const Side side = walls[rank];
    const Vec2 range = rangeOn(search, side);
    if (range.x > range.y + 1e-3F || (wish.mount == kit::Mount::Wall && search.layout.wallAt(side) == nullptr))
      continue;
    const auto offer = [&](float at, float cost) {
      found.emplace_back(cost, Spot{room.footOf(side, at), yawFrom(side), side});
    };

    const float sideCost = 0.25F * static_cast<float>(rank) + (side == Side::Front ? 3.0F : 0);
    for (const float wished : wishedOn(search, side, alongM)) {
      const float start = std::min(std::max(wished, range.x), range.y);
      for (int step = -10; step <= 10; ++step) {
        const float at = start + wish.slackM * ratio(step, 10);
        if (at >= range.x - 1e-3F && at <= range.y + 1e-3F) offer(at, 10 * sideCost + std::abs(at - start));
      }
    }
    if (alongM || !wish.corners.empty()) continue;
    const int steps = std::clamp(ceilToInt((range.y - range.x) / 0.1F), 1, 120);
    for (int step = 0; step <= steps; ++step) {
      const float at = glm::mix(range.x, range.y, ratio(step, steps));
      // The wide looks from the front, and sees little of a side wall's near end.
      const float depthCost = axisOf(side) == 2 ? at / room.sizeM.z : 0;
      offer(at, sideCost + depthCost + 0.4F * wish.dice[rank].unit() - elbowRoom(search, side, room.footOf(side, at)));
    }
  }
  std::ranges::stable_sort(found, {}, [](const auto& one) { return one.first; });
  std::vector<Spot> spots;
  spots.reserve(found.size());
  for (const auto& [cost, spot] : found) spots.push_back(spot);
  return spots;
}

}  // namespace backlot::set
