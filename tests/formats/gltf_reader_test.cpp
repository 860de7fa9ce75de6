#include "formats/gltf_sketch.h"
#include "image/codec.h"

namespace backlot::formats {
namespace {

const std::string kPrimitive = "/meshes/0/primitives/0";

class GltfReader : public testing::Test, protected Sketch {
 protected:
  geometry::SharedMesh mesh() { return read().nodes.at(0).mesh; }

  scene::Material material(const std::string& text) {
    set("/materials/0", text);
    return read().materials.at(0);
  }

  void addPicture() {
    files["a b.png"] = image::encodePng(image::Raster<uint32_t>(2, 2, 0xff808080));
    set("/images", R"([{"uri": "a%20b.png"}])");
    set("/textures", R"([{"source": 0}])");
  }

  /// A point light in the middle of the triangle, which is 10 cm across.
  void addLampInside() {
    set("/extensions/KHR_lights_punctual/lights", R"([{"type": "point"}])");
    set("/nodes", R"([{"mesh": 0, "scale": [0.1, 0.1, 0.1]}, {"mesh": 0, "translation": [2, 0, 0]},
                      {"translation": [0.03, 0.03, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}}])");
  }
};

TEST_F(GltfReader, FacesWithNoNormalsAreFlat) { EXPECT_THAT(mesh()->normals, testing::Each(Vec3(0, 0, 1))); }

TEST_F(GltfReader, ADataUriIsBase64) {
  set("/buffers/0/uri", R"("data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA")");
  EXPECT_THAT(mesh()->positions, ElementsAre(Vec3(0), Vec3(1, 0, 0), Vec3(0, 1, 0)));
}

TEST_F(GltfReader, ADataUriNeedsNoPadding) {
  set("/buffers/0",
      R"({"byteLength": 37, "uri": "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAA\nAAAAAAAAgD8AAAAAAA"})");
  EXPECT_THAT(mesh()->positions, ElementsAre(Vec3(0), Vec3(1, 0, 0), Vec3(0, 1, 0)));
}

TEST_F(GltfReader, ASparseAccessorReplacesTheElementsThatItNames) {
  set("/accessors/0/sparse", R"({"count": 1, "indices": {"componentType": 5121}})");
  set("/accessors/0/sparse/indices/bufferView", view<uint8_t>({2}));
  set("/accessors/0/sparse/values/bufferView", view<float>({0, 7, 0}));
  EXPECT_THAT(mesh()->positions, ElementsAre(Vec3(0), Vec3(1, 0, 0), Vec3(0, 7, 0)));
}

TEST_F(GltfReader, AStrideSkipsWhatLiesBetween) {
  set("/accessors/0/bufferView", view<float>({0, 0, 0, 9, 2, 0, 0, 9, 0, 2, 0}));
  set("/bufferViews/1/byteStride", 16);
  EXPECT_THAT(mesh()->positions, ElementsAre(Vec3(0), Vec3(2, 0, 0), Vec3(0, 2, 0)));
}

TEST_F(GltfReader, StripsAndFansFaceOneWay) {
  for (const auto& [mode, corners] : std::map<int, std::vector<float>>{{5, {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}},
                                                                       {6, {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}}}) {
    set(kPrimitive + "/attributes/POSITION", accessor(corners, "VEC3", 5126));
    set(kPrimitive + "/mode", mode);
    const geometry::SharedMesh square = mesh();
    ASSERT_EQ(square->faces.size(), 2);
    for (const geometry::Face& face : square->faces) EXPECT_EQ(areaVector(*square, face), Vec3(0, 0, 1));
  }
}

TEST_F(GltfReader, LinesAreLeftOutWithAWarning) {
  set(kPrimitive + "/mode", 1);
  EXPECT_EQ(mesh(), nullptr);
  EXPECT_EQ(warnings.at(0).code, "gltf.not_triangles");
}

TEST_F(GltfReader, NormalizedColoursRunFromZeroToOne) {
  set(kPrimitive + "/attributes/COLOR_0", accessor(std::vector<uint8_t>(12, 51), "VEC4", 5121));
  set("/accessors/1/normalized", "true");
  EXPECT_THAT(mesh()->colors, ElementsAre(Vec4(0.2F), Vec4(0.2F), Vec4(0.2F)));
}

TEST_F(GltfReader, MorphTargetsTakeTheirWeights) {
  set(kPrimitive + "/targets", R"([{"POSITION": 0}])");
  set("/meshes/0/weights", "[0.5]");
  EXPECT_EQ(mesh()->positions.at(1), Vec3(1.5F, 0, 0));
}

TEST_F(GltfReader, InstancesAreChildrenThatShareAMesh) {
  set("/nodes/0/translation", "[0, 5, 0]");
  set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION",
      accessor<float>({1, 0, 0, 3, 0, 0}, "VEC3", 5126));
  const scene::Scene scene = read();
  EXPECT_EQ(scene.nodes.at(1).mesh, scene.nodes.at(2).mesh);
  EXPECT_EQ(boundsOf(scene).min, Vec3(1, 5, 0));
  EXPECT_EQ(boundsOf(scene).max, Vec3(4, 6, 0));
}

