#include "prop/lods.h"

#include <regex>

#include "base/dice.h"
#include "geometry/samples.h"
#include "prop/unwrap.h"
#include "support/models.h"

namespace backlot::prop {
namespace {

using geometry::Mesh;
using model::Model;

std::vector<Level> levelsFor(const Model& source, const LodOptions& options = {}) {
  const Survey survey(source.mesh);
  return levelsOf(source, survey, diagnosisOf(source.mesh, survey), options, "thing", ignoreProgress);
}

Names faultsOf(const Mesh& mesh) { return diagnosisOf(mesh, Survey(mesh)).faults(); }

bool isClosed(const Mesh& mesh) {
  const geometry::EdgeCounts edges = geometry::edgesOf(mesh);
  return edges.open + edges.nonManifold + edges.flipped == 0 && volumeOf(mesh) > 0;
}

Vec3 colorAt(const Model& model, Vec3 from, Vec3 way) {
  return model::lookAt(model, geometry::FaceTree(model.mesh).hit(from, way).value(), 0).inputs.baseColor;
}

constexpr Vec3 kRed{0.8F, 0.05F, 0.05F};
constexpr Vec3 kBlue{0.05F, 0.1F, 0.7F};
constexpr Vec3 kGreen{0.1F, 0.6F, 0.1F};

/// A lumpy ball of bare metal, red above and blue below, with a green one through its side. It has holes, a black wall
/// inside it, faces turned the wrong way, and crumbs.
Model messyBall() {
  Mesh mesh;
  const auto add = [&](Mesh part, Vec3 at, const auto& colorOf) {
    part.uvs.clear();
    for (const Vec3 p : part.positions) part.colors.emplace_back(colorOf(p), 1);
    append(mesh, part, placement(at));
  };
  Mesh outer = ballMesh(0.5F, 370, 0.06F);
  std::erase_if(outer.faces, [&](const geometry::Face& face) {
    const Vec3 way = glm::normalize(outer.positions[face.corners.x]);
    return std::abs(std::abs(way.x) - 0.6F) < 0.015F && std::abs(std::abs(way.z) - 0.6F) < 0.015F;
  });
  add(outer, Vec3(0), [](Vec3 p) { return p.y > 0 ? kRed : kBlue; });
  add(ballMesh(0.49F, 300, 0.06F), Vec3(0), [](Vec3 /*p*/) { return Vec3(0); });
  add(ballMesh(0.2F, 160), {0.5F, 0, 0}, [](Vec3 /*p*/) { return kGreen; });
  for (int i = 0; i < 200; ++i) {
    add(ballMesh(0.004F, 4), 0.8F * Vec3(Dice(i)[0].spread(0.3F), Dice(i)[1].spread(0.3F), Dice(i)[2].spread(0.3F)),
        [](Vec3 /*p*/) { return Vec3(0); });
  }
  for (size_t f = 0; f < mesh.faces.size(); f += 7) std::swap(mesh.faces[f].corners.x, mesh.faces[f].corners.y);
  return {mesh, {{.inputs = {.baseColor = Vec3(1), .metallic = 1, .roughness = 0.3F}}}};
}

TEST(Lods, AMessyMeshOfHalfAMillionTrianglesComesOutClosedInBudgetAndInItsColours) {
  const Model source = messyBall();
  ASSERT_GE(source.mesh.faces.size(), 500'000);
  EXPECT_THAT(faultsOf(source.mesh),
              ElementsAre("open", "double-walled", "self-crossing", "in many shells", "non-manifold"));
  const std::vector<Level> levels = levelsFor(source, {.budget = 2000});
  ASSERT_EQ(levels.size(), 3);
  size_t most = 2000;
  int sidePx = 1024;
  for (const Level& level : levels) {
    const Model& model = level.model;
    EXPECT_EQ(level.method, "remesh");
    EXPECT_LE(model.mesh.faces.size(), std::exchange(most, model.mesh.faces.size() - 1));
    EXPECT_TRUE(isClosed(model.mesh));
    EXPECT_EQ(std::ranges::max(geometry::shellsOf(model.mesh)), 0);
    EXPECT_NEAR(volumeOf(model.mesh), 0.543, 0.015) << "the two balls, less what they share";
    EXPECT_EQ(model.materials.at(0).maps.at(0).texture->texels().width, std::exchange(sidePx, sidePx / 2));
    EXPECT_THAT(colorAt(model, {0.05F, 2, 0.02F}, {0, -1, 0}), IsNear(kRed, 0.02F));
    EXPECT_THAT(colorAt(model, {0.05F, -2, 0.02F}, {0, 1, 0}), IsNear(kBlue, 0.02F));
    EXPECT_THAT(colorAt(model, {2, 0.02F, 0.03F}, {-1, 0, 0}), IsNear(kGreen, 0.02F));
    const std::vector<geometry::Spot> spots = geometry::samplesOf(model.mesh, 1000);
    const auto isDark = [&](const geometry::Spot& spot) {
      return largest(model::lookAt(model, spot, 0).inputs.baseColor) < 0.3F;
    };
    EXPECT_LT(std::ranges::count_if(spots, isDark), 10) << "the inner wall shows only through the holes";
    EXPECT_NEAR(model::lookAt(model, spots[0], 0).inputs.roughness, 0.3, 0.01);
  }
}

TEST(Lods, ABakedNormalMapGivesBackTheSourcesNormals) {
  const Model coarse = levelsFor(modelOf(ballMesh(1, 120)), {.budget = 300, .method = Method::Remesh})[2].model;
  for (const geometry::Spot& spot : geometry::samplesOf(coarse.mesh, 300))
    EXPECT_GT(glm::dot(model::lookAt(coarse, spot, 0).normal, glm::normalize(spot.point)), 0.995F);
}

TEST(Lods, ACleanMeshIsSimplifiedDirectlyAndKeepsItsMaterial) {
  const Model ball = modelOf(ballMesh(0.5F, 80, 0.1F));
  EXPECT_THAT(faultsOf(ball.mesh), IsEmpty());
  const std::vector<Level> levels = levelsFor(ball, {.budget = 3000, .count = 5});
  for (size_t level = 0; level < 5; ++level) {
    EXPECT_EQ(levels.at(level).method, "direct");
    EXPECT_EQ(levels[level].model.materials.at(0).name, "grey");
    EXPECT_TRUE(isClosed(levels[level].model.mesh));
  }
  const std::vector<float> thresholds = thresholdsOf(levels, std::sqrt(3.0F));
  EXPECT_TRUE(std::ranges::is_sorted(thresholds, std::greater()));
  // At its threshold, the next level's error is a pixel and a half of 1080.
  EXPECT_NEAR(thresholds[1] * 1080 * levels[2].deviation.errorM / std::sqrt(3.0F), 1.5, 0.01);
  EXPECT_EQ(thresholds.back(), 0);
}

TEST(Lods, EvenACubeHasFewerTrianglesAtEachLevel) {
  const std::vector<Level> levels = levelsFor(modelOf(blocks({{Vec3(0), Vec3(1)}})));
  EXPECT_EQ(levels[0].method, "kept");
  EXPECT_LT(levels[1].model.mesh.faces.size(), 12);
  EXPECT_LT(levels[2].model.mesh.faces.size(), levels[1].model.mesh.faces.size());
}

TEST(Lods, AnOpenSheetIsGivenTwoSides) {
  Mesh bowl = ballMesh(0.1F, 100);
  std::erase_if(bowl.faces, [&](const geometry::Face& face) { return boundsOf(bowl, face).max.y > 0; });
  const Level level = levelsFor(modelOf(bowl), {.budget = 1000})[0];
  EXPECT_EQ(geometry::edgesOf(level.model.mesh).open, 0);
  EXPECT_NEAR(geometry::areaOf(level.model.mesh) / geometry::areaOf(bowl), 2, 0.1);
  EXPECT_EQ(level.texturePx, 512);
}

TEST(Lods, GlassIsKeptOutOfTheSkin) {
  Model lantern = modelOf(ballMesh(0.5F, 60));
  model::append(lantern, {transformed(ballMesh(0.3F, 60), placement({0, 0.6F, 0})),
                          {{.name = "pane", .inputs = {.transmissionWeight = 1}}}});
  const Model first = levelsFor(lantern, {.budget = 1000})[0].model;
  ASSERT_EQ(first.materials.size(), 2);
  EXPECT_EQ(first.materials[0].name, "baked");
  EXPECT_EQ(first.materials[1].name, "pane");
  EXPECT_LE(first.mesh.faces.size(), 1000);
}

TEST(Lods, ABudgetThatWouldShredItIsRefusedWithOneThatDoes) {
  Mesh beads;
  for (int i = 0; i < 64; ++i) append(beads, ballMesh(0.1F, 12), placement(0.3F * Vec3(i % 4, i / 4 % 4, i / 16)));
  const LodOptions options{.budget = 200, .method = Method::Direct};
  const std::string error = errorOf([&] { levelsFor(modelOf(beads), options); });
  std::smatch found;
  ASSERT_TRUE(std::regex_search(error, found, std::regex(R"(prop.budget.*--budget (\d+) would do)"))) << error;
  const int enough = std::stoi(found[1]);
  EXPECT_LE(levelsFor(modelOf(beads), {.budget = enough, .method = Method::Direct})[0].model.mesh.faces.size(), enough);
  EXPECT_LT(enough, 4000);
}

TEST(Lods, AFarLevelCanBeTheCollidersShell) {
  Model ball = modelOf(ballMesh(0.5F, 40));
  ball.materials[0].inputs.baseColor = kGreen;
  std::vector<Level> levels = levelsFor(ball, {.budget = 1000});
  useShell(levels, {{scene::ColliderShape::Box, Mat4(1), Vec3(0.45F)}}, ball, Survey(ball.mesh), {});
  EXPECT_EQ(levels[2].model.mesh.faces.size(), 12);
  EXPECT_THAT(colorAt(levels[2].model, {0.4F, 0.4F, 2}, {0, 0, -1}), IsNear(kGreen, 0.02F));
}

TEST(Unwrapping, NoTwoFacesShareATexelAndTwoFifthsOfThePictureAreUsed) {
  const Mesh mesh = unwrapped(ballMesh(1, 30, 0.2F), 512).mesh;
  Mesh flat{.faces = mesh.faces};
  for (const Vec2 uv : mesh.uvs) flat.positions.emplace_back(uv, 0);
  EXPECT_TRUE((geometry::Bounds{Vec3(0), Vec3(1)}.holds(boundsOf(flat))));
  EXPECT_GT(geometry::areaOf(flat), 0.4F);
  const geometry::FaceTree tree(flat);
  int covered = 0;
  for (int i = 0; i < 250'000; ++i)
    covered += tree.hit({ratio(2 * (i % 500) + 1, 1000), ratio(2 * (i / 500) + 1, 1000), 1}, {0, 0, -1}) ? 1 : 0;
  EXPECT_NEAR(ratio(covered, 250'000), geometry::areaOf(flat), 0.002);
}

}  // namespace
}  // namespace backlot::prop
