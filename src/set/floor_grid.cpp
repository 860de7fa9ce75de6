#include "set/floor_grid.h"

#include <algorithm>

namespace backlot::set {
namespace {

constexpr float kSquareM = 2.5F;

}  // namespace

FloorGrid::FloorGrid(const geometry::Bounds& floor)
    : cornerM_(floor.min), last_(floor.size() / kSquareM), squares_(static_cast<size_t>(last_.x + 1) * (last_.z + 1)) {}

glm::ivec3 FloorGrid::squareAt(Vec3 point) const {
  return glm::clamp((point - cornerM_) / kSquareM, Vec3(0), Vec3(last_));
}

template <class Visit>
void FloorGrid::forSquaresIn(const geometry::Bounds& box, Visit visit) const {
  const glm::ivec3 low = squareAt(box.min);
  const glm::ivec3 high = squareAt(box.max);
  for (int z = low.z; z <= high.z; ++z) {
    for (int x = low.x; x <= high.x; ++x) visit(z * (last_.x + 1) + x);
  }
}

void FloorGrid::push(const geometry::Bounds& box) {
  forSquaresIn(box, [&](int square) { squares_[square].push_back(static_cast<int>(boxes_.size())); });
  boxes_.push_back(box);
}

void FloorGrid::pop() {
  forSquaresIn(boxes_.back(), [&](int square) { squares_[square].pop_back(); });
  boxes_.pop_back();
}

std::vector<int> FloorGrid::near(const geometry::Bounds& box) const {
  std::vector<int> found;
  forSquaresIn(box, [&](int square) { found.insert(found.end(), squares_[square].begin(), squares_[square].end()); });
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

}  // namespace backlot::set