TEST_F(GltfReader, CamerasKeepTheirLensesAndLoseTheirScale) {
  set("/cameras", R"([{"type": "perspective", "perspective": {"yfov": 1.5707963}},
                      {"type": "orthographic", "orthographic": {"xmag": 4, "ymag": 2}}])");
  set("/nodes", R"([{"camera": 0, "rotation": [0, 0.7071068, 0, 0.7071068], "scale": [3, 3, 3]}, {"camera": 1}])");
  const std::vector<scene::Camera> cameras = read().cameras;
  EXPECT_NEAR(cameras.at(0).fovDeg, 90, 1e-3F);
  EXPECT_THAT(Vec3(cameras.at(0).frame[2]), IsNear(Vec3(1, 0, 0), 1e-5F));
  EXPECT_EQ(cameras.at(1).orthographicHeightM, 4);
}

TEST_F(GltfReader, CandelaAndLuxAreDividedBy683) {
  set("/extensions/KHR_lights_punctual/lights", R"([{"type": "directional", "intensity": 2049},
    {"type": "spot", "intensity": 1366, "spot": {"innerConeAngle": 0.3926991}}])");
  set("/nodes", R"([{"extensions": {"KHR_lights_punctual": {"light": 0}}},
                    {"extensions": {"KHR_lights_punctual": {"light": 1}}}])");
  const std::vector<scene::Light> lights = read().lights;
  EXPECT_EQ(lights.at(0).kind, scene::LightKind::Sun);
  EXPECT_EQ(lights.at(0).intensity, 3);
  EXPECT_EQ(lights.at(1).intensity, 2);
  EXPECT_NEAR(lights.at(1).angleDeg, 90, 1e-3F);
  EXPECT_NEAR(lights.at(1).softness, 0.5F, 1e-5F);
}

TEST_F(GltfReader, TheDefaultMaterialIsRoughWhiteMetal) {
  const surface::Principled inputs = material("{}").inputs;
  EXPECT_EQ(inputs.baseColor, Vec3(1));
  EXPECT_EQ(inputs.metallic, 1);
  EXPECT_EQ(inputs.roughness, 1);
}

TEST_F(GltfReader, ExtensionsBecomePrincipledInputs) {
  const surface::Principled inputs = material(R"({"emissiveFactor": [1, 0.5, 0], "extensions": {
    "KHR_materials_emissive_strength": {"emissiveStrength": 8}, "KHR_materials_ior": {"ior": 2.4},
    "KHR_materials_transmission": {"transmissionFactor": 1}, "KHR_materials_dispersion": {"dispersion": 0.25},
    "KHR_materials_volume": {"thicknessFactor": 1, "attenuationDistance": 2, "attenuationColor": [0, 1, 0]},
    "KHR_materials_specular": {"specularFactor": 0.5}, "KHR_materials_clearcoat": {"clearcoatFactor": 1},
    "KHR_materials_sheen": {"sheenColorFactor": [0.5, 0.25, 0]},
    "KHR_materials_iridescence": {"iridescenceFactor": 1}}})")
                                         .inputs;
  EXPECT_EQ(inputs.emissionColor * inputs.emissionStrength, Vec3(8, 4, 0));
  EXPECT_EQ(inputs.ior, 2.4F);
  EXPECT_EQ(inputs.transmissionWeight, 1);
  EXPECT_FALSE(inputs.isThin);
  EXPECT_EQ(inputs.dispersion, 0.25F);
  EXPECT_EQ(inputs.attenuationDistance, 2);
  EXPECT_EQ(inputs.attenuationColor, Vec3(0, 1, 0));
  EXPECT_EQ(inputs.specularIorLevel, 0.25F);
  EXPECT_EQ(inputs.coatWeight, 1);
  EXPECT_EQ(inputs.sheenWeight * inputs.sheenTint, Vec3(0.5F, 0.25F, 0));
  EXPECT_EQ(inputs.thinFilmThickness, 400);
}

