// Dijkstra's search over a grid whose cells are tested only when they are reached, and whose heights follow the ground,
// so that stairs and stages need nothing of their own.
#include "level/route.h"

#include <algorithm>
#include <utility>

#include "surface/grid.h"

namespace backlot::level {
namespace {

constexpr float kStepM = 0.32F;
constexpr float kHeightM = 1.6F;
constexpr float kLastStepM = 0.4F;

float across(Vec3 a, Vec3 b) { return glm::length(Vec2(a.x - b.x, a.z - b.z)); }

}  // namespace

const set::Element* wayInOf(const set::Set& set) {
  const bool isAPlan = set.element(set::kGroundId) == nullptr;
  const auto leadsOut = [&](const set::Element& door) {
    const Vec3 behind = door.originM - surface::kPitchM / 2 * heading(door.yawDeg);
    return isAPlan && std::ranges::none_of(set.elements, [&](const set::Element& one) {
             return one.isShell() && one.on == "floor" && glm::distance(one.originM, behind) < surface::kPitchM / 2;
           });
  };
  const set::Element* best = nullptr;
  for (const set::Element& door : set.elements) {
    if (door.role != "door") continue;
    if (best == nullptr || (leadsOut(door) && (!leadsOut(*best) || door.originM.z > best->originM.z))) best = &door;
  }
  return best;
}

Vec3 insideOf(const set::Element& door, const set::Room& room) {
  const Vec3 way = heading(door.yawDeg);
  const bool facesOut = room.indoors && !room.box().holds(door.originM + way + Vec3(0, 1, 0));
  return door.originM + (facesOut ? -0.5F : 0.5F) * way;
}

float Route::lengthM() const {
  float sum = 0;
  for (size_t p = 1; p < pointsM.size(); ++p) sum += glm::distance(pointsM[p - 1], pointsM[p]);
  return sum;
}

Walker::Walker(const geometry::FaceTree& obstacles, const set::Room& room, Vec3 from, float radiusM,
               std::vector<Vec3> people)
    : obstacles_(obstacles),
      people_(std::move(people)),
      bounds_(room.box().grown({room.indoors ? 0 : 3, 50, room.indoors ? 0 : 3})),
      from_(from),
      radiusM_(radiusM),
      cellM_(std::clamp(std::sqrt(room.sizeM.x * room.sizeM.z) / 250, 0.05F, 0.12F)) {
  const int near = floorToInt(kLastStepM / cellM_);
  for (int i = 0; i < (2 * near + 1) * (2 * near + 1); ++i) {
    const Vec3 off = cellM_ * Vec3(i % (2 * near + 1) - near, 0, i / (2 * near + 1) - near);
    if (!obstacles_.hit(from + Vec3(0, 1, 0), unitOr(off, {0, 1, 0}), glm::length(off)))
      reach(from + off, nullptr, 3 * glm::length(off));
  }
}

std::optional<Vec3> Walker::stepTo(Vec3 to) const {
  constexpr float kLeastRiseM = 0.1F;
  constexpr float kPersonM = 0.28F;
  const auto isInTheWay = [&](Vec3 person) { return across(person, to) < kPersonM + radiusM_; };
  if (!bounds_.holds(to) || std::ranges::any_of(people_, isInTheWay)) return std::nullopt;
  const std::optional<geometry::Spot> ground = obstacles_.hit(to + Vec3(0, kStepM, 0), {0, -1, 0}, 2 * kStepM);
  if (!ground) return std::nullopt;
  // Balls up the capsule, each a little large, so that nothing gets between two of them or between two cells.
  const float ballM = std::sqrt(square(radiusM_) + square(kLeastRiseM / 2) + square(cellM_) / 2);
  const float topM = kHeightM - radiusM_;
  for (float heightM = kStepM + radiusM_;;) {
    const float clearM = obstacles_.distanceTo(ground->point + Vec3(0, heightM, 0), 0.45F);
    if (clearM < ballM) return std::nullopt;
    if (heightM == topM) return ground->point;
    heightM = std::min(heightM + std::max(std::sqrt(square(clearM) - square(ballM)), kLeastRiseM), topM);
  }
}

bool Walker::isStraight(Vec3 from, Vec3 to) const {
  constexpr float kStrayM = 0.08F;  // Between the turns, the ground keeps this near to the line.
  const int steps = ceilToInt(across(from, to) / cellM_);
  for (int step = steps - 1; step > 0; --step) {
    const Vec3 on = glm::mix(from, to, ratio(step, steps));
    const std::optional<Vec3> feet = stepTo(on);
    if (!feet || std::abs(feet->y - on.y) > kStrayM) return false;
  }
  return true;
}

void Walker::reach(Vec3 to, const Place* before, float walkedM) {
  // One storey is another's neighbour only by way of the steps between.
  const glm::u64vec3 cell(glm::round((to - from_) / Vec3(cellM_, kStepM, cellM_)) + 5e5F);
  const auto [found, isNew] = places_.try_emplace(cell.x << 40U | cell.y << 20U | cell.z);
  Place& place = found->second;
  if (isNew) place.feet = stepTo(to);
  if (!place.feet || place.isDone || walkedM >= place.walkedM) return;
  place.walkedM = walkedM;
  place.before = before;
  waiting_.emplace(walkedM, found->first);
}

bool Walker::goOn() {
  while (!waiting_.empty()) {
    Place& place = places_.at(waiting_.top().second);
    waiting_.pop();
    if (std::exchange(place.isDone, true)) continue;
    done_.push_back(&place);
    // Climbing onto things costs, so that a walk goes round a low table.
    const float climbM = place.before == nullptr ? 0 : std::abs(place.feet->y - place.before->feet->y);
    for (int i = 0; i < 9; ++i) {
      const Vec3 step = cellM_ * Vec3(i % 3 - 1, 0, i / 3 - 1);
      if (i != 4) reach(*place.feet + step, &place, place.walkedM + glm::length(step) + 8 * climbM);
    }
    return true;
  }
  return false;
}

std::optional<Route> Walker::routeTo(const std::vector<Vec3>& goals) {
  const Place* best = nullptr;
  float bestM = kLastStepM;
  float untilM = geometry::FaceTree::kAnyDistance;  // Once it is near, it walks only a little further to be nearer.
  for (size_t next = 0; (next < done_.size() || goOn()) && done_[next]->walkedM < untilM; ++next) {
    const Vec3 feet = *done_[next]->feet;
    for (const Vec3 goal : goals) {
      const float gapM = across(feet, goal) + std::max(std::abs(feet.y - goal.y) - 2 * kStepM, 0.0F);
      if (gapM >= bestM) continue;
      if (best == nullptr) untilM = done_[next]->walkedM + 1.5F * kLastStepM;
      std::tie(best, bestM) = std::pair(done_[next], gapM);
    }
  }
  if (best == nullptr) return std::nullopt;
  std::vector<Vec3> cells;
  for (; best != nullptr; best = best->before) cells.push_back(*best->feet);
  std::ranges::reverse(cells);

  Route route{{cells.front()}, radiusM_};
  for (size_t at = 0; at + 1 < cells.size(); route.pointsM.push_back(cells[at])) {
    // The longest straight leg, found in ever shorter strides.
    size_t end = at + 1;
    for (size_t stride = 64; stride > 0; stride /= 2) {
      while (end + stride < cells.size() && isStraight(cells[at], cells[end + stride])) end += stride;
    }
    at = end;
  }
  return route;
}

}  // namespace backlot::level
