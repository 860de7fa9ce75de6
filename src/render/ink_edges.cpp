#include "render/ink_edges.h"

#include "base/parallel.h"
#include "image/image.h"

namespace backlot::render {
namespace {

using kernel::Hit;

constexpr int kFineness = 2;  ///< Probes along each side of a pixel.
constexpr int kBlockSide = 124;
constexpr int kBisections = 2;

/// Lines are drawn on two layers: on the first thing that a ray meets, and on the first that is not glass.
enum Layer { kFront, kSolid };
using Probe = std::array<Hit, 2>;

struct Point {
  Vec2 at{0};
  Vec3 position{0};
  Surfaces::Normals normals{};
  Hit hit;
};

bool sameFace(const Hit& a, const Hit& b) { return a.node == b.node && a.face == b.face; }

float turnBetween(const Point& a, const Point& b) { return 1 - glm::dot(a.normals.smooth, b.normals.smooth); }

class EdgeFinder {
 public:
  EdgeFinder(const Take& take, float creaseDeg, bool glassBends)
      : take_(take),
        surfaces_(take.tracer.surfaces()),
        leastTurn_(1 - std::cos(glm::radians(0.7F * creaseDeg))),
        fullTurn_(1 - std::cos(glm::radians(std::min(1.2F * creaseDeg, 180.0F)))),
        glassBends_(glassBends) {}

  /// Among the probes of one square, with a margin of one before it and two after.
  std::vector<Dot> inBlock(glm::ivec2 corner) {
    corner_ = corner - 1;
    const glm::ivec2 size = glm::min(kFineness * take_.size - corner, kBlockSide);
    probe((size + 6) / 4 * 4);
    for (int y = 1; y <= size.y; ++y) {
      for (int x = 1; x <= size.x; ++x) {
        compare({x, y}, {1, 0});
        compare({x, y}, {0, 1});
      }
    }
    return std::move(dots_);
  }

 private:
  [[nodiscard]] Vec2 placeOf(glm::ivec2 cell) const {
    return (Vec2(corner_ + cell) + 0.5F) / static_cast<float>(kFineness);
  }
  [[nodiscard]] Query queryAt(Vec2 at) const { return {take_.lens.rayThrough(at), take_.sight}; }

  /// Goes on from the first hit, past what is cut away and then past glass.
  [[nodiscard]] Probe layersFrom(const Query& query, Hit hit) const {
    constexpr int kMostCrossings = 12;
    Probe probe;
    for (int i = 0; i < kMostCrossings && hit.node >= 0; ++i, hit = take_.tracer.next(query, hit)) {
      const scene::Material& material = surfaces_.materialAt(hit);
      if (material.alphaMode != scene::AlphaMode::Opaque && surfaces_.alphaAt(hit) < 0.5F) continue;
      if (probe[kFront].node < 0) probe[kFront] = hit;
      const surface::Principled& inputs = material.inputs;
      if (inputs.transmissionWeight < 0.5F || inputs.roughness > 0.3F || (glassBends_ && !inputs.isThin))
        return {probe[kFront], hit};
    }
    return probe;
  }

  /// In squares of four by four, which make a packet.
  void probe(glm::ivec2 size) {
    probes_ = {size.x, size.y, Probe()};
    std::array<Query, 16> queries;
    std::array<Hit, 16> hits;
    for (int y = 0; y < size.y; y += 4) {
      for (int x = 0; x < size.x; x += 4) {
        for (int i = 0; i < 16; ++i) queries[i] = queryAt(placeOf({x + i % 4, y + i / 4}));
        take_.tracer.intersect(queries, hits.data(), true);
        for (int i = 0; i < 16; ++i) probes_.at(x + i % 4, y + i / 4) = layersFrom(queries[i], hits[i]);
      }
    }
  }

  [[nodiscard]] Point pointOf(Vec2 at, const Hit& hit) const {
    if (hit.node < 0) return {at};
    const kernel::Ray ray = take_.lens.rayThrough(at);
    return {at, ray.origin + ray.direction * hit.distance, surfaces_.normalsAt(ray, hit), hit};
  }

  [[nodiscard]] Point pointIn(glm::ivec2 cell, Layer layer) const {
    return pointOf(placeOf(cell), probes_.at(cell.x, cell.y)[layer]);
  }

