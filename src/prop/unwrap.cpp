// Charts grow over faces that look nearly one way, are projected along it, and are packed as rectangles.
#include "prop/unwrap.h"

#include <stb_rect_pack.h>

#include <algorithm>
#include <array>
#include <queue>

#include "geometry/fans.h"
#include "geometry/topology.h"

namespace backlot::prop {
namespace {

using geometry::Mesh;
using Flat = std::array<Vec2, 3>;

struct Chart {
  std::vector<uint32_t> faces;
  std::vector<Flat> flats;
  Vec2 sizeM{0};
};

/// By separating axes. Triangles that only touch do not overlap.
bool overlap(const Flat& a, const Flat& b) {
  const auto parts = [](const Flat& own, const Flat& other) {
    for (int c = 0; c < 3; ++c) {
      const Vec2 side = own.at((c + 1) % 3) - own.at(c);
      const auto isBeyond = [&](Vec2 p) {
        return side.x * (p.y - own.at(c).y) - side.y * (p.x - own.at(c).x) <= 1e-4F * glm::dot(side, side);
      };
      if (std::ranges::all_of(other, isBeyond)) return true;
    }
    return false;
  };
  return !parts(a, b) && !parts(b, a);
}

class Charter {
 public:
  explicit Charter(const Mesh& mesh) : mesh_(geometry::bare(mesh)), fans_(mesh_), isTaken_(mesh.faces.size()) {
    for (const geometry::Face& face : mesh_.faces) areas_.push_back(areaVector(mesh_, face));
  }

  std::vector<Chart> charts() {
    std::vector<uint32_t> seeds(areas_.size());
    std::iota(seeds.begin(), seeds.end(), 0);
    std::ranges::stable_sort(seeds, std::greater(), [&](uint32_t f) { return glm::length(areas_[f]); });
    std::vector<Chart> all;
    for (const uint32_t seed : seeds) {
      if (!isTaken_[seed]) all.push_back(grownFrom(seed));
    }
    return all;
  }

 private:
  Chart grownFrom(uint32_t seed) {
    constexpr float kLeastAgreement = 0.55F;
    constexpr size_t kMostFaces = 1000;
    const Vec3 normal = unitOr(areas_[seed], {0, 1, 0});
    const Mat3 toFlat = glm::transpose(Mat3(lookingAt(Vec3(0), -normal)));
    Chart chart;
    std::priority_queue<std::pair<float, uint32_t>> waiting;
    for (waiting.emplace(1, seed); !waiting.empty() && chart.faces.size() < kMostFaces;) {
      const uint32_t f = waiting.top().second;
      waiting.pop();
      if (isTaken_[f]) continue;
      const glm::uvec3 corners = mesh_.faces[f].corners;
      Flat flat;
      for (int c = 0; c < 3; ++c) flat.at(c) = toFlat * mesh_.positions[corners[c]];
      if (std::ranges::any_of(chart.flats, [&](const Flat& other) { return overlap(flat, other); })) continue;
      isTaken_[f] = true;
      chart.faces.push_back(f);
      chart.flats.push_back(flat);
      for (int c = 0; c < 3; ++c) {
        for (const uint32_t other : fans_.around(corners[c])) {
          const float agreement = glm::dot(unitOr(areas_[other], normal), normal);
          if (!isTaken_[other] && agreement > kLeastAgreement &&
              cornerOf(mesh_.faces[other], corners[(c + 1) % 3]) >= 0)
            waiting.emplace(agreement, other);
        }
      }
    }
    return chart;
  }

