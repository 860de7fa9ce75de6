#include "set/ties.h"

#include <algorithm>

namespace backlot::set {
namespace {

constexpr float kBesideM = 0.4F;
constexpr float kNearM = 1.2F;
constexpr float kAtAWallM = 0.25F;
constexpr float kElsewhereM = 2;
constexpr Vec3 kPlan(1, 0, 1);

float over(float value, float most) { return std::max(value - most, 0.0F); }

float gapBetween(const Placed& a, const Placed& b) {
  return glm::length(glm::max(glm::max(a.box.min - b.box.max, b.box.min - a.box.max), 0.0F) * kPlan);
}

/// The thing's middle from the other's: x to its right, and z out of its front.
Vec3 seenFrom(const Placed& other, const Placed& thing) {
  const Vec3 off = thing.box.middle() - other.box.middle();
  return {glm::dot(off, heading(other.element.yawDeg + 90)), off.y, glm::dot(off, heading(other.element.yawDeg))};
}

Fitness facing(const Placed& thing, const Placed& other) {
  const Vec3 there = seenFrom(thing, other);
  const float halfM = std::max(std::min(other.box.size().x, other.box.size().z), other.extent().size().x) / 2;
  return {over(0.1F, there.z) + over(std::abs(there.x), 0.5F * std::max(there.z, 0.0F) + 0.8F * halfM),
          0.5F * std::abs(there.x)};
}

bool restsOn(const Placed& thing, const Placed& other, const Layout& layout) {
  const Placed* carrier = layout.find(thing.element.on);
  return carrier != nullptr && carrier != &thing &&
         (thing.element.on == other.element.id || restsOn(*carrier, other, layout));
}

Fitness on(const Placed& thing, const Placed& other, const Layout& layout) {
  if (restsOn(thing, other, layout)) return {};
  if (!other.isRug() || thing.element.on != "floor") return {kElsewhereM + gapBetween(thing, other)};
  const Vec3 off = glm::abs(seenFrom(other, thing));
  return {glm::length(glm::max(off - other.extent().size() * 0.45F, 0.0F) * kPlan), 0.2F * glm::length(off * kPlan)};
}

/// To one side of the other, and level with it. `sign` is 1 for its right.
Fitness aside(const Placed& thing, const Placed& other, float sign) {
  const Vec3 there = seenFrom(other, thing);
  const Vec3 half = other.extent().size() / 2.0F;
  const float gapM = gapBetween(thing, other);
  return {over(0.95F * half.x, sign * there.x) + over(gapM, kBesideM) + over(std::abs(there.z), half.z + kBesideM),
          gapM + 0.1F * std::abs(there.z)};
}

/// In line with the other's front or back. `sign` is 1 for its front.
Fitness inLine(const Placed& thing, const Placed& other, float sign) {
  const Vec3 there = seenFrom(other, thing);
  const Vec3 half = other.extent().size() / 2.0F;
  const float gapM = gapBetween(thing, other);
  return {over(0.8F * half.z, sign * there.z) + over(std::abs(there.x), half.x + 0.15F) + over(gapM, 3),
          0.5F * over(gapM, 0.5F) + 0.5F * std::abs(there.x)};
}

Fitness above(const Placed& upper, const Placed& lower) {
  const float lowM =
      upper.isRug() ? kElsewhereM : over(lower.box.middle().y + 0.005F, upper.box.min.y + (lower.isRug() ? 0.1F : 0));
  const Vec3 off = seenFrom(upper.element.on == "wall" ? upper : lower, upper.element.on == "wall" ? lower : upper);
  const float reachM = std::max(upper.extent().size().x, lower.extent().size().x) / 2;
  return {over(gapBetween(upper, lower), 0.22F) + lowM + over(std::abs(off.x), reachM),
          0.6F * std::abs(off.x) + 0.3F * std::abs(off.z)};
}

/// Between the legs of something that stands on the floor.
Fitness beneath(const Placed& thing, const Placed& other) {
  const Vec3 off = glm::abs(seenFrom(other, thing)) * kPlan;
  return {glm::length(glm::max(off - other.extent().size() / 2.0F, 0.0F)) + over(thing.box.max.y, other.box.max.y),
          0.3F * glm::length(off)};
}

Fitness between(const Placed& thing, const Placed& first, const Placed& last) {
  const Vec3 a = first.box.middle() * kPlan;
  const Vec3 b = last.box.middle() * kPlan;
  const float offM = glm::distance(thing.box.middle() * kPlan, (a + b) / 2.0F);
  return {over(offM, 0.3F * glm::distance(a, b)), offM};
}

float gapTo(Side side, const Placed& thing, const Room& room) {
  return std::min(room.distanceFrom(side, thing.box.min), room.distanceFrom(side, thing.box.max));
}

Fitness inTheRoom(const Condition& condition, const Placed& thing, const Layout& layout) {
  const Room& room = layout.room();
  if (condition.tie == Tie::Middle) {
    const Vec3 off = glm::abs(thing.box.middle()) * kPlan;
    return {glm::length(glm::max(off - room.sizeM / 7.0F, 0.0F)), 0.5F * glm::length(off)};
  }
  const auto nearest = [&](std::initializer_list<Side> sides) {
    const bool isStated = condition.side && std::ranges::count(sides, *condition.side) > 0;
    float gapM = std::numeric_limits<float>::max();
    for (const Side side : sides) gapM = std::min(gapM, gapTo(isStated ? *condition.side : side, thing, room));
    return gapM;
  };
  if (condition.tie == Tie::Corner) {
    const float gapM = std::max(nearest({Side::Back, Side::Front}), nearest({Side::Left, Side::Right}));
    return {over(gapM, 0.6F), gapM};
  }
  const std::optional<Side> behind = layout.sideBehind(thing);
  const bool isAtAnother = condition.side && (behind || thing.recipe->place.against) && behind != condition.side;
  return {over(nearest({Side::Back, Side::Left, Side::Right, Side::Front}), kAtAWallM) + (isAtAnother ? kBesideM : 0),
          behind && behind == condition.side.value_or(*behind) ? 0.0F : 1.5F};
}

}  // namespace

Fitness fitnessOf(Tie tie, const Placed& thing, const Placed& other, int copy, const Layout& layout) {
  const float gapM = gapBetween(thing, other);
  switch (tie) {
    case Tie::On: return on(thing, other, layout);
    case Tie::Beside: return {thing.element.on == other.element.id ? kBesideM : over(gapM, kBesideM), gapM};
    case Tie::Around: return {over(gapM, kBesideM), gapM};
    case Tie::Left: return aside(thing, other, -1);
    case Tie::Right: return aside(thing, other, 1);
    case Tie::Flanking: {
      const bool isDrawnUp = thing.element.role == "seat" && isSatAt(other);
      return isDrawnUp ? Fitness{over(gapM, kBesideM)} : aside(thing, other, copy % 2 == 0 ? -1 : 1);
    }
    case Tie::Before: return inLine(thing, other, 1);
    case Tie::Behind: return inLine(thing, other, -1);
    case Tie::Above: return above(thing, other);
    case Tie::Under: return other.element.on == "floor" && !thing.isRug() ? beneath(thing, other) : above(other, thing);
    case Tie::Facing: {
      // One faces a screen or a desk from its front.
      const Fitness own = facing(thing, other);
      const bool hasAFront = other.recipe->place.against || other.element.on != "floor" || other.element.role == "seat";
      const bool isWithinReach = (isSatAt(other) || !hasAFront) && thing.element.role == "seat";
      const float idealM = isWithinReach ? (thing.extent().size().x > 1 ? 0.45F : 0) : 1.9F;
      return {own.missM,
              own.untidy + 0.7F * std::abs(gapM - idealM) + (hasAFront && facing(other, thing).missM > 0 ? 2.0F : 0)};
    }
    case Tie::Opposite: {
      const std::array both{facing(thing, other).missM, facing(other, thing).missM};
      return {std::min(both[0], both[1]) + over(0.5F, gapM),
              std::min(both[0] + both[1], 1.5F) + 0.3F * facing(other, thing).untidy};
    }
    default: return {over(gapM, kNearM), 0.3F * std::abs(gapM - kBesideM)};
  }
}

Fitness fitnessOf(const Condition& condition, const Placed& thing, const std::vector<const Placed*>& others, int copy,
                  const Layout& layout) {
  if (isOfTheRoom(condition.tie)) return inTheRoom(condition, thing, layout);
  if (others.empty()) return {};
  if (condition.tie == Tie::Between && others.size() > 1) return between(thing, *others.front(), *others.back());
  // Copies are shared out among the others.
  const auto ways = static_cast<int>(others.size());
  Fitness best{std::numeric_limits<float>::max()};
  for (int i = 0; i < ways; ++i) {
    Fitness one = fitnessOf(condition.tie, thing, *others[(copy + i) % ways], copy / ways, layout);
    one.untidy += i > 0 ? 0.8F : 0;
    if (std::pair(one.missM, one.untidy) < std::pair(best.missM, best.untidy)) best = one;
  }
  return best;
}

bool isSatAt(const Placed& thing) {
  return thing.element.role != "seat" && thing.extent().size().z > 0.5F &&
         std::ranges::any_of(thing.piece->sockets, [&](const scene::Socket& socket) {
           const float heightM = thing.point(socket.positionM).y;
           return socket.isSurface() && socket.role != "soft" && heightM > 0.52F && heightM < 1.2F;
         });
}

}  // namespace backlot::set
