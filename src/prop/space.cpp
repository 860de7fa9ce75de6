#include "prop/space.h"

#include <algorithm>

#include "base/dice.h"

namespace backlot::prop {
namespace {

constexpr float kCell = 1.0F / 80;
constexpr int kMargin = 6;
constexpr float kFarthest = kMargin * kCell;

}  // namespace

Space::Space(const geometry::Mesh& mesh)
    : bounds_(geometry::boundsOf(mesh)),
      diagonalM_(glm::length(bounds_.size())),
      grid_(bounds_, kCell * diagonalM_, kMargin),
      gaps_(distancesIn(grid_, geometry::FaceTree(mesh), kFarthest * diagonalM_)) {
  for (float& gap : gaps_) gap /= diagonalM_;
  fillHollows();
}

void Space::fillHollows() {
  constexpr float kWall = 1.2F * kCell;  // So the slits between boards let nothing in.
  // What can be seen from above or from a side is open.
  std::vector<uint8_t> isOpen(gaps_.size());
  for (const auto& [axis, isBackward] : {std::pair(0, false), {0, true}, {2, false}, {2, true}, {1, true}}) {
    Cell face = grid_.size;
    face[axis] = 1;
    grid_.forEach(Cell(0), face, [&, along = axis, back = isBackward](Cell /*cell*/, int first) {
      for (int i = 0; i < grid_.size[along]; ++i) {
        const int index = first + grid_.strides[along] * (back ? grid_.size[along] - 1 - i : i);
        if (gaps_[index] < kWall) break;
        isOpen[index] = 1;
      }
    });
  }
  // So is what is over that, up to a wall, as the inside of a lampshade is.
  const Cell low(0, kMargin + 2, 0);
  grid_.forEach(low, grid_.size, [&](Cell /*cell*/, int index) {
    if (gaps_[index] >= kWall && isOpen[index - grid_.strides.y] != 0) isOpen[index] = 1;
  });
  // And what is just round a corner from it, as behind a leg that lines up with three others.
  for (int step = 0; step < 3; ++step) {
    const std::vector<uint8_t> wasOpen = isOpen;
    grid_.forEach(Cell(kMargin), grid_.size - kMargin, [&](Cell /*cell*/, int index) {
      const int beside =
          wasOpen[index - 1] + wasOpen[index + 1] + wasOpen[index - grid_.strides.z] + wasOpen[index + grid_.strides.z];
      if (gaps_[index] >= kWall && beside > 0) isOpen[index] = 1;
    });
  }
  grid_.forEach(Cell(kMargin), grid_.size - kMargin, [&](Cell /*cell*/, int index) {
    if (isOpen[index] == 0 && gaps_[index] >= kWall) filled_.push_back(index);
  });
  for (const int index : filled_) {
    for (const int step : {0, 1, -1, grid_.strides.y, -grid_.strides.y, grid_.strides.z, -grid_.strides.z}) {
      if (isOpen[index + step] == 0) gaps_[index + step] = 0;
    }
  }
}

float Space::gapAt(Vec3 point) const {
  const Vec3 p = (point - grid_.firstM) / grid_.cellM;
  if (!(smallest(p) >= 0 && largest(p - Vec3(grid_.size - 1)) < 0)) return kFarthest;
  const Cell cell(p);
  const Vec3 f = p - Vec3(cell);
  const float* at = &gaps_[grid_.indexOf(cell)];
  const auto row = [&](int offset) { return at[offset] + f.x * (at[offset + 1] - at[offset]); };
  return glm::mix(glm::mix(row(0), row(grid_.strides.y), f.y),
                  glm::mix(row(grid_.strides.z), row(grid_.strides.z + grid_.strides.y), f.y), f.z);
}

std::vector<Vec3> Space::insides(size_t count) const {
  constexpr size_t kCellsEach = 40;
  std::vector<Vec3> points(std::min(count, filled_.size() / kCellsEach));
  for (size_t i = 0; i < points.size(); ++i) points[i] = grid_.middleOf(grid_.cellAt(Dice(i).pick(filled_)));
  return points;
}

}  // namespace backlot::prop
