#include "model/framing.h"

#include "geometry/samples.h"
#include "geometry/sheets.h"
#include "image/color.h"
#include "model/frozen_piece.h"
#include "model/model_file.h"
#include "model/parts.h"
#include "support/models.h"

namespace backlot::model {
namespace {

using geometry::Bounds;
using geometry::Mesh;

Bounds framedBounds(const Mesh& mesh, const std::string& options = "", Warnings* said = nullptr) {
  Warnings warnings;
  const Bounds bounds =
      boundsOf(framed(modelOf(mesh), readFraming(json("{" + options + "}")), "thing.obj", warnings).model.mesh);
  if (said != nullptr) *said = warnings;
  return bounds;
}

Mesh boxOf(Vec3 size) { return blocks({{Vec3(7), 7.0F + size}}); }

TEST(Framing, UnitsAreMetresThenCentimetresThenMillimetresByTheLongestSide) {
  EXPECT_NEAR(framedBounds(boxOf({1, 50, 1})).size().y, 50, 1e-4);
  EXPECT_NEAR(framedBounds(boxOf({40, 180, 40})).size().y, 1.8, 1e-4);
  EXPECT_NEAR(framedBounds(boxOf({400, 900, 400})).size().y, 0.9, 1e-4);
  EXPECT_NEAR(framedBounds(boxOf({10, 36, 10}), R"("units": "inches")").size().y, 0.9144, 1e-4);
}

TEST(Framing, ItStandsOnTheFloorAboutTheOriginAtTheHeightAsked) {
  const Bounds bounds = framedBounds(boxOf({2, 4, 6}), R"("height": 1)");
  EXPECT_THAT(bounds.min, IsNear(Vec3(-0.25F, 0, -0.75F), 1e-5F));
  EXPECT_THAT(bounds.max, IsNear(Vec3(0.25F, 1, 0.75F), 1e-5F));
}

TEST(Framing, UpAndYawTurnIt) {
  // Blender's space: Z is up and the front is -Y.
  const Mesh lying = transformed(chairMesh(), placement(Vec3(0), {90, 0, 0}));
  Warnings warnings;
  const Mesh upright = framed(modelOf(lying), readFraming(json(R"({"up": "Z", "yaw": 90})")), "", warnings).model.mesh;
  const geometry::FaceTree tree(upright);
  EXPECT_NEAR(tree.hit({-0.195F, 2, 0}, {0, -1, 0})->point.y, 0.9, 1e-4) << "its back is at -X once its front faces +X";
  EXPECT_NEAR(tree.hit({0.195F, 2, 0}, {0, -1, 0})->point.y, 0.45, 1e-4);
}

TEST(Framing, WhatIsTooSmallOrTooLargeIsRefusedWithTheUnitsToTry) {
  EXPECT_THAT(errorOf([] { framedBounds(boxOf(Vec3(2)), R"("units": "mm")"); }), HasSubstr("--units m (2 m)"));
  EXPECT_THAT(errorOf([] { framedBounds(boxOf(Vec3(200)), R"("units": "m")"); }), HasSubstr("--units cm (2 m)"));
  EXPECT_THAT(errorOf([] { framedBounds(geometry::ground({Vec2(1)}, Dice()), R"("height": 1)"); }),
              HasSubstr("is flat"));
}

TEST(Framing, APropMayBeAsLongAsAShipWhenItsSizeIsStated) {
  Warnings warnings;
  const auto lengthOf = [&](float units, const std::string& options) {
    const Framing framing = readFraming(json("{" + options + "}"));
    return boundsOf(framed(modelOf(boxOf({units, 20, 20})), framing, "", warnings, kLongestPropM).model.mesh).size().x;
  };
  EXPECT_NEAR(lengthOf(200, ""), 2, 1e-4);
  EXPECT_THAT(warnings, testing::IsEmpty());
  EXPECT_NEAR(lengthOf(200, R"("units": "m")"), 200, 1e-3);
  EXPECT_THAT(messagesOf(warnings), ElementsAre(HasSubstr("--units cm (2 m)")));
  EXPECT_NEAR(lengthOf(200, R"("height": 90)"), 900, 1e-3);
  EXPECT_THAT(errorOf([&] { lengthOf(2000, R"("units": "m")"); }), HasSubstr("to 1000 m; try --units cm (20 m)"));
  EXPECT_THAT(errorOf([&] { lengthOf(200'000, ""); }), HasSubstr("to 60 m"));
}

TEST(FrozenPiece, NumbersMaterialsThatShareAName) {
  Model model = modelOf(boxOf(Vec3(1)));
  model.materials.clear();
  for (const char* name : {"tile", "tile_2", "tile", "tile"})
    model.materials.push_back({name, {.baseColor = Vec3(0.2F * static_cast<float>(model.materials.size()))}});
  EXPECT_EQ(pieceOf({{model}}, {"roof"}).recipe["parts"][0]["slots"].dump(), R"(["tile","tile_2","tile_3","tile_4"])");
}

TEST(Tidying, CutsAwayASlopingRoughGroundAndDropsDebris) {
  Mesh scan = geometry::ground({Vec2(3)}, Dice());
  for (size_t v = 0; v < scan.positions.size(); ++v) scan.positions[v].y += Dice(v).spread(0.002F);
  append(scan, chairMesh());
  for (int i = 0; i < 12; ++i)
    append(scan, ballMesh(0.01F, 6), placement(heading(30.0F * static_cast<float>(i)) + Vec3(0, 0.6F, 0)));
  const Bounds bounds = framedBounds(transformed(scan, placement({3, 1, 0}, {0, 0, 9})), R"("tidy": true)");
  EXPECT_THAT(bounds.size(), IsNear(Vec3(0.44F, 0.9F, 0.44F), 0.015F));
}

TEST(Tidying, LeavesACratesOwnBottomAndATeaSetsCups) {
  Warnings warnings;
  EXPECT_NEAR(framedBounds(boxOf(Vec3(1)), R"("tidy": true)", &warnings).size().y, 1, 1e-4);
  EXPECT_THAT(messagesOf(warnings), ElementsAre(HasSubstr("stands on no ground")));
  EXPECT_NEAR(
      framedBounds(blocks({{Vec3(0), Vec3(0.2F)}, {{0.5F, 0, 0}, {0.56F, 0.06F, 0.06F}}}), R"("dropDebris": true)")
          .size()
          .x,
      0.56, 1e-4);
}

TEST(Parts, AColourIsTheMeanByAreaOfFactorPictureAndVertices) {
  image::Picture halves(64, 1, {1, 0, 0, 1});
  std::fill_n(halves.pixels.begin(), 32, Vec4(0, 0, 1, 1));
  Model model = modelOf(ballMesh(1, 40));
  model.materials[0].maps = {
      {scene::Input::BaseColor, std::make_shared<image::Texture>(halves, image::Encoding::Srgb)}};
  model.mesh.colors.assign(model.mesh.positions.size(), {1, 1, 0.5F, 1});
  EXPECT_THAT(partsOf(model)[0].color, IsNear(Vec3(0.25F, 0, 0.125F), 0.005F));
}

TEST(Parts, FinishesFollowAlphaMetalnessAndRoughness) {
  const auto finishOf = [](const surface::Principled& inputs) {
    return partsOf({boxOf(Vec3(1)), {{.inputs = inputs, .alphaMode = scene::AlphaMode::Blend}}})[0].finish;
  };
  EXPECT_EQ(finishOf({.metallic = 1, .alpha = 0.9F}), "glass");
  EXPECT_EQ(finishOf({.metallic = 0.5F}), "metal");
  EXPECT_EQ(finishOf({.roughness = 0.24F}), "gloss");
  EXPECT_EQ(finishOf({.roughness = 0.59F}), "satin");
  EXPECT_EQ(finishOf({.roughness = 0.61F}), "matte");
}

TEST(Parts, PastSixteenTheSmallestJoinTheNearestInColour) {
  Model model;
  for (int i = 0; i < 17; ++i) {
    const Vec3 color = i < 16 ? Vec3(ratio(i, 15), 0.5F, 0) : Vec3(0.99F, 0.5F, 0);
    append(model, {boxOf(Vec3(i < 16 ? 1 : 0.5F)), {{.inputs = {.baseColor = color}}}});
  }
  const std::vector<Part> parts = partsOf(withFewParts(model));
  ASSERT_EQ(parts.size(), 16);
  EXPECT_FLOAT_EQ(parts[15].areaM2, 7.5F);
}

TEST(Parts, SnappingGoesByHowColoursLookAndNotByTheirNumbers) {
  Model model = modelOf(boxOf(Vec3(1)));
  model.materials[0].inputs.baseColor = Vec3(0.2F);  // Nearer to black in light, and to the grey by eye.
  const Snapped result = snapped(model, Palette({Vec3(0), Vec3(0.5F)}));
  EXPECT_EQ(result.model.materials[0].inputs.baseColor, Vec3(0.5F));
  EXPECT_EQ(result.shareOnPalette, 0);
}

TEST(Naming, AFileIsCalledByItsWords) {
  EXPECT_EQ(nameFrom(titleOf("models/Sofa_03_1k.gltf")), "sofa");
  EXPECT_EQ(nameFrom(titleOf("SM_WoodenChair01.gltf.glb")), "wooden chair");
  EXPECT_EQ(nameFrom(titleOf("old-carriage/scene.gltf")), "old carriage");
  EXPECT_EQ(nameFrom(titleOf("stühl.obj")), "stühl");
}

}  // namespace
}  // namespace backlot::model
