#include "geometry/top_view.h"

namespace backlot::geometry {
namespace {

constexpr size_t kStrips = 64;

}  // namespace

TopView::TopView(SharedMesh mesh) : mesh_(std::move(mesh)), bounds_(boundsOf(*mesh_)), strips_(kStrips) {
  for (uint32_t f = 0; f < mesh_->faces.size(); ++f) {
    const Bounds face = boundsOf(*mesh_, mesh_->faces[f]);
    for (size_t strip = stripOf(face.min.x), last = stripOf(face.max.x); strip <= last; ++strip)
      strips_[strip].push_back(f);
  }
}

size_t TopView::stripOf(float x) const {
  const float share = (x - bounds_.min.x) / std::max(bounds_.size().x, 1e-6F);
  return static_cast<size_t>(glm::clamp(share * kStrips, 0.0F, kStrips - 1.0F));
}

std::optional<float> TopView::heightUnder(Vec3 point) const {
  const auto across = [](Vec3 a, Vec3 b) { return a.z * b.x - a.x * b.z; };
  std::optional<float> highest;
  for (const uint32_t f : strips_[stripOf(point.x)]) {
    const glm::uvec3 corners = mesh_->faces[f].corners;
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
