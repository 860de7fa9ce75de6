#include "formats/glb_writer.h"

#include <cstring>

#include "set/set_scene.h"
#include "support/support.h"

namespace backlot::formats {
namespace {

class Glb : public testing::Test {
 protected:
  [[nodiscard]] uint32_t numberAt(size_t offset) const {
    uint32_t number = 0;
    std::memcpy(&number, &bytes_.at(offset), sizeof number);
    return number;
  }

  [[nodiscard]] const Json& node(const std::string& name) const {
    const Json& nodes = gltf_.at("nodes");
    return nodes.at(std::find_if(nodes.begin(), nodes.end(), [&](const Json& one) { return one.at("name") == name; }) -
                    nodes.begin());
  }

  set::Set set_ =
      solveBrief(R"("things": ["door", {"piece": "table", "with": [{"piece": "chair", "count": 2}, "table_lamp"]}])")
          .set;
  scene::Scene scene_ = set::sceneOf(set_, set_.preset(), shipped().store());
  std::string bytes_ = writeGlb(scene_);
  Json gltf_ = Json::parse(bytes_.substr(20, numberAt(12)));
};

TEST_F(Glb, IsAContainerOfTwoAlignedChunks) {
  EXPECT_EQ(bytes_.substr(0, 4), "glTF");
  EXPECT_EQ(numberAt(4), 2);
  EXPECT_EQ(numberAt(8), bytes_.size());
  EXPECT_EQ(numberAt(12) % 4, 0);
  EXPECT_EQ(numberAt(20 + numberAt(12)), gltf_["buffers"][0]["byteLength"]);
  for (const Json& view : gltf_["bufferViews"]) ASSERT_EQ(view["byteOffset"].get<int>() % 4, 0);
}

TEST_F(Glb, HasARootNodeForEachElementWhereItStands) {
  for (const set::Element& element : set_.elements) {
    const Json& found = node(element.id);
    EXPECT_THAT(Field(found["translation"], "").vec3(), IsNear(element.originM, 1e-3F));
    EXPECT_THAT(gltf_["scenes"][0]["nodes"].get<std::vector<int>>(), Contains(&found - &gltf_["nodes"][0]));
  }
}

TEST_F(Glb, CopiesShareOneMesh) { EXPECT_EQ(node("chair_1")["mesh"], node("chair_2")["mesh"]); }

TEST_F(Glb, SocketsAreInExtras) { EXPECT_EQ(node("chair_1")["extras"]["sockets"][0]["kind"], "sit"); }

TEST_F(Glb, ShotsAreCameras) {
  ASSERT_EQ(gltf_["cameras"].size(), set_.shots.size());
  const Json& wide = node("shot.wide");
  EXPECT_NEAR(gltf_["cameras"][wide["camera"].get<int>()]["perspective"]["yfov"].get<float>(),
              glm::radians(set_.shot().fovDeg), 1e-5F);
  EXPECT_THAT(wide["extras"]["without"].get<Names>(), Contains("wall_front"));
}

TEST_F(Glb, LampsAreInCandela) {
  const scene::Light& lamp = scene_.lights.front();
  const Json& light = gltf_["extensions"]["KHR_lights_punctual"]["lights"][0];
  EXPECT_EQ(light["name"], "table_lamp_1.light_1");
  EXPECT_NEAR(light["intensity"].get<float>() * light["color"][0].get<float>(), 683 * lamp.intensity * lamp.color.r,
              0.1F);
}

}  // namespace
}  // namespace backlot::formats
