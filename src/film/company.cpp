#include "film/company.h"

#include <fmt/core.h>

#include <algorithm>

#include "film/operators.h"
#include "film/walk.h"

namespace backlot::film {
namespace {

using scene::SocketKind;

constexpr std::array<Named<SocketKind>, 3> kPoses{
    {{"stand", SocketKind::Use}, {"sit", SocketKind::Sit}, {"lie", SocketKind::Sleep}}};
constexpr Vec3 kPlan(1, 0, 1);

double secondsToLeave(const Pose& rest) { return rest.isLying() ? 1.8 : 1.1; }

/// Someone who sits has their back to the seat, and someone who lies down has theirs to the bed's side.
std::optional<float> yawDegAt(const Goal& goal, Vec3 feetM) {
  if (goal.rest) return yawOf(goal.rest->isLying() ? feetM - goal.rest->pelvisM : goal.rest->turn * Vec3(0, 0, 1));
  return goal.yawDeg || !goal.faces ? goal.yawDeg : yawOf(*goal.faces - feetM);
}

/// From where a route ends, the last step to the edge of the seat or the bed.
Vec3 edgeOf(const Pose& rest, Vec3 approachM) {
  const Vec3 out = (approachM - rest.pelvisM) * kPlan;
  const float edgeM = rest.isLying() ? glm::length(out) - 0.2F : 0.4F;
  return approachM - unitOr(out, Vec3(0)) * std::clamp(glm::length(out) - edgeM, 0.0F, 0.35F);
}

}  // namespace

std::optional<Pose> Player::poseAt(double timeS) const {
  const auto next = std::ranges::upper_bound(steps_, timeS + 1e-6, {}, [](const auto& step) { return step.first.atS; });
  if (next == steps_.begin() || !std::prev(next)->second) return std::nullopt;
  return std::prev(next)->second(std::prev(next)->first.shareAt(timeS));
}

void Player::add(double seconds, Movement movement) {
  steps_.emplace_back(Span{freeS, freeS + seconds}, std::move(movement));
  freeS += seconds;
}

void Player::settle(const Pose& before, double seconds) {
  add(seconds, [this, before, after = pose()](float share) { return figure.between(before, after, share); });
}

Player& Company::add(const Field& node, const Clock& clock) {
  constexpr size_t kMostPlayers = 200;
  if (players_.size() == kMostPlayers)
    node.fail(R"(is one more than 200 mannequins, which is the limit; "copies" makes a crowd)");
  nodes_.push_back(node);
  return players_.emplace_back(node["id"].text(), Figure(node["heightM"].numberIn(0.5F, 2.6F, 1.75F), stock_.figures()),
                               clock);
}

Player* Company::find(const std::string& id) {
  const auto found = std::ranges::find(players_, id, &Player::id);
  return found == players_.end() ? nullptr : &*found;
}

std::vector<Vec3> Company::othersThan(const Player& player) const {
  std::vector<Vec3> places;
  for (const Player& other : players_) {
    if (&other != &player && other.isThere) places.push_back(other.pose().pelvisM);
  }
  return places;
}

Goal Company::goalOf(const Player& player, const Field& place, const Field& action, const Venue& venue) {
  constexpr float kTalkingM = 1.05F;
  const auto pointOf = [&](const Field& named) {
    const Player* other = named.isText() ? find(named.text()) : nullptr;
    return other != nullptr ? other->pose().pelvisM : venue.pointOf(named);
  };
  Goal goal{{player.feetM}, player.feetM};
  if (const Player* other = place.isText() ? find(place.text()) : nullptr) {
    goal = {.faces = pointOf(place)};
    const float frontDeg = yawOf(other->pose().turn * Vec3(0, 0, 1));
    for (const float turnDeg : {0.0F, 40.0F, -40.0F, 80.0F, -80.0F})
      goal.approaches.push_back(*goal.faces * kPlan + Vec3(0, other->feetM.y, 0) +
                                kTalkingM * heading(frontDeg + turnDeg));
  } else if (place) {
    const std::optional<SocketKind> pose = action["pose"] ? std::optional(action["pose"].choice(kPoses)) : std::nullopt;
    goal = venue.goalOf(place, pose, player.figure, player.feetM, othersThan(player));
  }
  if (action["face"]) std::tie(goal.faces, goal.yawDeg) = std::pair(pointOf(action["face"]), std::nullopt);
  if (action["yawDeg"]) goal.yawDeg = action["yawDeg"].number();
  // On the floor, nothing else says which way to sit or lie.
  if (goal.rest && !place.isText())
    goal.rest->turn =
        glm::angleAxis(glm::radians(goal.yawDeg.value_or(player.yawDeg)), Vec3(0, 1, 0)) * goal.rest->turn;
  return goal;
}

void Company::appear(Player& player, const Goal& goal) {
  player.isThere = true;
  player.feetM = goal.feetM.value_or(goal.approaches.front());
  player.yawDeg = yawDegAt(goal, player.feetM).value_or(0);
  std::tie(player.rest, player.approaches) = std::pair(goal.rest, goal.approaches);
  player.settle(player.pose(), 0);
}

bool Company::go(Player& player, const Goal& goal, const Field& action, Venue& venue, bool mayCheat) {
  const std::vector<Vec3> starts = player.rest ? player.approaches : std::vector{player.feetM};
  const bool staysPut = !player.rest && goal.feetM == player.feetM;
  std::vector<Vec3> path = staysPut ? starts : venue.route(starts, goal.approaches, othersThan(player));
  if (path.empty()) {
    if (!mayCheat) return false;
    stock_.warn({"film.no_route", player.id,
                 fmt::format("{}: there is no clear way, so {} walks straight there", action.where(), player.id)});
    path = {starts.front(), goal.approaches.front()};
  }
  if (player.rest) {
    player.feetM = path.front() = edgeOf(*player.rest, path.front());
    player.yawDeg = yawDegAt({.rest = player.rest}, player.feetM).value_or(0);
    const Pose before = std::exchange(player.rest, std::nullopt).value_or(Pose());
    player.settle(before, secondsToLeave(before));
  }
  path.front() = player.feetM;
  const std::optional<Vec3> endM = goal.rest && !goal.feetM ? edgeOf(*goal.rest, path.back()) : goal.feetM;
  if (endM) (path.size() > 1 ? path.back() : path.emplace_back()) = *endM;
  const Walk walk(player.figure, path, player.yawDeg, yawDegAt(goal, path.back()));
  if (glm::distance(path.front(), path.back()) > 0.02F || std::abs(walk.endYawDeg() - player.yawDeg) > 3) {
    player.add(player.clock.length(action["seconds"], player.freeS, walk.usualSeconds()),
               [walk](float share) { return walk.at(share); });
    std::tie(player.feetM, player.yawDeg) = std::pair(path.back(), walk.endYawDeg());
  }
  if (!goal.rest) return true;
  const Pose standing = player.pose();
  std::tie(player.rest, player.approaches) = std::pair(goal.rest, goal.approaches);
  player.settle(standing, secondsToLeave(*goal.rest));
  return true;
}

bool Company::perform(Player& player, const Field& action, Venue& venue, bool mayCheat) {
  action.allowOnly("at seconds go enter exit pose face yawDeg note");
  const double wasFreeS = std::exchange(player.freeS, std::max(player.freeS, player.clock.time(action["at"], 0)));
  if (action["enter"]) {
    Goal goal = goalOf(player, action["enter"], action["go"] ? Field() : action, venue);
    // A door is faced on the way out, and is behind on the way in.
    if (goal.faces && goal.feetM && !goal.yawDeg && !action["face"]) goal.yawDeg = yawOf(*goal.feetM - *goal.faces);
    appear(player, goal);
    if (!action["go"]) return true;
  }
  if (!player.isThere) action.fail(fmt::format(R"(is for {}, who has left; "enter" brings them back)", player.id));
  const Field exit = action["exit"];
  const Field place = exit && !exit.isFlag() ? exit : action["go"];
  const bool rises = player.rest && action["pose"].text("") == "stand";
  if (!place && action["pose"].text("stand") != "stand") action["pose"].fail(R"(needs a "go", to say where)");
  Goal goal = goalOf(player, place, action, venue);
  if (!place && rises) std::tie(goal.approaches, goal.feetM) = std::pair(player.approaches, std::nullopt);
  if ((place || rises || !player.rest) && !go(player, goal, action, venue, mayCheat)) {
    player.freeS = wasFreeS;
    return false;
  }
  if (exit && (!exit.isFlag() || exit.flag())) {
    player.add(0, {});
    player.isThere = false;
  }
  return true;
}

void Company::start(Player& player, const Field& node, const Venue& venue) {
  appear(player, goalOf(player, node["start"], node, venue));
}

void Company::plan(Venue& venue) {
  constexpr size_t kMostActions = 1000;
  std::vector<std::deque<Field>> waiting;
  for (Player& player : players_) {
    const Field& node = nodes_[waiting.size()];
    const std::vector<Field> actions = node["actions"] ? node["actions"].items(0, kMostActions) : std::vector<Field>();
    double lastS = 0;
    for (const Field& action : actions) {
      const double atS = player.clock.time(action["at"], lastS);
      requireOrder(action["at"], atS, std::exchange(lastS, atS));
    }
    waiting.emplace_back(actions.begin(), actions.end());
    if (node["start"] || actions.empty() || !actions.front()["enter"]) start(player, node, venue);
  }
  const auto nextS = [&](size_t p) {
    const Player& player = players_[p];
    return waiting[p].empty()
               ? 9 * kLongestFilmS
               : player.clock.originS() + std::max(player.freeS, player.clock.time(waiting[p].front()["at"], 0));
  };
  while (std::ranges::any_of(waiting, [](const auto& actions) { return !actions.empty(); })) {
    size_t first = 0;
    for (size_t p = 1; p < players_.size(); ++p) first = nextS(p) < nextS(first) ? p : first;
    Player& player = players_[first];
    const double startS = snapped(nextS(first) - player.clock.originS());
    perform(player, waiting[first].front(), venue);
    player.actions.push_back({startS, snapped(player.freeS)});
    waiting[first].pop_front();
  }
}

}  // namespace backlot::film