  Mesh mesh_;
  geometry::Fans fans_;
  std::vector<Vec3> areas_;
  std::vector<bool> isTaken_;
};

/// Turns it to fill the least rectangle, wider than high, from the origin.
void straighten(Chart& chart) {
  const auto turned = [](Vec2 p, Vec2 way) { return Vec2(glm::dot(p, way), p.y * way.x - p.x * way.y); };
  const auto boundsFor = [&](Vec2 way) {
    geometry::Bounds bounds;
    for (const Flat& flat : chart.flats) {
      for (const Vec2 p : flat) bounds.add(Vec3(turned(p, way), 0));
    }
    return bounds;
  };
  std::vector<Vec2> ways;
  for (int deg = 0; deg < 90; deg += 3)
    ways.emplace_back(std::cos(glm::radians(1.0F * deg)), std::sin(glm::radians(1.0F * deg)));
  for (int c = 0; c < 3; ++c)
    ways.emplace_back(unitOr(Vec3(chart.flats[0].at((c + 1) % 3) - chart.flats[0].at(c), 0), {1, 0, 0}));
  Vec2 way = std::ranges::min(ways, {}, [&](Vec2 one) {
    const Vec3 size = boundsFor(one).size();
    return size.x * size.y;
  });
  if (const Vec3 size = boundsFor(way).size(); size.y > size.x) way = {-way.y, way.x};
  const geometry::Bounds bounds = boundsFor(way);
  for (Flat& flat : chart.flats) {
    for (Vec2& p : flat) p = turned(p, way) - Vec2(bounds.min);
  }
  chart.sizeM = bounds.size();
}

/// Empty when they do not fit.
std::vector<stbrp_rect> packed(const std::vector<Chart>& charts, float texelM, int sidePx, int gapPx) {
  std::vector<stbrp_rect> rects(charts.size());
  for (size_t c = 0; c < charts.size(); ++c) {
    const glm::ivec2 size = glm::ivec2(glm::ceil(glm::min(charts[c].sizeM / texelM, 3e4F))) + gapPx;
    rects[c].w = size.x;
    rects[c].h = size.y;
  }
  stbrp_context context;
  std::vector<stbrp_node> nodes(sidePx);
  stbrp_init_target(&context, sidePx, sidePx, nodes.data(), sidePx);
  if (stbrp_pack_rects(&context, rects.data(), static_cast<int>(rects.size())) == 0) rects.clear();
  return rects;
}

}  // namespace

Unwrapped unwrapped(const Mesh& mesh, int sidePx) {
  std::vector<Chart> charts = Charter(mesh).charts();
  float areaM2 = 0;
  float longestM = 1e-6F;
  for (Chart& chart : charts) {
    straighten(chart);
    areaM2 += chart.sizeM.x * chart.sizeM.y;
    longestM = std::max(longestM, chart.sizeM.x);
  }
  // Very many charts must do with narrower gaps.
  const int roomPx = floorToInt(0.6F * static_cast<float>(sidePx) / std::sqrt(static_cast<float>(charts.size())));
  const int gapPx = std::clamp(roomPx - 1, 0, 4);
  float texelM = std::max(std::sqrt(areaM2), longestM) / static_cast<float>(sidePx);
  std::vector<stbrp_rect> rects;
  while ((rects = packed(charts, texelM, sidePx, gapPx)).empty()) texelM *= 1.03F;

  Mesh result{.faces = mesh.faces};
  for (size_t c = 0; c < charts.size(); ++c) {
    const Vec2 corner = Vec2(rects[c].x, rects[c].y) + ratio(gapPx, 2);
    for (size_t i = 0; i < charts[c].faces.size(); ++i) {
      for (int k = 0; k < 3; ++k) {
        uint32_t& vertex = result.faces[charts[c].faces[i]].corners[k];
        result.positions.push_back(mesh.positions[vertex]);
        result.normals.push_back(mesh.normals[vertex]);
        // V runs down the picture, so this keeps a chart from being mirrored.
        const Vec2 px = corner + charts[c].flats[i].at(k) / texelM;
        result.uvs.push_back(Vec2(px.x, static_cast<float>(sidePx) - px.y) / static_cast<float>(sidePx));
        vertex = result.positions.size() - 1;
      }
    }
  }
  return {geometry::compacted(result), texelM};
}

}  // namespace backlot::prop
