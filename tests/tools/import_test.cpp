#include <fmt/core.h>

#include "formats/gltf_sketch.h"
#include "image/codec.h"
#include "model/model_file.h"
#include "support/models.h"
#include "support/tool_bench.h"

namespace backlot::tools {
namespace {

class Importing : public ToolBench {
 protected:
  /// The arguments for a file with these bytes, outside the project.
  std::string file(const std::string& name, const std::string& bytes, const std::string& more = "") {
    writeFile(downloads_ / name, bytes);
    return fmt::format(R"("file": "{}", "license": "CC-BY-4.0"{}{})", (downloads_ / name).string(),
                       more.empty() ? "" : ", ", more);
  }

  Path exported(const std::string& what) {
    run("export_glb", fmt::format(R"("what": "{}", "out": "{}")", what, (downloads_ / "out.glb").string()));
    return downloads_ / "out.glb";
  }
  model::Model modelOfPiece(const std::string& what) {
    Warnings warnings;
    return model::readModelFile(exported(what), {}, warnings).model;
  }

  static model::Model paintedBall() {
    model::Model ball = modelOf(ballMesh(0.3F, 16));
    const auto texture =
        std::make_shared<image::Texture>(image::Picture(4, 4, {1, 0.1F, 0.1F, 1}), image::Encoding::Srgb);
    ball.materials[0].maps = {{scene::Input::BaseColor, texture, Mat3(2, 0, 0, 0, 2, 0, 0, 0, 1), image::Wrap::Mirror}};
    return ball;
  }

