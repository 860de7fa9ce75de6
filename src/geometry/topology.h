// Which of a mesh's faces are joined to which.
#pragma once

#include <functional>
#include <vector>

#include "geometry/mesh.h"

namespace backlot::geometry {

/// For each point, the first that is equal to it or, given a step, that rounds to the same multiple of that.
std::vector<uint32_t> firstAlike(const std::vector<Vec3>& points, float stepM = 0);

/// Positions and faces alone, with one vertex for each place. Faces keep their order.
Mesh bare(const Mesh& mesh);

/// The faces that `isKept` accepts, by index, with only the vertices that they use.
Mesh facesWhere(const Mesh& mesh, const std::function<bool(uint32_t)>& isKept);

/// With one vertex for all that are alike in every way, and none that no face uses.
Mesh compacted(const Mesh& mesh);

/// Moves vertices that round to one place together, and drops the faces that are left with no area.
Mesh welded(Mesh mesh, float stepM);

/// Sets of numbers that can be joined.
class Groups {
 public:
  explicit Groups(size_t count);
  /// The least member of its set.
  uint32_t of(uint32_t member);
  void join(uint32_t a, uint32_t b);

 private:
  std::vector<uint32_t> parents_;
};

/// For each face, the number of its shell: the faces that it is joined to by way of shared places. They count from 0.
std::vector<uint32_t> shellsOf(const Mesh& mesh);

struct EdgeCounts {
  size_t all = 0;
  size_t open = 0;         ///< With one face.
  size_t nonManifold = 0;  ///< With more than two.
  size_t flipped = 0;      ///< Between two faces that disagree on which side is out.
};
EdgeCounts edgesOf(const Mesh& mesh);

enum class Weighting { ByArea, ByAngle };

/// As withNormals, across the seams of UVs and materials too.
Mesh smoothed(const Mesh& mesh, float creaseDeg, Weighting weighting);

}  // namespace backlot::geometry
