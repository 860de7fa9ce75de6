#include "geometry/topology.h"

#include <algorithm>
#include <bit>

#include "base/hash.h"
#include "geometry/fans.h"

namespace backlot::geometry {
namespace {

constexpr uint32_t kNone = ~0U;

/// For each index, the first whose key has the same bytes.
template <class KeyOf>
std::vector<uint32_t> firstWithKey(size_t count, KeyOf keyOf) {
  std::vector<uint32_t> table(std::bit_ceil(2 * count + 1), kNone);
  std::vector<uint32_t> firsts(count);
  for (uint32_t i = 0; i < count; ++i) {
    const auto key = keyOf(i);
    const auto bytes = std::as_bytes(std::span(&key, 1));
    const auto isOther = [&](uint32_t held) {
      const auto other = keyOf(held);
      return !std::ranges::equal(bytes, std::as_bytes(std::span(&other, 1)));
    };
    size_t slot = hashOf(bytes) & (table.size() - 1);
    while (table[slot] != kNone && isOther(table[slot])) slot = (slot + 1) & (table.size() - 1);
    if (table[slot] == kNone) table[slot] = i;
    firsts[i] = table[slot];
  }
  return firsts;
}

template <class Value>
Value valueOr(const std::vector<Value>& values, uint32_t index) {
  return values.empty() ? Value(0) : values[index] + 0.0F;  // Turns -0 into 0.
}

void copyVertex(Mesh& into, const Mesh& from, uint32_t vertex) {
  into.positions.push_back(from.positions[vertex]);
  if (!from.normals.empty()) into.normals.push_back(from.normals[vertex]);
  if (!from.uvs.empty()) into.uvs.push_back(from.uvs[vertex]);
  if (!from.colors.empty()) into.colors.push_back(from.colors[vertex]);
}

/// `faces`, whose corners name vertices of `mesh`, with those vertices in the order of their first use.
Mesh gathered(const Mesh& mesh, std::vector<Face> faces) {
  Mesh result;
  std::vector<uint32_t> renamed(mesh.positions.size(), kNone);
  for (Face& face : faces) {
    for (int c = 0; c < 3; ++c) {
      uint32_t& name = renamed[face.corners[c]];
      if (name == kNone) {
        name = result.positions.size();
        copyVertex(result, mesh, face.corners[c]);
      }
      face.corners[c] = name;
    }
  }
  result.faces = std::move(faces);
  return result;
}

std::vector<Face> renamed(std::vector<Face> faces, const std::vector<uint32_t>& names) {
  for (Face& face : faces) face.corners = {names[face.corners.x], names[face.corners.y], names[face.corners.z]};
  return faces;
}

float angleAt(const Mesh& mesh, const Face& face, int corner) {
  const auto sideTo = [&](int step) {
    return unitOr(mesh.positions[face.corners[(corner + step) % 3]] - mesh.positions[face.corners[corner]], Vec3(0));
  };
  return std::acos(std::clamp(glm::dot(sideTo(1), sideTo(2)), -1.0F, 1.0F));
}

}  // namespace

std::vector<uint32_t> firstAlike(const std::vector<Vec3>& points, float stepM) {
  return firstWithKey(points.size(),
                      [&](uint32_t i) { return (stepM > 0 ? glm::round(points[i] / stepM) : points[i]) + 0.0F; });
}

Mesh bare(const Mesh& mesh) {
  return gathered({.positions = mesh.positions}, renamed(mesh.faces, firstAlike(mesh.positions)));
}

Mesh facesWhere(const Mesh& mesh, const std::function<bool(uint32_t)>& isKept) {
  std::vector<Face> faces;
  for (uint32_t f = 0; f < mesh.faces.size(); ++f) {
    if (isKept(f)) faces.push_back(mesh.faces[f]);
  }
  return gathered(mesh, std::move(faces));
}

Mesh compacted(const Mesh& mesh) {
  struct Vertex {
    Vec3 position;
    Vec3 normal;
    Vec2 uv;
    Vec4 color;
  };
  const auto vertexAt = [&](uint32_t v) {
    return Vertex{valueOr(mesh.positions, v), valueOr(mesh.normals, v), valueOr(mesh.uvs, v), valueOr(mesh.colors, v)};
  };
  return gathered(mesh, renamed(mesh.faces, firstWithKey(mesh.positions.size(), vertexAt)));
}

Mesh welded(Mesh mesh, float stepM) {
  const std::vector<uint32_t> firsts = firstAlike(mesh.positions, stepM);
  for (size_t v = 0; v < firsts.size(); ++v) mesh.positions[v] = mesh.positions[firsts[v]];
  std::erase_if(mesh.faces, [&](const Face& face) { return areaVector(mesh, face) == Vec3(0); });
  return compacted(mesh);
}

Groups::Groups(size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

uint32_t Groups::of(uint32_t member) {
  while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
  return member;
}

void Groups::join(uint32_t a, uint32_t b) {
  a = of(a);
  b = of(b);
  parents_[std::max(a, b)] = std::min(a, b);
}

std::vector<uint32_t> shellsOf(const Mesh& mesh) {
  const Mesh places = bare(mesh);
  Groups groups(places.positions.size());
  for (const Face& face : places.faces) {
    for (int c = 1; c < 3; ++c) groups.join(face.corners.x, face.corners[c]);
  }
  std::vector<uint32_t> numbers(places.positions.size(), kNone);
  std::vector<uint32_t> shells;
  shells.reserve(places.faces.size());
  uint32_t count = 0;
  for (const Face& face : places.faces) {
    uint32_t& number = numbers[groups.of(face.corners.x)];
    if (number == kNone) number = count++;
    shells.push_back(number);
  }
  return shells;
}

EdgeCounts edgesOf(const Mesh& mesh) {
  std::vector<uint64_t> sides;  // The two ends, and then a bit for which way it runs.
  for (const Face& face : bare(mesh).faces) {
    for (int c = 0; c < 3; ++c) {
      const uint64_t a = face.corners[c];
      const uint64_t b = face.corners[(c + 1) % 3];
      if (a != b) sides.push_back(std::min(a, b) << 32U | std::max(a, b) << 1U | (a < b ? 1U : 0U));
    }
  }
  std::ranges::sort(sides);
  EdgeCounts counts;
  for (size_t first = 0, end = 0; first < sides.size(); first = end, ++counts.all) {
    while (end < sides.size() && sides[end] >> 1U == sides[first] >> 1U) ++end;
    if (end - first == 1) ++counts.open;
    if (end - first > 2) ++counts.nonManifold;
    if (end - first == 2 && sides[first] == sides[first + 1]) ++counts.flipped;
  }
  return counts;
}

Mesh smoothed(const Mesh& mesh, float creaseDeg, Weighting weighting) {
  constexpr size_t kMostNeighbours = 256;  // Bounds the work at the tip of a fan of very many faces.
  const float leastAgreement = std::cos(glm::radians(creaseDeg));
  const Mesh places = bare(mesh);
  const Fans fans(places);
  Mesh result{.faces = mesh.faces};
  std::vector<std::pair<Vec3, float>> round;  // Each face's normal and weight.
  std::vector<uint32_t> sources;              // Of the vertices made at this place.
  for (uint32_t place = 0; place < places.positions.size(); ++place) {
    const std::span<const uint32_t> fan = fans.around(place);
    round.clear();
    sources.clear();
    for (const uint32_t f : fan) {
      const Face& face = places.faces[f];
      const Vec3 area = areaVector(places, face);
      round.emplace_back(unitOr(area, {0, 1, 0}), weighting == Weighting::ByArea
                                                      ? glm::length(area)
                                                      : angleAt(places, face, cornerOf(face, place)));
    }
    for (size_t i = 0; i < fan.size(); ++i) {
      Vec3 sum(0);
      for (size_t other = 0; other < fan.size(); other += 1 + fan.size() / kMostNeighbours) {
        const auto& [normal, weight] = round[other];
        if (glm::dot(round[i].first, normal) >= leastAgreement) sum += weight * normal;
      }
      for (int c = 0; c < 3; ++c) {
        if (places.faces[fan[i]].corners[c] != place) continue;
        const uint32_t source = mesh.faces[fan[i]].corners[c];
        const Vec3 normal = unitOr(sum, round[i].first);
        if (sources.empty() || sources.back() != source || result.normals.back() != normal) {
          sources.push_back(source);
          copyVertex(result, mesh, source);
          result.normals.resize(result.positions.size());
          result.normals.back() = normal;
        }
        result.faces[fan[i]].corners[c] = result.positions.size() - 1;
      }
    }
  }
  return compacted(result);
}

}  // namespace backlot::geometry
