#include "render/ink_edges.h"

#include "base/parallel.h"
#include "render/probes.h"

namespace backlot::render {
namespace {

using kernel::Hit;

constexpr int kBlockSide = 240;
constexpr int kLongestReach = 20;

/// How many probes to either side a crease at this distance may spread over. What turns more slowly is a curve.
int reachAt(const Take& take, float distanceM) {
  constexpr float kHalfBevelM = 0.006F;
  const float probes =
      Probes::kFineness * std::max(kHalfBevelM / take.lens.pixelAt(distanceM + 1e-3F), ratio(take.size.y, 720));
  return glm::clamp(roundToInt(std::min(probes, 1e3F)), 2, kLongestReach);
}

/// What lies between two neighbours on a row or a column of probes.
struct Gap {
  float step = 0;  ///< From 0, when each is in the other's plane, to 1, when there is a clear step between them.
  float turn = 0;  ///< Of the normal, roughly in radians; 0 across a step.
};

/// A crease is a peak in how fast the normal turns, found as Canny finds edges. So a small bevel, which turns over
/// several probes, is drawn once, down its middle, by the whole of its turn.
class EdgeFinder {
 public:
  /// `reach` is the longest that the probes have a margin for.
  EdgeFinder(const Take& take, const Probes& probes, Probes::Layer layer, float creaseDeg, int reach,
             std::vector<Dot>& dots)
      : take_(take),
        surfaces_(take.tracer.surfaces()),
        probes_(probes),
        layer_(layer),
        facings_(probes.facings(layer)),
        leastTurn_(glm::radians(0.7F * creaseDeg)),
        fullTurn_(glm::radians(1.2F * creaseDeg)),
        reach_(reach),
        dots_(dots) {}

  /// Along `count` probes from `first`.
  void scan(glm::ivec2 first, glm::ivec2 way, int count) {
    const int margin = 2 * reach_ + 1;

    std::array<Gap, kBlockSide + 4 * kLongestReach + 2> storage;
    Gap* gaps = storage.data() + margin;
    measure(first - margin * way, way, std::span(storage).first(count + 2 * margin));
    float near = 0;
    for (int i = -reach_; i < reach_; ++i) near += gaps[i].turn;
    for (int i = 0; i < count; near -= gaps[i++ - reach_].turn) {
      near += gaps[i + reach_].turn;
      if (gaps[i].step > 0) addStep(first + i * way, way, gaps + i);
      if (near > leastTurn_) addCrease(first + i * way, way, gaps + i);
    }
  }

 private:
  struct Point {
    Vec2 at;
    Hit hit;
  };

  [[nodiscard]] Point pointIn(glm::ivec2 cell) const { return {probes_.placeOf(cell), probes_.at(cell, layer_)}; }

  /// How far each point is from the other's plane, in pixels. The signs agree across a ledge and differ across a fold.
  [[nodiscard]] Vec2 offPlanes(const Point& a, const Point& b) const {
    const kernel::Ray toA = take_.lens.rayThrough(a.at);
    const kernel::Ray toB = take_.lens.rayThrough(b.at);
    const Vec3 step = toB.origin + toB.direction * b.hit.distance - toA.origin - toA.direction * a.hit.distance;
    const auto off = [&](const Hit& hit) {
      const Vec3 normal = surfaces_.faceNormalAt(hit);
      return glm::dot(step, glm::dot(normal, toA.direction) > 0 ? -normal : normal);
    };
    return Vec2(off(a.hit), off(b.hit)) / take_.lens.pixelAt(std::min(a.hit.distance, b.hit.distance));
  }

  [[nodiscard]] float stepBetween(const Point& a, const Point& b) const {
    constexpr float kLeastStepPx = 3;  // Within one thing. A lower ledge is a crease.
    if (a.hit.node < 0 || b.hit.node < 0) return a.hit.node == b.hit.node ? 0 : 1;
    const bool isOneThing = a.hit.node == b.hit.node;
    if (isOneThing && std::abs(a.hit.distance - b.hit.distance) < kLeastStepPx * take_.lens.pixelAt(a.hit.distance))
      return 0;
    const Vec2 off = glm::abs(offPlanes(a, b));
    return saturate(isOneThing ? (std::max(off.x, off.y) - kLeastStepPx) / 2 : 5 * std::max(off.x, off.y) - 0.25F);
  }

