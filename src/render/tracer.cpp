#include "render/tracer.h"

#include "render/embree.h"
#include "render/marcher.h"

namespace backlot::render {
namespace {

using kernel::Hit;
using kernel::Ray;

constexpr size_t kLanes = 16;

struct Packet {
  void put(size_t lane, const Ray& ray, Sight sight) {
    valid[lane] = -1;
    query.ray.org_x[lane] = ray.origin.x;
    query.ray.org_y[lane] = ray.origin.y;
    query.ray.org_z[lane] = ray.origin.z;
    query.ray.dir_x[lane] = ray.direction.x;
    query.ray.dir_y[lane] = ray.direction.y;
    query.ray.dir_z[lane] = ray.direction.z;
    query.ray.tfar[lane] = ray.length;
    query.ray.mask[lane] = sight;
  }

  void intersect(const Hierarchies::Trees& trees, bool isCoherent) {
    std::ranges::fill(query.hit.geomID, RTC_INVALID_GEOMETRY_ID);
    std::ranges::fill(query.hit.instID[0], RTC_INVALID_GEOMETRY_ID);
    for (RTCScene tree : trees) {
      if (tree != nullptr) intersectPacket(valid.data(), tree, query, isCoherent);
    }
  }

  /// Empties the lanes that are blocked, and returns whether any is left.
  bool occlude(const Hierarchies::Trees& trees) {
    int isOpen = -1;
    for (RTCScene tree : trees) {
      if (tree == nullptr || isOpen == 0) continue;
      occludePacket(valid.data(), tree, query.ray);
      isOpen = 0;
      for (size_t lane = 0; lane < kLanes; ++lane) isOpen |= valid[lane] = query.ray.tfar[lane] < 0 ? 0 : valid[lane];
    }
    return isOpen != 0;
  }

  [[nodiscard]] Hit hit(size_t lane, const Hierarchies& hierarchies) const {
    if (query.hit.geomID[lane] == RTC_INVALID_GEOMETRY_ID) return {};
    Hit found{.distance = query.ray.tfar[lane], .weights = {query.hit.u[lane], query.hit.v[lane]}};
    hierarchies.identify(found, query.hit.instID[0][lane], query.hit.geomID[lane], query.hit.primID[lane]);
    return found;
  }

  alignas(64) std::array<int, kLanes> valid{};
  RTCRayHit16 query{};
};

}  // namespace

Hit Tracer::next(const Query& query, const Hit& after, Hierarchies::Faces faces) const {
  const auto& [from, way, length] = query.ray;
  const float start = after.node < 0 ? 0 : after.distance * 1.00001F + 1e-5F;
  RTCRayHit one{{from.x, from.y, from.z, start, way.x, way.y, way.z, 0, length, query.sight, 0, 0}, {}};
  one.hit.geomID = one.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
  for (RTCScene tree : hierarchies_.trees(faces)) {
    if (tree != nullptr) intersectOne(tree, one);
  }
  if (one.hit.geomID == RTC_INVALID_GEOMETRY_ID) return {};
  Hit hit{.distance = one.ray.tfar, .weights = {one.hit.u, one.hit.v}};
  hierarchies_.identify(hit, one.hit.instID[0], one.hit.geomID, one.hit.primID);
  return hit;
}

Hit Tracer::pastPanes(const Query& query, Hit hit) const {
  constexpr int kMostCrossings = 24;
  for (int crossings = 0; hit.node >= 0 && crossings < kMostCrossings; ++crossings, hit = next(query, hit)) {
    const bool isAPane = surfaces_.isClearAt(hit) && surfaces_.curvatureAt(hit) < 0.5F;
    if (!isAPane && surfaces_.alphaAt(hit) >= 0.5F) break;
  }
  return hit;
}

void Tracer::intersect(std::span<const Query> queries, Hit* hits, bool areCoherent, Hierarchies::Faces faces) const {
  Packet packet;
  for (size_t first = 0; first < queries.size(); first += kLanes) {
    const size_t count = std::min(kLanes, queries.size() - first);
    packet.valid = {};
    for (size_t lane = 0; lane < count; ++lane)
      packet.put(lane, queries[first + lane].ray, queries[first + lane].sight);
    packet.intersect(hierarchies_.trees(faces), areCoherent);
    for (size_t lane = 0; lane < count; ++lane) hits[first + lane] = packet.hit(lane, hierarchies_);
  }
}

void Tracer::filter(kernel::ShadowRay& shadow, Hit first) const {
  float last = 0;
  for (Hit hit = first; hit.node >= 0; hit = next({shadow.ray}, hit, Hierarchies::kSheer)) {
    shadow.light *= surfaces_.passing(shadow.ray, hit, hit.distance - std::exchange(last, hit.distance));
    if (largest(shadow.light) == 0) return;
  }
}

void Tracer::occlude(std::span<kernel::ShadowRay> shadows) const {
  Packet packet;
  for (size_t first = 0; first < shadows.size(); first += kLanes) {
    const std::span<kernel::ShadowRay> some = shadows.subspan(first, std::min(kLanes, shadows.size() - first));
    packet.valid = {};
    for (size_t lane = 0; lane < some.size(); ++lane) {
      packet.put(lane, some[lane].ray, kOpaque);
      if (!(some[lane].ray.length > 0)) packet.valid[lane] = 0;
    }
    const bool mayBeTinted = packet.occlude(hierarchies_.trees(Hierarchies::kSurfaces)) && has(Hierarchies::kSheer);
    for (size_t lane = 0; lane < some.size(); ++lane)
      some[lane].light *= some[lane].ray.length > 0 && packet.query.ray.tfar[lane] < 0 ? 0 : 1;
    if (!mayBeTinted) continue;
    std::ranges::fill(packet.query.ray.mask, kAll);
    packet.intersect(hierarchies_.trees(Hierarchies::kSheer), false);
    for (size_t lane = 0; lane < some.size(); ++lane) filter(some[lane], packet.hit(lane, hierarchies_));
  }
  if (marcher_ != nullptr) marcher_->occlude(shadows);
}

}  // namespace backlot::render