  /// From 0, when each is in the other's plane, to 1, when there is a clear step between them.
  [[nodiscard]] float stepBetween(const Point& a, const Point& b) const {
    if (a.hit.node < 0 || b.hit.node < 0) return a.hit.node == b.hit.node ? 0 : 1;
    const Vec3 step = b.position - a.position;
    const float offPlane = std::max(std::abs(glm::dot(step, a.normals.face)), std::abs(glm::dot(step, b.normals.face)));
    const float pixelM = take_.lens.pixelAt(std::min(a.hit.distance, b.hit.distance));
    return saturate(a.hit.node == b.hit.node ? offPlane / (1.5F * pixelM) - 0.8F : offPlane / (0.2F * pixelM) - 0.25F);
  }

  /// A small bevel turns over several probes. The whole of its turn counts, and is drawn once, where it is sharpest.
  [[nodiscard]] float creaseBetween(const Point& a, const Point& b, glm::ivec2 cell, glm::ivec2 way,
                                    Layer layer) const {
    constexpr float kCreaseWeight = 0.7F;
    const float turn = turnBetween(a, b);
    if (9 * turn < leastTurn_) return 0;
    Point before = pointIn(cell - way, layer);
    Point after = pointIn(cell + 2 * way, layer);
    if (stepBetween(before, a) > 0) before = a;
    if (stepBetween(b, after) > 0) after = b;
    if (turnBetween(before, a) > turn || turnBetween(b, after) > turn) return 0;
    return kCreaseWeight * glm::smoothstep(leastTurn_, fullTurn_, std::max(turn, turnBetween(before, after)));
  }

  [[nodiscard]] Vec2 crossingBetween(Point a, Point b, Layer layer) const {
    for (int i = 0; i < kBisections; ++i) {
      const Vec2 at = (a.at + b.at) / 2.0F;
      const Query query = queryAt(at);
      const Point middle = pointOf(at, layersFrom(query, take_.tracer.next(query))[layer]);
      const auto apart = [&](const Point& end) {
        return sameFace(end.hit, middle.hit) ? 0 : 2 * stepBetween(end, middle) + turnBetween(end, middle);
      };
      (apart(a) > apart(b) ? b : a) = middle;
    }
    return (a.at + b.at) / 2.0F;
  }

  void compare(glm::ivec2 cell, glm::ivec2 way) {
    constexpr float kBehindGlass = 0.6F;
    const Probe& a = probes_.at(cell.x, cell.y);
    const Probe& b = probes_.at(cell.x + way.x, cell.y + way.y);
    if (!sameFace(a[kFront], b[kFront])) addDot(cell, way, kFront, 1);
    if (!sameFace(a[kSolid], b[kSolid]) && !sameFace(a[kFront], a[kSolid]) && !sameFace(b[kFront], b[kSolid]))
      addDot(cell, way, kSolid, kBehindGlass);
  }

  void addDot(glm::ivec2 cell, glm::ivec2 way, Layer layer, float share) {
    const Point a = pointIn(cell, layer);
    const Point b = pointIn(cell + way, layer);
    float weight = stepBetween(a, b);
    if (weight < 1) weight = std::max(weight, creaseBetween(a, b, cell, way, layer));
    if (weight < 0.03F) return;
    const Hit& nearer = a.hit.distance < b.hit.distance ? a.hit : b.hit;
    const scene::Material& material = surfaces_.materialAt(nearer);
    if (material.inputs.backlight > 0) share *= 0.4F;
    if (material.inputs.transmissionWeight > 0) share *= 0.7F;
    if (!material.sea) dots_.push_back({crossingBetween(a, b, layer), nearer.distance, weight * share});
  }

  const Take& take_;
  const Surfaces& surfaces_;
  float leastTurn_;
  float fullTurn_;
  bool glassBends_;
  glm::ivec2 corner_{0};
  image::Raster<Probe> probes_;
  std::vector<Dot> dots_;
};

}  // namespace

std::vector<Dot> edgesOf(const Take& take, float creaseDeg, bool glassBends) {
  const glm::ivec2 blocks = (kFineness * take.size + kBlockSide - 1) / kBlockSide;
  std::vector<std::vector<Dot>> found(static_cast<size_t>(blocks.x) * blocks.y);
  inParallel(found.size(), [&](int i) {
    found[i] = EdgeFinder(take, creaseDeg, glassBends).inBlock(kBlockSide * glm::ivec2(i % blocks.x, i / blocks.x));
  });
  std::vector<Dot> dots;
  for (const std::vector<Dot>& some : found) dots.insert(dots.end(), some.begin(), some.end());
  return dots;
}

}  // namespace backlot::render
