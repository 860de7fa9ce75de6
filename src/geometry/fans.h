// For each vertex of a mesh, the faces that use it.
#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "geometry/mesh.h"

namespace backlot::geometry {

class Fans {
 public:
  Fans(const std::vector<Face>& faces, size_t vertices) : starts_(vertices + 1), faces_(faces.size() * 3) {
    for (const Face& face : faces) {
      for (int c = 0; c < 3; ++c) ++starts_[face.corners[c]];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (uint32_t f = 0; f < faces.size(); ++f) {
      for (int c = 0; c < 3; ++c) faces_[--starts_[faces[f].corners[c]]] = f;
    }
  }
  explicit Fans(const Mesh& mesh) : Fans(mesh.faces, mesh.positions.size()) {}

  [[nodiscard]] std::span<const uint32_t> around(uint32_t vertex) const {
    return std::span(faces_).subspan(starts_[vertex], starts_[vertex + 1] - starts_[vertex]);
  }

 private:
  std::vector<uint32_t> starts_;
  std::vector<uint32_t> faces_;
};

/// Which of the face's corners the vertex is, or -1.
inline int cornerOf(const Face& face, uint32_t vertex) {
  return face.corners.x == vertex ? 0 : (face.corners.y == vertex ? 1 : (face.corners.z == vertex ? 2 : -1));
}

}  // namespace backlot::geometry
