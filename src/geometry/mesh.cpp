#include "geometry/mesh.h"

#include <algorithm>
#include <span>

#include "base/hash.h"
#include "geometry/fans.h"

namespace backlot::geometry {

SharedMesh share(Mesh mesh) {
  uint64_t key = hashOf(std::as_bytes(std::span(mesh.positions)));
  key = hashOf(std::as_bytes(std::span(mesh.normals)), key);
  key = hashOf(std::as_bytes(std::span(mesh.uvs)), key);
  key = hashOf(std::as_bytes(std::span(mesh.colors)), key);
  key = hashOf(std::as_bytes(std::span(mesh.faces)), key);
  return std::make_shared<KeyedMesh>(KeyedMesh{std::move(mesh), key});
}

void append(Mesh& into, const Mesh& part, const Mat4& transform) {
  const auto first = static_cast<uint32_t>(into.positions.size());
  const Mat3 forNormals = normalMatrixOf(transform);
  const bool mirrored = glm::dot(glm::cross(Vec3(transform[0]), Vec3(transform[1])), Vec3(transform[2])) < 0;
  if (transform == Mat4(1)) {
    into.positions.insert(into.positions.end(), part.positions.begin(), part.positions.end());
    into.normals.insert(into.normals.end(), part.normals.begin(), part.normals.end());
  } else {
    for (const Vec3 position : part.positions) into.positions.push_back(transformPoint(transform, position));
    for (const Vec3 normal : part.normals) into.normals.push_back(unitOr(forNormals * normal, {0, 1, 0}));
  }
  const auto appendOptional = [&](auto& values, const auto& more, auto otherwise) {
    if (values.empty() && more.empty()) return;
    values.resize(first, otherwise);
    values.insert(values.end(), more.begin(), more.end());
    values.resize(into.positions.size(), otherwise);
  };
  appendOptional(into.uvs, part.uvs, Vec2(0));
  appendOptional(into.colors, part.colors, Vec4(1));
  for (Face face : part.faces) {
    face.corners += first;
    if (mirrored) std::swap(face.corners.y, face.corners.z);
    into.faces.push_back(face);
  }
}

Mesh transformed(const Mesh& mesh, const Mat4& transform) {
  Mesh result;
  result.positions.reserve(mesh.positions.size());
  result.normals.reserve(mesh.normals.size());
  result.faces.reserve(mesh.faces.size());
  append(result, mesh, transform);
  return result;
}

Bounds boundsOf(const Mesh& mesh) {
  Bounds bounds;
  for (const Vec3 position : mesh.positions) bounds.add(position);
  return bounds;
}

Bounds boundsOf(const Mesh& mesh, const Face& face) {
  Bounds bounds;
  for (int c = 0; c < 3; ++c) bounds.add(mesh.positions[face.corners[c]]);
  return bounds;
}

Vec3 areaVector(const Mesh& mesh, const Face& face) {
  const Vec3 first = mesh.positions[face.corners.x];
  return glm::cross(mesh.positions[face.corners.y] - first, mesh.positions[face.corners.z] - first);
}

float volumeOf(const Mesh& mesh) {
  double sum = 0;
  for (const Face& face : mesh.faces) {
    sum += glm::dot(mesh.positions[face.corners.x] - mesh.positions[0], areaVector(mesh, face));
  }
  return static_cast<float>(sum / 6);
}

Mesh facingOut(Mesh mesh) {
  if (volumeOf(mesh) >= 0) return mesh;
  for (Face& face : mesh.faces) std::swap(face.corners.y, face.corners.z);
  for (Vec3& normal : mesh.normals) normal = -normal;
  return mesh;
}

Mesh withNormals(const Mesh& mesh, float creaseDeg) {
  const float leastAgreement = std::cos(glm::radians(creaseDeg));
  const Fans fans(mesh);
  std::vector<Vec3> areas;
  std::vector<Vec3> flats;
  areas.reserve(mesh.faces.size());
  flats.reserve(mesh.faces.size());
  for (const Face& face : mesh.faces) {
    areas.push_back(areaVector(mesh, face));
    flats.push_back(unitOr(areas.back(), {0, 1, 0}));
  }

  Mesh result{.faces = mesh.faces};
  result.positions.reserve(mesh.positions.size());
  result.normals.reserve(mesh.positions.size());
  for (uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    const auto firstCopy = std::ssize(result.normals);

    for (const uint32_t f : fans.around(vertex)) {
      Vec3 sum(0);
      for (const uint32_t other : fans.around(vertex)) {
        if (glm::dot(flats[f], flats[other]) >= leastAgreement) sum += areas[other];
      }
      const Vec3 normal = unitOr(sum, flats[f]);
      const auto copy =
          std::find(result.normals.begin() + firstCopy, result.normals.end(), normal) - result.normals.begin();
      if (copy == std::ssize(result.normals)) {
        result.positions.push_back(mesh.positions[vertex]);
        result.normals.push_back(normal);
        if (!mesh.uvs.empty()) result.uvs.push_back(mesh.uvs[vertex]);
        if (!mesh.colors.empty()) result.colors.push_back(mesh.colors[vertex]);
      }
      for (int c = 0; c < 3; ++c) {
        if (mesh.faces[f].corners[c] == vertex) result.faces[f].corners[c] = static_cast<uint32_t>(copy);
      }
    }
  }
  return result;
}

}  // namespace backlot::geometry
