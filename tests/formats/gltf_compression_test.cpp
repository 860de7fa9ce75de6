#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

#include "formats/glb_writer.h"
#include "formats/gltf_meshopt.h"
#include "formats/gltf_sketch.h"
#include "geometry/samples.h"
#include "support/models.h"

namespace backlot::formats {
namespace {

class CompressedGltf : public testing::Test, protected Sketch {
 protected:
  /// A unit square, whose UVs are its x and y.
  void useDraco(size_t cutBytes = 0) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(2);
    const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const int uv = builder.AddAttribute(draco::GeometryAttribute::TEX_COORD, 2, draco::DT_FLOAT32);
    const std::vector<Vec3> p = squareMesh().positions;
    for (const int attribute : {position, uv}) {
      builder.SetAttributeValuesForFace(attribute, draco::FaceIndex(0), &p[0], &p[1], &p[2]);
      builder.SetAttributeValuesForFace(attribute, draco::FaceIndex(1), &p[0], &p[2], &p[3]);
    }
    draco::EncoderBuffer packed;
    ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());
    const int index = view(std::vector<char>(packed.data(), packed.data() + packed.size() - cutBytes));
    set("/accessors",
        R"([{"componentType": 5126, "count": 4, "type": "VEC3"}, {"componentType": 5126, "count": 4, "type": "VEC2"},
                          {"componentType": 5123, "count": 6, "type": "SCALAR"}])");
    set("/meshes/0/primitives/0", R"({"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "extensions":
        {"KHR_draco_mesh_compression": {"attributes": {"POSITION": 0, "TEXCOORD_0": 1}}}})");
    set("/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression/bufferView", index);
    set("/extensionsRequired", R"(["KHR_draco_mesh_compression"])");
  }

  void useMeshopt() {
    const std::string packed = packedView(files["data.bin"], 12, false);
    set("/bufferViews/0/extensions/EXT_meshopt_compression",
        R"({"buffer": 0, "byteStride": 12, "count": 3, "mode": "ATTRIBUTES"})");
    set("/bufferViews/0/extensions/EXT_meshopt_compression/byteLength", static_cast<int>(packed.size()));
    set("/buffers/0/byteLength", static_cast<int>(packed.size()));
    files["data.bin"] = packed;
  }
};

TEST_F(CompressedGltf, DracoIsRead) {
  useDraco();
  const geometry::SharedMesh mesh = read().nodes.at(0).mesh;
  EXPECT_FLOAT_EQ(geometry::areaOf(*mesh), 1);
  for (size_t v = 0; v < mesh->positions.size(); ++v) EXPECT_EQ(mesh->uvs.at(v), Vec2(mesh->positions[v]));
}

TEST_F(CompressedGltf, DracoThatIsCutShortIsRefused) {
  useDraco(20);
  EXPECT_THAT(error(), HasSubstr("cannot be unpacked"));
}

TEST_F(CompressedGltf, DracoThatClaimsABillionFacesIsRefusedAtOnce) {
  useDraco();
  std::string& bytes = files["data.bin"];
  bytes.replace(bytes.find("DRACO") + 13, 5, "\x80\x94\xeb\xdc\x03");
  EXPECT_THAT(error(), HasSubstr("claims 1000000000 faces"));
}

TEST_F(CompressedGltf, MeshoptThatLiesIsRefusedBeforeAnythingIsUnpacked) {
  useMeshopt();
  EXPECT_FLOAT_EQ(geometry::areaOf(*read().nodes.at(0).mesh), 0.5F);
  set("/bufferViews/0/extensions/EXT_meshopt_compression/count", 2'000'000'000);
  EXPECT_THAT(error(), HasSubstr("more than"));
  set("/bufferViews/0/extensions/EXT_meshopt_compression/count", 300);
  EXPECT_THAT(error(), HasSubstr("cannot be unpacked"));
  set("/bufferViews/0/extensions/EXT_meshopt_compression/filter", R"("OCTAHEDRAL")");
  EXPECT_THAT(error(), HasSubstr("does not suit"));
}

TEST_F(CompressedGltf, WhatIsWrittenCompressedIsSmallerAndReadsBackExactly) {
  const auto texture =
      std::make_shared<image::Texture>(image::Picture(8, 8, {0.5F, 0.2F, 0.1F, 1}), image::Encoding::Srgb);
  const scene::Scene scene = wearing({{.maps = {{scene::Input::BaseColor, texture}}}}, ballMesh(1, 40));
  const std::string glb = writeGlb(scene, {.isCompressed = true});
  EXPECT_LT(glb.size(), writeGlb(scene).size() * 3 / 4);
  const Json document = documentOf(glb);
  EXPECT_EQ(document["extensionsRequired"], Json::array({"EXT_meshopt_compression", "EXT_texture_webp"}));
  EXPECT_EQ(document["images"][0]["mimeType"], "image/webp");
  EXPECT_EQ(document["buffers"][1]["extensions"]["EXT_meshopt_compression"]["fallback"], true);
  const scene::Scene back = read(glb);
  EXPECT_NEAR(volumeOf(*back.nodes[0].mesh), volumeOf(*scene.nodes[0].mesh), 1e-5);
  EXPECT_THAT(Vec3(back.materials[0].maps.at(0).texture->mean()), IsNear(Vec3(0.5F, 0.2F, 0.1F), 0.02F));
}

}  // namespace
}  // namespace backlot::formats
