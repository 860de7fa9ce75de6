#include "formats/gltf_mesh_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "formats/gltf_accessor.h"
#include "formats/gltf_draco.h"
#include "formats/gltf_material_reader.h"
#include "formats/gltf_terms.h"
#include "formats/limits.h"

namespace backlot::formats {
namespace {

constexpr size_t kMostVertices = 3 * kMostTriangles;
constexpr uint32_t kUnused = ~0U;

// A primitive's modes. Those below are points and lines.
constexpr int kTriangles = 4;
constexpr int kStrip = 5;
constexpr int kFan = 6;

int modeOf(const Field& primitive) { return primitive["mode"].wholeIn(0, kFan, kTriangles); }
bool isSurface(const Field& primitive) {
  return modeOf(primitive) >= kTriangles && primitive["attributes"]["POSITION"];
}

size_t trianglesIn(size_t corners, int mode) {
  return mode == kTriangles ? corners / 3 : std::max<size_t>(corners, 2) - 2;
}

/// Finite, and small enough to square.
template <class Vector>
bool isSound(Vector v) {
  return glm::all(glm::lessThan(glm::abs(v), Vector(1e9F)));
}

std::vector<Vec4> colorsIn(GltfFile& file, const Field& accessor, size_t count) {
  std::vector<Vec4> colors;
  if (file.item("accessors", accessor)["type"].text() == "VEC3") {
    for (const Vec3 color : readAccessor<Vec3>(file, accessor, count)) colors.emplace_back(color, 1);
  } else {
    colors = readAccessor<Vec4>(file, accessor, count);
  }
  return colors;
}

template <class Value>
void displace(GltfFile& file, const Field& accessor, float weight, std::vector<Value>& values) {
  if (!accessor || values.empty()) return;
  const std::vector<Value> steps = readAccessor<Value>(file, accessor, values.size());
  for (size_t i = 0; i < values.size(); ++i) values[i] += weight * steps[i];
}

/// Zero where the file gives none that can be used.
Vec3 normalOf(const geometry::Mesh& vertices, uint32_t index) {
  return vertices.normals.empty() || !isSound(vertices.normals[index]) ? Vec3(0)
                                                                       : unitOr(vertices.normals[index], Vec3(0));
}

uint32_t addVertex(geometry::Mesh& mesh, const geometry::Mesh& from, uint32_t index, Vec3 normal) {
  const size_t place = mesh.positions.size();
  mesh.positions.push_back(from.positions[index]);
  mesh.normals.push_back(normal);
  if (!from.uvs.empty()) {
    mesh.uvs.resize(place, Vec2(0));
    mesh.uvs.push_back(isSound(from.uvs[index]) ? from.uvs[index] : Vec2(0));
  }
  if (!from.colors.empty()) {
    mesh.colors.resize(place, Vec4(1));
    mesh.colors.push_back(from.colors[index]);
  }
  return place;
}

[[noreturn]] void failTooLarge(const Field& where, size_t most, std::string_view what) {
  throw Error("gltf.too_large",
              fmt::format("{}: takes the file past {} {}; simplify its meshes", where.where(), most, what));
}

}  // namespace

void MeshReader::announce(const Field& mesh) {
  for (const Field& primitive : mesh["primitives"].items(0, kMostSlots)) {
    if (!isSurface(primitive)) continue;
    const Field corners = primitive["indices"] ? primitive["indices"] : primitive["attributes"]["POSITION"];
    triangleCount_ += std::max<size_t>(trianglesIn(countOf(file_, corners), modeOf(primitive)), 1);
    if (triangleCount_ > kMostTriangles) failTooLarge(primitive, kMostTriangles, "triangles");
  }
}

GltfMesh MeshReader::read(const Field& mesh, const Pose& pose) {
  GltfMesh result;
  geometry::Mesh whole;
  for (const Field& primitive : mesh["primitives"].items()) {
    if (!isSurface(primitive)) {
      file_.warn("gltf.not_triangles", primitive, "only triangles are drawn; points and lines are left out");
      continue;
    }
    loadVertices(primitive, pose);
    const geometry::Bounds bounds = addFaces(whole, primitive, result.slots.size());
    if (bounds.empty()) continue;
    const Field material = primitive["material"];
    result.slots.push_back({material ? indexIn(material, file_.list("materials").size(), "materials") : -1, bounds});
  }
  if (!whole.uvs.empty()) whole.uvs.resize(whole.positions.size(), Vec2(0));
  if (!whole.colors.empty()) whole.colors.resize(whole.positions.size(), Vec4(1));
  if (!whole.faces.empty()) result.mesh = geometry::share(std::move(whole));
  return result;
}

void MeshReader::countVertices(const Field& accessor) {
  vertexCount_ += countOf(file_, accessor);
  if (vertexCount_ > kMostVertices) failTooLarge(accessor, kMostVertices, "vertices");
}

void MeshReader::loadVertices(const Field& primitive, const Pose& pose) {
  const Field attributes = primitive["attributes"];
  const int uvSet = primitive["material"] ? uvSetOf(file_.item("materials", primitive["material"])) : 0;
  const Field positions = attributes["POSITION"];
  const Field normals = attributes["NORMAL"];
  const Field uvs = attributes[fmt::format("TEXCOORD_{}", uvSet)];
  const Field colors = attributes["COLOR_0"];
  std::vector<int> accessors;
  const bool isDraco = static_cast<bool>(primitive["extensions"][kDraco]);
  if (pose.weights.empty() && pose.joints.empty() && !isDraco) {
    for (const Field* one : {&positions, &normals, &uvs, &colors})
      accessors.push_back(*one ? static_cast<int>(sizeIn(*one)) : -1);
    if (accessors == accessors_) return;
  }
  accessors_ = std::move(accessors);
  countVertices(positions);
  vertices_ = isDraco ? readDraco(file_, primitive, uvSet) : geometry::Mesh{readAccessor<Vec3>(file_, positions)};
  const size_t count = vertices_.positions.size();
  if (normals && !isDraco) vertices_.normals = readAccessor<Vec3>(file_, normals, count);
  if (uvs && !isDraco) vertices_.uvs = readAccessor<Vec2>(file_, uvs, count);
  if (colors && !isDraco) vertices_.colors = colorsIn(file_, colors, count);
  for (Vec4& color : vertices_.colors) color = isSound(color) ? glm::clamp(color, 0.0F, 1.0F) : Vec4(1);
  morph(primitive, pose.weights, uvSet);
  if (!pose.joints.empty() && attributes["JOINTS_0"]) skin(attributes, pose.joints);
  renamed_.assign(count, kUnused);
}

void MeshReader::morph(const Field& primitive, const std::vector<float>& weights, int uvSet) {
  const std::vector<Field> targets = primitive["targets"].items();
  for (size_t t = 0; t < std::min(targets.size(), weights.size()); ++t) {
    if (weights[t] == 0) continue;
    countVertices(primitive["attributes"]["POSITION"]);
    displace(file_, targets[t]["POSITION"], weights[t], vertices_.positions);
    displace(file_, targets[t]["NORMAL"], weights[t], vertices_.normals);
    displace(file_, targets[t][fmt::format("TEXCOORD_{}", uvSet)], weights[t], vertices_.uvs);
  }
}

void MeshReader::skin(const Field& attributes, const std::vector<Mat4>& joints) {
  constexpr int kMostSets = 8;
  const size_t count = vertices_.positions.size();
  std::vector<Mat4> blends(count, Mat4(0));
  for (int set = 0; set < kMostSets; ++set) {
    const Field accessor = attributes[fmt::format("JOINTS_{}", set)];
    if (!accessor) break;
    const auto chosen = readAccessor<Vec4>(file_, accessor, count);
    const auto weights = readAccessor<Vec4>(file_, attributes[fmt::format("WEIGHTS_{}", set)], count);
    for (size_t i = 0; i < 4 * count; ++i) {
      const float joint = chosen[i / 4][static_cast<int>(i % 4)];
      const float weight = weights[i / 4][static_cast<int>(i % 4)];
      if (weight == 0) continue;
      if (!(joint >= 0 && joint < static_cast<float>(joints.size())))
        accessor.fail(fmt::format("names joint {}, and its skin has {}", joint, joints.size()));
      blends[i / 4] += weight * joints[static_cast<size_t>(joint)];
    }
  }
  for (size_t v = 0; v < count; ++v) {
    const float weight = blends[v][3].w;  // Their sum, which quantised weights leave a little off 1.
    if (weight == 0) continue;
    vertices_.positions[v] = transformPoint(blends[v], vertices_.positions[v]) / weight;
    if (!vertices_.normals.empty()) vertices_.normals[v] = normalMatrixOf(blends[v]) * vertices_.normals[v];
  }
}

std::vector<glm::uvec3> MeshReader::trianglesOf(const Field& primitive) {
  const size_t count = vertices_.positions.size();
  std::vector<uint32_t> corners;
  const bool isDraco = static_cast<bool>(primitive["extensions"][kDraco]);
  if (isDraco) {
    for (const geometry::Face& face : vertices_.faces)
      corners.insert(corners.end(), {face.corners.x, face.corners.y, face.corners.z});
  } else if (primitive["indices"]) {
    corners = readAccessor<uint32_t>(file_, primitive["indices"]);
  } else {
    corners.resize(count);
    std::iota(corners.begin(), corners.end(), 0);
  }
  if (const auto last = std::max_element(corners.begin(), corners.end()); last != corners.end() && *last >= count)
    primitive["indices"].fail(fmt::format("names vertex {}, and there are {}, counted from 0", *last, count));
  const int mode = isDraco ? kTriangles : modeOf(primitive);
  std::vector<glm::uvec3> triangles(trianglesIn(corners.size(), mode));
  for (size_t t = 0; t < triangles.size(); ++t) {
    if (mode == kTriangles) triangles[t] = {corners[3 * t], corners[3 * t + 1], corners[3 * t + 2]};
    if (mode == kStrip) triangles[t] = {corners[t], corners[t + 1 + t % 2], corners[t + 2 - t % 2]};
    if (mode == kFan) triangles[t] = {corners[t + 1], corners[t + 2], corners[0]};
  }
  return triangles;
}

geometry::Bounds MeshReader::addFaces(geometry::Mesh& mesh, const Field& primitive, uint16_t slot) {
  const std::vector<glm::uvec3> triangles = trianglesOf(primitive);
  const std::vector<Vec3>& positions = vertices_.positions;
  geometry::Bounds bounds;
  bool isDamaged = false;
  for (const glm::uvec3 corners : triangles) {
    if (corners.x == corners.y || corners.y == corners.z || corners.z == corners.x) continue;
    if (!isSound(positions[corners.x]) || !isSound(positions[corners.y]) || !isSound(positions[corners.z])) {
      isDamaged = true;
      continue;
    }
    geometry::Face face{.slot = slot};
    for (int c = 0; c < 3; ++c) {
      const uint32_t index = corners[c];
      face.corners[c] = renamed_[index];
      if (face.corners[c] != kUnused) continue;
      bounds.add(positions[index]);
      if (const Vec3 normal = normalOf(vertices_, index); normal != Vec3(0)) {
        face.corners[c] = renamed_[index] = addVertex(mesh, vertices_, index, normal);
      } else {
        face.corners[c] = addVertex(mesh, vertices_, index, unitOr(areaVector(vertices_, {corners}), {0, 1, 0}));
      }
    }
    mesh.faces.push_back(face);
  }
  for (const glm::uvec3 corners : triangles) renamed_[corners.x] = renamed_[corners.y] = renamed_[corners.z] = kUnused;
  if (isDamaged) file_.warn("gltf.bad_vertices", primitive, "faces whose corners are not finite are left out");
  return bounds;
}

}  // namespace backlot::formats
