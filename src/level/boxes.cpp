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

}  // namespace

std::vector<Bounds> joinedBoxes(std::vector<Bounds> boxes, float slackM, size_t most) {
  boxes = thinned(std::move(boxes), slackM);
  // What each box truly holds, so that many small joins cannot creep across an opening.
  std::vector<float> held;
  held.reserve(boxes.size());
  for (const Bounds& box : boxes) held.push_back(box.grown(Vec3(slackM)).volume());
  const auto heldBy = [&](size_t a, size_t b) {
    const float shared = boxes[a].grown(Vec3(slackM)).clippedTo(boxes[b].grown(Vec3(slackM))).volume();
    return std::max({held[a] + held[b] - shared, held[a], held[b]});
  };
  const auto wasteOf = [&](size_t a, size_t b) { return both(boxes[a], boxes[b]).volume() - heldBy(a, b); };
  const auto bestFor = [&](size_t a) {
    std::pair best(std::numeric_limits<float>::max(), a);
    for (size_t b = 0; b < boxes.size(); ++b) {
      // Of those that waste nothing, the join that adds least comes first.
      const float added = both(boxes[a], boxes[b]).volume() - std::max(boxes[a].volume(), boxes[b].volume());
      const float waste = wasteOf(a, b);
      if (b != a && !boxes[b].empty())
        best = std::min(best, {waste > 0 ? waste : -1 / (1 + added / (slackM * slackM * slackM)), b});
    }
    return best;
  };
  std::vector<std::pair<float, size_t>> partners;
  for (size_t a = 0; a < boxes.size(); ++a) partners.push_back(bestFor(a));
  for (size_t left = boxes.size(); left > 1; --left) {
    const size_t a = std::ranges::min_element(partners) - partners.begin();
    const auto [waste, b] = partners[a];
    if (waste > 0 && left <= most) break;
    held[a] = heldBy(a, b);
    boxes[a].add(std::exchange(boxes[b], {}));
    partners[b] = {std::numeric_limits<float>::max(), b};
    for (size_t c = 0; c < boxes.size(); ++c) {
      if (!boxes[c].empty() && (c == a || partners[c].second == a || partners[c].second == b)) partners[c] = bestFor(c);
    }
  }
  std::erase_if(boxes, [](const Bounds& box) { return box.empty(); });
  return boxes;
}

}  // namespace backlot::level
