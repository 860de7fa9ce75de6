#include "level/boxes.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

namespace backlot::level {
namespace {

using geometry::Bounds;

Bounds both(Bounds a, const Bounds& b) {
  a.add(b);
  return a;
}

/// Those of one cell become one, in cells that grow until few enough are left to compare in pairs.
std::vector<Bounds> thinned(std::vector<Bounds> boxes, float cellM) {
  constexpr size_t kMostCompared = 300;
  while (boxes.size() > kMostCompared) {
    std::map<std::array<int, 6>, Bounds> cells;
    for (const Bounds& box : boxes) {
      const glm::ivec3 low = glm::floor(box.min / cellM);
      const glm::ivec3 high = glm::floor(box.max / cellM);
      cells[{low.x, low.y, low.z, high.x, high.y, high.z}].add(box);
    }
    boxes.clear();
    for (const auto& [cell, box] : cells) boxes.push_back(box);
    cellM *= 1.4F;
  }
  return boxes;
}

/// A box, and what it knows of those that it was made of, so that many small joins cannot creep across an opening.
struct Block {
  Bounds box;
  Bounds core;  ///< What it was before it took in any trim.
  float heldM3 = 0;
};

class Joiner {
 public:
  Joiner(const std::vector<Bounds>& boxes, float slackM) : slack_(slackM) {
    for (const Bounds& box : boxes) blocks_.push_back({box, box, box.grown(slack_).volume()});
  }

  std::vector<Bounds> joined(size_t most) {
    std::vector<std::pair<float, size_t>> partners(blocks_.size());
    for (size_t a = 0; a < blocks_.size(); ++a) partners[a] = bestFor(a);
    for (size_t left = blocks_.size(); left > 1; --left) {
      const size_t a = std::ranges::min_element(partners) - partners.begin();
      const auto [cost, b] = partners[a];
      if (cost > 0 && left <= most) break;
      blocks_[a] = joinOf(blocks_[a], std::exchange(blocks_[b], {}));
      partners[b] = {std::numeric_limits<float>::max(), b};
      for (size_t c = 0; c < blocks_.size(); ++c) {
        if (!blocks_[c].box.empty() && (c == a || partners[c].second == a || partners[c].second == b))
          partners[c] = bestFor(c);
      }
    }
    std::vector<Bounds> boxes;
    for (const Block& block : blocks_) {
      if (!block.box.empty()) boxes.push_back(block.box);
    }
    return boxes;
  }

 private:
  [[nodiscard]] Block joinOf(const Block& a, const Block& b) const {
    const Bounds box = both(a.box, b.box);
    const Block& larger = a.heldM3 > b.heldM3 ? a : b;
    if (larger.core.grown(slack_).holds(box))
      return {box, larger.core, larger.heldM3 + box.grown(slack_).volume() - larger.box.grown(slack_).volume()};
    const float shared = a.box.grown(slack_).clippedTo(b.box.grown(slack_)).volume();
    return {box, box, std::max(a.heldM3 + b.heldM3 - shared, larger.heldM3)};
  }

  /// The cost of its cheapest join, and with which. One that is under 0 may be made freely.
  [[nodiscard]] std::pair<float, size_t> bestFor(size_t a) const {
    const float freeM3 = 250 * slack_.x * slack_.x * slack_.x;
    std::pair best(std::numeric_limits<float>::max(), a);
    for (size_t b = 0; b < blocks_.size(); ++b) {
      if (b == a || blocks_[b].box.empty()) continue;
      const Block join = joinOf(blocks_[a], blocks_[b]);
      const float wasteM3 = join.box.grown(slack_).volume() - join.heldM3;
      best = std::min(best, {wasteM3 - std::min(freeM3, 0.3F * join.heldM3), b});
    }
    return best;
  }

  Vec3 slack_;
  std::vector<Block> blocks_;
};

}  // namespace

std::vector<Bounds> joinedBoxes(std::vector<Bounds> boxes, float slackM, size_t most) {
  return Joiner(thinned(std::move(boxes), slackM), slackM).joined(most);
}

}  // namespace backlot::level
