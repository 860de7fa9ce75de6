#include "set/rules.h"

#include <fmt/core.h>

#include <algorithm>

namespace backlot::set {
namespace {

constexpr float kRestingM = 0.004F;  // Things that rest on each other overlap by up to this.
constexpr float kTouchingM = 0.03F;

bool isAt(const Placed& thing, const Placed& other) { return thing.element.with == other.element.id; }
bool hangsOver(const Placed& thing, const Placed& other) {
  return other.recipe->answersToAny(thing.recipe->place.over);
}

/// The cover of a tray is solid up to its rim, but its surface is clear.
bool liesIn(const Placed& thing, const Placed& tray) {
  constexpr float kShallowM = 0.06F;
  if (thing.element.on != tray.element.id || tray.extent().size().y > kShallowM) return false;
  const Bounds there = thing.piece->bounds.transformed(tray.inverse * thing.frame);
  return std::ranges::any_of(tray.piece->sockets, [&](const scene::Socket& socket) {
    const Vec3 half(socket.sizeM.x / 2, 10, socket.sizeM.y / 2);
    return socket.isSurface() && Bounds{socket.positionM - half, socket.positionM + half}.holds(there);
  });
}

bool mayOverlap(const Placed& a, const Placed& b) {
  if (b.element.isShell()) {
    const bool isSceneryOrGround = b.element.on == "floor";
    return isSceneryOrGround || a.element.isOpening();
  }
  return a.isRug() != b.isRug() || (a.isNature() && b.isNature()) || liesIn(a, b) || liesIn(b, a);
}

/// The share of `face`, a box before `owner`, that `thing` covers as seen from the front.
float shareHidden(const Bounds& face, const Placed& owner, const Placed& thing) {
  Bounds solid = thing.piece->footprint;
  solid.max.y = std::min(solid.max.y, thing.piece->seeThroughToM);
  const Bounds hidden = solid.transformed(owner.inverse * thing.frame).clippedTo(face);
  return hidden.empty() ? 0 : hidden.size().x * hidden.size().y / (face.size().x * face.size().y);
}

Bounds beforeOpening(const Placed& opening, float depthM) {
  const Vec2 size = opening.piece->openingM;
  return {{-size.x / 2, 0, 0}, {size.x / 2, size.y, depthM}};
}

bool stopsDoor(const Placed& thing, const Placed& door) {
  if (door.element.role != "door" || thing.isRug() || thing.element.isOpening()) return false;
  return thing.enters(door.volume(beforeOpening(door, door.piece->openingM.x)));
}

bool hidesWindow(const Placed& thing, const Placed& window) {
  constexpr float kMostHidden = 0.25F;
  if (window.element.role != "window" || thing.element.isOpening() || hangsOver(thing, window)) return false;
  const float share = shareHidden(beforeOpening(window, 0.6F), window, thing);
  return share > (thing.element.on == "wall" ? 0 : kMostHidden);
}

bool hidesHanging(const Placed& thing, const Placed& hanging) {
  if (hanging.element.on != "wall" || hanging.element.isOpening() || thing.element.isOpening()) return false;
  Bounds face = hanging.piece->bounds;
  if (thing.element.on == "wall") return shareHidden(face.grown(Vec3(-0.01F, -0.01F, 0.05F)), hanging, thing) > 0;
  face.max.z += 0.45F;
  return shareHidden(face, hanging, thing) > 0.35F;
}

std::optional<Volume> clearanceOf(const Placed& thing) {
  constexpr float kEdgeM = 0.06F;
  const float depth = thing.recipe->place.clearanceM / thing.element.scale;
  if (depth == 0 || thing.element.on != "floor") return std::nullopt;
  const Bounds& foot = thing.piece->footprint;
  return thing.volume({{foot.min.x + kEdgeM, 0.05F, foot.max.z}, {foot.max.x - kEdgeM, 1.2F, foot.max.z + depth}});
}

bool takesClearance(const Placed& thing, const Placed& owner) {
  const std::optional<Volume> clearance = clearanceOf(owner);
  return clearance && thing.element.on == "floor" && !thing.element.isShell() && thing.enters(*clearance);
}

/// Whether two things on one floor or surface stand closer than strangers should.
bool isTooClose(const Placed& a, const Placed& b, const Layout& layout) {
  if (a.element.on != b.element.on || a.isRug() != b.isRug() || a.element.on == "wall" || a.recipe->madeOfLight ||
      b.recipe->madeOfLight) {
    return false;
  }
  const auto radius = [](const Placed& one) {
    return one.element.scale * std::min(one.piece->footprint.size().x, one.piece->footprint.size().z) / 2;
  };
  const auto isOvergrown = [](const Placed& one) {
    return one.isNature() && std::ranges::count(one.piece->sockets, "water", &scene::Socket::role) == 0;
  };
  if (isOvergrown(a) && isOvergrown(b)) {
    return glm::length((a.element.originM - b.element.originM) * Vec3(1, 0, 1)) < 0.6F * (radius(a) + radius(b));
  }
  const bool isOnFloor = a.element.on == "floor";
  const bool areSmall = std::max(a.extent().size().y, b.extent().size().y) < 0.7F;
  if (a.group == b.group && (isOnFloor || !areSmall)) return false;
  const bool lineAWall = isOnFloor && layout.sideBehind(a) && layout.sideBehind(b);
  const float gapM = lineAWall ? -kRestingM : (isOnFloor ? 0.1F : 0.02F);
  return a.volume(a.piece->footprint.grown(Vec3(gapM, 0, gapM))).meets(b.volume(b.piece->footprint));
}

bool isOutside(const Placed& thing, const Room& room) {
  if (!room.indoors) return false;
  if (thing.element.isOpening()) return thing.box.max.y > room.sizeM.y;
  const Bounds inside = room.box().grown(Vec3(0.02F));
  return !inside.holds(thing.box) && !std::ranges::all_of(thing.piece->cover, [&](const Bounds& part) {
    return inside.holds(part.transformed(thing.frame));
  });
}

bool isHeld(const Placed& thing, const Layout& layout) {
  const std::string& on = thing.element.on;
  if (on == "air" || on == "water") return true;
  if (on == "floor") return thing.box.min.y < layout.groundHeight(thing.element.originM) + kTouchingM;
  return std::ranges::any_of(layout.near(thing.box.grown(Vec3(kTouchingM))), [&](const Placed* other) {
    return (other->element.isShell() ? other->element.on : other->element.id) == on && other != &thing &&
           thing.meets(*other, kTouchingM);
  });
}

}  // namespace

std::string Objection::text() const {
  return other == nullptr ? std::string(what) : fmt::format("{} {}", what, other->element.id);
}

std::optional<Objection> faultOf(const Placed& thing, const Layout& layout) {
  if (isOutside(thing, layout.room())) return Objection{"set.out_of_bounds", "reaches outside the room"};
  const Bounds reach = thing.box.grown(Vec3(1.5F));
  for (const Placed* near : layout.near(reach)) {
    const Placed& other = *near;
    if (&other == &thing || !reach.meets(other.box)) continue;
    if (!mayOverlap(thing, other) && thing.meets(other, -kRestingM))
      return Objection{"set.collision", "goes through", &other};
    if (other.element.isShell() || thing.recipe->madeOfLight || other.recipe->madeOfLight) continue;
    if (stopsDoor(thing, other)) return Objection{"set.door_blocked", "is in the swing of", &other};
    if (stopsDoor(other, thing)) return Objection{"set.door_blocked", "cannot open for", &other};
    if (hidesWindow(thing, other)) return Objection{"set.window_hidden", "hides", &other};
    if (hidesWindow(other, thing)) return Objection{"set.window_hidden", "is hidden by", &other};
  }
  if (!isHeld(thing, layout)) return Objection{"set.unsupported", "does not touch what it is on"};
  return std::nullopt;
}

std::optional<Objection> crowdingOf(const Placed& thing, const Layout& layout) {
  constexpr std::string_view kCode = "set.crowded";
  const Room& room = layout.room();
  if (const std::optional<Volume> clearance = clearanceOf(thing); clearance && room.indoors) {
    if (!room.box().grown(Vec3(0.1F)).holds(clearance->box.transformed(thing.frame)))
      return Objection{kCode, "faces a wall"};
  }
  const Bounds reach = thing.box.grown(Vec3(1.5F));
  for (const Placed* near : layout.near(reach)) {
    const Placed& other = *near;
    if (other.element.isShell() || !reach.meets(other.box)) continue;
    if (isTooClose(thing, other, layout)) return Objection{kCode, "is too close to", &other};
    if (!isAt(thing, other) && (hidesHanging(thing, other) || hidesHanging(other, thing))) {
      return Objection{kCode, "hides or is hidden by", &other};
    }
    if (thing.group == other.group || thing.isRug() || other.isRug()) continue;
    if (takesClearance(thing, other)) return Objection{kCode, "is in the way of", &other};
    if (takesClearance(other, thing)) return Objection{kCode, "has no room before it for", &other};
  }
  return std::nullopt;
}

Warnings faultsOf(const Layout& layout) {
  Warnings faults;
  const auto note = [&](const Placed& thing, const Objection& objection) {
    faults.push_back({std::string(objection.code), thing.element.id, thing.element.id + " " + objection.text()});
  };
  for (const Placed& thing : layout.all()) {
    if (thing.element.isShell()) continue;
    if (const std::optional<Objection> fault = faultOf(thing, layout)) note(thing, *fault);
  }
  std::vector<const Placed*> unreached = layout.unreached();
  unreached.erase(std::unique(unreached.begin(), unreached.end()), unreached.end());
  for (const Placed* thing : unreached) note(*thing, {"set.unreachable", "cannot be walked to"});
  return faults;
}

}  // namespace backlot::set
