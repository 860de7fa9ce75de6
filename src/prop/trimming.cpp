#include "prop/trimming.h"

#include <algorithm>

#include "base/parallel.h"
#include "geometry/samples.h"
#include "prop/growing.h"
#include "prop/wrapping.h"

namespace backlot::prop {
namespace {

using Points = std::vector<Vec3>;

/// The nearest point of the shape.
Vec3 drawnInto(const Collider& shape, Vec3 point) {
  const Vec3 half = shape.halfExtentsM;
  Vec3 p = localTo(shape, point);
  if (shape.shape != ColliderShape::Box) {
    const Vec3 round(1, shape.shape == ColliderShape::Sphere ? 1 : 0, 1);
    p = glm::mix(p, p * half.x / std::max({glm::length(p * round), half.x, 1e-9F}), round);
  }
  return transformPoint(shape.frame, glm::clamp(p, -half, half));
}

class Trimmer {
 public:
  Trimmer(Colliders colliders, const geometry::Mesh& mesh, const Space& space, const Mat3& turn, Slack slack)
      : colliders_(std::move(colliders)), space_(space), turn_(turn), slack_(slack), diagonalM_(space.diagonalM()) {
    for (const geometry::Spot& spot : geometry::samplesOf(mesh, kSamples)) points_.push_back(spot.point);
    samples_ = points_.size();
    points_.insert(points_.end(), mesh.positions.begin(), mesh.positions.end());
    std::ranges::copy(space.insides(600), std::back_inserter(points_));
  }

  Colliders trim() {
    held_.resize(colliders_.size());
    for (size_t c = 0; c < colliders_.size(); ++c) shrink(c);
    for (size_t c = 0; c < colliders_.size(); ++c) {
      while (c < colliders_.size() && absorbANeighbour(c)) {
      }
    }
    dropIdle();
    ground();
    return std::move(colliders_);
  }

 private:
  static constexpr size_t kSamples = 6000;

  [[nodiscard]] Colliders allBut(size_t c) const {
    Colliders others = colliders_;
    others.erase(others.begin() + static_cast<ptrdiff_t>(c));
    return others;
  }

  void remove(size_t c) {
    colliders_ = allBut(c);
    held_.erase(held_.begin() + static_cast<ptrdiff_t>(c));
  }

  void shrink(size_t c) {
    const Collider fat = colliders_[c];
    const Colliders others = allBut(c);
    Points& own = held_[c];
    for (const Vec3 point : points_) {
      const float distance = std::max(distanceTo(fat, point), 0.0F);
      if (distance <= slack_.in * diagonalM_ && nearestOf(others, point) > distance + 1e-3F * diagonalM_)
        own.push_back(drawnInto(fat, point));
    }
    if (own.empty()) own.push_back(fat.frame[3]);
    // It takes back the joints that it can run on through, or its neighbours would stay fat to hold them.
    constexpr float kThroughSolid = 0.011F;
    const Collider longer = grown(wrappedAs(fat.shape, own, fat.frame), space_, kThroughSolid);
    const float hairM = 1e-3F * diagonalM_;
    std::ranges::copy_if(points_, std::back_inserter(own),
                         [&](Vec3 point) { return distanceTo(longer, point) <= hairM && distanceTo(fat, point) <= 0; });
    const float mostGap = std::max(slack_.out, widestGapOf(fat, space_));
    for (const Collider& lean : {wrappedAs(fat.shape, own, fat.frame), wrapped(own, fat.frame)}) {
      if (volumeOf(lean) <= volumeOf(colliders_[c]) &&
          (lean.shape == fat.shape || widestGapOf(lean, space_) <= mostGap))
        colliders_[c] = lean;
    }
  }

  /// The share of its skin that stands well clear of the solid.
  [[nodiscard]] float loosenessOf(const Collider& shape) const {
    const std::vector<geometry::Spot> skin = geometry::samplesOf(scene::meshOf(shape, 16), 400);
    const auto isLoose = [&](const geometry::Spot& spot) { return space_.gapAt(spot.point) > 0.036F; };
    return ratio(static_cast<int>(std::ranges::count_if(skin, isLoose)), 400);
  }

