// Triangle meshes.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "geometry/bounds.h"

namespace backlot::geometry {

struct Face {
  glm::uvec3 corners;     ///< Counter-clockwise from outside.
  uint16_t slot = 0;      ///< Which of the mesh's materials it wears.
  uint8_t grainAxis = 0;  ///< The axis that wood grain runs along.
  uint8_t lot = 0;        ///< Shared by one part's faces, so that each book or plank takes a shade of its own.
};

struct Mesh {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  std::vector<Vec2> uvs;  ///< Empty, or one for each position.
  std::vector<Face> faces;
  std::vector<Vec4> colors;  ///< Empty, or one for each position. They multiply the base colour and its alpha.
};

/// A mesh that no longer changes, with a hash of its content.
struct KeyedMesh : Mesh {
  uint64_t key = 0;
};
using SharedMesh = std::shared_ptr<const KeyedMesh>;

SharedMesh share(Mesh mesh);

/// Adds a moved copy of `part`. A mirrored copy still faces out.
void append(Mesh& into, const Mesh& part, const Mat4& transform = Mat4(1));
Mesh transformed(const Mesh& mesh, const Mat4& transform);

Bounds boundsOf(const Mesh& mesh);
Bounds boundsOf(const Mesh& mesh, const Face& face);

/// Along the face's normal, and twice its area long.
Vec3 areaVector(const Mesh& mesh, const Face& face);

/// Of a closed mesh; negative when it is inside out.
float volumeOf(const Mesh& mesh);

/// Turns a closed mesh the right side out.
Mesh facingOut(Mesh mesh);

/// Gives each corner the mean normal, by area, of the faces round it that turn less than `creaseDeg` from its own.
Mesh withNormals(const Mesh& mesh, float creaseDeg = 42);

/// A value at a point of a face, from one for each vertex. `weights` are of its second and third corners.
template <class Value>
Value valueAt(const std::vector<Value>& values, const Face& face, Vec2 weights) {
  return (1 - weights.x - weights.y) * values[face.corners.x] + weights.x * values[face.corners.y] +
         weights.y * values[face.corners.z];
}

}  // namespace backlot::geometry