  /// A ledge counts as a turn, though no probe meets its side.
  [[nodiscard]] float turnBetween(glm::ivec2 from, glm::ivec2 to) const {
    constexpr float kLowestLedgePx = 0.4F;
    const float turn = glm::distance(facings_.at(from.x, from.y).normal, facings_.at(to.x, to.y).normal);
    const Hit& a = probes_.at(from, layer_);
    const Hit& b = probes_.at(to, layer_);
    if (sameFace(a, b) || turn > 1 ||
        std::abs(a.distance - b.distance) < kLowestLedgePx * take_.lens.pixelAt(a.distance))
      return turn;
    const Vec2 off = offPlanes(pointIn(from), pointIn(to));
    return turn + (off.x * off.y > 0 ? saturate(std::min(std::abs(off.x), std::abs(off.y)) - 0.1F) : 0);
  }

  /// Slivers would draw as dashes, so the turn is taken from one side of them to the other, and spread between.
  void measure(glm::ivec2 first, glm::ivec2 way, std::span<Gap> gaps) const {
    const int stride = way.y * facings_.width + way.x;
    const Probes::Facing* here = &facings_.at(first.x, first.y);
    int sure = -1;
    for (int i = 0; i < static_cast<int>(gaps.size()); ++i, here += stride) {
      const Probes::Facing& beyond = here[stride];
      if (!here->isSliver) sure = i;
      if (here->node == beyond.node && here->face == beyond.face) {
        gaps[i] = {0, here->isSliver || here->normal == beyond.normal ? 0 : glm::distance(here->normal, beyond.normal)};
        continue;
      }
      const glm::ivec2 cell = first + i * way;
      const glm::ivec2 next = cell + way;
      gaps[i] = {stepBetween(pointIn(cell), pointIn(next))};
      if (gaps[i].step == 1) sure = -1;
      if (sure < 0 || beyond.isSliver) continue;
      const float turn = turnBetween(first + sure * way, next) / static_cast<float>(i + 1 - sure);
      for (int k = sure; k <= i; ++k) gaps[k].turn = turn;
    }
  }

  /// A crack or a wire that is narrower than a probe is met by some rows and missed by others, so it fades out first.
  /// Here and below, `gaps` are centred on the one after `cell`.
  void addStep(glm::ivec2 cell, glm::ivec2 way, const Gap* gaps) {
    const Vec2 at = crossingAfter(cell, way);
    float weight = gaps[0].step;
    for (const int side : {-1, 1}) {
      if (gaps[side].step == 0) continue;
      const Point before = pointIn(side < 0 ? cell - way : cell);
      const Point after = pointIn(side < 0 ? cell + way : cell + 2 * way);
      if (stepBetween(before, after) > 0) continue;
      weight *=
          glm::smoothstep(0.4F, 1.2F, Probes::kFineness * glm::distance(at, crossingAfter(cell + side * way, way)));
    }
    addDot(cell, way, weight, at);
  }

  void addCrease(glm::ivec2 cell, glm::ivec2 way, const Gap* gaps) {
    constexpr float kCreaseWeight = 0.75F;
    const int reach = std::min(reachAt(take_, probes_.at(cell, layer_).distance), reach_);

    const auto openTo = [&](int side) {
      int open = 0;
      while (open <= 2 * reach && gaps[static_cast<ptrdiff_t>(side) * (open + 1)].step < 1) ++open;
      return open;
    };
    const int before = openTo(-1);
    const int after = openTo(1);
    Vec3 smoothed(0);  // About the gap before, this one and the next.
    Vec3 turns(0);     // Before its reach, within it and after it.
    for (int i = -before; i <= after; ++i) {
      const Vec3 off = (static_cast<float>(i) + Vec3(1, 0, -1)) / static_cast<float>(2 * reach + 1);
      const Vec3 bell = glm::max(1.0F - off * off, 0.0F);
      smoothed += gaps[i].turn * bell * bell;
      turns[i < -reach ? 0 : (i > reach ? 2 : 1)] += gaps[i].turn;
    }
    if (smoothed.y <= smoothed.x || smoothed.y < smoothed.z) return;
    // What goes on turning to both sides is a curve, and what turns just short of a step is part of the silhouette.
    const float whole = turns.y - 2 * std::min(turns.x, turns.z);
    const float weight = kCreaseWeight * glm::smoothstep(leastTurn_, fullTurn_, whole) *
                         saturate(ratio(std::min(before, after), reach + 1));
    const float peak = 0.5F + 0.5F * (smoothed.x - smoothed.z) / (smoothed.x - 2 * smoothed.y + smoothed.z);
    if (weight > 0)
      addDot(cell, way, weight,
             gaps[0].turn > 0.9F * turns.y ? crossingAfter(cell, way) : probes_.placeOf(Vec2(cell) + peak * Vec2(way)));
  }

