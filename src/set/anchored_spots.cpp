#include <algorithm>

#include "set/spots.h"

namespace backlot::set {
namespace {

/// Offers spots given in the anchor's frame, in metres, on whatever the anchor stands on.
class Offers {
 public:
  explicit Offers(const Search& search)
      : search_(search),
        anchor_(*search.wish.anchor),
        frame_(placement(anchor_.element.originM, {0, anchor_.element.yawDeg, 0})),
        carrier_(search.wish.mount == kit::Mount::Floor ? search.layout.find(anchor_.element.on) : nullptr) {}

  /// Its turn from the anchor's, were it to stand at `local`.
  [[nodiscard]] float turnAt(Vec3 local, float usualDeg) const {
    return yawAt(search_, transformPoint(frame_, local), anchor_.element.yawDeg + usualDeg) - anchor_.element.yawDeg;
  }
  void add(Vec3 local, float turnDeg, std::optional<Side> wall = {}) {
    spots_.push_back({transformPoint(frame_, local * Vec3(1, 0, 1)), anchor_.element.yawDeg + turnDeg, wall, carrier_});
  }
  void addRound(Vec3 local) {
    for (const Vec3 point : spiralFrom(local, search_.wish.slackM)) add(point, turnAt(point, 0));
  }
  std::vector<Spot> take() { return std::move(spots_); }

