#include <algorithm>

#include "set/spots.h"

namespace backlot::set {
namespace {

struct Surface {
  const Placed* carrier;
  const scene::Socket* socket;
  float cost;
};

/// Lower is better: roomy, bare, and at the height of a hand.
float costOf(const Search& search, const Placed& carrier, const scene::Socket& socket) {
  float cost = 3 * std::max(std::abs(carrier.point(socket.positionM).y - 0.75F) - 0.3F, 0.0F);
  const float area = std::max(socket.sizeM.x * socket.sizeM.y, kPi * square(socket.radiusM)) + 0.05F;
  for (const Placed* other : search.layout.loadOf(carrier))
    cost += other->recipe == search.thing.recipe ? 2 : 0.15F / area;
  if (carrier.recipe->answersToAny(search.thing.recipe->place.with)) cost -= 2;
  return cost + 0.3F * search.wish.dice[carrier.element.id][&socket - carrier.piece->sockets.data()].unit();
}

std::vector<Surface> surfacesFor(const Search& search) {
  std::vector<Surface> surfaces;
  const auto addThoseOf = [&](const Placed& carrier) {
    for (const scene::Socket& socket : carrier.piece->sockets) {
      if (!socket.isSurface()) continue;
      const bool isWater = socket.role == "water";
      if (isWater != (search.wish.mount == kit::Mount::Water) || (carrier.element.isShell() && !isWater)) continue;
      if (socket.role == "soft" && search.wish.anchor == nullptr &&
          !carrier.recipe->answersToAny(search.thing.recipe->place.with))
        continue;
      surfaces.push_back({&carrier, &socket, costOf(search, carrier, socket)});
    }
  };
  if (search.wish.anchor != nullptr) {
    addThoseOf(*search.wish.anchor);
  } else {
    std::ranges::for_each(search.layout.all(), addThoseOf);
  }
  std::ranges::stable_sort(surfaces, {}, &Surface::cost);
  return surfaces;
}

/// Half the stretch of the surface, in its own frame, that the middle of the thing can take. Negative when none.
Vec2 playOn(const Surface& surface, const Placed& thing) {
  constexpr float kOverhang = 0.7F;  // A lamp's shade or a plant's leaves are wider than its foot.
  const Vec3 size = thing.piece->footprint.size() * thing.element.scale;
  const Vec2 half = surface.socket->radiusM > 0 ? Vec2(surface.socket->radiusM) : surface.socket->sizeM / 2.0F;
  return half * surface.carrier->element.scale - Vec2(size.x, size.z) * (size.y > 0.3F ? kOverhang / 2 : 0.5F);
}

std::vector<Spot> spotsOn(const Search& search, const Surface& surface) {
  constexpr int kDraws = 40;
  const Wish& wish = search.wish;
  const Placed& carrier = *surface.carrier;
  const Vec2 play = playOn(surface, search.thing);
  if (std::min(play.x, play.y) < -0.05F) return {};

  const Vec3 middle = carrier.point(surface.socket->positionM);
  const Mat4 frame = placement(middle, {0, carrier.element.yawDeg + surface.socket->yawDeg, 0});
  const bool isLarge = largest(search.thing.extent().size()) > 0.5F;
  const float usualDeg =
      carrier.element.yawDeg + surface.socket->yawDeg + (isLarge ? 0 : wish.dice["askew"].spread(14));
  std::vector<Spot> spots;
  const auto offer = [&](Vec3 point) { spots.push_back({point, yawAt(search, point, usualDeg), {}, &carrier}); };
  if (wish.at) {
    const Vec3 wished = carrier.point({wish.at->x, surface.socket->positionM.y, wish.at->y});
    std::ranges::for_each(spiralFrom(wished, wish.slackM), offer);
    return spots;
  }
  if (isLarge) offer(middle);
  for (int i = 0; i < kDraws; ++i) {
    Vec2 unit(wish.dice["x"][i].spread(1), wish.dice["z"][i].spread(1));
    if (surface.socket->radiusM > 0) unit /= std::max(glm::length(unit), 1.0F);
    unit *= glm::max(play, 0.0F);
    offer(transformPoint(frame, {unit.x, 0, unit.y}));
  }
  return spots;
}

}  // namespace

void trySurfaceSpots(const Search& search, const Trial& endsTheSearch) {
  for (const Surface& surface : surfacesFor(search)) {
    if (std::ranges::any_of(spotsOn(search, surface), endsTheSearch)) return;
  }
}

}  // namespace backlot::set