  /// Of a sharp edge, by two more probes.
  [[nodiscard]] Vec2 crossingAfter(glm::ivec2 cell, glm::ivec2 way) const {
    Point a = pointIn(cell);
    Point b = pointIn(cell + way);
    for (int i = 0; i < 2; ++i) {
      const Vec2 at = (a.at + b.at) / 2.0F;
      const Point middle{at, probes_.through(at)[layer_]};
      const auto apart = [&](const Point& end) {
        if (end.hit.node < 0 || middle.hit.node < 0) return 3 * stepBetween(end, middle);
        return 2 * stepBetween(end, middle) -
               std::abs(glm::dot(surfaces_.faceNormalAt(end.hit), surfaces_.faceNormalAt(middle.hit)));
      };
      (sameFace(middle.hit, b.hit) || (!sameFace(middle.hit, a.hit) && apart(a) > apart(b)) ? b : a) = middle;
    }
    return (a.at + b.at) / 2.0F;
  }

  void addDot(glm::ivec2 cell, glm::ivec2 way, float weight, Vec2 at) {
    constexpr float kBehindGlass = 0.6F;
    const auto isBare = [&](glm::ivec2 probe) {
      return sameFace(probes_.at(probe, Probes::kFront), probes_.at(probe, Probes::kSolid));
    };
    if (weight < 0.03F || (layer_ == Probes::kSolid && (isBare(cell) || isBare(cell + way)))) return;
    const Point a = pointIn(cell);
    const Point b = pointIn(cell + way);
    const Hit& nearer = a.hit.distance < b.hit.distance ? a.hit : b.hit;
    const scene::Material& material = surfaces_.materialAt(nearer);
    if (layer_ == Probes::kSolid) weight *= kBehindGlass;
    if (!material.sea) dots_.push_back({at, nearer.distance, weight * inkWeightOf(material)});
  }

  const Take& take_;
  const Surfaces& surfaces_;
  const Probes& probes_;
  Probes::Layer layer_;
  image::Raster<Probes::Facing> facings_;
  float leastTurn_;
  float fullTurn_;
  int reach_;
  std::vector<Dot>& dots_;
};

float nearestIn(const image::Raster<Depth>& depth, glm::ivec2 corner, glm::ivec2 size) {
  float nearestM = Depth::kSkyM;
  for (int y = corner.y; y < corner.y + size.y; ++y) {
    for (int x = corner.x; x < corner.x + size.x; ++x) nearestM = std::min(nearestM, depth.at(x, y).nearM);
  }
  return nearestM;
}

std::vector<Dot> dotsInBlock(const Take& take, const image::Raster<Depth>& depth, glm::ivec2 corner, float creaseDeg,
                             bool glassBends) {
  const glm::ivec2 size = glm::min(Probes::kFineness * take.size - corner, kBlockSide);
  const int reach = reachAt(take, nearestIn(depth, corner / Probes::kFineness, size / Probes::kFineness));
  const int margin = 2 * reach + 1;
  const Probes probes(take, corner - margin, ((size + 2 * margin) / Probes::kCellSide + 1) * Probes::kCellSide,
                      glassBends);
  std::vector<Dot> dots;
  for (const Probes::Layer layer : {Probes::kFront, Probes::kSolid}) {
    if (layer == Probes::kSolid && !probes.meetGlass()) break;
    EdgeFinder finder(take, probes, layer, creaseDeg, reach, dots);
    for (int y = 0; y < size.y; ++y) finder.scan({margin, margin + y}, {1, 0}, size.x);
    for (int x = 0; x < size.x; ++x) finder.scan({margin + x, margin}, {0, 1}, size.y);
  }
  return dots;
}

}  // namespace

float inkWeightOf(const scene::Material& material) {
  float weight = 1;
  if (material.inputs.emissionStrength > 2 && material.maps.empty()) weight *= 0.25F;
  if (material.inputs.backlight > 0) weight *= 0.4F;
  if (material.inputs.transmissionWeight > 0) weight *= 0.7F;
  return weight;
}

std::vector<Dot> edgesOf(const Take& take, const image::Raster<Depth>& depth, float creaseDeg, bool glassBends) {
  const glm::ivec2 blocks = (Probes::kFineness * take.size + kBlockSide - 1) / kBlockSide;
  std::vector<std::vector<Dot>> found(static_cast<size_t>(blocks.x) * blocks.y);
  inParallel(found.size(), [&](int i) {
    found[i] = dotsInBlock(take, depth, kBlockSide * glm::ivec2(i % blocks.x, i / blocks.x), creaseDeg, glassBends);
  });
  std::vector<Dot> dots;
  for (const std::vector<Dot>& some : found) dots.insert(dots.end(), some.begin(), some.end());
  return dots;
}

}  // namespace backlot::render
