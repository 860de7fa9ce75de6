#include "geometry/cover.h"

#include <algorithm>

namespace backlot::geometry {
namespace {

constexpr int kSlices = 8;
constexpr float kSmallestSlicedM = 0.2F;

std::vector<Bounds> slices(const std::vector<Bounds>& faces, const Bounds& whole, int axis) {
  const float step = whole.size()[axis] / kSlices;
  const auto sliceAt = [&](float at) { return std::clamp(floorToInt((at - whole.min[axis]) / step), 0, kSlices - 1); };
  std::vector<Bounds> boxes(kSlices);
  for (const Bounds& face : faces) {
    for (int i = sliceAt(face.min[axis]), last = sliceAt(face.max[axis]); i <= last; ++i) boxes[i].add(face);
  }
  for (int i = 0; i < kSlices; ++i) {
    boxes[i].min[axis] = std::max(boxes[i].min[axis], whole.min[axis] + step * static_cast<float>(i));
    boxes[i].max[axis] = std::min(boxes[i].max[axis], whole.min[axis] + step * static_cast<float>(i + 1));
  }
  std::erase_if(boxes, [](const Bounds& box) { return box.empty(); });
  return boxes;
}

}  // namespace

std::vector<Bounds> coverOf(const Mesh& mesh) {
  const Bounds whole = boundsOf(mesh);
  std::vector<Bounds> best{whole};
  if (largest(whole.size()) < kSmallestSlicedM) return best;

  std::vector<Bounds> faces;
  faces.reserve(mesh.faces.size());
  for (const Face& face : mesh.faces) faces.push_back(boundsOf(mesh, face));
  float least = 0.85F * whole.volume();
  for (int axis = 0; axis < 3; ++axis) {
    if (whole.size()[axis] < kSmallestSlicedM) continue;
    std::vector<Bounds> boxes = slices(faces, whole, axis);
    float volume = 0;
    for (const Bounds& box : boxes) volume += box.volume();
    if (volume < least) std::tie(least, best) = std::pair(volume, std::move(boxes));
  }
  return best;
}

}  // namespace backlot::geometry
