#include "set/layout.h"

#include <fmt/core.h>

#include <algorithm>

namespace backlot::set {
namespace {

bool hasBackTo(const Placed& thing, Side side) {
  return glm::dot(heading(thing.element.yawDeg), inwardFrom(side)) > 0.99F;
}

}  // namespace

Layout::Layout(const Set& set, PieceStore& store) : Layout(set.room, store) {
  for (const Element& element : set.elements) add(Placed(element, store));
}

const Placed* Layout::find(std::string_view id) const {
  const auto found = std::ranges::find_if(placed_, [&](const Placed& one) { return one.element.id == id; });
  return found == placed_.end() ? nullptr : &*found;
}

const Placed* Layout::wallAt(Side side) const {
  const auto found =
      std::ranges::find_if(placed_, [&](const Placed& one) { return one.element.isWall() && hasBackTo(one, side); });
  return found == placed_.end() ? nullptr : &*found;
}

std::optional<Side> Layout::sideBehind(const Placed& thing) const {
  constexpr float kWithinM = 0.3F;
  const Vec3 back = thing.point({0, 0, thing.piece->bounds.min.z});
  for (const auto& [name, side] : kSides) {
    if (hasBackTo(thing, side) && std::abs(room_.distanceFrom(side, back)) < kWithinM) return side;
  }
  return std::nullopt;
}

const Placed& Layout::add(Placed thing) {
  if (thing.element.id.empty()) {
    const std::string stem = lastPart(thing.recipe->ref).substr(0, 70);
    auto number = std::ranges::count(placed_, thing.recipe, &Placed::recipe);
    do {
      thing.element.id = fmt::format("{}_{}", stem, ++number);
    } while (find(thing.element.id) != nullptr || contains(reserved_, thing.element.id));
  }
  const Placed* anchor = thing.element.with.empty() ? nullptr : find(thing.element.with);
  thing.group = anchor != nullptr ? anchor->group : thing.element.id;
  walkMap_.block(blocked_.emplace_back(walkMap_.cellsOf(thing)));
  return placed_.emplace_back(std::move(thing));
}

void Layout::setRule(std::string_view id, const std::string& rule) {
  std::ranges::find_if(placed_, [&](const Placed& one) { return one.element.id == id; })->rule = rule;
}

void Layout::keepFirst(size_t count) {
  for (; placed_.size() > count; placed_.pop_back(), blocked_.pop_back()) walkMap_.unblock(blocked_.back());
}

std::optional<float> Layout::heightOn(const Placed& carrier, Vec3 point) const {
  const std::optional<float> height =
      store_.topView(*carrier.piece).heightUnder(transformPoint(carrier.inverse, point));
  return height ? std::optional(carrier.point({0, *height, 0}).y) : std::nullopt;
}

float Layout::groundHeight(Vec3 point) const {
  const Placed* ground = room_.indoors ? nullptr : find(kGroundId);
  return ground == nullptr ? 0 : heightOn(*ground, {point.x, ground->box.max.y + 1, point.z}).value_or(0);
}

bool Layout::isSatAt(Vec3 point, const Placed& owner) const {
  constexpr float kSeatReachM = 0.6F;
  return std::ranges::any_of(placed_, [&](const Placed& seat) {
    const Vec3 off = seat.element.originM - point;
    return seat.element.role == "seat" && &seat != &owner && square(off.x) + square(off.z) < square(kSeatReachM);
  });
}

std::vector<const Placed*> Layout::unreached() const {
  constexpr float kStageM = 1.1F;
  std::vector<const Placed*> owners;
  for (const Placed& one : placed_) {
    // The map has one level, so whoever can get to a stage is taken to reach all that is on it.
    if (one.element.isShell() || (one.element.on != "floor" && one.element.on != "wall")) continue;
    for (const scene::Socket& socket : one.piece->sockets) {
      const auto isUpThere = [&](Vec3 approach) {
        return socket.positionM.y > kStageM &&
               glm::clamp(approach, one.piece->bounds.min, one.piece->bounds.max) == approach;
      };
      if (!isForAPerson(socket) || std::ranges::all_of(socket.approaches, isUpThere)) continue;
      // Whoever would stand at a desk sits in its chair instead, and the chair has approaches of its own.
      const bool isReached =
          std::ranges::any_of(socket.approaches,
                              [&](Vec3 approach) { return walkMap_.reaches(one.point(approach)); }) ||
          (socket.kind == scene::SocketKind::Use && !one.element.isOpening() &&
           isSatAt(one.point(socket.positionM), one));
      if (!isReached) owners.push_back(&one);
    }
  }
  return owners;
}

}  // namespace backlot::set
