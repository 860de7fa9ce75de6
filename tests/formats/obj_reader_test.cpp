#include "formats/obj_reader.h"

#include "geometry/samples.h"
#include "image/codec.h"
#include "support/support.h"

namespace backlot::formats {
namespace {

constexpr const char* kSquare = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

class Obj : public testing::Test {
 protected:
  scene::Scene read(const std::string& text) {
    const AssetSource beside = [&](const std::string& name) {
      if (!files_.contains(name)) throw Error("file.missing", name + ": no such file");
      return files_.at(name);
    };
    return readObj(text, "test.obj", beside, warnings_);
  }
  float areaOf(const std::string& text) { return geometry::areaOf(*read(text).nodes[0].mesh); }
  std::string errorIn(const std::string& text) {
    return errorOf([&] { read(text); });
  }

  std::map<std::string, std::string> files_;
  Warnings warnings_;
};

TEST_F(Obj, EveryFormOfIndexGivesTheSameFace) {
  for (const char* face :
       {"f 1 2 3 4", "f 1/1 2/1 3/1 4/1", "f 1//1 2//1 3//1 4//1", "f 1/1/1 2/1/1 3/1/1 4/1/1", "f -4 -3 -2 -1"})
    EXPECT_FLOAT_EQ(areaOf(std::string(kSquare) + "vt 0 0\nvn 0 0 1\n" + face), 1) << face;
}

TEST_F(Obj, IsReadAsProgramsSaveIt) {
  EXPECT_FLOAT_EQ(areaOf("\xEF\xBB\xBFv 0 0 0\r\nv\t+1.0e0  0 0 # one\r\nv 1 1 0\rv 0 1 0\r\n\r\nf 1 2 \\\r\n 3 4"), 1);
  EXPECT_FLOAT_EQ(areaOf(std::string("f 1 2 3 4\n") + kSquare), 1);
}

TEST_F(Obj, AConcavePolygonKeepsItsAreaAndItsSideFromAnyFirstCorner) {
  const std::string corners = "v 0 0 0\nv 0 0 3\nv 3 0 3\nv 3 0 0\nv 2 0 0\nv 2 0 2\nv 1 0 2\nv 1 0 0\n";
  for (int first = 0; first < 8; ++first) {
    std::string face = "f";
    for (int c = 0; c < 8; ++c) face += " " + std::to_string((first + c) % 8 + 1);
    const geometry::SharedMesh mesh = read(corners + face).nodes[0].mesh;
    EXPECT_FLOAT_EQ(geometry::areaOf(*mesh), 7);
    for (const geometry::Face& one : mesh->faces) EXPECT_GE(areaVector(*mesh, one).y, 0);
  }
}

TEST_F(Obj, MaterialsComeFromItsMtl) {
  files_["my things.mtl"] =
      "newmtl red glass\nKd 1 0 0\nd 0.5\nNs 250\nnewmtl steel\nPr 0.2\nNs 0\nPm 1\nTr 1\n"
      "map_Kd -s 2 2 1 -clamp on C:\\art\\steel plate.png\nKd 0 0 0\n";
  files_["steel plate.png"] = image::encodePng(image::Image(2, 2, Vec3(0.5F)));
  const scene::Scene scene =
      read(std::string(kSquare) + "mtllib my things.mtl\nusemtl red glass\nf 1 2 3\nusemtl steel\nf 1 3 4");
  EXPECT_THAT(warnings_, IsEmpty());
  const scene::Material& glass = scene.materials.at(0);
  EXPECT_EQ(glass.inputs.baseColor, Vec3(1, 0, 0));
  EXPECT_EQ(glass.alphaMode, scene::AlphaMode::Blend);
  EXPECT_FLOAT_EQ(glass.inputs.roughness, 0.5F);
  const scene::Material& steel = scene.materials.at(1);
  EXPECT_FLOAT_EQ(steel.inputs.roughness, 0.2F);
  EXPECT_EQ(steel.inputs.alpha, 1);
  EXPECT_EQ(steel.inputs.baseColor, Vec3(1));
  EXPECT_EQ(steel.maps.at(0).wrapU, image::Wrap::Clamp);
  EXPECT_EQ(steel.maps.at(0).transform[0].x, 2);
}

TEST_F(Obj, AMissingMtlOrTextureIsAWarning) {
  files_["b.mtl"] = "newmtl wood\nmap_Kd gone.png\n";
  EXPECT_EQ(read(std::string(kSquare) + "mtllib a.mtl b.mtl\nusemtl wood\nf 1 2 3").materials.size(), 1);
  EXPECT_THAT(messagesOf(warnings_), ElementsAre(HasSubstr("a.mtl"), HasSubstr("gone.png")));
}

TEST_F(Obj, AScannersVertexColoursAreSrgb) {
  const scene::Scene scene = read("v 0 0 0 255 188 0\nv 1 0 0 0 0 0\nv 0 1 0 0 0 0\nf 1 2 3");
  EXPECT_THAT(Vec3(scene.nodes[0].mesh->colors[0]), IsNear(Vec3(1, 0.5F, 0), 0.005F));
  EXPECT_EQ(scene.materials[0].inputs.baseColor, Vec3(1));
}

TEST_F(Obj, DamageIsRefusedWithItsLine) {
  EXPECT_THAT(errorIn(std::string(kSquare) + "f 1 2 9"), HasSubstr("test.obj:5: names vertex 9, and there are 4"));
  EXPECT_THAT(errorIn(std::string(kSquare) + "f 1 2 -5"), HasSubstr("test.obj:5"));
  EXPECT_THAT(errorIn(std::string(kSquare) + "f 1 2"), HasSubstr("cut short"));
  EXPECT_THAT(errorIn("v 0 0"), HasSubstr("cut short"));
  EXPECT_THAT(errorIn("v 0,5 0 0"), HasSubstr("not commas"));
  EXPECT_THAT(errorIn("v nan 0 0"), HasSubstr("is not a number"));
  EXPECT_THAT(errorIn("\xFF\xFEv"), HasSubstr("UTF-16"));
}

}  // namespace
}  // namespace backlot::formats
