#include "set/walk_map.h"

#include <algorithm>
#include <array>
#include <utility>

namespace backlot::set {
namespace {

constexpr float kWalkerRadiusM = 0.17F;  // Sidling between two chairs.
constexpr float kHighestStepM = 0.32F;
constexpr float kHeadroomM = 1.6F;
constexpr float kLastStepM = 0.32F;
constexpr float kWadedThroughM = 0.9F;  // Plants lower than this stop nobody.

}  // namespace

bool isWadedThrough(const Placed& thing) { return thing.isNature() && thing.extent().size().y < kWadedThroughM; }

WalkMap::WalkMap(const Room& room)
    : room_(room),
      cellM_(std::clamp(std::sqrt(room.sizeM.x * room.sizeM.z) / 110, 0.06F, 0.3F)),
      columns_(ceilToInt(room.sizeM.x / cellM_) + 2),
      rows_(ceilToInt(room.sizeM.z / cellM_) + 2),
      blockers_(static_cast<size_t>(columns_) * rows_, 1) {
  // The outermost cells stay blocked, so that a flood needs no test for the edge.
  forCellsIn(room.box().grown(Vec3(room.indoors ? -kWalkerRadiusM : 0)),
             [&](int cell, Vec3 /*middle*/) { blockers_[cell] = 0; });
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

void WalkMap::block(const Cells& cells) {
  Cells closed;
  std::ranges::copy_if(cells, std::back_inserter(closed), [&](int cell) { return blockers_[cell]++ == 0; });
  if (!regions_.empty() && !closed.empty() && !mendRegions(closed)) regions_.clear();
}

// The main region is still one if all of it that is beside the closed cells joins up nearby, or is a pocket.
bool WalkMap::mendRegions(const Cells& closed) {
  constexpr int kNearCells = 16;
  const auto placeOf = [&](int cell) { return glm::ivec2(cell % columns_, cell / columns_); };
  glm::ivec2 low = placeOf(closed.front());
  glm::ivec2 high = low;
  for (const int cell : closed) {
    regions_[cell] = -1;
    low = glm::min(low, placeOf(cell) - kNearCells);
    high = glm::max(high, placeOf(cell) + kNearCells);
  }
  lead_ -= static_cast<int>(closed.size());
  const std::array steps{-1, 1, -columns_, columns_};
  Cells open;  // The part that leads away. Like each pocket, it is taken out of the main region as it is found.
  for (size_t i = 0; i < closed.size() * steps.size(); ++i) {
    Cells part;
    const auto take = [&](int cell) {
      if (regions_[cell] == mainRegion_) regions_[part.emplace_back(cell)] = -1;
    };
    take(closed[i / steps.size()] + steps[i % steps.size()]);
    bool leadsAway = false;
    for (size_t next = 0; next < part.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
      const bool isNear = glm::clamp(placeOf(part[next]), low, high) == placeOf(part[next]);
      leadsAway |= !isNear;
      for (size_t step = 0; isNear && step < steps.size(); ++step) take(part[next] + steps[step]);
    }
    if (leadsAway && !open.empty()) return false;
    if (leadsAway) open = std::exchange(part, {});
    lead_ -= 2 * static_cast<int>(part.size());
  }
  for (const int cell : open) regions_[cell] = mainRegion_;
  return lead_ > 0;
}

void WalkMap::unblock(const Cells& cells) {
  for (const int cell : cells) {
    if (--blockers_[cell] == 0) regions_.clear();
  }
}

void WalkMap::flood() const {
  regions_.assign(blockers_.size(), -1);
  size_t mostCells = 0;
  size_t nextMost = 0;
  Cells region;
  for (int start = 0; start < columns_ * rows_; ++start) {
    if (blockers_[start] > 0 || regions_[start] >= 0) continue;
    region.assign(1, start);
    regions_[start] = start;
    for (size_t next = 0; next < region.size(); ++next) {
      for (const int step : {-1, 1, -columns_, columns_}) {
        const int cell = region[next] + step;
        if (blockers_[cell] > 0 || regions_[cell] >= 0) continue;
        regions_[cell] = start;
        region.push_back(cell);
      }
    }
    nextMost = std::max(nextMost, std::min(region.size(), mostCells));
    if (region.size() > mostCells) std::tie(mostCells, mainRegion_) = std::pair(region.size(), start);
  }
  lead_ = static_cast<int>(mostCells - nextMost);
}

bool WalkMap::reaches(Vec3 point) const {
  point.y = 0;
  if (!room_.indoors && !room_.box().holds(point)) return true;
  if (regions_.empty()) flood();
  const float step = std::max(kLastStepM, 1.5F * cellM_);
  bool reached = false;
  forCellsIn(Bounds{point, point}.grown(Vec3(step)), [&](int cell, Vec3 middle) {
    reached |= regions_[cell] == mainRegion_ && square(middle.x - point.x) + square(middle.z - point.z) <= square(step);
  });
  return reached;
}

}  // namespace backlot::set
