// A* (Hart, Nilsson and Raphael, 1968) over a grid whose cells are tested only when they are reached, and whose heights
// follow the ground, so that stairs and stages need nothing of their own.
#include "level/route.h"

#include <algorithm>
#include <queue>
#include <unordered_map>

namespace backlot::level {
namespace {

constexpr float kLastStepM = 0.4F;

float across(Vec3 a, Vec3 b) { return std::hypot(a.x - b.x, a.z - b.z); }

}  // namespace

float Route::lengthM() const {
  float sum = 0;
  for (size_t p = 1; p < pointsM.size(); ++p) sum += glm::distance(pointsM[p - 1], pointsM[p]);
  return sum;
}

Router::Router(const geometry::Mesh& obstacles, const set::Room& room)
    : tree_(obstacles),
      reach_(room.box().grown({room.indoors ? 0 : 3, 50, room.indoors ? 0 : 3})),
      cellM_(std::clamp(std::sqrt(room.sizeM.x * room.sizeM.z) / 250, 0.05F, 0.12F)) {}

std::optional<Vec3> Router::stepTo(Vec3 to, float radiusM) const {
  if (!reach_.holds(to)) return std::nullopt;
  const std::optional<geometry::Spot> ground = tree_.hit(to + Vec3(0, kStepM, 0), {0, -1, 0}, 2 * kStepM);
  if (!ground) return std::nullopt;
  // Balls up the capsule, each a little large, so that nothing gets between two of them or between two cells.
  constexpr int kBalls = 11;
  const float ballM = std::sqrt(square(radiusM) + square(0.05F) + square(cellM_) / 2);
  for (int ball = 0; ball < kBalls; ++ball) {
    const float heightM = glm::mix(kStepM + radiusM, kHeightM - radiusM, ratio(ball, kBalls - 1));
    if (tree_.nearest(ground->point + Vec3(0, heightM, 0), ballM)) return std::nullopt;
  }
  return ground->point;
}

bool Router::isStraight(Vec3 from, Vec3 to, float radiusM) const {
  constexpr float kStrayM = 0.08F;  // Between the turns, the ground keeps this near to the line.
  const int steps = ceilToInt(across(from, to) / cellM_);
  for (int step = 1; step < steps; ++step) {
    const Vec3 on = glm::mix(from, to, ratio(step, steps));
    const std::optional<Vec3> feet = stepTo(on, radiusM);
    if (!feet || std::abs(feet->y - on.y) > kStrayM) return false;
  }
  return true;
}

std::optional<Route> Router::search(Vec3 from, const std::vector<Vec3>& goals, float radiusM) const {
  struct Place {
    std::optional<Vec3> feet;
    float walkedM = std::numeric_limits<float>::max();
    const Place* before = nullptr;
    bool isDone = false;
  };
  std::unordered_map<uint64_t, Place> places;
  std::priority_queue<std::pair<float, uint64_t>, std::vector<std::pair<float, uint64_t>>, std::greater<>> open;
  const auto gapTo = [&](Vec3 feet, Vec3 goal) {
    return across(feet, goal) + std::max(std::abs(feet.y - goal.y) - 2 * kStepM, 0.0F);
  };
  const auto nearestGoal = [&](Vec3 feet) {
    return std::ranges::min_element(goals, {}, [&](Vec3 goal) { return gapTo(feet, goal); });
  };
  const auto reach = [&](Vec3 to, const Place* before, float walkedM) {
    // One storey is another's neighbour only by way of the steps between.
    const glm::u64vec3 cell(glm::round((to - from) / Vec3(cellM_, kStepM, cellM_)) + 1e5F);
    const auto [found, isNew] = places.try_emplace(cell.x << 40U | cell.y << 20U | cell.z);
    Place& place = found->second;
    if (isNew) place.feet = stepTo(to, radiusM);
    if (!place.feet || place.isDone || walkedM >= place.walkedM) return;
    place.walkedM = walkedM;
    place.before = before;
    open.emplace(walkedM + gapTo(*place.feet, *nearestGoal(*place.feet)), found->first);
  };
  const int near = floorToInt(kLastStepM / cellM_);
  for (int i = 0; i < (2 * near + 1) * (2 * near + 1); ++i) {
    const Vec3 off = cellM_ * Vec3(i % (2 * near + 1) - near, 0, i / (2 * near + 1) - near);
    if (!tree_.hit(from + Vec3(0, 1, 0), unitOr(off, {0, 1, 0}), glm::length(off)))
      reach(from + off, nullptr, 3 * glm::length(off));
  }

  const Place* best = nullptr;
  float bestM = kLastStepM;
  for (int patience = 400; !open.empty() && patience > 0 && bestM > 0.75F * cellM_;
       patience -= best != nullptr ? 1 : 0) {
    Place& place = places.at(open.top().second);
    open.pop();
    if (std::exchange(place.isDone, true)) continue;
    if (const float gap = gapTo(*place.feet, *nearestGoal(*place.feet)); gap < bestM)
      std::tie(best, bestM) = std::pair(&place, gap);
    for (int i = 0; i < 9; ++i) {
      const Vec3 step = cellM_ * Vec3(i % 3 - 1, 0, i / 3 - 1);
      // Climbing onto things costs, so that a walk goes round a low table.
      const float climbM = place.before == nullptr ? 0 : std::abs(place.feet->y - place.before->feet->y);
      if (i != 4) reach(*place.feet + step, &place, place.walkedM + glm::length(step) + 4 * climbM);
    }
  }
  if (best == nullptr) return std::nullopt;
  Route route{.radiusM = radiusM, .goal = static_cast<size_t>(nearestGoal(*best->feet) - goals.begin())};
  for (; best != nullptr; best = best->before) route.pointsM.push_back(*best->feet);
  std::ranges::reverse(route.pointsM);
  return route;
}

std::optional<Route> Router::route(Vec3 from, const std::vector<Vec3>& goals) const {
  for (const float radiusM : {0.25F, 0.13F}) {
    std::optional<Route> found = search(from, goals, radiusM);
    if (!found) continue;
    const std::vector<Vec3> cells = std::exchange(found->pointsM, {});
    found->pointsM.push_back(cells.front());
    for (size_t next = 1; next < cells.size(); ++next) {
      if (next + 1 == cells.size() || !isStraight(found->pointsM.back(), cells[next + 1], radiusM))
        found->pointsM.push_back(cells[next]);
    }
    return found;
  }
  return std::nullopt;
}

}  // namespace backlot::level
