// A greedy set cover: shapes are grown as large as they can be from points that are still bare, the one that covers
// most of those is taken, and at the end each shrinks to the points that no other holds.
#include "prop/fitting.h"

#include <algorithm>
#include <optional>

#include "base/dice.h"
#include "base/parallel.h"
#include "geometry/samples.h"
#include "prop/growing.h"
#include "prop/trimming.h"
#include "prop/wrapping.h"

namespace backlot::prop {
namespace {

// Shares of the diagonal.
constexpr float kCovered = 0.02F;
constexpr float kTight = 0.04F;

constexpr float kLeastCover = 0.98F;
constexpr float kLeastTightness = 0.925F;
constexpr float kMostEmpty = 0.07F;

template <class List, class Test>
float shareOf(const List& list, Test test) {
  return list.empty() ? 1 : ratio(static_cast<int>(std::ranges::count_if(list, test)), static_cast<int>(list.size()));
}

bool isAlong(const Mat3& turn, const Mat3& other) {
  const Mat3 between = glm::transpose(other) * turn;
  return largest(glm::abs(between[0])) > 0.997F && largest(glm::abs(between[1])) > 0.997F;
}

class Fitter {
 public:
  Fitter(const geometry::Mesh& mesh, const Space& space)
      : mesh_(mesh), space_(space), turn_(squaringTurn(mesh.positions)) {
    for (const geometry::Spot& spot : geometry::samplesOf(mesh, 3000)) {
      points_.push_back(spot.point);
      normals_.push_back(unitOr(areaVector(mesh, mesh.faces[spot.face]), {0, 1, 0}));
    }
    std::ranges::copy(space.insides(600), std::back_inserter(points_));
  }

  [[nodiscard]] Collider whole() const { return wrappedAnyWay(mesh_.positions, {turn_, principalTurn(points_)}); }

  [[nodiscard]] Colliders cover(Slack slack, const Colliders& parts) const {
    return trimmed(chosenFrom(slack, parts), mesh_, space_, turn_, slack);
  }

 private:
  struct Candidate {
    Collider shape;
    std::vector<uint32_t> covers;
    float appeal = 1;
  };

  /// The prop's own, and those of the surface at the point.
  [[nodiscard]] std::vector<Mat3> turnsAt(uint32_t point) const {
    std::vector<Mat3> turns{turn_};
    if (point >= normals_.size()) return turns;
    const auto add = [&](Vec3 first, Vec3 hint) {
      const Vec3 second = unitOr(hint - first * glm::dot(hint, first), Vec3(0));
      const Mat3 turn(first, second, glm::cross(first, second));
      const auto isKnown = [&](const Mat3& other) { return isAlong(turn, other); };
      if (std::abs(glm::dot(hint, first)) < 0.99F && std::ranges::none_of(turns, isKnown)) turns.push_back(turn);
    };
    std::vector<Vec3> near;

    for (size_t p = 0; p < normals_.size(); ++p) {
      if (glm::distance(points_[p], points_[point]) < 0.1F * space_.diagonalM()) near.push_back(points_[p]);
    }
    add(normals_[point], {0, 1, 0});
    add(principalTurn(near)[0], normals_[point]);
    return turns;
  }

  [[nodiscard]] Candidate candidateOf(const Collider& seed, Slack slack) const {
    Candidate candidate{grown(seed, space_, slack.out)};
    for (uint32_t p = 0; p < points_.size(); ++p) {
      if (distanceTo(candidate.shape, points_[p]) <= slack.in * space_.diagonalM()) candidate.covers.push_back(p);
    }
    // What is square and plain is easier to tune, and cheaper to run.
    candidate.appeal = (isAlong(seed.frame, turn_) ? 1 : 0.8F) * (seed.shape == ColliderShape::Box ? 1 : 0.93F);
    return candidate;
  }

  /// A box from the point, and the round shapes that fit in that box, each grown in its turn.
  [[nodiscard]] std::vector<Candidate> candidatesAt(uint32_t point, Slack slack) const {
    std::vector<Candidate> found;
    for (const Mat3& turn : turnsAt(point)) {
      found.push_back(candidateOf(wrappedAs(ColliderShape::Box, {&points_[point], 1}, turn), slack));
      const Collider box = found.back().shape;
      const Vec3 half = box.halfExtentsM;
      for (int axis = 0; axis < 3 && found.size() < 7; ++axis) {
        const auto [radius, wider] = std::minmax(half[(axis + 1) % 3], half[(axis + 2) % 3]);
        if (radius < 1.3F * slack.out * space_.diagonalM() || wider > 4 * radius) continue;
        Collider cylinder{ColliderShape::Cylinder, Mat4(withAxisUp(turn, axis)), {radius, half[axis], radius}};
        cylinder.frame[3] = box.frame[3];
        found.push_back(candidateOf(cylinder, slack));
      }
      if (turn == turn_ && smallest(half) > 2 * slack.out * space_.diagonalM())
        found.push_back(candidateOf({ColliderShape::Sphere, box.frame, Vec3(smallest(half))}, slack));
    }
    return found;
  }

