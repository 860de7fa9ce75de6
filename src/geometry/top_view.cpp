#include "geometry/top_view.h"

#include <algorithm>

namespace backlot::geometry {
namespace {

constexpr size_t kStrips = 64;

}  // namespace

TopView::TopView(SharedMesh mesh) : mesh_(std::move(mesh)), strips_(kStrips) {
  // Strips hold equal shares of the corners, since a ground is finest in its middle and may reach for kilometres.
  constexpr size_t kSamples = 8 * kStrips;
  std::vector<float> xs;
  for (size_t i = 0; i < kSamples && !mesh_->positions.empty(); ++i)
    xs.push_back(mesh_->positions[i * mesh_->positions.size() / kSamples].x);
  std::ranges::sort(xs);
  for (size_t i = kSamples / kStrips; i < xs.size(); i += kSamples / kStrips) cuts_.push_back(xs[i]);

  for (uint32_t f = 0; f < mesh_->faces.size(); ++f) {
    const Bounds face = boundsOf(*mesh_, mesh_->faces[f]).grown(Vec3(1e-4F));
    for (size_t strip = stripOf(face.min.x), last = stripOf(face.max.x); strip <= last; ++strip)
      strips_[strip].push_back({f, face.min.z, face.max.z});
  }
}

size_t TopView::stripOf(float x) const { return std::ranges::upper_bound(cuts_, x) - cuts_.begin(); }

std::optional<float> TopView::heightUnder(Vec3 point) const {
  const auto across = [](Vec3 a, Vec3 b) { return a.z * b.x - a.x * b.z; };
  std::optional<float> highest;
  for (const Entry& entry : strips_[stripOf(point.x)]) {
    if (point.z < entry.leastZ || point.z > entry.mostZ) continue;
    const glm::uvec3 corners = mesh_->faces[entry.face].corners;
    const Vec3 a = mesh_->positions[corners.x] - point;
    const Vec3 b = mesh_->positions[corners.y] - point;
    const Vec3 c = mesh_->positions[corners.z] - point;
    const Vec3 areas(across(b, c), across(c, a), across(a, b));
    const float total = areas.x + areas.y + areas.z;
    if (total == 0 || smallest(areas / total) < -1e-5F) continue;
    const float drop = glm::dot(areas / total, Vec3(a.y, b.y, c.y));
    if (drop <= 0 && (!highest || point.y + drop > *highest)) highest = point.y + drop;
  }
  return highest;
}

}  // namespace backlot::geometry
