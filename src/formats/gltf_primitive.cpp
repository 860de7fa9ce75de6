#include "formats/gltf_primitive.h"

#include "base/error.h"
#include "formats/gltf_terms.h"
#include "formats/grain_tile.h"
#include "surface/grid.h"

namespace backlot::formats {
namespace {

using scene::Projection;

constexpr uint32_t kNone = ~0U;

/// Works out the UV and the colour of a face's corner.
class Dresser {
 public:
  Dresser(const geometry::Mesh& mesh, const Dressing& dressing, const Mat4& world)
      : mesh_(mesh), dressing_(dressing), world_(world), normalMatrix_(normalMatrixOf(world)) {}

  [[nodiscard]] bool hasUvs() const { return dressing_.hasMaps || !mesh_.uvs.empty(); }
  [[nodiscard]] bool hasColors() const { return dressing_.vary != 0 || !mesh_.colors.empty(); }

  [[nodiscard]] Vec2 uv(const geometry::Face& face, Vec3 normal, uint32_t vertex) const {
    const Vec3 position = mesh_.positions[vertex];
    if (dressing_.projection != Projection::Uv) return onGrid(position, normalMatrix_ * normal);
    if (dressing_.pattern.at == nullptr) return mesh_.uvs.empty() ? Vec2(0) : mesh_.uvs[vertex];
    const float lot = dressing_.shiftsWithLot ? ratio(face.lot, 255) : 0;
    return tileUv(dressing_.pattern, {position / dressing_.scale, normal, face.grainAxis, lot});
  }

  [[nodiscard]] Vec4 color(const geometry::Face& face, uint32_t vertex) const {
    const float shade = (1 + dressing_.vary * (2 * ratio(face.lot, 255) - 1)) / dressing_.headroom;
    return Vec4(Vec3(shade), 1) * (mesh_.colors.empty() ? Vec4(1) : mesh_.colors[vertex]);
  }

 private:
  /// Copies that stand whole pitches apart get the very same numbers, so that they can share a mesh.
  [[nodiscard]] Vec2 onGrid(Vec3 position, Vec3 normal) const {
    constexpr float kSteps = 8192;
    const auto rounded = [&](Vec3 point) { return glm::round(surface::gridUv(point, normal) * kSteps) / kSteps; };
    Vec2 uv = rounded(transformPoint(world_, position));
    if (dressing_.repeatsEachUnit) uv -= glm::floor(rounded(world_[3]));
    if (dressing_.projection == Projection::Pilaster) uv.x = surface::kPilasterColumn;
    return uv + 0.0F;  // Turns -0 into 0.
  }

