// A greedy set cover: shapes are grown as large as they can be from points that are still bare, the one that covers
// most of those is taken, and at the end each shrinks to the points that no other holds.
#include "prop/fitting.h"

#include <algorithm>

#include "base/dice.h"
#include "base/parallel.h"
#include "geometry/samples.h"
#include "prop/growing.h"
#include "prop/wrapping.h"

namespace backlot::prop {
namespace {

// Shares of the diagonal.
constexpr float kCovered = 0.02F;
constexpr float kTight = 0.04F;

constexpr float kLeastCover = 0.98F;
constexpr float kLeastTightness = 0.93F;

struct Slack {
  float out;  ///< How far a collider may stand from the solid.
  float in;   ///< How far the solid may stand out of the colliders.
};

float nearestOf(const Colliders& colliders, Vec3 point) {
  float least = geometry::FaceTree::kAnyDistance;
  for (const Collider& collider : colliders) least = std::min(least, distanceTo(collider, point));
  return least;
}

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

  [[nodiscard]] Collider whole() const { return wrapped(mesh_.positions, turn_); }

  [[nodiscard]] Colliders cover(Slack slack, const Colliders& parts) const {
    Colliders chosen = chosenFrom(slack, parts);
    shrink(chosen, slack);
    return chosen;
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
    Vec3 middle(0);
    for (size_t p = 0; p < normals_.size(); ++p) {
      if (glm::distance(points_[p], points_[point]) < 0.1F * space_.diagonalM())
        middle += near.emplace_back(points_[p]);
    }
    middle /= static_cast<float>(near.size());
    Mat3 spread(0);
    for (const Vec3 p : near) spread += glm::outerProduct(p - middle, p - middle);
    Vec3 longest(0.5F, 0.7F, 0.4F);
    for (int i = 0; i < 16; ++i) longest = unitOr(spread * longest, {0, 1, 0});
    add(normals_[point], {0, 1, 0});
    add(longest, normals_[point]);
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

  /// The nearest point of the shape.
  static Vec3 drawnInto(const Collider& shape, Vec3 point) {
    const Vec3 half = shape.halfExtentsM;
    Vec3 p = localTo(shape, point);
    if (shape.shape != ColliderShape::Box) {
      const Vec3 round(1, shape.shape == ColliderShape::Sphere ? 1 : 0, 1);
      p = glm::mix(p, p * half.x / std::max(glm::length(p * round), half.x), round);
    }
    return transformPoint(shape.frame, glm::clamp(p, -half, half));
  }

  void shrink(Colliders& colliders, Slack slack) const {
    const float inM = slack.in * space_.diagonalM();
    std::vector<Vec3> all = points_;
    all.insert(all.end(), mesh_.positions.begin(), mesh_.positions.end());
    for (const geometry::Spot& spot : geometry::samplesOf(mesh_, 6000)) all.push_back(spot.point);
    for (size_t c = 0; c < colliders.size(); ++c) {
      const Collider fat = colliders[c];
      Colliders others = colliders;
      others.erase(others.begin() + static_cast<ptrdiff_t>(c));
      std::vector<Vec3> own;
      for (const Vec3 point : all) {
        const float distance = std::max(distanceTo(fat, point), 0.0F);
        if (distance <= inM && nearestOf(others, point) > distance + 1e-3F * space_.diagonalM())
          own.push_back(drawnInto(fat, point));
      }
      if (own.empty()) continue;
      const float mostGap = std::max(slack.out, widestGapOf(fat, space_));
      for (const Collider& lean : {wrappedAs(fat.shape, own, fat.frame), wrapped(own, fat.frame)}) {
        if (volumeOf(lean) <= volumeOf(colliders[c]) &&
            (lean.shape == fat.shape || widestGapOf(lean, space_) <= mostGap))
          colliders[c] = lean;
      }
    }
  }

  const geometry::Mesh& mesh_;
  const Space& space_;
  Mat3 turn_;
  std::vector<Vec3> points_;   ///< On the surface, and then inside.
  std::vector<Vec3> normals_;  ///< Of those on the surface.
};

/// The share of its volume that is clear air.
float emptinessOf(const Collider& collider, const Space& space) {
  constexpr float kClear = 0.03F;
  std::vector<Vec3> points;
  for (int i = 0; i < 3000; ++i) {
    const Vec3 local(Dice(i)[0].spread(1), Dice(i)[1].spread(1), Dice(i)[2].spread(1));
    const Vec3 point = transformPoint(collider.frame, local * collider.halfExtentsM);
    if (distanceTo(collider, point) <= 0) points.push_back(point);
  }
  return shareOf(points, [&](Vec3 point) { return space.gapAt(point) > kClear; });
}

bool doesAlone(const Collider& one, const geometry::Mesh& mesh, const Space& space, bool isOneBlock) {
  constexpr float kHandheldM = 0.45F;  // Nothing goes into the hollow of a cup.
  const float tightness = fitOf({one}, mesh).tightness;
  if (isOneBlock && tightness > 0.7F) return true;
  if (space.diagonalM() < kHandheldM && tightness >= kLeastTightness) return true;
  return emptinessOf(one, space) < 0.07F && (tightness >= kLeastTightness || widestGapOf(one, space) < 0.055F);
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

  Colliders best;
  float leastShortfall = 1e9F;
  Slack slack{0.034F, 0.015F};
  for (int attempt = 0; attempt < 3 && leastShortfall > 0; ++attempt) {
    Colliders colliders = finished(fitter.cover(slack, hints.parts), space);
    const Fit fit = fitOf(colliders, mesh);
    const float bare = std::max(kLeastCover - fit.cover, 0.0F);
    const float shortfall = 5 * bare + std::max(kLeastTightness - fit.tightness, 0.0F);
    if (shortfall < leastShortfall) std::tie(leastShortfall, best) = std::pair(shortfall, std::move(colliders));
    slack = bare > 0 ? Slack{slack.out + 0.012F, 0.019F} : Slack{slack.out - 0.007F, slack.in};
  }
  return best;
}

}  // namespace backlot::prop
