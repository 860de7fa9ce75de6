#include "film/venue.h"

#include <fmt/core.h>

#include <algorithm>

#include "level/route.h"

namespace backlot::film {
namespace {

using scene::SocketKind;

constexpr Vec3 kPlan(1, 0, 1);

bool isLainOn(SocketKind kind) { return kind == SocketKind::Sit || kind == SocketKind::Sleep; }

std::vector<Vec3> ringRound(Vec3 middle, float radiusM, float fromDeg) {
  std::vector<Vec3> ring;
  for (const float turnDeg : {0.0F, 45.0F, -45.0F, 90.0F, -90.0F, 135.0F, -135.0F, 180.0F})
    ring.push_back(middle + radiusM * heading(fromDeg + turnDeg));
  return ring;
}

}  // namespace

Venue::Venue(const scene::Scene& scene, Location* location, std::map<int, const kit::Piece*> owners, Stock& stock)
    : scene_(scene),
      location_(location),
      owners_(std::move(owners)),
      stock_(stock),
      directory_(directoryOf(scene, location != nullptr ? &location->set : nullptr)) {
  for (int n = 0; n < std::ssize(scene.nodes); ++n) {
    const scene::Node& node = scene.nodes[n];
    const Names names = scene::namesOf(node.sockets);
    for (size_t s = 0; s < names.size(); ++s) {
      if (set::isForAPerson(node.sockets[s]))
        stations_.push_back(
            {{node.name + "." + names[s]}, n, node.sockets[s], scene::moved(node.sockets[s], worldOf(scene, n))});
    }
  }
  if (location == nullptr) return;
  for (const set::Placed& placed : location->layout.all())
    owners_.emplace(location->dressed.nodeOf(placed.element.id), placed.piece);
  addMarks(location->set);
}

/// A mark is another name for the socket that it is at, if there is one.
void Venue::addMarks(const set::Set& set) {
  for (const set::Mark& mark : set.marks) {
    const int owner = mark.element.empty() ? -1 : location_->dressed.nodeOf(mark.element);
    const auto same = std::ranges::find_if(stations_, [&](const Station& one) {
      return one.owner == owner && one.socket.kind == mark.kind &&
             glm::distance(one.socket.positionM, mark.positionM) < 0.01F;
    });
    if (same != stations_.end()) {
      same->names.push_back(mark.id);
      continue;
    }
    const scene::Socket socket{.kind = mark.kind, .positionM = mark.positionM, .yawDeg = mark.yawDeg};
    stations_.push_back({{mark.id}, owner, socket, scene::moved(socket, worldOf(scene_, owner))});
  }
}

const Venue::Station* Venue::freeOn(int owner, std::optional<SocketKind> pose, Vec3 from,
                                    const std::vector<Vec3>& taken) const {
  const Station* best = nullptr;
  const auto costOf = [&](const Station& one) {
    return glm::distance(one.inWorld.positionM, from) + (one.socket.kind == SocketKind::Sleep ? 100.0F : 0);
  };
  for (const Station& one : stations_) {
    const auto isThere = [&](Vec3 other) { return glm::length((other - one.inWorld.positionM) * kPlan) < 0.4F; };
    const bool isInASeat =
        one.socket.kind == SocketKind::Use && location_ != nullptr && owner >= 0 &&
        location_->layout.find(scene_.nodes[owner].name) != nullptr &&
        location_->layout.isSatAt(one.inWorld.positionM, *location_->layout.find(scene_.nodes[owner].name));
    if (one.owner != owner || one.socket.kind != pose.value_or(one.socket.kind) || isInASeat ||
        std::ranges::any_of(taken, isThere))
      continue;
    if (best == nullptr || costOf(one) < costOf(*best)) best = &one;
  }
  return best;
}

bool Venue::offers(const std::string& owner, SocketKind pose, const std::vector<Vec3>& taken) const {
  const auto found = directory_.find(owner);
  return found != directory_.end() && freeOn(found->second.front().node, pose, Vec3(0), taken) != nullptr;
}

Goal Venue::goalAt(const Station& station, std::optional<SocketKind> pose, const Figure& figure) const {
  const scene::Socket& there = station.inWorld;
  if (!isLainOn(there.kind)) return {{there.positionM}, there.positionM, there.yawDeg};
  const Mat4 world = worldOf(scene_, station.owner);
  Goal goal{there.approaches.empty() ? ringRound(there.positionM * kPlan + Vec3(0, world[3].y, 0), 0.6F, there.yawDeg)
                                     : there.approaches};
  goal.faces = there.positionM;
  if (pose == SocketKind::Use) return goal;
  const auto owner = owners_.find(station.owner);
  const set::Fit fit = set::fitAt(station.socket, owner == owners_.end() ? nullptr : owner->second, stock_.figures());
  // It goes where a scaled owner's socket is, and keeps its own size.
  const Mat4 frame = placement(there.positionM, {0, there.yawDeg, 0}) *
                     inverseOf(placement(station.socket.positionM, {0, station.socket.yawDeg, 0})) * fit.frame;
  goal.rest = figure.posedAs(*fit.figure, frame);
  return goal;
}

Goal Venue::goalBeside(const Thing& thing) const {
  constexpr float kGapM = 0.42F;
  const Mat4 world = worldOf(scene_, thing.node);
  const Vec3 half = thing.bounds.transformed(Mat4(Mat3(glm::length(Vec3(world[0]))))).size() / 2.0F;
  const Vec3 middle = transformPoint(world, thing.bounds.middle());
  Goal goal{.faces = middle};
  // What is on a table or a wall is reached from the floor, and from further off.
  const Vec3 foot = middle * kPlan + Vec3(0, location_ != nullptr ? location_->layout.groundHeight(middle) : 0, 0);
  const Mat4 frame = placement(foot, {0, yawOf(world[2]), 0});
  for (const float gapM : {kGapM, 2 * kGapM}) {
    for (const Vec3 way : ringRound(Vec3(0), 1, 0))
      goal.approaches.push_back(transformPoint(frame, glm::round(way) * half + gapM * way));
    if (middle.y - half.y < foot.y + 0.3F) break;
  }
  return goal;
}

Goal Venue::goalOf(const Field& place, std::optional<SocketKind> pose, const Figure& figure, Vec3 from,
                   const std::vector<Vec3>& taken) const {
  if (!place.isText()) {
    const Vec3 point = place.vec3();
    const scene::Socket socket{.kind = pose.value_or(SocketKind::Use),
                               .positionM = point + Vec3(0, pose && isLainOn(*pose) ? 0.12F : 0, 0)};
    Goal goal = goalAt({{}, -1, socket, socket}, pose, figure);
    return {{point}, point, std::nullopt, std::nullopt, goal.rest};
  }
  const std::string name = place.text();
  for (const Station& station : stations_) {
    if (!contains(station.names, name)) continue;
    if (pose && isLainOn(*pose) && pose != station.socket.kind)
      place.fail(fmt::format("\"{}\" is not a place to {}", name, pose == SocketKind::Sit ? "sit" : "lie"));
    return goalAt(station, pose, figure);
  }
  const set::Element* element = location_ != nullptr ? location_->set.element(name) : nullptr;
  if (element != nullptr && element->role == "door") {
    const Vec3 inside = level::insideOf(*element, location_->set.room);
    return {{inside}, inside, std::nullopt, element->originM};
  }
  const Thing& thing = Things(directory_, scene_).named(name, place).front();
  if (const Station* station = freeOn(thing.node, pose, from, taken)) return goalAt(*station, pose, figure);
  if (pose && isLainOn(*pose))
    place.fail(fmt::format("\"{}\" has no free place to {}", name, pose == SocketKind::Sit ? "sit" : "lie"));
  return goalBeside(thing);
}

Vec3 Venue::pointOf(const Field& place) const {
  return place.isText() ? Things(directory_, scene_).middleOf(place.text(), place) : place.vec3();
}

geometry::Mesh Venue::obstacles() const {
  constexpr float kFarM = 300;
  geometry::Mesh all =
      location_ != nullptr
          ? location_->obstacles()
          : geometry::Mesh{
                .positions = {{-kFarM, 0, -kFarM}, {-kFarM, 0, kFarM}, {kFarM, 0, kFarM}, {kFarM, 0, -kFarM}},
                .faces = {{{0, 1, 2}}, {{0, 2, 3}}}};
  const auto moves = [&](int node) {
    while (node >= 0 && !scene_.nodes[node].moves) node = scene_.nodes[node].parent;
    return node >= 0;
  };
  for (auto n = static_cast<int>(location_ != nullptr ? location_->dressed.unlit().nodes.size() : 0);
       n < std::ssize(scene_.nodes); ++n) {
    const geometry::SharedMesh& mesh = scene_.nodes[n].mesh;
    if (mesh && !moves(n))
      geometry::append(all, {.positions = mesh->positions, .faces = mesh->faces}, worldOf(scene_, n));
  }
  return all;
}

std::vector<Vec3> Venue::route(std::vector<Vec3> starts, const std::vector<Vec3>& goals,
                               const std::vector<Vec3>& people) {
  if (!tree_) tree_.emplace(obstacles());
  std::ranges::stable_sort(starts, {}, [&](Vec3 start) { return glm::distance(start, goals.front()); });
  const Vec3 farthest = glm::max(glm::abs(starts.front()), glm::abs(goals.front()));
  const set::Room room =
      location_ != nullptr ? location_->set.room : set::Room{glm::min(2.0F * farthest + 2.0F, 200.0F), false};
  // At ease, then sidling, and at last brushing past the others.
  for (const auto& [radiusM, mindsPeople] : {std::pair(0.25F, true), {0.13F, true}, {0.13F, false}}) {
    if (!mindsPeople && people.empty()) break;
    for (const Vec3 start : starts) {
      level::Walker walker(*tree_, room, start, radiusM, mindsPeople ? people : std::vector<Vec3>());
      if (const std::optional<level::Route> found = walker.routeTo(goals)) return found->pointsM;
    }
  }
  return {};
}

}  // namespace backlot::film
