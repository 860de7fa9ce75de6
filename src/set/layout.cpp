#include "set/layout.h"

#include <fmt/core.h>

#include <algorithm>

namespace backlot::set {
namespace {

constexpr float kSeatReachM = 0.6F;

/// Its box, with its origin and wherever people stand to use it.
Bounds precinctOf(const Placed& thing) {
  Bounds box = thing.box;
  box.add(thing.element.originM);
  for (const scene::Socket& socket : thing.piece->sockets) {
    if (!isForAPerson(socket)) continue;
    box.add(thing.point(socket.positionM));
    for (const Vec3 approach : socket.approaches) box.add(thing.point(approach));
  }
  return box;
}

bool hasBackTo(const Placed& thing, Side side) {
  return glm::dot(heading(thing.element.yawDeg), inwardFrom(side)) > 0.99F;
}

}  // namespace

Layout::Layout(const Set& set, PieceStore& store) : Layout(set.room, store) {
  for (const Element& element : set.elements) add(Placed(element, store));
}

const Placed* Layout::find(std::string_view id) const {
  const auto [first, end] = byId_.equal_range(id);
  return first == end ? nullptr : &placed_[first->second];
}

std::vector<const Placed*> Layout::near(const Bounds& box) const {
  const std::vector<int> numbers = grid_.near(box);
  std::vector<const Placed*> found(numbers.size());
  std::ranges::transform(numbers, found.begin(), [&](int number) { return &placed_[number]; });
  return found;
}

std::vector<const Placed*> Layout::loadOf(const Placed& carrier) const {
  std::vector<const Placed*> load;
  for (auto [one, end] = byCarrier_.equal_range(carrier.element.id); one != end; ++one)
    load.push_back(&placed_[one->second]);
  return load;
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
    int number = copies_[thing.recipe];
    do {
      thing.element.id = fmt::format("{}_{}", stem, ++number);
    } while (find(thing.element.id) != nullptr || contains(reserved_, thing.element.id));
  }
  const Placed* anchor = thing.element.with.empty() ? nullptr : find(thing.element.with);
  thing.group = anchor != nullptr ? anchor->group : thing.element.id;
  byId_.emplace(thing.element.id, placed_.size());
  byCarrier_.emplace(thing.element.on, placed_.size());
  ++copies_[thing.recipe];
  grid_.push(precinctOf(thing));
  const Placed& added = placed_.emplace_back(std::move(thing));
  rewalk(added, walkMap_.push(added));
  if (const int count = unreachedOf(added)) unreached_[static_cast<int>(placed_.size()) - 1] = count;
  return added;
}

void Layout::setRule(std::string_view id, const std::string& rule) {
  placed_[byId_.lower_bound(id)->second].rule = rule;
}

void Layout::keepFirst(size_t count) {
  while (placed_.size() > count) {
    const Placed gone = std::move(placed_.back());
    placed_.pop_back();
    byId_.erase(std::prev(byId_.upper_bound(gone.element.id)));
    byCarrier_.erase(std::prev(byCarrier_.upper_bound(gone.element.on)));
    --copies_[gone.recipe];
    grid_.pop();
    unreached_.erase(static_cast<int>(placed_.size()));
    rewalk(gone, walkMap_.pop());
  }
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
  return std::ranges::any_of(near(Bounds{point, point}.grown(Vec3(kSeatReachM))), [&](const Placed* seat) {
    const Vec3 off = seat->element.originM - point;
    return seat->element.role == "seat" && seat != &owner && square(off.x) + square(off.z) < square(kSeatReachM);
  });
}

int Layout::unreachedOf(const Placed& one) const {
  constexpr float kStageM = 1.1F;
  // The map has one level, so whoever can get to a stage is taken to reach all that is on it.
  if (one.element.isShell() || (one.element.on != "floor" && one.element.on != "wall")) return 0;
  return static_cast<int>(std::ranges::count_if(one.piece->sockets, [&](const scene::Socket& socket) {
    const auto isUpThere = [&](Vec3 approach) {
      return socket.positionM.y > kStageM &&
             glm::clamp(approach, one.piece->bounds.min, one.piece->bounds.max) == approach;
    };
    if (!isForAPerson(socket) || std::ranges::all_of(socket.approaches, isUpThere)) return false;
    if (std::ranges::any_of(socket.approaches, [&](Vec3 approach) { return walkMap_.reaches(one.point(approach)); }))
      return false;
    // Whoever would stand at a desk sits in its chair instead, and the chair has approaches of its own.
    return socket.kind != scene::SocketKind::Use || one.element.isOpening() ||
           !isSatAt(one.point(socket.positionM), one);
  }));
}

void Layout::rewalk(const Placed& thing, Bounds changed) {
  if (thing.element.role == "seat")
    changed.add(Bounds{thing.element.originM, thing.element.originM}.grown(Vec3(kSeatReachM)));
  if (changed.empty()) return;
  for (const int number : grid_.near(changed)) {
    unreached_.erase(number);
    if (const int count = unreachedOf(placed_[number])) unreached_[number] = count;
  }
}

std::vector<const Placed*> Layout::unreached() const {
  std::vector<const Placed*> owners;
  for (const auto& [number, count] : unreached_) owners.insert(owners.end(), count, &placed_[number]);
  return owners;
}

}  // namespace backlot::set
