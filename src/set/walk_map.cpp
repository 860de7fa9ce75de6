#include "set/walk_map.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

namespace backlot::set {
namespace {

constexpr float kWalkerRadiusM = 0.17F;  // Sidling between two chairs.
constexpr float kHighestStepM = 0.32F;
constexpr float kHeadroomM = 1.6F;
constexpr float kLastStepM = 0.32F;
constexpr float kWadedThroughM = 0.9F;  // Plants lower than this stop nobody.

/// Searches that spread at one pace, and become one when they meet.
class Fronts {
 public:
  explicit Fronts(size_t count) : leaders_(count), waiting_(count, 1), alive_(count) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  int leaderOf(int front) {
    while (leaders_[front] != front) front = leaders_[front] = leaders_[leaders_[front]];
    return front;
  }
  void gain(int front) { ++waiting_[leaderOf(front)]; }
  void spend(int front) { alive_ -= --waiting_[leaderOf(front)] == 0 ? 1 : 0; }
  void join(int front, int other) {
    std::tie(front, other) = std::pair(leaderOf(front), leaderOf(other));
    if (front == other) return;
    leaders_[other] = front;
    waiting_[front] += waiting_[other];
    --alive_;
  }
  bool isSpent(int front) { return waiting_[leaderOf(front)] == 0; }
  [[nodiscard]] size_t alive() const { return alive_; }