  const geometry::Mesh& mesh_;
  const Dressing& dressing_;
  Mat4 world_;
  Mat3 normalMatrix_;
};

struct Part {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  std::vector<Vec2> uvs;
  std::vector<Vec4> colors;
  std::vector<uint32_t> indices;
};

/// A vertex is split where the faces round it give it different UVs or colours.
Part partOf(const geometry::Mesh& mesh, const std::vector<geometry::Face>& faces, const Dresser& dresser) {
  Part part;
  std::vector<uint32_t> lastCopy(mesh.positions.size(), kNone);
  std::vector<uint32_t> copyBefore;
  for (const geometry::Face& face : faces) {
    const Vec3 normal = unitOr(areaVector(mesh, face), {0, 1, 0});
    for (int c = 0; c < 3; ++c) {
      const uint32_t vertex = face.corners[c];
      const Vec2 uv = dresser.uv(face, normal, vertex);
      const Vec4 color = dresser.color(face, vertex);
      uint32_t copy = lastCopy[vertex];
      while (copy != kNone && (part.uvs[copy] != uv || part.colors[copy] != color)) copy = copyBefore[copy];
      if (copy == kNone) {
        const Vec3 position = mesh.positions[vertex];
        if (!std::isfinite(position.x + position.y + position.z + uv.x + uv.y + color.r + color.g + color.b + color.a))
          throw Error("gltf.not_finite", "has a vertex that is not finite; correct its mesh");
        copy = part.positions.size();
        copyBefore.push_back(std::exchange(lastCopy[vertex], copy));
        part.positions.push_back(position);
        part.normals.push_back(unitOr(mesh.normals[vertex], normal));
        part.uvs.push_back(uv);
        part.colors.push_back(color);
      }
      part.indices.push_back(copy);
    }
  }
  return part;
}

/// glTF lets accessors share a view only if it states a stride, so the view of a vertex attribute always does.
template <class Value>
int shareAttribute(GltfBuilder& builder, const std::vector<Value>& values, int component, const Json& more = {}) {
  const int view = builder.shareView(bytesOf(values), kVertexBuffer, sizeof(Value));
  Json accessor{{"bufferView", view},
                {"componentType", component},
                {"count", values.size()},
                {"type", accessorType(Value::length())}};
  if (more.is_object()) accessor.update(more);
  return builder.share("accessors", std::move(accessor));
}

template <class Stored>
int shareColors(GltfBuilder& builder, const std::vector<Vec4>& colors, int component) {
  constexpr auto kOne = static_cast<float>(std::numeric_limits<Stored>::max());
  std::vector<glm::vec<4, Stored>> stored;
  stored.reserve(colors.size());
  for (const Vec4 color : colors) stored.emplace_back(glm::clamp(color, 0.0F, 1.0F) * kOne + 0.5F);
  return shareAttribute(builder, stored, component, {{"normalized", true}});
}

template <class Stored>
int shareIndices(GltfBuilder& builder, const std::vector<uint32_t>& indices, int component) {
  const int view =
      builder.shareView(bytesOf(std::vector<Stored>(indices.begin(), indices.end())), kIndexBuffer, sizeof(Stored));
  return builder.share(
      "accessors", {{"bufferView", view}, {"componentType", component}, {"count", indices.size()}, {"type", "SCALAR"}});
}

Json primitiveOf(GltfBuilder& builder, const std::vector<Vec3>& positions, const std::vector<uint32_t>& indices) {
  geometry::Bounds bounds;
  for (const Vec3 position : positions) bounds.add(position);
  Json primitive;
  primitive["attributes"]["POSITION"] =
      shareAttribute(builder, positions, kFloat, {{"min", exact(bounds.min)}, {"max", exact(bounds.max)}});
  primitive["indices"] = positions.size() < 0xffff ? shareIndices<uint16_t>(builder, indices, kUnsignedShort)
                                                   : shareIndices<uint32_t>(builder, indices, kUnsignedInt);
  return primitive;
}

}  // namespace

Json addBarePrimitive(GltfBuilder& builder, const geometry::Mesh& mesh) {
  std::vector<uint32_t> indices;
  for (const geometry::Face& face : mesh.faces)
    indices.insert(indices.end(), {face.corners.x, face.corners.y, face.corners.z});
  return primitiveOf(builder, mesh.positions, indices);
}

Json addPrimitive(GltfBuilder& builder, const geometry::Mesh& mesh, const std::vector<geometry::Face>& faces,
                  const Dressing& dressing, const Mat4& world) {
  const Dresser dresser(mesh, dressing, world);
  const Part part = partOf(mesh, faces, dresser);
  Json primitive = primitiveOf(builder, part.positions, part.indices);
  Json& attributes = primitive["attributes"];
  attributes["NORMAL"] = shareAttribute(builder, part.normals, kFloat);
  if (dresser.hasUvs()) attributes["TEXCOORD_0"] = shareAttribute(builder, part.uvs, kFloat);
  if (dresser.hasColors()) {
    // Vertex colours are linear, so a byte serves only for shades that are near white.
    attributes["COLOR_0"] = mesh.colors.empty() ? shareColors<uint8_t>(builder, part.colors, kUnsignedByte)
                                                : shareColors<uint16_t>(builder, part.colors, kUnsignedShort);
  }
  return primitive;
}

}  // namespace backlot::formats
