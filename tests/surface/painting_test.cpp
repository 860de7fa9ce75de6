#include <tbb/task_arena.h>

#include "support/support.h"
#include "surface/grid.h"
#include "surface/theme.h"

namespace backlot::surface {
namespace {

/// A theme whose wall is these strokes on black.
Theme themeOf(const std::string& strokes, const std::string& fields = "") {
  return readTheme(json(R"({"version": 1, "id": "test", )" + fields + R"(
      "floor": {"strokes": [{"shape": "fill"}]}, "ceiling": {"strokes": [{"shape": "fill"}]},
      "wall": {"sidePx": 240, "ground": "#000", "strokes": [)" +
                        strokes + "]}}"));
}

Painted wallOf(const std::string& strokes, const std::string& fields = "") {
  return painted(themeOf(strokes, fields).paintings[0]);
}

/// What a wall that faces +Z shows at a point.
Vec3 seenAt(const image::SharedTexture& texture, float x, float y) {
  return image::filtered(texture->texels(), gridUv({x, y, 0}, {0, 0, 1}), 0);
}

Vec3 texelOf(const image::Texels& texels, int x, int y) {
  return unpacked(texels, texels.data[y % texels.height * texels.width + x % texels.width]);
}

/// The square metres that are white. Paint covers in proportion to the square root of light.
float whiteArea(const Painted& picture) {
  const image::Texels& texels = picture.color->texels();
  float sum = 0;
  for (int i = 0; i < texels.width * texels.height; ++i) {
    sum += std::sqrt(texelOf(texels, i % texels.width, i / texels.width).g);
  }
  return sum * square(kPitchM / static_cast<float>(texels.width));
}

/// The mean difference between a column of texels and the next, or a row and the next.
float stepAfter(const image::Texels& texels, int line, bool isRow = false) {
  float sum = 0;
  for (int i = 0; i < texels.width; ++i) {
    sum += isRow ? glm::distance(texelOf(texels, i, line), texelOf(texels, i, line + 1))
                 : glm::distance(texelOf(texels, line, i), texelOf(texels, line + 1, i));
  }
  return sum / static_cast<float>(texels.width);
}

std::vector<Theme> shippedThemes() {
  const Path home = project::schemaOf("theme").path.parent_path().parent_path();
  std::vector<Theme> themes;
  for (const Path& path : filesIn(home / "library" / "themes", ".theme.json")) {
    themes.push_back(readTheme(Field::load(path)));
  }
  EXPECT_THAT(themes, Not(IsEmpty()));
  return themes;
}

TEST(Painting, ShapesCoverTheAreasOfGeometry) {
  const auto areaOf = [](const std::string& shape) {
    return whiteArea(wallOf(R"({"color": "#fff", "at": [1.3, 1.1], )" + shape + "}"));
  };
  EXPECT_NEAR(areaOf(R"("shape": "disc", "radius": 0.5)"), kPi / 4, 0.003);
  EXPECT_NEAR(areaOf(R"("shape": "disc", "radius": 0.5, "outline": 0.1)"), kPi / 10, 0.003);
  EXPECT_NEAR(areaOf(R"("shape": "box", "size": [1, 0.2], "turnDeg": 33, "scale": 2)"), 0.8, 0.003);
  EXPECT_NEAR(areaOf(R"("shape": "box", "size": [3, 0.2])"), 0.6, 0.003);
  EXPECT_NEAR(areaOf(R"("shape": "polygon", "points": [[0, 0], [1, 0], [1, 1], [0.5, 0.5], [0, 1]])"), 0.75, 0.003);
  EXPECT_NEAR(areaOf(R"("shape": "path", "points": [[0, 0], [0.3, 0.4], [0.6, 0.8]], "width": 0.2)"), 0.2 + kPi / 100,
              0.003);
  EXPECT_NEAR(areaOf(R"("shape": "masonry", "courses": [1, 2], "length": 1, "gap": 0.1)"), 2.7 * 2.8, 0.01);
  EXPECT_NEAR(areaOf(R"("shape": "disc", "radius": 0.1, "repeat": [4, 3])"), 0.12 * kPi, 0.003);
}

TEST(Painting, CellsLeaveNoHoles) {
  for (const std::string count : {"[1, 1]", "[2, 9]", "[5, 5]"}) {
    const Painted wall = wallOf(R"({"shape": "cells", "jitter": 1, "color": "#fff", "count": )" + count + "}");
    EXPECT_GT(whiteArea(wall), 8.8) << count;
  }
}

TEST(Painting, HeightIsMeasuredFromTheFloor) {
  const Painted wall = wallOf(R"({"shape": "disc", "at": [1, 0.5], "radius": 0.2, "color": "#f00"})");
  EXPECT_THAT(seenAt(wall.color, 1, 0.5F), IsNear(Vec3(1, 0, 0), 1e-3));
  EXPECT_THAT(seenAt(wall.color, 1, 2.5F), IsNear(0, 1e-3));
  EXPECT_THAT(seenAt(wall.color, 2, 0.5F), IsNear(0, 1e-3));
}

TEST(Painting, AShapeOnACornerComesBackAtTheOtherThree) {
  const Painted wall = wallOf(R"({"shape": "disc", "radius": 0.5, "color": "#fff"})");
  EXPECT_NEAR(whiteArea(wall), kPi / 4, 0.003);
  EXPECT_THAT(seenAt(wall.color, 2.8F, 2.8F), IsNear(1, 1e-3));
}

TEST(Painting, BrushMarksAndPatchesHaveNoSeam) {
  const Painted wall =
      wallOf(R"({"shape": "fill", "color": "#999", "brush": 0.8, "dab": [0.4, 0.17], "patchy": 0.2, "wobble": 0.05})");
  const image::Texels& texels = wall.color->texels();
  for (const bool isRow : {false, true}) {
    float mean = 0;
    for (int line = 0; line < texels.width; ++line) mean += stepAfter(texels, line, isRow) / texels.width;
    for (int line = 0; line < texels.width; ++line) EXPECT_LT(stepAfter(texels, line, isRow), 2.5F * mean) << line;
  }
}

TEST(Painting, RaisedShapesAreLitFromAboveAndSunkOnesFromBelow) {
  const auto topLessFoot = [](const std::string& fields) {
    const Painted wall =
        wallOf(R"({"shape": "box", "at": 1.5, "size": 1, "color": "#888", "bevel": 0.1, )" + fields + "}");
    return luminance(seenAt(wall.color, 1.5F, 1.95F)) - luminance(seenAt(wall.color, 1.5F, 1.05F));
  };
  EXPECT_GT(topLessFoot(R"("relief": 0.5)"), 0.1);
  EXPECT_GT(topLessFoot(R"("relief": 0.5, "turnDeg": 180)"), 0.1);
  EXPECT_LT(topLessFoot(R"("relief": -0.5)"), -0.1);
}

TEST(Painting, MotifsAreTurnedScaledAndMirroredAsAWhole) {
  const Painted wall = wallOf(R"({"motif": "dot", "at": [1, 1], "turnDeg": 90, "scale": 2, "mirror": true})",
                              R"("colors": {"chalk": "#fff"},
      "motifs": {"dot": [{"shape": "disc", "at": [0.5, 0], "radius": 0.1, "color": "chalk"}]},)");
  EXPECT_THAT(seenAt(wall.color, 1, 2), IsNear(1, 1e-3));
  EXPECT_THAT(seenAt(wall.color, 2, 2), IsNear(1, 1e-3));
  EXPECT_NEAR(whiteArea(wall), 2 * kPi * 0.04, 0.003);
}

TEST(Painting, OnlyWhatGlowsAndIsNotCoveredGivesLight) {
  EXPECT_EQ(wallOf(R"({"shape": "fill", "color": "#fff"})").glow, nullptr);
  const Painted wall = wallOf(R"({"shape": "box", "at": [0, 1], "size": [3, 0.2], "color": "#0ff", "glow": 1},
                                 {"shape": "disc", "at": [2, 1], "radius": 0.3, "color": "#fff"})");
  ASSERT_NE(wall.glow, nullptr);
  EXPECT_THAT(seenAt(wall.glow, 1, 1), IsNear(Vec3(0, 1, 1), 1e-3));
  EXPECT_THAT(seenAt(wall.glow, 2, 1), IsNear(0, 1e-3));
  EXPECT_THAT(seenAt(wall.glow, 1, 2), IsNear(0, 1e-3));
}

TEST(Painting, MasonryKeepsItsJointsOffThePilastersColumn) {
  for (int seed = 0; seed < 20; ++seed) {
    const Painted wall = wallOf(R"({"shape": "masonry", "courses": [1, 1, 1], "length": 0.5, "jitter": 1, "gap": 0.1,
                                    "color": "#fff", "seed": )" +
                                std::to_string(seed) + "}");
    for (const float y : {0.5F, 1.5F, 2.5F}) EXPECT_THAT(seenAt(wall.color, 0.75F, y), IsNear(1, 1e-3)) << seed;
  }
}

TEST(Theme, MistakesSayWhereTheyAre) {
  const auto refusal = [](const std::string& strokes, const std::string& fields = "") {
    return errorOf([&] { themeOf(strokes, fields); });
  };
  EXPECT_THAT(refusal(R"({"shape": "disc", "raduis": 1})"),
              HasSubstr(R"(/wall/strokes/0: no field "raduis"; did you mean "radius"?)"));
  EXPECT_THAT(refusal(R"({"shape": "fill", "color": "bras"})", R"("colors": {"brass": "#ca5"},)"),
              HasSubstr(R"(/wall/strokes/0/color: no colour "bras"; did you mean "brass"?)"));
  EXPECT_THAT(refusal(R"({"motif": "bolt"})"), HasSubstr(R"(/wall/strokes/0/motif: no motif "bolt")"));
  EXPECT_THAT(refusal(R"({"motif": "a"})", R"("motifs": {"a": [{"motif": "a"}]},)"), HasSubstr("use itself"));
  EXPECT_THAT(refusal(R"({"shape": "fill", "glow": 1})"), HasSubstr(R"(needs a "color")"));
  EXPECT_THAT(refusal(R"({"shape": "box", "size": [3, 1], "turnDeg": 30})"), HasSubstr("quarter turns"));
  EXPECT_THAT(refusal(R"({"shape": "fill", "repeat": [50, 50]})"), HasSubstr("too slow"));
  EXPECT_THAT(refusal(R"({"shape": "fill", "repeat": [100, 100], "around": 100})"), HasSubstr("copies"));
}

TEST(Theme, ShippedPicturesAreMidValuesOrNearWhiteTints) {
  for (Theme& theme : shippedThemes()) {
    for (Painting& painting : theme.paintings) {
      painting.sidePx = 128;
      const float mean = luminance(painted(painting).color->mean());
      EXPECT_GT(mean, theme.isTinted ? 0.8F : image::srgbToLinear(70 / 255.0F)) << theme.id;
      EXPECT_LT(mean, theme.isTinted ? 1.0F : image::srgbToLinear(190 / 255.0F)) << theme.id;
    }
  }
}

TEST(Theme, NoUprightEdgeOfAShippedWallFallsOnThePilastersColumn) {
  for (const Theme& theme : shippedThemes()) {
    const Painted wall = painted(theme.paintings[0]);
    const image::Texels& texels = wall.color->texels();
    const int column = roundToInt(kPilasterColumn * static_cast<float>(texels.width));
    for (int x = column - 3; x < column + 3; ++x) EXPECT_LT(stepAfter(texels, x), 0.012F) << theme.id;
  }
}

TEST(Theme, ThreadsChangeNoByte) {
  for (Theme& theme : shippedThemes()) {
    Painting& wall = theme.paintings[0];
    wall.sidePx = 128;
    const uint64_t alone = tbb::task_arena(1).execute([&] { return painted(wall).color->key(); });
    EXPECT_EQ(painted(wall).color->key(), alone) << theme.id;
  }
}

}  // namespace
}  // namespace backlot::surface
