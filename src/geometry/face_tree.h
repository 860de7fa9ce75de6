// Answers ray and distance queries on a mesh. Unlike Embree's, its answers are the same bits on every processor.
#pragma once

#include <array>
#include <limits>
#include <optional>
#include <vector>

#include "geometry/mesh.h"

namespace backlot::geometry {

/// A point of a face.
struct Spot {
  Vec3 point{0};
  uint32_t face = 0;
  Vec2 weights{0};  ///< Of the face's second and third corners.
  float distance = 0;
};

/// It keeps its own copy of the triangles. Any number of threads may ask at once.
class FaceTree {
 public:
  static constexpr float kAnyDistance = std::numeric_limits<float>::max();

  explicit FaceTree(const Mesh& mesh);

  [[nodiscard]] std::optional<Spot> nearest(Vec3 point, float within = kAnyDistance) const;
  /// To the nearest face, or `most`.
  [[nodiscard]] float distanceTo(Vec3 point, float most = kAnyDistance) const;
  /// The first face, from either side, along the unit vector `way`.
  [[nodiscard]] std::optional<Spot> hit(Vec3 from, Vec3 way, float within = kAnyDistance) const;

 private:
  struct Triangle {
    Vec3 corner;
    Vec3 first;  ///< Sides from the corner.
    Vec3 second;
    uint32_t face;
  };
  struct Branch {
    Bounds bounds;
    uint32_t start = 0;  ///< Its first triangle or, with no count, the first of its two children.
    uint32_t count = 0;
  };

  void split(uint32_t branch, int depth);
  /// Visits, nearest first, the triangles of each leaf whose `gapTo` is under `limit`, which `visit` may lower.
  template <class Gap, class Visit>
  void search(const float& limit, Gap gapTo, Visit visit) const;

  std::vector<Triangle> triangles_;
  std::vector<Branch> branches_;
};

}  // namespace backlot::geometry