 private:
  const Search& search_;
  const Placed& anchor_;
  Mat4 frame_;
  const Placed* carrier_;
  std::vector<Spot> spots_;
};

Bounds footprintOf(const Placed& thing, float turnDeg = 0) {
  return thing.piece->footprint.transformed(placement(Vec3(0), {0, turnDeg, 0}, Vec3(thing.element.scale)));
}

void offerBeside(const Search& search, Side side, Offers& offers) {
  const Wish& wish = search.wish;
  const Bounds anchor = footprintOf(*wish.anchor);
  const Vec3 out = -inwardFrom(side);
  const int across = 2 - axisOf(side);
  const bool isFlank = across == 0;
  const std::optional<Side> wall =
      isFlank && search.thing.recipe->place.against && !wish.along && !wish.yawDeg && !wish.faces
          ? search.layout.sideBehind(*wish.anchor)
          : std::nullopt;
  const float gapM = wish.gapM.value_or(isFlank ? 0.06F : 0.45F);
  Vec3 start = anchor.base() + out * anchor.size() / 2.0F;
  start[axisOf(side)] += wish.along.value_or(0);
  const float turnDeg = offers.turnAt(start + out * (gapM + footprintOf(search.thing).size().z / 2), 0);
  const Bounds own = footprintOf(search.thing, turnDeg);
  start += out * (own.size() / 2.0F + gapM) - own.base();
  for (const Vec3 shift : spiralFrom(Vec3(0), wish.slackM)) {
    if (glm::dot(shift, out) > -0.01F) offers.add(start + shift, turnDeg, wall);
  }
}

/// A point on the anchor's edge for one seat, and the way out from it.
std::pair<Vec3, Vec3> seatAt(const Search& search, int index, int count) {
  const Placed& anchor = *search.wish.anchor;
  const Bounds top = footprintOf(anchor);
  const Vec3 size = top.size();
  const auto along = [&](Side side, int place, int places) {
    Vec3 point = top.base() - inwardFrom(side) * size / 2.0F;
    point[axisOf(side)] +=
        size[axisOf(side)] * (ratio(2 * place + 1, 2 * places) - 0.5F) + search.wish.along.value_or(0);
    return std::pair(point, -inwardFrom(side));
  };
  std::vector<Side> sides = search.wish.sides;
  if (sides.empty() && (anchor.recipe->place.clearanceM > 0 || anchor.recipe->place.against)) sides = {Side::Front};
  const bool isRound =
      std::ranges::any_of(anchor.piece->sockets, [](const auto& s) { return s.isSurface() && s.radiusM > 0; });
  if (sides.empty() && isRound) {
    const Vec3 out = heading(90 + Dice(hashOf(anchor.element.id)).spread(25) + 360 * ratio(index, count));
    return {top.base() + out * size.x / 2.0F, out};
  }
  if (sides.empty()) {
    const int perLongSide = std::max(floorToInt(size.x / 0.58F), 1);
    if (index >= 2 * perLongSide) return along(index % 2 == 0 ? Side::Left : Side::Right, 0, 1);
    count = std::min(count, 2 * perLongSide);
    sides = {Side::Back, Side::Front};
  }
  const auto ways = static_cast<int>(sides.size());
  return along(sides[index % ways], index / ways, (count - index % ways + ways - 1) / ways);
}

/// From tucked under the anchor, outward a little at a time.
void offerAround(const Search& search, Offers& offers) {
  const Wish& wish = search.wish;
  const auto [edge, out] = seatAt(search, wish.index, wish.count);
  const float reach = search.thing.extent().max.z;
  const float pulledOut = wish.gapM.value_or(wish.dice["pull"].between(-0.16F, -0.02F));
  for (const float aside : {0.0F, 0.12F, -0.12F, 0.25F, -0.25F}) {
    for (int step = 0; step < 14; ++step) {
      const Vec3 point =
          edge + out * (reach + pulledOut + 0.025F * static_cast<float>(step)) + Vec3(out.z, 0, -out.x) * aside;
      const float usualDeg = yawOf(-out) + wish.dice["askew"].spread(8);
      offers.add(point, wish.yawDeg || wish.faces || wish.facing ? offers.turnAt(point, usualDeg) : usualDeg);
    }
  }
}

void offerNear(const Search& search, Offers& offers) {
  constexpr int kDraws = 30;
  const Wish& wish = search.wish;
  const Vec3 half = footprintOf(*wish.anchor).size() / 2.0F;
  const bool isInAClump = search.thing.recipe == wish.anchor->recipe;
  for (int i = 0; i < kDraws; ++i) {
    const Vec3 way = heading(wish.dice["way"][i].spread(180));
    const Vec3 point =
        way * wish.gapM.value_or(1) * std::sqrt(wish.dice["far"][i].unit()) + (isInAClump ? Vec3(0) : way * half);
    offers.add(point, offers.turnAt(point, 0));
  }
}

/// On or against the wall that the anchor is at.
std::vector<Spot> atItsWall(const Search& search) {
  const Placed& anchor = *search.wish.anchor;
  const Vec3 middle = anchor.box.middle();
  const Side side = search.layout.sideBehind(anchor).value_or(search.layout.room().sideNearest(middle));
  const Vec3 right = heading(yawFrom(side) + 90);
  const Wish& wish = search.wish;
  float offset = wish.along.value_or(0);
  if (wish.relation == Relation::Beside) {
    const float sign = wish.sides.empty() ? (wish.index % 2 == 0 ? 1.0F : -1.0F)
                                          : (wish.sides[wish.index % wish.sides.size()] == Side::Left ? -1.0F : 1.0F);
    offset += sign * ((anchor.extent().size().x + search.thing.extent().size().x) / 2 + wish.gapM.value_or(0.15F));
  }
  return wallSpots(search, {side}, (middle + right * offset)[axisOf(side)]);
}

}  // namespace

std::vector<Spot> anchoredSpots(const Search& search) {
  const Wish& wish = search.wish;
  const bool standsUnderAHanging = wish.relation == Relation::Under && wish.anchor->element.on == "wall" && !wish.at;
  if (wish.mount == kit::Mount::Wall || standsUnderAHanging) return atItsWall(search);

  Offers offers(search);
  if (wish.at) {
    offers.addRound({wish.at->x, 0, wish.at->y});
  } else if (wish.relation == Relation::Around) {
    offerAround(search, offers);
  } else if (wish.relation == Relation::Near) {
    offerNear(search, offers);
  } else if (wish.relation == Relation::Beside) {
    const std::vector<Side> sides = wish.sides.empty() ? std::vector{Side::Right, Side::Left} : wish.sides;
    for (size_t i = 0; i < sides.size(); ++i) offerBeside(search, sides[(wish.index + i) % sides.size()], offers);
  } else {
    const float across = wish.anchor->extent().size().x * (ratio(2 * wish.index + 1, 2 * wish.count) - 0.5F);
    offers.addRound(wish.anchor->extent().base() + Vec3(across + wish.along.value_or(0), 0, 0));
  }
  return offers.take();
}

}  // namespace backlot::set
