// Turns the primitives of a glTF mesh into one Mesh.
#pragma once

#include <vector>

#include "formats/gltf_file.h"
#include "geometry/mesh.h"

namespace backlot::formats {

/// How a node bends its mesh.
struct Pose {
  std::vector<float> weights;  ///< Of the morph targets.
  std::vector<Mat4> joints;    ///< From the mesh as it is bound to the node's frame. Empty with no skin.
};

/// A primitive that has triangles.
struct MeshSlot {
  int material = -1;  ///< In the file's list; -1 for glTF's default.
  geometry::Bounds bounds;
};

struct GltfMesh {
  geometry::SharedMesh mesh;  ///< Null with no triangles.
  std::vector<MeshSlot> slots;
};

class MeshReader {
 public:
  explicit MeshReader(GltfFile& file) : file_(file) {}

  /// Counts a mesh against the file's limit, so that too much is refused before any is read.
  void announce(const Field& mesh);
  GltfMesh read(const Field& mesh, const Pose& pose);

 private:
  void loadVertices(const Field& primitive, const Pose& pose);
  void countVertices(const Field& accessor);
  void morph(const Field& primitive, const std::vector<float>& weights, int uvSet);
  void skin(const Field& attributes, const std::vector<Mat4>& joints);
  std::vector<glm::uvec3> trianglesOf(const Field& primitive);
  geometry::Bounds addFaces(geometry::Mesh& mesh, const Field& primitive, uint16_t slot);

  GltfFile& file_;
  size_t triangleCount_ = 0;
  size_t vertexCount_ = 0;
  // Primitives often share their vertices, so the last that were read are kept.
  geometry::Mesh vertices_;
  std::vector<int> accessors_;     ///< That they were read from; empty if they were posed.
  std::vector<uint32_t> renamed_;  ///< Where each is in the mesh, while one primitive is added.
};

}  // namespace backlot::formats