  [[nodiscard]] Colliders chosenFrom(Slack slack, const Colliders& parts) const {
    constexpr size_t kFirstSeeds = 32;
    constexpr size_t kSeeds = 8;
    std::vector<Candidate> pool(parts.size());
    inParallel(parts.size(), [&](int p) {
      if (widestGapOf(parts[p], space_) > slack.out) return;
      pool[p] = candidateOf(parts[p], slack);
      pool[p].appeal = 1.05F;
    });
    std::vector<uint8_t> isBare(points_.size(), 1);
    const auto gainOf = [&](const Candidate& one) {
      return static_cast<float>(std::ranges::count_if(one.covers, [&](uint32_t p) { return isBare[p] != 0; }));
    };
    std::vector<Candidate> chosen;
    while (chosen.size() < kMostColliders) {
      std::vector<uint32_t> bare;
      for (uint32_t p = 0; p < points_.size(); ++p) {
        if (isBare[p] != 0) bare.push_back(p);
      }
      if (bare.empty()) break;
      std::vector<std::vector<Candidate>> found(std::min(chosen.empty() ? kFirstSeeds : kSeeds, bare.size()));
      inParallel(found.size(), [&](int s) {
        const auto skip = static_cast<size_t>(Dice(chosen.size())[s].unit() * static_cast<float>(bare.size()));
        found[s] = candidatesAt(bare[(s * bare.size() + skip) / found.size()], slack);
      });
      for (std::vector<Candidate>& some : found) std::ranges::move(some, std::back_inserter(pool));
      const Candidate& best =
          *std::ranges::max_element(pool, {}, [&](const Candidate& one) { return one.appeal * gainOf(one); });
      // A knob is not worth a collider once nearly all is covered, but a thin leg is.
      const auto all = static_cast<float>(points_.size());
      const bool isNearlyDone = static_cast<float>(bare.size()) < 0.012F * all;
      if (gainOf(best) < (isNearlyDone && !isAFoot(best, isBare) ? 0.004F * all : 1)) break;
      for (const uint32_t p : best.covers) isBare[p] = 0;
      chosen.push_back(best);
    }
    return needed(chosen);
  }

  [[nodiscard]] bool isAFoot(const Candidate& one, const std::vector<uint8_t>& isBare) const {
    return std::ranges::any_of(one.covers, [&](uint32_t p) {
      return isBare[p] != 0 && points_[p].y < space_.bounds().min.y + space_.cellM();
    });
  }

  /// Without those that later ones have made idle.
  [[nodiscard]] Colliders needed(const std::vector<Candidate>& chosen) const {
    constexpr ptrdiff_t kLeastOwn = 3;
    std::vector<int> counts(points_.size());
    for (const Candidate& one : chosen) {
      for (const uint32_t p : one.covers) ++counts[p];
    }
    Colliders kept;
    for (const Candidate& one : chosen) {
      if (std::ranges::count_if(one.covers, [&](uint32_t p) { return counts[p] == 1; }) >= kLeastOwn) {
        kept.push_back(one.shape);
        continue;
      }
      for (const uint32_t p : one.covers) --counts[p];
    }
    return kept.empty() ? Colliders{whole()} : kept;
  }

