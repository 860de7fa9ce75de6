#include "geometry/sheets.h"
#include "image/codec.h"
#include "kit/restyle.h"
#include "kit/stage.h"
#include "kit/texturing.h"
#include "support/support.h"

namespace backlot::kit {
namespace {

using scene::Input;

/// Every asset is a mid grey whose left half is clear.
std::string asset(const std::string& /*name*/) {
  image::Raster<uint32_t> texels(2, 1, 0xff808080U);
  texels.at(0, 0) = 0x00808080U;
  return image::encodePng(texels);
}

scene::Scene sceneOf(const std::string& material, const std::string& part = R"("shape": "box", "size": [2, 1, 1])",
                     const std::string& more = "") {
  const Catalog catalog(
      {json(R"({"version": 1, "id": "kit.t", "name": "T", "pieces": [{"id": "a", "name": "a", )" + more +
            R"("materials": {"m": {)" + material + R"(}}, "parts": [{"material": "m", )" + part + "}]}]}")});
  return pieceScene(catalog.recipes().at("kit.t.a"), buildPiece({"kit.t.a"}, catalog.recipes(), asset),
                    {{"red", {1, 0, 0}}});
}

scene::Material materialOf(const std::string& fields) { return sceneOf(fields).materials.at(0); }

/// The names of the piece's materials that take a yellow of this kind.
Names paintedOf(const std::string& id, const std::string& more = "") {
  Names painted;
  for (const MaterialRecipe& one :
       restyled(shipped().store().piece({"kit." + id}), shipped().catalog().recipes().at("kit." + id),
                json(R"({"baseColor": "#ffff00")" + more + "}"))
           .materials) {
    if (!one.colors.empty() && one.colors.back().second.color == Color(1, 1, 0)) painted.push_back(one.finish.name);
  }
  return painted;
}

TEST(Material, PaintGoesToAThingsBodyAndNotItsFittings) {
  for (const auto& [id, body] :
       {std::pair("diner.diner_stool", "vinyl"), {"jazz_club.bar_stool", "hide"}, {"lighting.floor_lamp", "shade"}})
    EXPECT_THAT(paintedOf(id), ElementsAre(HasSubstr(body))) << id;
}

TEST(Material, PaintGoesToWhatShowsAndNotToWhatLiesUnderIt) {
  EXPECT_THAT(paintedOf("diner.diner_table"), ElementsAre("top"));
  EXPECT_THAT(paintedOf("homewares.steel_fridge"), ElementsAre("steel"));
  EXPECT_THAT(paintedOf("bedroom.bed"), ElementsAre("duvet"));
}

TEST(Material, PaintGoesWhereTheRecipeSaysThatItDoes) {
  EXPECT_THAT(paintedOf("nature.tree"), testing::UnorderedElementsAre("leaf", "mass"));
  EXPECT_THAT(paintedOf("garden.rose_arch"), ElementsAre("rose"));
  EXPECT_THAT(paintedOf("living.picture"), ElementsAre("frame"));
  EXPECT_THAT(paintedOf("living.houseplant"), ElementsAre("pot"));
  EXPECT_THAT(errorOf([] { sceneOf("", R"("shape": "box", "size": [2, 1, 1])", R"("takesPaint": ["n"], )"); }),
              HasSubstr("takesPaint"));
}

TEST(Material, AHardStuffGoesToAFrameAndNotToItsCloth) {
  for (const char* stuff : {R"(, "finish": "metal")", R"(, "grain": "marble")"})
    EXPECT_THAT(paintedOf("bedroom.bed", stuff), ElementsAre("wood")) << stuff;
}

TEST(Material, HasBlendersDefaults) {
  const surface::Principled inputs = materialOf("").inputs;
  EXPECT_THAT(inputs.baseColor, IsNear(0.8F, 0));
  EXPECT_EQ(inputs.roughness, 0.5F);
  EXPECT_EQ(inputs.ior, 1.5F);
  EXPECT_EQ(inputs.specularIorLevel, 0.5F);
  EXPECT_EQ(inputs.coatRoughness, 0.03F);
  EXPECT_EQ(inputs.emissionStrength, 0);
}

TEST(Material, TakesInputsOverItsFinishAndColoursFromThePalette) {
  const surface::Principled inputs =
      materialOf(R"("finish": "glass", "roughness": 0.25, "thin": false, "coatTint": "@red", "dispersion": 0.5)")
          .inputs;
  EXPECT_EQ(inputs.transmissionWeight, 1);
  EXPECT_EQ(inputs.roughness, 0.25F);
  EXPECT_FALSE(inputs.isThin);
  EXPECT_THAT(inputs.coatTint, IsNear(Vec3(1, 0, 0), 0));
  EXPECT_EQ(inputs.dispersion, 0.5F);
  EXPECT_TRUE(materialOf(R"("finish": "glass")").inputs.isThin);
}

TEST(Material, GlowsInItsBaseColourOnlyUnderAGlowingFinish) {
  EXPECT_THAT(materialOf(R"("baseColor": "@red", "finish": "glow")").inputs.emissionColor, IsNear(Vec3(1, 0, 0), 0));
  EXPECT_THAT(materialOf(R"("baseColor": "@red", "emissionStrength": 2)").inputs.emissionColor, IsNear(1, 0));
}

TEST(Material, NamesTheRightFieldForANearMiss) {
  for (const auto& [miss, right] : std::map<std::string, std::string>{{"color", "baseColor"},
                                                                      {"colour", "baseColor"},
                                                                      {"glow", "emissionStrength"},
                                                                      {"emissive", "emissionColor"},
                                                                      {"glass", "transmissionWeight"},
                                                                      {"metalness", "metallic"},
                                                                      {"clearcoat", "coatWeight"},
                                                                      {"opacity", "alpha"},
                                                                      {"rougness", "roughness"}}) {
    EXPECT_THAT(errorOf([field = '"' + miss + "\": 1"] { materialOf(field); }), HasSubstr("did you mean \"" + right));
  }
}

TEST(Material, RefusesWhatIsOutOfRangeOrNoNumber) {
  EXPECT_THAT(errorOf([] { materialOf(R"("metallic": 1.5)"); }), HasSubstr("/m/metallic: must be from 0 to 1"));
  EXPECT_THAT(errorOf([] { materialOf(R"("ior": "NaN")"); }), HasSubstr("/m/ior: must be a number"));
  EXPECT_THAT(errorOf([] { readMaterial("m", {Json{{"alpha", std::nan("")}}, "test"}); }), HasSubstr("/alpha: must"));
}

TEST(Material, BlendsByItsAlphaOrIsCutOut) {
  EXPECT_EQ(materialOf(R"("alpha": 0.5)").alphaMode, scene::AlphaMode::Blend);
  EXPECT_EQ(materialOf(R"("alphaCutoff": 0.3)").alphaMode, scene::AlphaMode::Mask);
}

TEST(Material, LaysTexturesInMetresAndReadsOnlyColoursAsSrgb) {
  const scene::Scene scene = sceneOf(R"("textures": {"baseColor": "a", "roughness": "a"}, "uvScale": [4, 2])",
                                     R"("shape": "box", "size": [2, 1, 1], "bevel": 0)");
  const std::vector<scene::Map>& maps = scene.materials[0].maps;
  ASSERT_EQ(maps.size(), 2);
  EXPECT_NEAR(maps[0].texture->mean().g, 0.216F, 0.005F);
  EXPECT_THAT(Vec3(maps[1].texture->mean()), IsNear(Vec3(1, 0.5F, 1), 0.005F));
  EXPECT_THAT(maps[0].transform * Vec3(1), IsNear(Vec3(4, 2, 1), 0));

  const geometry::Mesh& mesh = *scene.nodes[0].mesh;
  for (const geometry::Face& face : mesh.faces) {
    const glm::uvec3 c = face.corners;
    EXPECT_NEAR(glm::distance(mesh.uvs.at(c.x), mesh.uvs.at(c.y)),
                glm::distance(mesh.positions[c.x], mesh.positions[c.y]), 1e-5F);
  }
}

TEST(Material, LayingTexturesKeepsTheColoursOfVertices) {
  geometry::Mesh card = geometry::card(Vec2(1));
  card.colors.assign(4, {1, 0, 0, 1});
  EXPECT_EQ(withBoxUvs(card).colors, card.colors);
}

TEST(Material, APartsImageIsCutOutAndGlowsAsItself) {
  const scene::Material material = sceneOf("", R"("shape": "picture", "image": "a", "size": 1)").materials.at(0);
  EXPECT_EQ(material.alphaMode, scene::AlphaMode::Mask);
  ASSERT_EQ(material.maps.size(), 2);
  EXPECT_EQ(material.maps[0].input, Input::BaseColor);
  EXPECT_EQ(material.maps[1].input, Input::Emission);
  EXPECT_FALSE(material.maps[0].texture->isOpaque());
}

TEST(Material, ALampsOwnBulbAndGlassCastNoShadow) {
  const std::string lamp = R"("sockets": [{"kind": "place", "role": "light"}],)";
  for (const char* finish : {R"("finish": "glass")", R"("finish": "glow")"}) {
    EXPECT_EQ(sceneOf(finish, R"("shape": "sphere", "radius": 1)", lamp).materials[0].translucency, 1);
    EXPECT_EQ(materialOf(finish).translucency, 0);
  }
}

TEST(Formulas, KnowTheGrid) {
  const scene::Scene scene = sceneOf("", R"("shape": "box", "size": ["PITCH", "PILASTER_W", "PILASTER_D"])");
  EXPECT_THAT(scene::boundsOf(scene).size(), IsNear(Vec3(3, 0.24F, 0.15F), 1e-5F));
}

}  // namespace
}  // namespace backlot::kit
