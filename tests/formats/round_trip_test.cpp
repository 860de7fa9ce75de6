#include "formats/glb_writer.h"
#include "formats/gltf_sketch.h"
#include "surface/grid.h"

namespace backlot::formats {
namespace {

using scene::Input;
using scene::Material;

scene::Scene readBack(const scene::Scene& scene) {
  Sketch sketch;
  scene::Scene result = sketch.read(writeGlb(scene));
  EXPECT_THAT(sketch.warnings, IsEmpty());
  return result;
}

TEST(SceneExtras, KeepTheExposureTheSkyAndTheFog) {
  scene::Scene scene = wearing({{}});
  scene.exposure = 1.75F;
  scene.sky = {{0.1F, 0.2F, 0.7F}, Vec3(0.8F), Vec3(0.3F), 3};
  scene.air.fog = {Vec3(0.5F), 0.01F, 12};
  const scene::Scene read = readBack(scene);
  EXPECT_EQ(read.exposure, 1.75F);
  EXPECT_EQ(read.sky.zenith, scene.sky.zenith);
  EXPECT_EQ(read.sky.intensity, 3);
  EXPECT_EQ(read.air.fog.density, 0.01F);
}

Material readBack(const Material& material) { return readBack(wearing({material})).materials.at(0); }

image::SharedTexture grey() {
  return std::make_shared<image::Texture>(image::Picture(4, 4, Vec4(0.5F)), image::Encoding::Linear);
}

Material grainy(std::string_view name, Vec3 color, std::optional<Vec3> accent = {}) {
  Material material;
  material.inputs.baseColor = color;
  material.grain = {std::ranges::find(surface::patterns(), name, &Named<surface::Pattern>::first)->second, 1, accent};
  return material;
}

/// At a point in the plane of `squareMesh`, as a viewer draws it.
Vec3 colorAt(const scene::Scene& scene, Vec2 point) {
  const geometry::Mesh& mesh = *scene.nodes.at(0).mesh;
  const Vec2 share = point / Vec2(mesh.positions.at(2));
  const Vec2 uv = mesh.uvs.at(0) + share.x * (mesh.uvs[1] - mesh.uvs[0]) + share.y * (mesh.uvs[3] - mesh.uvs[0]);
  const Material& material = scene.materials.at(0);
  return material.inputs.baseColor * Vec3(image::filtered(material.maps.at(0).texture->texels(), uv, 0));
}

std::vector<float> numbersOf(const surface::Principled& p) {
  std::vector<float> all{p.metallic,       p.roughness,          p.ior,         p.alpha,
                         p.coatWeight,     p.specularIorLevel,   p.coatIor,     p.coatRoughness,
                         p.sheenWeight,    p.transmissionWeight, p.thinFilmIor, p.emissionStrength,
                         p.sheenRoughness, p.thinFilmThickness,  p.dispersion,  p.attenuationDistance,
                         p.iridescence,    p.rimPower,           p.backlight,   p.isThin ? 1.0F : 0.0F};
  for (const Vec3 c :
       {p.baseColor, p.specularTint, p.coatTint, p.sheenTint, p.emissionColor, p.attenuationColor, p.rim})
    all.insert(all.end(), {c.r, c.g, c.b});
  return all;
}

TEST(RoundTrip, KeepsEveryInput) {
  Material rich{.alphaMode = scene::AlphaMode::Mask, .alphaCutoff = 0.3F, .translucency = 0.4F, .isLampFace = true};
  rich.inputs = {{0.1F, 0.2F, 0.3F},
                 0.4F,
                 0.6F,
                 1.7F,
                 0.9F,
                 0.8F,
                 {1, 0.5F, 0.2F},
                 0.7F,
                 0.5F,
                 0.1F,
                 1.6F,
                 {0.9F, 0.8F, 1},
                 0.3F,
                 0.2F,
                 {0.5F, 1, 0.1F},
                 {0.9F, 0.5F, 0},
                 12,
                 350,
                 1.4F,
                 false,
                 {0.2F, 0.9F, 0.4F},
                 0.25F,
                 0.6F,
                 0.35F,
                 {2, 1, 0},
                 5,
                 0.45F};
  Material bubble;
  bubble.inputs = {.specularIorLevel = 0.2F, .transmissionWeight = 1, .isThin = true, .iridescence = 1};
  for (const Material& material : {rich, bubble, Material()}) {
    const Material back = readBack(material);
    EXPECT_THAT(numbersOf(back.inputs), testing::Pointwise(testing::FloatEq(), numbersOf(material.inputs)));
    EXPECT_EQ(std::tie(back.alphaMode, back.alphaCutoff, back.translucency, back.isLampFace),
              std::tie(material.alphaMode, material.alphaCutoff, material.translucency, material.isLampFace));
  }
}

TEST(RoundTrip, ABeamKeepsItsGlow) {
  const Material back = readBack(Material{.inputs = {.emissionStrength = 0.02F}, .isBeam = true});
  EXPECT_TRUE(back.isBeam);
  EXPECT_THAT(back.inputs.emissionColor * back.inputs.emissionStrength, IsNear(Vec3(0.02F), 1e-6F));
}

TEST(RoundTrip, KeepsEveryMapWithItsTransformAndWraps) {
  const Mat3 mirrored({0, 2, 0}, {3, 0, 0}, {0.25F, 0.5F, 1});
  for (int input = 0; input <= static_cast<int>(Input::ThinFilm); ++input) {
    Material material;
    material.maps.push_back({static_cast<Input>(input), grey(), mirrored, image::Wrap::Clamp, image::Wrap::Mirror});
    const scene::Map map = readBack(material).maps.at(0);
    EXPECT_EQ(map.input, static_cast<Input>(input));
    EXPECT_EQ(std::pair(map.wrapU, map.wrapV), std::pair(image::Wrap::Clamp, image::Wrap::Mirror));
    for (int c = 0; c < 3; ++c) EXPECT_THAT(map.transform[c], IsNear(mirrored[c], 1e-5F));
  }
}

TEST(RoundTrip, ATintColoursOneCopyAndAddsNoVertices) {
  scene::Scene scene = wearing({Material(), Material()});
  scene.nodes[1].tint = {1, 0.5F, 0};
  const scene::Scene back = readBack(scene);
  EXPECT_EQ(back.materials.at(back.nodes[0].materials.at(0)).inputs.baseColor, Vec3(0.8F));
  EXPECT_EQ(back.materials.at(back.nodes[1].materials.at(0)).inputs.baseColor, Vec3(0.8F, 0.4F, 0));
  EXPECT_EQ(documentOf(writeGlb(scene))["accessors"].size(), 3);
}

TEST(RoundTrip, KeepsVertexColoursAndSockets) {
  geometry::Mesh mesh = squareMesh();
  mesh.colors.assign(4, Vec4(0.003F, 0.5F, 1, 1));
  scene::Scene scene = wearing({Material()}, mesh);
  scene.nodes[0].sockets.push_back({scene::SocketKind::Sit, "", {0, 0.5F, 0}});
  const scene::Node back = readBack(scene).nodes.at(0);
  EXPECT_THAT(Vec3(back.mesh->colors.at(0)), IsNear(mesh.colors[0], 2e-5F));
  EXPECT_EQ(back.sockets.at(0).positionM, Vec3(0, 0.5F, 0));
}

TEST(RoundTrip, MirroredStretchedAndShearedNodesStayWhereTheyAre) {
  scene::Scene scene = wearing({Material(), Material(), Material()});
  scene.nodes[0].transform = placement({1, 2, 3}, {10, 20, 30}, {-1, 2, 3});
  scene.nodes[1].transform = placement({0, 1, 0}, Vec3(0), {3, 1, 1}) * placement(Vec3(0), {0, 20, 45});
  scene.nodes[2].transform = placement({1, 0, 1}, {0, 70, 0});
  scene.nodes[2].parent = 1;
  const scene::Scene back = readBack(scene);
  for (int n = 0; n < 3; ++n) {
    const Vec3 corner = transformPoint(worldTransforms(scene)[n], {1, 1, 0});
    EXPECT_THAT(transformed(*back.nodes[n].mesh, worldTransforms(back)[n]).positions, Contains(IsNear(corner, 1e-4F)));
  }
}

TEST(RoundTrip, KeepsLensesAndLamps) {
  scene::Scene scene;
  scene.cameras.push_back({"plan", lookingAt({1, 2, 3}, Vec3(0)), 40, {}, 2.8F, 5, 6});
  scene.lights.push_back({"key", scene::LightKind::Spot, Mat4(1), {1, 0.5F, 0}, 7, 0.1F, 9, 60, 0.25F});
  const scene::Scene back = readBack(scene);
  const scene::Camera& camera = back.cameras.at(0);
  const scene::Light& light = back.lights.at(0);
  EXPECT_THAT(Vec3(camera.frame[2]), IsNear(glm::normalize(Vec3(1, 2, 3)), 1e-5F));
  EXPECT_EQ(Vec3(camera.fStop, camera.focusM, camera.orthographicHeightM), Vec3(2.8F, 5, 6));
  EXPECT_THAT(Vec3(light.intensity, light.radiusM, light.rangeM), IsNear(Vec3(7, 0.1F, 9), 1e-5F));
  EXPECT_THAT(Vec3(light.angleDeg, light.softness, 0), IsNear(Vec3(60, 0.25F, 0), 1e-4F));
}

TEST(Export, ANanIsRefusedByTheNameOfWhatHasIt) {
  EXPECT_THAT(errorOf([] { writeGlb(wearing({{"velvet", {.roughness = NAN}}})); }), HasSubstr("\"velvet\""));
  EXPECT_THAT(errorOf([] { writeGlb(wearing({Material()}, squareMesh(NAN))); }), HasSubstr("thing: has a vertex"));
}

TEST(Export, PaintIsLaidFromTheWorldsGridAndWinsOverAGrain) {
  Material paint = grainy("brick", Vec3(0.5F));
  paint.maps.push_back({Input::BaseColor, grey()});
  paint.projection = scene::Projection::Grid;
  Material pilaster = paint;
  pilaster.projection = scene::Projection::Pilaster;
  scene::Scene scene = wearing({paint, paint, pilaster}, squareMesh(1.5F));
  scene.nodes[0].transform = placement({0.75F, 0, 0});
  scene.nodes[1].transform = placement({6.75F, 0, 4});
  const scene::Scene back = readBack(scene);
  const std::vector<Vec2>& uvs = back.nodes[0].mesh->uvs;
  EXPECT_EQ(glm::fract(uvs.at(2)), Vec2(0.75F, 0.5F));
  EXPECT_EQ(uvs[2] - uvs[0], Vec2(0.5F, -0.5F));
  EXPECT_EQ(back.nodes[0].mesh, back.nodes[1].mesh);
  for (const Vec2 uv : back.nodes[2].mesh->uvs) EXPECT_EQ(uv.x, surface::kPilasterColumn);
  EXPECT_EQ(back.materials[0].maps.size(), 1);
  EXPECT_EQ(back.materials[0].inputs.baseColor, Vec3(0.5F));
}

TEST(Export, EveryGrainLooksAsItIsRendered) {
  constexpr int kPoints = 400;
  for (const auto& [name, pattern] : surface::patterns()) {
    for (const std::optional<Vec3> accent : {std::optional<Vec3>(), std::optional(Vec3(0.1F, 0.1F, 0.6F))}) {
      Material material = grainy(name, {0.6F, 0.3F, 0.1F}, accent);
      material.grain.scale = 2;
      const scene::Scene back = readBack(wearing({material}));
      const auto rendered = [&](Vec2 point, float footprintM) {
        return grained({material.inputs.baseColor}, material.grain, {Vec3(point, 0), {0, 0, 1}, 0, 0, footprintM})
            .color;
      };
      const float texelM =
          2 * pattern.repeatM.y / static_cast<float>(back.materials[0].maps.at(0).texture->texels().height);
      float error = 0;
      float errorOfTheMean = 0;
      for (int i = 0; i < kPoints; ++i) {
        // Short of the edges, where the tile fades into the next.
        const Vec2 point = 1.6F * pattern.repeatM * glm::fract(static_cast<float>(i) * Vec2(0.618034F, 0.414214F));
        error += glm::distance(colorAt(back, point), rendered(point, texelM));
        errorOfTheMean += glm::distance(rendered(point, 100), rendered(point, texelM));
      }
      EXPECT_LT(error, errorOfTheMean / 2) << name;
    }
  }
}

TEST(Export, ABakedGrainHasNoSeam) {
  for (const char* name : {"marble", "plaster", "stone", "rust"}) {
    const scene::Scene back = readBack(wearing({grainy(name, Vec3(0.5F))}));
    const image::Texels& texels = back.materials[0].maps.at(0).texture->texels();
    const auto step = [&](int from, int to) {
      float sum = 0;
      for (int y = 0; y < texels.height; ++y) {
        const auto at = [&](int x) { return image::unpacked(texels, texels.data[y * texels.width + x]).g; };
        sum += std::abs(at(from) - at(to));
      }
      return sum;
    };
    float steepest = 0;
    for (int x = 1; x < texels.width; ++x) steepest = std::max(steepest, step(x - 1, x));
    EXPECT_LE(step(texels.width - 1, 0), 1.2F * steepest) << name;
  }
}

TEST(Export, ColoursWithNoAccentShareOneTexture) {
  const scene::Scene scene = wearing({grainy("wood", {0.4F, 0.2F, 0.1F}), grainy("wood", {0.1F, 0.05F, 0.02F})});
  EXPECT_EQ(documentOf(writeGlb(scene))["images"].size(), 1);
}

TEST(Export, WoodRunsAlongItsPartsAxis) {
  geometry::Mesh post = squareMesh();
  for (geometry::Face& face : post.faces) face.grainAxis = 1;
  const std::vector<Vec2> uvs = readBack(wearing({grainy("wood", Vec3(0.3F))}, post)).nodes[0].mesh->uvs;
  EXPECT_EQ(uvs.at(0).x, uvs.at(1).x);
  EXPECT_EQ(uvs.at(0).y, uvs.at(3).y);
}

TEST(Export, EachPartsShadeIsAVertexColour) {
  geometry::Mesh books = squareMesh();
  books.faces[1].lot = 255;
  const scene::Scene back = readBack(wearing({{.inputs = {Vec3(0.5F)}, .grain = {.vary = 0.2F}}}, books));
  const geometry::Mesh& mesh = *back.nodes[0].mesh;
  for (const auto& [face, shade] : {std::pair(0, 0.4F), std::pair(1, 0.6F)}) {
    for (int c = 0; c < 3; ++c)
      EXPECT_NEAR(back.materials[0].inputs.baseColor.r * mesh.colors.at(mesh.faces[face].corners[c]).r, shade, 3e-3F);
  }
}

}  // namespace
}  // namespace backlot::formats