  const geometry::Mesh& mesh_;
  const Space& space_;
  Mat3 turn_;
  std::vector<Vec3> points_;   ///< On the surface, and then inside.
  std::vector<Vec3> normals_;  ///< Of those on the surface.
};

/// A closed box whose panels are set into a frame.
bool isACrate(const Collider& one, const geometry::Mesh& mesh, const Space& space) {
  constexpr float kDeepestPanel = 0.09F;
  if (one.shape != ColliderShape::Box || space.gapAt(one.frame[3]) > 0 || emptinessOf(one, space) > 0.2F) return false;
  const geometry::FaceTree tree(mesh);
  return std::ranges::all_of(geometry::samplesOf(scene::meshOf(one), 2000), [&](const geometry::Spot& spot) {
    const Vec3 share = glm::abs(localTo(one, spot.point)) / one.halfExtentsM;
    const bool isOnAnEdge = share.x + share.y + share.z - largest(share) - smallest(share) > 0.95F;
    return tree.nearest(spot.point, (isOnAnEdge ? kTight : kDeepestPanel) * space.diagonalM()).has_value();
  });
}

bool doesAlone(const Collider& one, const geometry::Mesh& mesh, const Space& space, bool isOneBlock) {
  constexpr float kHandheldM = 0.45F;  // Nothing goes into the hollow of a cup.
  const float tightness = fitOf({one}, mesh).tightness;
  if (isOneBlock && tightness > 0.6F) return true;
  if (tightness < kLeastTightness) return isACrate(one, mesh, space);
  return space.diagonalM() < kHandheldM || emptinessOf(one, space) < kMostEmpty;
}

/// Thin colliders are tunnelled through.
Colliders finished(Colliders colliders, const Space& space) {
  const float leastM = std::clamp(0.004F * space.diagonalM(), 0.001F, 0.01F);
  for (Collider& collider : colliders) {
    collider.halfExtentsM = glm::max(collider.halfExtentsM, leastM);
    collider = upright(collider);
  }
  return colliders;
}

/// Nothing unless it is good in every way.
std::optional<Colliders> looseFit(const Fitter& fitter, const geometry::Mesh& mesh, const Space& space,
                                  const Colliders& parts) {
  constexpr size_t kMostWorthMending = 4;
  for (const float out : {0.058F, 0.046F}) {
    Colliders colliders = finished(fitter.cover({out, 0.018F}, parts), space);
    const Fit fit = fitOf(colliders, mesh);
    const auto isFull = [&](const Collider& one) { return emptinessOf(one, space) < kMostEmpty; };
    if (fit.cover >= kLeastCover && fit.tightness >= kLeastTightness && std::ranges::all_of(colliders, isFull))
      return colliders;
    if (colliders.size() > kMostWorthMending) break;
  }
  return std::nullopt;
}

/// The best of a few tries, each with more slack or less as the last one wanted.
Colliders closeFit(const Fitter& fitter, const geometry::Mesh& mesh, const Space& space, const Colliders& parts) {
  Colliders best;
  float leastShortfall = 1e9F;
  Slack slack{0.034F, 0.015F};
  for (int attempt = 0; attempt < 3 && leastShortfall > 0; ++attempt) {
    Colliders colliders = finished(fitter.cover(slack, parts), space);
    const Fit fit = fitOf(colliders, mesh);
    const float bare = std::max(kLeastCover - fit.cover, 0.0F);
    const float shortfall = 5 * bare + std::max(kLeastTightness - fit.tightness, 0.0F);
    if (shortfall < leastShortfall) std::tie(leastShortfall, best) = std::pair(shortfall, std::move(colliders));
    slack = bare > 0 ? Slack{slack.out + 0.012F, 0.019F} : Slack{slack.out - 0.007F, slack.in};
  }
  return best;
}

}  // namespace

Fit fitOf(const Colliders& colliders, const geometry::Mesh& mesh) {
  const float diagonalM = glm::length(geometry::boundsOf(mesh).size());
  geometry::Mesh skins;
  for (const Collider& collider : colliders) geometry::append(skins, scene::meshOf(collider, 32));
  std::vector<geometry::Spot> outer = geometry::samplesOf(skins, 3000);
  std::erase_if(outer,
                [&](const geometry::Spot& spot) { return nearestOf(colliders, spot.point) < -0.005F * diagonalM; });
  const geometry::FaceTree tree(mesh);
  return {shareOf(geometry::samplesOf(mesh, 2500),
                  [&](const geometry::Spot& spot) { return nearestOf(colliders, spot.point) <= kCovered * diagonalM; }),
          shareOf(outer, [&](const geometry::Spot& spot) {
            return tree.nearest(spot.point, kTight * diagonalM).has_value();
          })};
}

Colliders fitted(const geometry::Mesh& mesh, const FitHints& hints) {
  const Space space(mesh);
  const Fitter fitter(mesh, space);
  if (const Collider one = fitter.whole(); doesAlone(one, mesh, space, hints.isOneBlock)) return finished({one}, space);

  // What is rounded or ribbed takes many close patches, where a few shapes that stand out at their corners will do.
  const std::optional<Colliders> few = looseFit(fitter, mesh, space, hints.parts);
  if (few && few->size() <= 3) return *few;
  Colliders close = closeFit(fitter, mesh, space, hints.parts);
  return few && 4 * few->size() <= 3 * close.size() ? *few : close;
}

}  // namespace backlot::prop
