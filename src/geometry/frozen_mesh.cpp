#include "geometry/frozen_mesh.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>

#include "base/error.h"

namespace backlot::geometry {
namespace {

struct Header {
  std::array<char, 4> magic{'B', 'L', 'M', 'S'};
  uint32_t version = 1;
  uint32_t vertices = 0;
  uint32_t uvs = 0;
  uint32_t faces = 0;
};

static_assert(std::endian::native == std::endian::little && sizeof(Header) == 20 && sizeof(Face) == 16);

template <class Item>
void put(std::string& bytes, std::span<const Item> items) {
  bytes.append(reinterpret_cast<const char*>(items.data()), items.size_bytes());
}

template <class Item>
std::vector<Item> take(std::string_view& bytes, size_t count, const Error& damaged) {
  if (bytes.size() < count * sizeof(Item)) throw Error(damaged);
  std::vector<Item> items(count);
  std::copy_n(bytes.data(), count * sizeof(Item), reinterpret_cast<char*>(items.data()));
  bytes.remove_prefix(count * sizeof(Item));
  return items;
}

}  // namespace

std::string freeze(const Mesh& mesh) {
  const Header header{.vertices = static_cast<uint32_t>(mesh.positions.size()),
                      .uvs = static_cast<uint32_t>(mesh.uvs.size()),
                      .faces = static_cast<uint32_t>(mesh.faces.size())};
  std::string bytes;
  put<Header>(bytes, {&header, 1});
  put<Vec3>(bytes, mesh.positions);
  put<Vec3>(bytes, mesh.normals);
  put<Vec2>(bytes, mesh.uvs);
  put<Face>(bytes, mesh.faces);
  put<Vec4>(bytes, mesh.colors);
  return bytes;
}

Mesh thaw(std::string_view bytes, const std::string& source) {
  const Error damaged("mesh.invalid", source + ": is not a frozen mesh, or is damaged");
  const Header header = take<Header>(bytes, 1, damaged).front();
  if (header.magic != Header().magic) throw Error(damaged);
  if (header.version > Header().version) throw Error("document.too_new", source + ": needs a newer Backlot");
  Mesh mesh{.positions = take<Vec3>(bytes, header.vertices, damaged),
            .normals = take<Vec3>(bytes, header.vertices, damaged),
            .uvs = take<Vec2>(bytes, header.uvs, damaged),
            .faces = take<Face>(bytes, header.faces, damaged)};
  if (!bytes.empty()) mesh.colors = take<Vec4>(bytes, header.vertices, damaged);
  const auto isFinite = [](auto v) { return std::isfinite(glm::dot(v, v)); };
  const auto isWhole = [&](const Face& face) {
    return std::max({face.corners.x, face.corners.y, face.corners.z}) < header.vertices && face.grainAxis < 3;
  };
  const bool sound = (header.uvs == 0 || header.uvs == header.vertices) && std::ranges::all_of(mesh.faces, isWhole) &&
                     std::ranges::all_of(mesh.positions, isFinite) && std::ranges::all_of(mesh.normals, isFinite) &&
                     std::ranges::all_of(mesh.uvs, isFinite) && std::ranges::all_of(mesh.colors, isFinite);
  if (!sound) throw Error(damaged);
  return mesh;
}

}  // namespace backlot::geometry