 private:
  std::vector<int> leaders_;
  std::vector<int> waiting_;  ///< Cells that it has still to spread from.
  size_t alive_;
};

float lastStepOf(float cellM) { return std::max(kLastStepM, 1.5F * cellM); }

}  // namespace

bool isWadedThrough(const Placed& thing) { return thing.isNature() && thing.extent().size().y < kWadedThroughM; }

WalkMap::WalkMap(const Room& room)
    : room_(room),
      cellM_(std::clamp(std::sqrt(room.sizeM.x * room.sizeM.z) / 110, 0.06F, 0.3F)),
      columns_(ceilToInt(room.sizeM.x / cellM_) + 2),
      rows_(ceilToInt(room.sizeM.z / cellM_) + 2),
      blockers_(static_cast<size_t>(columns_) * rows_, 1),
      isMain_(blockers_.size()),
      labels_(blockers_.size(), -1) {
  // The outermost cells stay blocked, so that a flood needs no test for the edge.
  forCellsIn(room.box().grown(Vec3(room.indoors ? -kWalkerRadiusM : 0)), [&](int cell, Vec3 /*middle*/) {
    blockers_[cell] = 0;
    isMain_[cell] = true;
    ++lead_.cells;
  });
}

template <class Visit>
void WalkMap::forCellsIn(const Bounds& box, Visit visit) const {
  const Vec3 first = room_.box().min - cellM_ / 2;
  const Vec3 low = glm::clamp((box.min - first) / cellM_, 1.0F, 1e6F);
  const Vec3 high = glm::clamp((box.max - first) / cellM_, Vec3(0), Vec3(columns_ - 2, 0, rows_ - 2));
  for (int row = ceilToInt(low.z); row <= floorToInt(high.z); ++row) {
    for (int column = ceilToInt(low.x); column <= floorToInt(high.x); ++column) {
      visit(row * columns_ + column, first + Vec3(column, 0, row) * cellM_);
    }
  }
}

Vec3 WalkMap::middleOf(int cell) const {
  const int row = cell / columns_;
  return room_.box().min - cellM_ / 2 + Vec3(cell % columns_, 0, row) * cellM_;
}

WalkMap::Cells WalkMap::cellsOf(const Placed& thing) const {
  const Element& element = thing.element;
  if (element.isShell() || element.isOpening() || element.on == "air") return {};
  if (isWadedThrough(thing)) return {};
  const std::vector<Bounds> trunk{thing.piece->footprint};
  const float radius = kWalkerRadiusM / element.scale;
  Cells cells;
  std::vector<bool> isListed(blockers_.size());
  for (const Bounds& part : thing.isNature() ? trunk : thing.piece->cover) {
    const Bounds box = part.transformed(thing.frame);
    if (box.max.y < kHighestStepM || box.min.y > kHeadroomM) continue;
    forCellsIn(box.grown(Vec3(kWalkerRadiusM)), [&](int cell, Vec3 middle) {
      if (isListed[cell]) return;
      const Vec3 p = transformPoint(thing.inverse, middle);
      const Vec3 off = p - glm::clamp(p, part.min, part.max);
      isListed[cell] = square(off.x) + square(off.z) < square(radius);
      if (isListed[cell]) cells.push_back(cell);
    });
  }
  return cells;
}

Bounds WalkMap::withinAStepOf(const Cells& cells) const {
  Bounds box;
  for (const int cell : cells) box.add(middleOf(cell));
  return box.grown(Vec3(lastStepOf(cellM_) + cellM_));
}

Bounds WalkMap::push(const Placed& thing) {
  Step& step = steps_.emplace_back(Step{cellsOf(thing), {}, lead_});
  const auto leave = [&](int cell) {
    isMain_[step.flipped.emplace_back(cell)] = false;
    --lead_.cells;
  };
  for (const int cell : step.blocked) {
    ++blockers_[cell];
    if (isMain_[cell]) leave(cell);
  }
  for (const Cells& pocket : pocketsBeside(step.flipped)) {
    std::ranges::for_each(pocket, leave);
    lead_.rivalCells = std::max(lead_.rivalCells, static_cast<int>(pocket.size()));
  }
  if (!step.flipped.empty() && lead_.cells <= lead_.rivalCells)
    std::ranges::copy(flood(), std::back_inserter(step.flipped));
  return withinAStepOf(step.flipped);
}

Bounds WalkMap::pop() {
  const Step step = std::move(steps_.back());
  steps_.pop_back();
  for (const int cell : step.blocked) --blockers_[cell];
  for (const int cell : step.flipped) isMain_[cell].flip();
  lead_ = step.before;
  return withinAStepOf(step.flipped);
}

// A search spreads from each cell of the rim until one is left. So the cost is that of the pockets, or of the way round
// the thing, and not that of the floor (Even and Shiloach, 1981).
std::vector<WalkMap::Cells> WalkMap::pocketsBeside(const Cells& closed) {
  Cells seen;
  for (const int cell : closed) {
    for (const int rim : beside(cell)) {
      if (!isMain_[rim] || labels_[rim] >= 0) continue;
      labels_[rim] = static_cast<int>(seen.size());
      seen.push_back(rim);
    }
  }
  Fronts fronts(seen.size());
  for (size_t next = 0; fronts.alive() > 1; ++next) {
    const int front = labels_[seen[next]];
    for (const int cell : beside(seen[next])) {
      if (!isMain_[cell]) continue;
      if (labels_[cell] < 0) fronts.gain(labels_[seen.emplace_back(cell)] = front);
      fronts.join(front, labels_[cell]);
    }
    fronts.spend(front);
  }
  std::vector<Cells> pockets;
  std::map<int, size_t> pocketOf;
  for (const int cell : seen) {
    const int front = std::exchange(labels_[cell], -1);
    if (!fronts.isSpent(front)) continue;
    const auto [at, isNew] = pocketOf.try_emplace(fronts.leaderOf(front), pockets.size());
    (isNew ? pockets.emplace_back() : pockets[at->second]).push_back(cell);
  }
  return pockets;
}

WalkMap::Cells WalkMap::flood() {
  int largest = -2;
  lead_ = {};
  Cells stretch;
  for (int start = 0; start < columns_ * rows_; ++start) {
    if (blockers_[start] > 0 || labels_[start] >= 0) continue;
    stretch.assign(1, labels_[start] = start);
    for (size_t next = 0; next < stretch.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
      for (const int cell : beside(stretch[next])) {
        if (blockers_[cell] == 0 && labels_[cell] < 0) labels_[stretch.emplace_back(cell)] = start;
      }
    }
    const auto cells = static_cast<int>(stretch.size());
    lead_.rivalCells = std::max(lead_.rivalCells, std::min(cells, lead_.cells));
    if (cells > lead_.cells) std::tie(lead_.cells, largest) = std::pair(cells, start);
  }
  Cells flipped;
  for (int cell = 0; cell < columns_ * rows_; ++cell) {
    if (isMain_[cell] != (std::exchange(labels_[cell], -1) == largest)) isMain_[flipped.emplace_back(cell)].flip();
  }
  return flipped;
}

bool WalkMap::reaches(Vec3 point) const {
  point.y = 0;
  if (!room_.indoors && !room_.box().holds(point)) return true;
  const float step = lastStepOf(cellM_);
  bool reached = false;
  forCellsIn(Bounds{point, point}.grown(Vec3(step)), [&](int cell, Vec3 middle) {
    reached = reached || (isMain_[cell] && square(middle.x - point.x) + square(middle.z - point.z) <= square(step));
  });
  return reached;
}

}  // namespace backlot::set
