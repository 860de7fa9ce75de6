#include "render/probes.h"

#include <algorithm>

namespace backlot::render {

using kernel::Hit;

/// A quarter of the probes go first, two in each row and column of a cell. Where they meet one face for a cell all
/// round, they stand for the rest.
Probes::Probes(const Take& take, glm::ivec2 corner, glm::ivec2 size, bool glassBends)
    : take_(take), corner_(corner), glassBends_(glassBends) {
  hits_[kFront] = {size.x, size.y, Hit()};
  image::Raster<std::optional<Hit>> sole(size.x / kCellSide, size.y / kCellSide, std::nullopt);
  for (int y = 0; y < sole.height; ++y) {
    for (int x = 0; x < sole.width; ++x) sole.at(x, y) = cast({x, y}, 0);
  }
  for (int y = 0; y < sole.height; ++y) {
    for (int x = 0; x < sole.width; ++x) {
      const std::optional<Hit>& own = sole.at(x, y);
      bool isCalm = own && (own->node < 0 || hidesAll(*own));
      for (int tap = 0; tap < 9 && isCalm; ++tap) {
        const std::optional<Hit>& other = sole.clampedAt(x + tap % 3 - 1, y + tap / 3 - 1);
        isCalm = other && sameFace(*own, *other);
      }
      for (int quarter = 1; quarter < 4 && !isCalm; ++quarter) cast({x, y}, quarter);
    }
  }
  lookPastGlass();
}

std::optional<Hit> Probes::cast(glm::ivec2 cell, int quarter) {
  const auto probeOf = [&](int i, int part) {
    return kCellSide * cell + glm::ivec2(2 * (i % 4) + (i / 4 + part) % 2, 2 * (i / 4) + (i + part / 2) % 2);
  };
  std::array<Query, 16> queries;
  std::array<Hit, 16> hits;
  for (int i = 0; i < 16; ++i) queries[i] = {take_.lens.rayThrough(placeOf(probeOf(i, quarter))), take_.sight};
  take_.tracer.intersect(queries, hits.data(), true);
  const bool isOneFace = std::ranges::all_of(hits, [&](const Hit& hit) { return sameFace(hit, hits[0]); });
  for (int part = quarter; part <= (isOneFace && quarter == 0 ? 3 : quarter); ++part) {
    for (int i = 0; i < 16; ++i) hits_[kFront].at(probeOf(i, part).x, probeOf(i, part).y) = hits[i];
  }
  return isOneFace ? std::optional(hits[0]) : std::nullopt;
}

void Probes::lookPastGlass() {
  image::Raster<Hit>& front = hits_[kFront];
  Hit plain;  // The last face that was found to hide all behind it.
  for (int y = 0; y < front.height; ++y) {
    for (int x = 0; x < front.width; ++x) {
      const Hit hit = front.at(x, y);
      if (hit.node < 0 || sameFace(hit, plain)) continue;
      if (hidesAll(hit)) {
        plain = hit;
        continue;
      }
      const Layers layers = layersFrom({take_.lens.rayThrough(placeOf({x, y})), take_.sight}, hit);
      if (!meetGlass() && !sameFace(layers[kFront], layers[kSolid])) hits_[kSolid] = front;
      front.at(x, y) = layers[kFront];
      if (meetGlass()) hits_[kSolid].at(x, y) = layers[kSolid];
    }
  }
}

bool Probes::hidesAll(const Hit& hit) const {
  const Surfaces& surfaces = take_.tracer.surfaces();
  return surfaces.materialAt(hit).alphaMode == scene::AlphaMode::Opaque && !surfaces.glassVariesAt(hit) &&
         !isSeenThrough(hit);
}

bool Probes::isSeenThrough(const Hit& hit) const {
  const Surfaces& surfaces = take_.tracer.surfaces();
  return (surfaces.materialAt(hit).inputs.isThin || !glassBends_) && surfaces.isClearAt(hit);
}

/// Goes on from the first hit, past what is cut away and then past glass.
Probes::Layers Probes::layersFrom(const Query& query, Hit hit) const {
  constexpr int kMostCrossings = 12;
  const Surfaces& surfaces = take_.tracer.surfaces();
  Layers layers;
  for (int i = 0; i < kMostCrossings && hit.node >= 0; ++i, hit = take_.tracer.next(query, hit)) {
    if (surfaces.alphaAt(hit) < 0.5F) continue;
    if (layers[kFront].node < 0) layers[kFront] = hit;
    if (!isSeenThrough(hit)) return {layers[kFront], hit};
  }
  return layers;
}

Probes::Layers Probes::through(Vec2 place) const {
  const Query query{take_.lens.rayThrough(place), take_.sight};
  return layersFrom(query, take_.tracer.next(query));
}

image::Raster<Probes::Facing> Probes::facings(Layer layer) const {
  const Surfaces& surfaces = take_.tracer.surfaces();
  image::Raster<Facing> facings(hits_[kFront].width, hits_[kFront].height, Facing());
  Hit last;
  Mat3 corners(0);
  bool isFlat = true;
  bool isSliver = false;
  for (int y = 0; y < facings.height; ++y) {
    for (int x = 0; x < facings.width; ++x) {
      const Hit& hit = at({x, y}, layer);
      if (hit.node < 0) continue;
      if (!sameFace(hit, last)) {
        last = hit;
        const Vec3 way = take_.lens.rayThrough(placeOf({x, y})).direction;
        const auto [first, second] = surfaces.sidesAt(hit);
        const Vec3 area = glm::cross(first, second);
        const auto seen = [&](Vec3 side) { return glm::dot(side, side) - square(glm::dot(side, way)); };
        const float lengthM = std::sqrt(std::max({seen(first), seen(second), seen(second - first), 0.0F}));
        const float probeM = take_.lens.pixelAt(hit.distance) / kFineness;
        isSliver = lengthM > 6 * probeM && std::abs(glm::dot(area, way)) < 1.1F * probeM * lengthM;
        corners = surfaces.cornerNormalsAt(hit, glm::dot(area, way) > 0 ? -area : area);
        isFlat = corners[0] == corners[1] && corners[0] == corners[2];
      }
      const Vec3 weights(1 - hit.weights.x - hit.weights.y, hit.weights);
      facings.at(x, y) = {isFlat ? corners[0] : unitOr(corners * weights, corners[0]), hit.node, hit.face, isSliver};
    }
  }
  return facings;
}

}  // namespace backlot::render
