// The tool that finds walks through a set.
#include <fmt/core.h>

#include "level/bodies.h"
#include "level/route.h"
#include "set/layout.h"
#include "set/set_scene.h"
#include "tools/open_set.h"
#include "tools/tool_lists.h"

namespace backlot::tools {
namespace {

/// A socket where it is in the set.
struct Station {
  std::string name;  ///< As its node is named in an export.
  std::string mark;
  const set::Element* owner;
  scene::Socket socket;
};

std::vector<Station> stationsOf(const set::Set& set, set::PieceStore& store) {
  std::vector<Station> stations;
  for (const set::Element& element : set.elements) {
    const std::vector<scene::Socket>& sockets = store.piece(element.piece).sockets;
    const Names names = scene::namesOf(sockets);
    for (size_t s = 0; s < sockets.size(); ++s) {
      const auto mark = std::ranges::find_if(set.marks, [&](const set::Mark& one) {
        return one.element == element.id && glm::distance(one.positionM, sockets[s].positionM) < 0.01F;
      });
      stations.push_back({element.id + "." + names[s], mark == set.marks.end() ? "" : mark->id, &element,
                          scene::moved(sockets[s], element.frame())});
    }
  }
  return stations;
}

/// With no name, all that are for a person.
std::vector<const Station*> stationsNamed(const std::vector<Station>& stations, const Field& name) {
  std::vector<const Station*> found;
  Names known;
  for (const Station& one : stations) {
    const bool isForAPerson = set::isForAPerson(one.socket) && !one.owner->isShell();
    if (name ? one.name == name.text() || one.mark == name.text() ||
                   (one.owner->id == name.text() && !one.socket.isLight())
             : isForAPerson)
      found.push_back(&one);
    known.insert(known.end(), {one.owner->id, one.name});
  }
  if (found.empty() && name) name.failUnknown("socket, mark or element with sockets", name.text(), known);
  return found;
}

/// Inside the door. Without one, the middle of the front edge.
std::pair<std::string, Vec3> startOf(const set::Set& set, const std::vector<Station>& stations, const Field& name) {
  const set::Element* door = name ? set.element(name.text()) : level::wayInOf(set);
  if (door != nullptr && door->role == "door") return {door->id, level::insideOf(*door, set.room)};
  if (!name && set.element(set::kGroundId) != nullptr)
    return {"front", set.room.footOf(set::Side::Front) - Vec3(0, 0, 0.5F)};
  // A plan's floor is in squares, which do not fill its box.
  const auto square =
      std::ranges::find_if(set.elements, [](const set::Element& one) { return one.isShell() && one.on == "floor"; });
  if (!name)
    return square == set.elements.end() ? std::pair(std::string("middle"), Vec3(0))
                                        : std::pair(square->id, square->originM);
  const Station& station = *stationsNamed(stations, name).front();
  return {station.name, station.socket.approaches.empty() ? station.socket.positionM * Vec3(1, 0, 1)
                                                          : station.socket.approaches.front()};
}

/// A thing on a table is reached from beside the table, and a desk from beside its chair.
std::optional<level::Route> routeTo(const scene::Socket& socket, std::span<level::Walker> walkers) {
  constexpr float kArmM = 0.6F;
  std::vector<Vec3> round;
  const bool isLainOn = socket.kind == scene::SocketKind::Sit || socket.kind == scene::SocketKind::Sleep;
  for (int i = 0; i < 8 && !isLainOn; ++i)
    round.push_back(socket.positionM * Vec3(1, 0, 1) + kArmM * heading(45 * static_cast<float>(i)));
  for (const std::vector<Vec3>& goals : {socket.approaches, round}) {
    for (level::Walker& walker : goals.empty() ? walkers.first(0) : walkers) {
      if (std::optional<level::Route> route = walker.routeTo(goals)) return route;
    }
  }
  return std::nullopt;
}

Answer findRoute(Context& context, const Field& arguments) {
  Answer answer;
  const set::Set set = openSet(context, arguments["set"], answer.warnings).set;
  set::PieceStore store(set.recipes, context.project.assets());
  scene::Scene scene = set::sceneOf(set, set.preset(), store, {.painted = false, .isExport = true});
  level::addBodies(scene, set, store);
  const geometry::FaceTree obstacles(level::obstaclesOf(scene));
  const std::vector<Station> stations = stationsOf(set, store);
  const auto [start, from] = startOf(set, stations, arguments["from"]);
  // One who walks at ease, and one who sidles.
  std::array walkers{level::Walker(obstacles, set.room, from, 0.25F), level::Walker(obstacles, set.room, from, 0.13F)};

  answer.data = {{"set", set.id}, {"from", start}, {"routes", Json::array()}, {"unreached", Json::array()}};
  for (const Station* station : stationsNamed(stations, arguments["to"])) {
    const std::optional<level::Route> route = routeTo(station->socket, walkers);
    if (!route) {
      answer.data["unreached"].push_back(station->name);
      answer.warnings.push_back(
          {"set.no_route", station->name, fmt::format("there is no way from {} to {}", start, station->name)});
      continue;
    }
    Json& json = answer.data["routes"].emplace_back(Json{{"to", station->name},
                                                         {"socket", scene::toJson(station->socket)},
                                                         {"lengthM", toJson(route->lengthM())},
                                                         {"radiusM", toJson(route->radiusM)}});
    Names turns;
    for (const Vec3 point : route->pointsM) {
      json["pointsM"].push_back(toJson(point));
      turns.push_back(fmt::format("({:.2f}, {:.2f})", point.x, point.z));
    }
    answer.summary += fmt::format("{} to {}: {:.1f} m{}\n", start, station->name, route->lengthM(),
                                  arguments["to"] ? " by " + joined(turns, " ") : "");
  }
  if (answer.summary.empty()) answer.summary = set.id + " has nowhere for a person to go";
  if (answer.data["routes"].empty() && !answer.data["unreached"].empty())
    answer.failedGate =
        Error("set.no_route", fmt::format("there is no way from {} to {}", start, arguments["to"].text("any station")));
  return answer;
}

}  // namespace

std::vector<Tool> routeTools() {
  return {{"find_route",
           "Find the walk from a set's door to a socket, among the colliders that its export has",
           {kSetArgument,
            {"to", Type::Text, "A socket such as sofa_1.sit_1, a mark or an element; every station by default"},
            {"from", Type::Text, "A door, or any of those; by default the first door, or a plan's way in"}},
           findRoute}};
}

}  // namespace backlot::tools
