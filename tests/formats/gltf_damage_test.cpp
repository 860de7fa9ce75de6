#include "formats/glb_writer.h"
#include "formats/gltf_sketch.h"

namespace backlot::formats {
namespace {

class DamagedGltf : public testing::Test, protected Sketch {
 protected:
  /// Anything but an Error escapes, and fails the test.
  void readOrRefuse(const std::string& bytes) {
    try {
      const geometry::Bounds bounds = boundsOf(read(bytes));
      EXPECT_TRUE(bounds.empty() || std::isfinite(largest(bounds.size())));
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), Not(testing::StrEq("")));
    }
  }

  static std::string soundGlb() {
    scene::Material material;
    material.inputs = {.transmissionWeight = 1, .coatWeight = 1, .sheenWeight = 1, .emissionStrength = 2};
    const auto texture = std::make_shared<image::Texture>(image::Picture(2, 2, Vec4(0.5F)), image::Encoding::Srgb);
    material.maps.push_back({scene::Input::BaseColor, texture, Mat3(2)});
    scene::Scene scene = wearing({material, {}});
    scene.nodes[1].parent = 0;
    scene.cameras.push_back({.unseen = {0}});
    scene.lights.push_back({.kind = scene::LightKind::Spot, .angleDeg = 40});
    return writeGlb(scene);
  }
};

TEST_F(DamagedGltf, ARequiredExtensionThatIsNotReadIsRefusedByName) {
  set("/extensionsRequired", R"(["KHR_texture_basisu"])");
  EXPECT_THAT(error(), testing::AllOf(HasSubstr("gltf.unsupported"), HasSubstr("KHR_texture_basisu")));
}

TEST_F(DamagedGltf, ACycleOfNodesIsRefused) {
  set("/nodes", R"([{"children": [1]}, {"children": [0]}])");
  EXPECT_THAT(error(), HasSubstr("cycle"));
}

TEST_F(DamagedGltf, AnIndexPastTheVerticesIsRefusedWithItsPlace) {
  set("/meshes/0/primitives/0/indices", accessor<uint8_t>({0, 1, 3}, "SCALAR", 5121));
  EXPECT_THAT(error(), HasSubstr("test.gltf: /meshes/0/primitives/0/indices: names vertex 3"));
}

TEST_F(DamagedGltf, AnAccessorPastItsViewIsRefused) {
  set("/accessors/0/count", 4);
  EXPECT_THAT(error(), HasSubstr("/accessors/0: its 4 elements end at byte 48"));
}

TEST_F(DamagedGltf, AHugeCountIsRefusedBeforeItIsRead) {
  set("/accessors/0/count", 2'000'000'000);
  EXPECT_THAT(error(), HasSubstr("gltf.too_large"));
}

TEST_F(DamagedGltf, AFaceWithANanIsLeftOutWithAWarning) {
  set("/meshes/0/primitives/0/attributes/POSITION",
      accessor<float>({0, 0, 0, 1, 0, 0, 0, 1, 0, NAN, 0, 0, 1, 0, 0, 0, 1, 0}, "VEC3", 5126));
  EXPECT_EQ(read().nodes.at(0).mesh->faces.size(), 1);
  EXPECT_EQ(warnings.at(0).code, "gltf.bad_vertices");
}

TEST_F(DamagedGltf, ANanInAMaterialIsRefused) {
  EXPECT_THAT(errorOf([&] { read(R"({"materials": [{"alphaCutoff": NaN}]})"); }), HasSubstr("json.syntax"));
  set("/materials/0/pbrMetallicRoughness/roughnessFactor", R"("NaN")");
  EXPECT_THAT(error(), HasSubstr("/roughnessFactor: must be a number"));
}

TEST_F(DamagedGltf, DeepNestingIsRefused) {
  EXPECT_THAT(errorOf([&] { read(std::string(100'000, '[')); }), HasSubstr("json.too_deep"));
}

// A search for each key among those before it would take many minutes.
TEST_F(DamagedGltf, AnObjectOfHalfAMillionKeysIsRead) {
  std::string text = R"({"asset": {"version": "2.0"}, "nodes": [{"name": "first", "name": "last", "extras": {"k": 0)";
  for (int key = 0; key < 500'000; ++key) text.append(",\"k").append(std::to_string(key)).append("\": 0");
  EXPECT_EQ(read(text + "}}]}").nodes.at(0).name, "last");
}

TEST_F(DamagedGltf, AGlbThatIsCutShortSaysSo) {
  const std::string glb = soundGlb();
  for (size_t size = 4; size < glb.size(); size += 37)
    EXPECT_THAT(errorOf([&] { read(glb.substr(0, size)); }), HasSubstr("gltf.truncated"));
}

TEST_F(DamagedGltf, AnyByteMayBeWrong) {
  const std::string glb = soundGlb();
  for (size_t at = 0; at < glb.size(); ++at) {
    std::string bytes = glb;
    bytes[at] = '\xff';
    readOrRefuse(bytes);
  }
}

TEST_F(DamagedGltf, AnyValueMayBeWrong) {
  const std::string glb = soundGlb();
  gltf = documentOf(glb);
  files["data.bin"] = glb.substr(glb.size() - gltf["buffers"][0]["byteLength"].get<size_t>());
  gltf["buffers"][0]["uri"] = "data.bin";
  ASSERT_EQ(read().lights.size(), 1);
  const Json leaves = gltf.flatten();
  for (const auto& leaf : leaves.items()) {
    const Json::json_pointer pointer(leaf.key());
    for (const Json& wrong : Json::parse(R"([null, -1, 0, 1, 999999999, 1e300, "x", [], {}])")) {
      for (const Json::json_pointer& place : {pointer, pointer.parent_pointer()}) {
        Json damaged = gltf;
        damaged[place] = wrong;
        readOrRefuse(damaged.dump());
      }
    }
  }
}

}  // namespace
}  // namespace backlot::formats