  /// A joined shape may stand a little further out than a grown one, but only at its corners.
  bool absorbANeighbour(size_t c) {
    constexpr float kMostLoose = 0.075F;
    constexpr float kMostEmpty = 0.06F;
    const geometry::Bounds reach = boundsOf(scene::meshOf(colliders_[c], 8)).grown(Vec3(2 * slack_.out * diagonalM_));
    std::vector<std::pair<float, Collider>> joins(colliders_.size(), {1, {}});
    inParallel(colliders_.size(), [&](int other) {
      if (static_cast<size_t>(other) <= c || !reach.meets(boundsOf(scene::meshOf(colliders_[other], 8)))) return;
      Points both = held_[c];
      both.insert(both.end(), held_[other].begin(), held_[other].end());
      const Collider join =
          wrappedAnyWay(both, {turn_, colliders_[c].frame, colliders_[other].frame, principalTurn(both)});
      if (widestGapOf(join, space_) < 0.07F && emptinessOf(join, space_) < kMostEmpty)
        joins[other] = {loosenessOf(join), join};
    });
    const auto best = std::ranges::min_element(joins, {}, [](const auto& join) { return join.first; });
    if (best->first > kMostLoose) return false;
    const size_t other = best - joins.begin();
    colliders_[c] = best->second;
    held_[c].insert(held_[c].end(), held_[other].begin(), held_[other].end());
    remove(other);
    return true;
  }

  [[nodiscard]] bool isOnTheFloor(Vec3 point) const { return point.y < space_.bounds().min.y + 0.004F * diagonalM_; }

  void dropIdle() {
    constexpr float kCovered = 0.019F;
    constexpr ptrdiff_t kMostBare = kSamples * 12 / 1000;
    for (size_t c = colliders_.size(); c-- > 1;) {
      const Colliders others = allBut(c);
      const auto isBare = [&](Vec3 point) { return nearestOf(others, point) > kCovered * diagonalM_; };
      // Without it, nothing may be left far out in the air, as a thin leg or a handle would.
      const auto isStranded = [&](Vec3 point) { return nearestOf(others, point) > 0.05F * diagonalM_; };
      if (std::ranges::none_of(held_[c], isStranded) &&
          std::ranges::count_if(std::span(points_).first(samples_), isBare) <= kMostBare)
        remove(c);
    }
  }

  /// Feet too short for colliders of their own are taken into the one above.
  void ground() {
    for (const Vec3 foot : points_) {
      if (!isOnTheFloor(foot) || nearestOf(colliders_, foot) < 0.004F * diagonalM_) continue;
      Collider& above =
          *std::ranges::min_element(colliders_, {}, [&](const Collider& one) { return distanceTo(one, foot); });
      const int axis = largestAxis(glm::abs(Vec3(0, 1, 0) * Mat3(above.frame)));
      const bool isUpright =
          std::abs(above.frame[axis].y) > 0.999F &&
          (above.shape == ColliderShape::Box || (above.shape == ColliderShape::Cylinder && axis == 1));
      const float dropM = above.frame[3].y - above.halfExtentsM[axis] - space_.bounds().min.y;
      if (!isUpright || dropM <= 0 || dropM > 0.035F * diagonalM_) continue;
      above.frame[3].y -= dropM / 2;
      above.halfExtentsM[axis] += dropM / 2;
    }
  }

  Colliders colliders_;
  std::vector<Points> held_;  ///< By collider: the points that it answers for.
  const Space& space_;
  Mat3 turn_;
  Slack slack_;
  float diagonalM_;
  Points points_;  ///< Even samples of the surface, and then corners and points inside.
  size_t samples_ = 0;
};

}  // namespace

Colliders trimmed(Colliders colliders, const geometry::Mesh& mesh, const Space& space, const Mat3& turn, Slack slack) {
  return Trimmer(std::move(colliders), mesh, space, turn, slack).trim();
}

}  // namespace backlot::prop
