#include "render/probes.h"

#include <algorithm>

namespace backlot::render {

using kernel::Hit;

Probes::Probes(const Take& take, glm::ivec2 corner, glm::ivec2 size, bool glassBends)
    : take_(take), corner_(corner), glassBends_(glassBends), hits_(size.x, size.y, Layers()) {
  std::array<Query, 16> queries;  // A square of four by four makes a packet.
  std::array<Hit, 16> hits;
  Hit plain;  // The last face that was found to hide all behind it.
  for (int y = 0; y < size.y; y += 4) {
    for (int x = 0; x < size.x; x += 4) {
      for (int i = 0; i < 16; ++i) queries[i] = {take.lens.rayThrough(placeOf({x + i % 4, y + i / 4})), take.sight};
      take.tracer.intersect(queries, hits.data(), true);
      for (int i = 0; i < 16; ++i) {
        Layers& layers = hits_.at(x + i % 4, y + i / 4) = {hits[i], hits[i]};
        if (hits[i].node < 0 || sameFace(hits[i], plain)) continue;
        const scene::Material& material = take.tracer.surfaces().materialAt(hits[i]);
        if (material.alphaMode == scene::AlphaMode::Opaque && !isSeenThrough(material)) {
          plain = hits[i];
        } else {
          layers = layersFrom(queries[i], hits[i]);
          meetGlass_ |= !sameFace(layers[kFront], layers[kSolid]);
        }
      }
    }
  }
}

bool Probes::isSeenThrough(const scene::Material& material) const {
  const surface::Principled& inputs = material.inputs;
  return inputs.transmissionWeight >= 0.5F && inputs.roughness <= 0.3F && (inputs.isThin || !glassBends_);
}

/// Goes on from the first hit, past what is cut away and then past glass.
Probes::Layers Probes::layersFrom(const Query& query, Hit hit) const {
  constexpr int kMostCrossings = 12;
  const Surfaces& surfaces = take_.tracer.surfaces();
  Layers layers;
  for (int i = 0; i < kMostCrossings && hit.node >= 0; ++i, hit = take_.tracer.next(query, hit)) {
    if (surfaces.alphaAt(hit) < 0.5F) continue;
    if (layers[kFront].node < 0) layers[kFront] = hit;
    if (!isSeenThrough(surfaces.materialAt(hit))) return {layers[kFront], hit};
  }
  return layers;
}

Probes::Layers Probes::through(Vec2 place) const {
  const Query query{take_.lens.rayThrough(place), take_.sight};
  return layersFrom(query, take_.tracer.next(query));
}

image::Raster<Probes::Facing> Probes::facings(Layer layer) const {
  const Surfaces& surfaces = take_.tracer.surfaces();
  image::Raster<Facing> facings(hits_.width, hits_.height, Facing());
  Hit last;
  Mat3 corners(0);
  bool isFlat = true;
  bool isSliver = false;
  for (int y = 0; y < hits_.height; ++y) {
    for (int x = 0; x < hits_.width; ++x) {
      const Hit& hit = hits_.at(x, y)[layer];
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
