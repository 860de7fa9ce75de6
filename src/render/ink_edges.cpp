#include "render/ink_edges.h"

#include "base/parallel.h"
#include "render/probes.h"

namespace backlot::render {
namespace {

using kernel::Hit;

constexpr int kBlockSide = 176;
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
        normals_(probes.normals(layer)),
        leastTurn_(glm::radians(0.7F * creaseDeg)),
        fullTurn_(glm::radians(1.2F * creaseDeg)),
        reach_(reach),
        dots_(dots) {}

  /// Along `count` probes from `first`.
  void scan(glm::ivec2 first, glm::ivec2 way, int count) {
    const int margin = 2 * reach_ + 1;
    std::array<Gap, kBlockSide + 4 * kLongestReach + 2> storage;
    Gap* gaps = storage.data() + margin;
    for (int i = -margin; i < count + margin; ++i) gaps[i] = gapAfter(first + i * way, way);
    for (int i = 0; i < count; ++i) {
      if (gaps[i].step > 0) addDot(first + i * way, way, gaps[i].step, std::nullopt);
      if (gaps[i].turn * static_cast<float>(2 * reach_) > leastTurn_) addCrease(first + i * way, way, gaps + i);
    }
  }

 private:
  struct Point {
    Vec2 at;
    Hit hit;
  };

  [[nodiscard]] Point pointIn(glm::ivec2 cell) const { return {probes_.placeOf(cell), probes_.at(cell)[layer_]}; }

  [[nodiscard]] float stepBetween(const Point& a, const Point& b) const {
    if (a.hit.node < 0 || b.hit.node < 0) return a.hit.node == b.hit.node ? 0 : 1;
    const float pixelM = take_.lens.pixelAt(std::min(a.hit.distance, b.hit.distance));
    const bool isOneThing = a.hit.node == b.hit.node;
    if (isOneThing && std::abs(a.hit.distance - b.hit.distance) < pixelM) return 0;
    const auto positionOf = [&](const Point& point) {
      const kernel::Ray ray = take_.lens.rayThrough(point.at);
      return ray.origin + ray.direction * point.hit.distance;
    };
    const Vec3 step = positionOf(b) - positionOf(a);
    const float offPlane = std::max(std::abs(glm::dot(step, surfaces_.faceNormalAt(a.hit))),
                                    std::abs(glm::dot(step, surfaces_.faceNormalAt(b.hit))));
    return saturate(isOneThing ? offPlane / (1.5F * pixelM) - 0.8F : offPlane / (0.2F * pixelM) - 0.25F);
  }

  [[nodiscard]] Gap gapAfter(glm::ivec2 cell, glm::ivec2 way) const {
    const glm::ivec2 next = cell + way;
    const float step =
        sameFace(probes_.at(cell)[layer_], probes_.at(next)[layer_]) ? 0 : stepBetween(pointIn(cell), pointIn(next));
    return {step, step < 1 ? glm::distance(normals_.at(cell.x, cell.y), normals_.at(next.x, next.y)) : 0};
  }

  /// `gaps` are centred on the one after `cell`.
  void addCrease(glm::ivec2 cell, glm::ivec2 way, const Gap* gaps) {
    constexpr float kCreaseWeight = 0.7F;
    const int reach = std::min(reachAt(take_, probes_.at(cell)[layer_].distance), reach_);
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
    addDot(cell, way, weight, gaps[0].turn > 0.9F * turns.y ? std::nullopt : std::optional(peak));
  }

  /// Of a sharp edge, by two more probes.
  [[nodiscard]] Vec2 crossingBetween(Point a, Point b) const {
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

  /// `along` is how far from `cell` toward the next it lies, where that is known.
  void addDot(glm::ivec2 cell, glm::ivec2 way, float weight, std::optional<float> along) {
    constexpr float kBehindGlass = 0.6F;
    const auto isBare = [&](glm::ivec2 at) { return sameFace(probes_.at(at)[0], probes_.at(at)[1]); };
    if (weight < 0.03F || (layer_ == Probes::kSolid && (isBare(cell) || isBare(cell + way)))) return;
    const Point a = pointIn(cell);
    const Point b = pointIn(cell + way);
    const Hit& nearer = a.hit.distance < b.hit.distance ? a.hit : b.hit;
    const scene::Material& material = surfaces_.materialAt(nearer);
    if (layer_ == Probes::kSolid) weight *= kBehindGlass;
    if (material.inputs.backlight > 0) weight *= 0.4F;
    if (material.inputs.transmissionWeight > 0) weight *= 0.7F;
    if (!material.sea)
      dots_.push_back({along ? glm::mix(a.at, b.at, *along) : crossingBetween(a, b), nearer.distance, weight});
  }

  const Take& take_;
  const Surfaces& surfaces_;
  const Probes& probes_;
  Probes::Layer layer_;
  image::Image normals_;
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
  const Probes probes(take, corner - margin, (size + 2 * margin + 4) / 4 * 4, glassBends);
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