TEST_F(GltfReader, GlassWithNoVolumeIsThin) {
  EXPECT_TRUE(material(R"({"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}})").inputs.isThin);
}

TEST_F(GltfReader, AnUnlitSurfaceShowsItsColourAndReflectsNothing) {
  const surface::Principled inputs = material(R"({"pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 1]},
                                                  "extensions": {"KHR_materials_unlit": {}}})")
                                         .inputs;
  EXPECT_EQ(inputs.emissionColor * inputs.emissionStrength, Vec3(1, 0.5F, 0));
  EXPECT_EQ(inputs.baseColor, Vec3(0));
}

TEST_F(GltfReader, AnotherProgramsExtrasArePassedOver) {
  EXPECT_EQ(material(R"({"extras": {"rim": "chrome", "translucency": [1], "sea": 3}})").translucency, 0);
}

TEST_F(GltfReader, ColoursAreDecodedFromSrgbAndDataIsNot) {
  addPicture();
  const auto maps = material(R"({"pbrMetallicRoughness":
    {"baseColorTexture": {"index": 0}, "metallicRoughnessTexture": {"index": 0}}})")
                        .maps;
  EXPECT_NEAR(maps.at(0).texture->mean().r, 0.2159F, 1e-3F);
  EXPECT_NEAR(maps.at(1).texture->mean().r, 0.502F, 1e-3F);
}

// The extension's own example, which shows the lower left quarter of a picture.
TEST_F(GltfReader, ATextureTransformScalesThenTurnsThenMoves) {
  addPicture();
  const Mat3 transform = material(R"({"emissiveTexture": {"index": 0, "extensions": {"KHR_texture_transform":
    {"offset": [0, 1], "rotation": 1.57079632679, "scale": [0.5, 0.5]}}}})")
                             .maps.at(0)
                             .transform;
  EXPECT_THAT(transform * Vec3(1, 1, 1), IsNear(Vec3(0.5F, 0.5F, 1), 1e-5F));
}

TEST_F(GltfReader, WebpIsPreferredAndABrokenOneFallsBack) {
  addPicture();
  // One pixel, lossless.
  set("/images/1", R"({"uri": "data:image/webp;base64,UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA=="})");
  set("/textures/0/extensions/EXT_texture_webp/source", 1);
  const std::string glowing = R"({"emissiveTexture": {"index": 0}})";
  EXPECT_EQ(material(glowing).maps.at(0).texture->texels().width, 1);
  set("/images/1", R"({"uri": "data:,RIFF"})");
  EXPECT_EQ(material(glowing).maps.at(0).texture->texels().width, 2);
}

TEST_F(GltfReader, AMissingPictureIsAWarning) {
  addPicture();
  files.erase("a b.png");
  EXPECT_THAT(material(R"({"normalTexture": {"index": 0}})").maps, IsEmpty());
  EXPECT_THAT(warnings.at(0).message, HasSubstr("a b.png"));
}

TEST_F(GltfReader, OnlyTheBulbOrGlassRoundALampCastsNoShadow) {
  addLampInside();
  for (const auto& [text, translucency] :
       std::map<std::string, float>{{R"({"emissiveFactor": [1, 1, 1]})", 1},
                                    {R"({"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}})", 1},
                                    {"{}", 0}}) {
    set("/materials/0", text);
    const scene::Scene scene = read();
    EXPECT_EQ(scene.materials.at(scene.nodes.at(0).materials.at(0)).translucency, translucency) << text;
    EXPECT_EQ(scene.materials.at(scene.nodes.at(1).materials.at(0)).translucency, 0) << text;
  }
}

}  // namespace
}  // namespace backlot::formats
