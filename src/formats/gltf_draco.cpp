#include "formats/gltf_draco.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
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

/// The decoder makes room for as many faces and points as its data claims, so those are read first.
void requireModestCounts(draco::DecoderBuffer buffer, size_t mostFaces, const Field& extension) {
  draco::DracoHeader header{};
  if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok())
    extension.fail("cannot be unpacked: it is not Draco");
  if (header.version_major != 2 || header.version_minor != 2)
    extension.fail(
        fmt::format("is Draco {}.{}, and glTF has 2.2; export it again", header.version_major, header.version_minor));
  draco::GeometryMetadata metadata;
  const bool hasMetadata = (header.flags & METADATA_FLAG_MASK) != 0;
  bool isWhole = !hasMetadata || draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata);
  const bool isSequential = header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING;
  uint8_t traversal = 0;
  uint32_t faces = 0;
  uint32_t points = 0;
  isWhole = isWhole && (isSequential || buffer.Decode(&traversal)) &&
            draco::DecodeVarint(isSequential ? &faces : &points, &buffer) &&
            draco::DecodeVarint(isSequential ? &points : &faces, &buffer);
  if (!isWhole) extension.fail("cannot be unpacked: it is cut short");
  if (faces > mostFaces || points > 3 * mostFaces)
    extension.fail(fmt::format("claims {} faces and {} points, which is more than its accessors say", faces, points));
}

}  // namespace

geometry::Mesh readDraco(GltfFile& file, const Field& primitive, int uvSet) {
  const Field extension = primitive["extensions"][kDraco];
  const std::string_view bytes = file.view(extension["bufferView"]);
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  // The file's limits were tested against what its accessors say.
  const Field corners = primitive["indices"] ? primitive["indices"] : primitive["attributes"]["POSITION"];
  requireModestCounts(buffer, countOf(file, corners), extension);
  draco::Mesh packed;
  try {
    const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, &packed);
    if (!status.ok()) extension.fail("cannot be unpacked: " + status.error_msg_string());
  } catch (const std::bad_alloc&) {
    extension.fail("cannot be unpacked: it claims more than there is memory for");
  } catch (const std::length_error&) {
    extension.fail("cannot be unpacked: it claims more than there is memory for");
  }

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