  Scratch downloads_;
};

TEST_F(Importing, AModelBecomesAPieceThatAnswersToItsNameAndCarriesItsCredit) {
  const Answer answer = run("import_file", file("Zorblax_02.obj", objOf(chairMesh()), R"("author": "The Guild")"));
  EXPECT_EQ(answer.data["piece"], "kit.own.zorblax_02");
  EXPECT_EQ(answer.data["triangles"], 72);
  const Answer set = run("build_set", R"("words": "a room with two zorblaxes and a desk", "name": "den")");
  EXPECT_EQ(
      std::ranges::count_if(set.data["elements"], [](const Json& one) { return one["piece"] == "kit.own.zorblax_02"; }),
      2);
  const Json asset = formats::documentOf(readFile(exported("den")))["asset"];
  EXPECT_EQ(asset["copyright"], "\"Zorblax_02\" by The Guild, CC-BY-4.0");
  EXPECT_EQ(asset["extras"]["credits"].size(), 1);
}

TEST_F(Importing, ItIsMeantBeforeTheLibrarysPieceOfTheSameName) {
  run("import_model", file("globe.glb", glbOf(paintedBall())));
  EXPECT_THAT(run("build_set", R"("words": "a room with a globe")").data["elements"].dump(),
              HasSubstr("kit.own.globe"));
}

TEST_F(Importing, TheSameFileGivesTheSameBytesAndIsKeptAsItCame) {
  const std::string arguments = file("ball.glb", glbOf(paintedBall()));
  run("import_model", arguments);
  const auto first = scratch_.snapshot();
  EXPECT_THAT(run("import_model", arguments).warnings, IsEmpty());
  EXPECT_EQ(scratch_.snapshot(), first);
  const std::string kept =
      Field::load(scratch_ / "kits/own.kit.json")["pieces"].items()[0]["origin"]["files"]["ball.glb"].text();
  EXPECT_EQ(readFile(scratch_ / "assets" / kept), readFile(downloads_ / "ball.glb"));
}

TEST_F(Importing, PicturesAreKeptUnlessTheStyleSnaps) {
  run("import_model", file("ball.glb", glbOf(paintedBall())));
  const model::Model kept = modelOfPiece("kit.own.ball");
  EXPECT_EQ(kept.materials.at(0).maps.at(0).wrapU, image::Wrap::Mirror);
  EXPECT_EQ(std::ranges::max(kept.mesh.uvs, {}, &Vec2::x).x, 2);

  const Answer answer = run("import_model", file("ball.glb", glbOf(paintedBall()), R"("style": "clay")"));
  EXPECT_EQ(answer.data["parts"][0]["snappedTo"], "#cfc7bb");
  EXPECT_THAT(messagesOf(answer.warnings), Contains(HasSubstr("0% of its surface was on the palette")));
  EXPECT_THAT(modelOfPiece("kit.own.ball").materials.at(0).maps, IsEmpty());
}

TEST_F(Importing, VertexColoursSurvive) {
  run("import_model", file("scan.obj", "v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0\nf 1 2 3"));
  EXPECT_EQ(modelOfPiece("kit.own.scan").mesh.colors.at(0), Vec4(1, 0, 0, 1));
}

TEST_F(Importing, AHeavyModelIsSimplifiedAndNotRefused) {
  const Answer answer = run("import_model", file("moon.glb", glbOf(modelOf(ballMesh(1, 200)))));
  EXPECT_EQ(answer.data["triangles"], 60'000);
  EXPECT_NEAR(volumeOf(modelOfPiece("kit.own.moon").mesh), 4 * kPi / 3, 0.005);
}

TEST_F(Importing, WhatIsRefusedStoresNothing) {
  const std::string glb = glbOf(paintedBall());
  writeFile(downloads_ / "free.glb", glb);
  EXPECT_THAT(refusal("import_model", fmt::format(R"("file": "{}")", (downloads_ / "free.glb").string())),
              HasSubstr("import.no_license"));
  EXPECT_THAT(refusal("import_model", file("cut.glb", glb.substr(0, glb.size() - 9))), HasSubstr("cut short"));
  EXPECT_THAT(refusal("import_model", file("dots.obj", "v 0 0 0\nv 1 1 1\nl 1 2")), HasSubstr("no triangles"));
  EXPECT_THAT(refusal("import_file", file("thing.fbx", "x")), HasSubstr("export it as one"));
  std::string giant = image::encodePng(image::Image(1, 1));
  giant.replace(16, 8, std::string("\0\0\x7f\0\0\0\x7f\0", 8));
  writeFile(downloads_ / "giant.png", giant);
  writeFile(downloads_ / "a.mtl", "newmtl a\nmap_Kd giant.png");
  EXPECT_THAT(refusal("import_model", file("a.obj", "mtllib a.mtl\nusemtl a\n" + objOf(chairMesh()))),
              HasSubstr("picture.too_large"));
}

TEST_F(Importing, AModelReadsNothingOutsideItsFolderUnlessItIsAllowed) {
  writeFile(downloads_ / "shared/red.mtl", "newmtl a\nKd 1 0 0");
  std::filesystem::create_directories(downloads_ / "model");
  std::filesystem::create_symlink(downloads_ / "shared/red.mtl", downloads_ / "model/link.mtl");
  for (const std::string& name : Names{"../shared/red.mtl", "link.mtl", downloads_ / "shared/red.mtl"}) {
    const std::string text = "mtllib " + name + "\nusemtl a\n" + objOf(chairMesh());
    const Answer barred = run("import_model", file("model/a.obj", text));
    EXPECT_THAT(messagesOf(barred.warnings), Contains(HasSubstr("outside the model's folder"))) << name;
    EXPECT_NE(barred.data["parts"][0]["color"], "#ff0000");
    const std::string allow = fmt::format(R"("allow": ["{}"])", (downloads_ / "shared").string());
    EXPECT_EQ(run("import_model", file("model/a.obj", text, allow)).data["parts"][0]["color"], "#ff0000");
  }
}

TEST_F(Importing, APictureIsACardADecalOrABackdrop) {
  const std::string wide = image::encodePng(image::Image(30, 20, {0.2F, 0.4F, 0.1F}));
  run("import_file", file("card.png", wide));
  EXPECT_THAT(boundsOf(modelOfPiece("kit.own.card").mesh).size(), IsNear(Vec3(2.4F, 1.6F, 0.016F), 1e-3F));
  image::Raster<uint32_t> figure(10, 20, 0);
  figure.at(5, 5) = 0xff0000ffU;
  run("import_art", file("figure.png", image::encodePng(figure)));
  EXPECT_EQ(modelOfPiece("kit.own.figure").mesh.faces.size(), 2) << "a cut-out has no board";

  run("import_art", file("notice.png", wide, R"("as": "decal")"));
  const Json set = run("build_set", R"("words": "a 5 by 4 metre room with a notice", "name": "den")").data;
  const Json notice =
      *std::ranges::find_if(set["elements"], [](const Json& one) { return one["piece"] == "kit.own.notice"; });
  EXPECT_EQ(notice["on"], "wall");
  EXPECT_NEAR(notice["positionM"][1].get<float>(), 1.1, 0.01);

  const Json flat = run("import_art", file("hills.png", wide, R"("as": "backdrop", "set": "den")")).data;
  EXPECT_LT(flat["sizeM"][1], set["sizeM"][1]);
  run("import_art", file("sky.png", image::encodePng(image::Image(40, 20)), R"("as": "backdrop", "set": "den")"));
  EXPECT_FALSE(run("check_library", R"("names": ["own"])").failedGate);
  EXPECT_TRUE(Field::load(scratch_ / "sets/den.set.json")["presets"].items()[0]["sky"]["backdrop"]["picture"]);
  EXPECT_THAT(formats::documentOf(readFile(exported("den")))["asset"]["copyright"].get<std::string>(),
              HasSubstr("\"sky\""));
}

}  // namespace
}  // namespace backlot::tools
