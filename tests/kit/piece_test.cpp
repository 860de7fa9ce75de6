#include "geometry/blocks.h"
#include "geometry/frozen_mesh.h"
#include "image/codec.h"
#include "support/support.h"

namespace backlot::kit {
namespace {

std::string asset(const std::string& name) {
  return name == "poster.png" ? image::encodePng(image::Image(4, 2, Vec3(1)))
                              : geometry::freeze(geometry::box({1, 2, 3}, 0));
}

Field kitOf(const std::string& pieces, const std::string& id = "test") {
  return json(R"({"version": 1, "id": "kit.)" + id + R"(", "name": "Test", "pieces": [)" + pieces + "]}");
}

std::string recipe(const std::string& id, const std::string& parts, const std::string& more = "") {
  return R"({"id": ")" + id + R"(", "name": "a", "params": {"w": {"default": 1, "min": 0.5, "max": 4}},
             "materials": {"m": {"baseColor": "#808080"}}, )" +
         more + R"( "parts": [{"material": "m", "parts": [)" + parts + "]}]}";
}

Piece build(const std::string& parts, PieceSpec spec = {}, const std::string& more = "") {
  spec.ref = "kit.test.a";
  const Catalog catalog(
      {kitOf(recipe("a", parts, more) + "," + recipe("cube", R"({"shape": "box", "size": "w", "bevel": 0})"))});
  return buildPiece(spec, catalog.recipes(), asset);
}

float volumeOf(const Piece& piece) { return geometry::volumeOf(*piece.limbs[0].mesh); }

constexpr const char* kCube = R"("shape": "box", "size": 1, "bevel": 0)";
std::string cube(const std::string& more) { return std::string("{") + kCube + ", " + more + "}"; }

TEST(Piece, EveryShapeIsAsLargeAsItsFieldsSay) {
  const std::vector<std::pair<std::string, Vec3>> shapes{
      {R"("box", "size": [1, 2, 3])", {1, 2, 3}},
      {R"("cylinder", "radius": 1, "height": 3)", {2, 3, 2}},
      {R"("cone", "radius": 1, "height": 3)", {2, 3, 2}},
      {R"("sphere", "radius": [1, 2, 3])", {2, 4, 6}},
      {R"("capsule", "radius": 0.5, "height": 3)", {1, 3, 1}},
      {R"("torus", "radius": 1, "tube": 0.25)", {2.5F, 0.5F, 2.5F}},
      {R"("lathe", "profile": [[1, 0], [0.5, 2]])", {2, 2, 2}},
      {R"("extrude", "outline": [[0, 0], [2, 0], [2, 1], [0, 1]], "depth": 3, "plane": "xz")", {2, 3, 1}},
      {R"("tube", "radius": 0.1, "path": [[0, 0, 0], [0, 2, 0]])", {0.2F, 2, 0.2F}},
      {R"("sweep", "profile": [[-1, 0], [1, 0], [0, 1]], "path": [[0, 0, 0], [0, 0, 3]])", {2, 1, 3}},
      {R"("arch", "size": [2, 3, 0.5], "thickness": 0.3)", {2, 3, 0.5F}},
      {R"("frame", "size": [2, 3, 0.5], "thickness": 0.3)", {2, 3, 0.5F}},
      {R"("cushion", "size": [1, 0.2, 2])", {1, 0.2F, 2}},
      {R"("cloth", "size": [2, 3], "depth": 0.1)", {2, 3, 0.1F}},
      {R"("rock", "size": [1, 2, 3])", {1, 2, 3}},
      {R"("leaf", "size": [0.2, 1], "bendDeg": 0, "fold": 0)", {0.2F, 1, 0}},
      {R"("ground", "size": [20, 30])", {20, 0, 30}},
      {R"("picture", "image": "poster.png", "size": [2, 1])", {2, 1, 0}},
      {R"("decal", "image": "poster.png", "size": [2, 1])", {2, 1, 0}},
      {R"("mesh", "asset": "block.blmesh")", {1, 2, 3}},
  };
  for (const auto& [shape, size] : shapes) {
    EXPECT_THAT(build(R"({"shape": )" + shape + "}").bounds.size(), IsNear(size, 0.06F)) << shape;
  }
}

TEST(Piece, LetteringFitsItsBoxAndWritesTheLabel) {
  const std::string sign = R"({"shape": "lettering", "text": "$label", "size": [2, 0.5], "depth": 0.1})";
  const Piece one = build(sign, {.label = "I"});
  const Piece many = build(sign, {.label = "The Blue Heron Café"});
  EXPECT_NEAR(one.bounds.size().y, 0.5F, 0.02F);
  EXPECT_NEAR(many.bounds.size().x, 2, 0.02F);
  EXPECT_GT(many.triangleCount(), 10 * one.triangleCount());
}

TEST(Piece, CopiesStandWhereTheirArrangementPutsThem) {
  EXPECT_THAT(build(cube(R"("row": {"count": 3, "step": [2, 0, 0]})")).bounds.max, IsNear(Vec3(4.5F, 1, 0.5F), 1e-4F));
  EXPECT_THAT(build(cube(R"("grid": {"count": [2, 1, 3], "span": [2, 0, 4]})")).bounds.size(),
              IsNear(Vec3(3, 1, 5), 1e-4F));
  EXPECT_THAT(build(cube(R"("at": [0, 0, 2], "ring": 4)")).bounds.size(), IsNear(Vec3(5, 1, 5), 1e-3F));
  EXPECT_NEAR(volumeOf(build(cube(R"("at": [2, 0, 2], "mirror": "xz")"))), 4, 1e-3F);
}

TEST(Piece, AScatterDependsOnTheVariantAlone) {
  const std::string scatter = cube(R"("scatter": {"count": 9, "size": [9, 0, 9]})");
  EXPECT_EQ(build(scatter, {.variant = 1}).limbs[0].mesh->key, build(scatter, {.variant = 1}).limbs[0].mesh->key);
  EXPECT_NE(build(scatter, {.variant = 1}).limbs[0].mesh->key, build(scatter, {.variant = 2}).limbs[0].mesh->key);
}

TEST(Piece, PartsHangFromPartsAndSubRecipesTakeParams) {
  const Piece piece = build(cube(
      R"("at": [0, 1, 0], "turn": [0, 90, 0], "parts": [{"use": "cube", "params": {"w": "w * 2"}, "at": [0, 0, 5]}])"));
  EXPECT_THAT(piece.bounds.max, IsNear(Vec3(6, 3, 1), 1e-3F));
}

TEST(Piece, AConditionDecidesWhetherAPartIsThere) {
  const std::string parts = cube(R"("at": 0)") + "," + cube(R"("at": [3, 0, 0], "if": "w > 2")");
  EXPECT_NEAR(volumeOf(build(parts)), 1, 1e-3F);
  EXPECT_NEAR(volumeOf(build(parts, {.params = {{"w", 3}}})), 2, 1e-3F);
}

TEST(Piece, PosingAJointMovesItWithoutANewMesh) {
  const std::string parts = R"({"joint": "leaf", "parts": [)" + cube(R"("at": [0, 0, 2])") + "]}";
  const Piece open = build(parts, {.poseDeg = {{"leaf", 90}}});
  EXPECT_THAT(open.bounds.base(), IsNear(Vec3(2, 0, 0), 1e-3F));
  EXPECT_EQ(open.limbs[1].mesh->key, build(parts).limbs[1].mesh->key);
}

TEST(Piece, AnOpeningTakesItsVolumeOutOfAWall) {
  const Piece wall =
      build(R"({"shape": "box", "size": [4, 3, 0.2], "bevel": 0})", {.openings = {{{0, 1, -1}, {1, 2.5F, 1}}}});
  EXPECT_NEAR(volumeOf(wall), (4 * 3 - 1 * 1.5F) * 0.2F, 1e-3F);
}

TEST(Piece, SocketsFollowParamsAndTurnTheirApproaches) {
  const Piece piece =
      build(cube(R"("at": 0)"), {.params = {{"w", 2}}},
            R"("sockets": [{"kind": "sit", "at": ["w", 0.5, 0], "yawDeg": 90, "approaches": [[0, 0, 1]]}],)");
  EXPECT_THAT(piece.sockets.at(0).positionM, IsNear(Vec3(2, 0.5F, 0), 1e-4F));
  EXPECT_THAT(piece.sockets.at(0).approaches.at(0), IsNear(Vec3(3, 0, 0), 1e-4F));
}

TEST(Piece, MistakesNameTheirPlaceAndCause) {
  EXPECT_THAT(errorOf([] { build(R"({"shape": "box", "size": "wide"})"); }),
              HasSubstr("/pieces/0/parts/0/parts/0/size"));
  EXPECT_THAT(errorOf([] { build(R"({"shape": "sphear"})"); }), HasSubstr(R"(did you mean "sphere"?)"));
  EXPECT_THAT(errorOf([] { build(cube(R"("at": 0)"), {.params = {{"h", 1}}}); }), HasSubstr(R"(has no param "h")"));
  EXPECT_THAT(errorOf([] { build(cube(R"("at": 0)"), {.params = {{"w", 9}}}); }), HasSubstr("takes 0.5 to 4"));
  EXPECT_THAT(errorOf([] { build(R"({"use": "a"})"); }), HasSubstr("a recipe uses itself: kit.test.a > kit.test.a"));
}

TEST(Piece, AMillionCopiesAreRefusedHoweverTheyAreNested) {
  EXPECT_THAT(errorOf([] { build(cube(R"("row": {"count": 1000000, "step": [1, 0, 0]})")); }), HasSubstr("/row/count"));
  EXPECT_THAT(errorOf([] { build(R"({"ring": 1000, "parts": [)" + cube(R"("ring": 1000)") + "]}"); }),
              HasSubstr("which is the limit"));
}

TEST(Catalog, ALaterKitHidesOneOfTheSameId) {
  const std::string box = cube(R"("at": 0)");
  const Catalog catalog({kitOf(recipe("old", box)), kitOf(recipe("new", box))});
  EXPECT_THAT(catalog.recipes().refs(), ElementsAre("kit.test.new"));
}

TEST(Catalog, ABareIdInTwoKitsIsTheEarlierOnesOrAQuestion) {
  const std::string box = cube(R"("at": 0)");
  const Catalog catalog({kitOf(recipe("a", box), "library"), kitOf(recipe("a", box), "extra")});
  EXPECT_EQ(catalog.find("a"), "kit.library.a");
  EXPECT_THAT(errorOf([&] { (void)catalog.resolve({"a", ""}); }), HasSubstr("kit.library.a, kit.extra.a"));
}

}  // namespace
}  // namespace backlot::kit
