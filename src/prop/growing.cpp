#include "prop/growing.h"

#include <algorithm>

#include "base/dice.h"
#include "geometry/samples.h"

namespace backlot::prop {
namespace {

constexpr float kBlocked = 1e9F;
constexpr int kMostAcross = 16;   // Points along one side of a patch.
constexpr float kNoise = 0.008F;  // The gap that the grid may give for a point on a thin part.

/// The gaps over a patch of skin.
struct Gaps {
  void add(float gap) {
    widest = std::max(widest, gap);
    sum += std::max(gap - kNoise, 0.0F);
    ++count;
  }

  float widest = 0;
  float sum = 0;
  float count = 0;
};

/// The sides of a box are numbered -X, +X, -Y and so on. A cylinder has its two ends under Y's numbers and all of its
/// wall under the others; a sphere is all one.
Gaps gapsOn(const Collider& collider, int side, const Space& space) {
  const float spacingM = 2 * space.cellM();
  const Vec3 half = collider.halfExtentsM;
  const int axis = side / 2;
  const float sign = side % 2 == 0 ? -1 : 1;
  Gaps gaps;
  const auto add = [&](Vec3 local) { gaps.add(space.gapAt(transformPoint(collider.frame, local))); };
  const auto across = [&](float halfM, auto visit) {
    const int steps = std::min(ceilToInt(2 * halfM / spacingM + 1e-3F), kMostAcross);
    for (int i = 0; i <= steps; ++i) visit(halfM * (2 * ratio(i, steps) - 1));
  };
  const auto round = [&](float radius, auto visit) {
    const int steps = 4 * std::min(ceilToInt(kPi * radius / (2 * spacingM) + 1), kMostAcross / 2);
    for (int i = 0; i < steps; ++i) visit(radius * heading(360 * ratio(i, steps)));
  };
  if (collider.shape == ColliderShape::Sphere) {
    static const std::vector<Vec3> kWays = geometry::directions(200);
    for (const Vec3 way : kWays) add(half.x * way);
  } else if (collider.shape == ColliderShape::Cylinder && axis != 1) {
    round(half.x, [&](Vec3 rim) { across(half.y, [&](float y) { add({rim.x, y, rim.z}); }); });
  } else {
    across(half[(axis + 1) % 3], [&](float u) {
      across(half[(axis + 2) % 3], [&](float v) {
        Vec3 local;
        local[(axis + 1) % 3] = u;
        local[(axis + 2) % 3] = v;
        local[axis] = 0;
        if (collider.shape == ColliderShape::Cylinder) local *= half.x / std::max(glm::length(local), half.x);
        local[axis] = sign * half[axis];
        add(local);
      });
    });
  }
  return gaps;
}

/// One side moves out by a step. What is round widens toward that side, or evenly for a seventh.
Collider stepped(Collider collider, int side, float stepM) {
  const int axis = side / 2;
  const bool widens =
      collider.shape == ColliderShape::Sphere || (collider.shape == ColliderShape::Cylinder && axis != 1);
  if (widens) collider.halfExtentsM += Vec3(1, collider.shape == ColliderShape::Sphere ? 1 : 0, 1) * (stepM / 2);
  if (axis == 3) return collider;
  if (!widens) collider.halfExtentsM[axis] += stepM / 2;
  collider.frame[3] += collider.frame[axis] * (side % 2 == 0 ? -stepM / 2 : stepM / 2);
  return collider;
}

/// Whether that side has passed all of the solid.
bool isPast(const Collider& collider, int side, const geometry::Bounds& bounds) {
  if (side >= 6) return false;
  const Vec3 way = Vec3(collider.frame[side / 2]) * (side % 2 == 0 ? -1.0F : 1.0F);
  return glm::dot(Vec3(collider.frame[3]) - bounds.middle(), way) + collider.halfExtentsM[side / 2] >
         glm::dot(bounds.size() / 2.0F, glm::abs(way));
}

}  // namespace

Collider grown(Collider seed, const Space& space, float mostGap) {
  // A side's cost only rises as the others grow, so the last one found for it serves until it is the least.
  std::vector<float> costs(seed.shape == ColliderShape::Box ? 6 : 7, 0);
  std::vector<float> steps(costs.size(), 0);
  for (;;) {
    int side = 0;
    for (int other = 1; other < std::ssize(costs); ++other) {
      if (std::pair(costs[other], steps[other]) < std::pair(costs[side], steps[side])) side = other;
    }
    if (costs[side] == kBlocked) return seed;
    const Collider next = stepped(seed, side, space.cellM());
    const Gaps gaps = isPast(seed, side, space.bounds()) ? Gaps{kBlocked} : gapsOn(next, side == 6 ? 0 : side, space);
    const float cost = gaps.widest > mostGap ? kBlocked : gaps.sum / gaps.count;

    const bool wasKnown = cost <= costs[side];
    costs[side] = cost;
    if (cost == kBlocked || (!wasKnown && cost > *std::ranges::min_element(costs))) continue;
    seed = next;
    ++steps[side];
  }
}

float widestGapOf(const Collider& collider, const Space& space) {
  float widest = 0;
  for (int side = 0; side < 6; ++side) widest = std::max(widest, gapsOn(collider, side, space).widest);
  return widest;
}

float emptinessOf(const Collider& collider, const Space& space) {
  constexpr float kClear = 0.03F;
  Vec2 counts(0);  // Clear, and in all.
  for (int i = 0; i < 1000; ++i) {
    const Vec3 local(Dice(i)[0].spread(1), Dice(i)[1].spread(1), Dice(i)[2].spread(1));
    const Vec3 point = transformPoint(collider.frame, local * collider.halfExtentsM);
    if (distanceTo(collider, point) <= 0) counts += Vec2(space.gapAt(point) > kClear ? 1 : 0, 1);
  }
  return counts.x / std::max(counts.y, 1.0F);
}

}  // namespace backlot::prop
