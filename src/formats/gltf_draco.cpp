#include "formats/gltf_draco.h"

#include <draco/compression/decode.h>
#include <fmt/core.h>

#include "formats/gltf_accessor.h"
#include "formats/gltf_terms.h"

namespace backlot::formats {
namespace {

template <class Value>
std::vector<Value> attributeOf(GltfFile& file, const Field& primitive, draco::Mesh& mesh, const std::string& name) {
  const Field id = primitive["extensions"][kDraco]["attributes"][name];
  if (!id) return {};
  const int index = mesh.GetAttributeIdByUniqueId(sizeIn(id));
  if (index < 0) id.fail("names an attribute that the Draco data does not have");
  draco::PointAttribute& attribute = *mesh.attribute(index);
  if (const Field accessor = primitive["attributes"][name])
    attribute.set_normalized(file.item("accessors", accessor)["normalized"].flag());
  const auto components = static_cast<int8_t>(std::min<int>(attribute.num_components(), Value::length()));
  std::vector<Value> values(mesh.num_points(), Value(1));  // A colour of three components is opaque.
  for (uint32_t point = 0; point < values.size(); ++point) {
    const draco::AttributeValueIndex place = attribute.mapped_index(draco::PointIndex(point));
    if (place.value() >= attribute.size() || !attribute.ConvertValue(place, components, &values[point].x))
      id.fail("names an attribute that is damaged");
  }
  return values;
}

}  // namespace

geometry::Mesh readDraco(GltfFile& file, const Field& primitive, int uvSet) {
  const Field extension = primitive["extensions"][kDraco];
  const std::string_view bytes = file.view(extension["bufferView"]);
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  draco::Mesh packed;
  try {
    const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, &packed);
    if (!status.ok()) extension.fail("cannot be unpacked: " + status.error_msg_string());
  } catch (const std::bad_alloc&) {
    extension.fail("cannot be unpacked: it claims more than there is memory for");
  } catch (const std::length_error&) {
    extension.fail("cannot be unpacked: it claims more than there is memory for");
  }
  // The file's limits were tested against what its accessors say.
  const Field corners = primitive["indices"] ? primitive["indices"] : primitive["attributes"]["POSITION"];
  if (packed.num_faces() > countOf(file, corners) || packed.num_points() > 3 * size_t{packed.num_faces()})
    extension.fail(fmt::format("holds {} faces, which is not what its accessors say", packed.num_faces()));

  geometry::Mesh mesh;
  mesh.positions = attributeOf<Vec3>(file, primitive, packed, "POSITION");
  mesh.normals = attributeOf<Vec3>(file, primitive, packed, "NORMAL");
  mesh.uvs = attributeOf<Vec2>(file, primitive, packed, fmt::format("TEXCOORD_{}", uvSet));
  mesh.colors = attributeOf<Vec4>(file, primitive, packed, "COLOR_0");
  for (uint32_t f = 0; f < packed.num_faces(); ++f) {
    const draco::Mesh::Face& face = packed.face(draco::FaceIndex(f));
    if (std::max({face[0], face[1], face[2]}).value() >= mesh.positions.size())
      extension.fail("has a face whose corners have no POSITION");
    mesh.faces.push_back({{face[0].value(), face[1].value(), face[2].value()}});
  }
  return mesh;
}

}  // namespace backlot::formats
