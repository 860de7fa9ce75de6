#include "support/layer_bench.h"

namespace backlot::film {
namespace {

class Shaders : public LayerBench {
 protected:
  static std::string pass(const std::string& body) { return "void mainImage(out vec4 c, in vec2 p) {" + body + "}"; }
  static double meanApart(const image::Shown& a, const image::Shown& b) {
    double sum = 0;
    for (size_t i = 0; i < a.pixels.size(); ++i) sum += apart(a.pixels[i], b.pixels[i]);
    return sum / static_cast<double>(a.pixels.size());
  }
  /// A pass that marches a ball of 0.8 m at the origin. `material` may change `m`.
  void ballPass(const std::string& material) {
    shader("ball", "float map(vec3 p) { return length(p) - 0.8; }" + pass(R"(
        vec3 way = sceneRay(p);
        float gone = 0.0;
        for (int i = 0; i < 99 && gone < 20.0; ++i) gone += map(iEye + gone * way);
        if (gone > 20.0) discard;
        SceneMaterial m = sceneMaterial(vec3(0.8));)" + material + "drawSurface(gone, iEye + gone * way, m);"));
  }
  static constexpr const char* kBall = R"({"id": "a", "shape": "sphere", "radius": 0.8, "centred": true)";
  static constexpr const char* kUnderASky =
      R"("view": {"transform": "standard", "exposure": 1, "bloom": 0, "vignette": 0, "contrast": 1, "saturation": 1},
      "lighting": {"key": {"intensity": 0}, "fill": {"intensity": 0}, "rim": {"intensity": 0}, "ambient": {"intensity": 0},
                   "exposure": 1, "sky": {"zenith": "#4060c0", "horizon": "#808080", "nadir": "#604020", "intensity": 1}})";
  static constexpr const char* kWall =
      R"({"id": "wall", "shape": "box", "size": [9, 9, 1], "at": [0, -4, -2.5], "material": {"specularIorLevel": 0}})";
};

TEST_F(Shaders, AnSdfSphereMatchesAMeshSphereInLightAndInShadow) {
  shader("ball", "uniform float radius; float map(vec3 p) { return length(p) - radius; }");
  const std::string rest = std::string(R"("at": [0.2, 0.1, 0], "material": {"baseColor": "#c86432", "roughness": 0.4}},
      {"id": "sun", "light": "sun", "at": [2, 1, 4], "aim": [0, 0, 0]}, )") +
                           kWall;
  for (const char* style : {"real", "cel"}) {
    stage(R"({"id": "a", "shape": "sphere", "radius": 0.8, "centred": true, )" + rest);
    const image::Shown mesh = shown(0, style);
    stage(R"({"id": "a", "sdf": "ball", "sizeM": 1.7, "cells": 64, "params": {"radius": 0.8}, )" + rest);
    const image::Shown solid = shown(0, style);
    EXPECT_LT(meanApart(mesh, solid), 1.5) << style;
    EXPECT_GT(apart(solid.at(36, 22), solid.at(60, 4)), 60);
    EXPECT_GT(apart(solid.at(14, 32), solid.at(60, 4)), 40) << "its shadow";
  }
}

TEST_F(Shaders, ASurfaceFeedsTheLightingOrShadesItselfAndIsSeenInAMirror) {
  shader("halves", "void surface(inout Surface s) { s.baseColor = s.local.x < 0.0 ? vec3(1, 0, 0) : vec3(0, 0, 1); }");
  shader("own", "uniform vec3 color; vec3 shade(Surface s) { return color; }");
  const std::string box = R"({"id": "a", "shape": "box", "size": [2, 2, 0.1], "material": {"specularIorLevel": 0}, )";
  stage(box + R"("at": [0, -1, 0], "surface": "halves"}, )" + kSun);
  EXPECT_LE(apart(at(24, 24), {255, 0, 0}), 14);
  EXPECT_LE(apart(at(40, 24), {0, 0, 255}), 14);
  stage(box + R"("at": [0, -1, 0], "surface": "halves"})");
  EXPECT_EQ(at(24, 24), Levels(0));
  stage(box + R"("at": [0, -1, 12], "surface": "own", "params": {"color": "#40c080"}},
      {"id": "mirror", "shape": "box", "size": [4, 4, 1], "at": [0, -2, -0.5], "material": {"baseColor": "#ffffff", "metallic": 1, "roughness": 0}})");
  EXPECT_LE(apart(at(32, 24), {0x40, 0xc0, 0x80}), 8);
}

TEST_F(Shaders, WhatASurfaceCutsOutOrMakesGlassCastsNoShadow) {
  shader("cut", "// vec3 shade(Surface s)\nvoid surface(inout Surface s) { if (s.local.x > 0.0) discard; }");
  shader("glazed", "void surface(inout Surface s) { s.transmission = step(0.0, s.local.x); s.baseColor = vec3(1); }");
  for (const char* half : {"cut", "glazed"}) {
    stage(std::string(kWall) + R"(, {"id": "sun", "light": "sun", "at": [0, 1, 1], "aim": [0, 0, 0]},
        {"id": "a", "shape": "box", "size": [2, 0.01, 1], "at": [0, 2, 0], "surface": ")" +
          half + "\"}");
    const image::Image light = printer().lightOf(0);
    EXPECT_LT(light.at(24, 24).g, 0.2 * light.at(40, 24).g) << half;
    EXPECT_NEAR(light.at(40, 24).g, light.at(60, 24).g, 0.04) << half;
  }
}

TEST_F(Shaders, GlassThatASurfaceGivesBendsAndShadowsAsAMaterialsDoes) {
  shader("glass", "uniform float ior; void surface(inout Surface s) { s.transmission = 1.0; s.ior = ior; }");
  shader("stripes", "void surface(inout Surface s) { s.baseColor = vec3(step(0.5, fract(s.position.x)), 0.5, 0.5); }");
  const auto ball = [&](const std::string& more, const char* style) {
    stage(kBall + more + R"(}, {"id": "sun", "light": "sun", "at": [2, 0, 4], "aim": [0, 0, 0]},
        {"id": "wall", "shape": "box", "size": [9, 9, 1], "at": [0, -4, -2.5], "surface": "stripes"})");
    return shown(0, style);
  };
  const std::string clear = R"(, "material": {"baseColor": "#ffffff", "roughness": 0)";
  for (const char* style : {"real", "cel"}) {
    const image::Shown glass = ball(clear + R"(, "transmissionWeight": 1, "ior": 1.8})", style);
    EXPECT_LT(meanApart(glass, ball(clear + R"(}, "surface": "glass", "params": {"ior": 1.8})", style)), 0.5) << style;
    EXPECT_GT(meanApart(glass, ball(clear + "}", style)), 10) << style;
  }
  EXPECT_GT(meanApart(ball(clear + R"(}, "surface": "glass", "params": {"ior": 1.8})", "real"),
                      ball(clear + R"(}, "surface": "glass", "params": {"ior": 1.1})", "real")),
            10);
}

TEST_F(Shaders, AnArrayTakesAColourOrAVectorForEachItemOrAllOfItsNumbers) {
  shader("bars", "uniform vec3 colors[3]; uniform vec4 tints[1] = vec4[](vec4(1)); uniform vec2 by[2];" +
                     pass("c = vec4(colors[int(p.x) / 22] + by[1].yxx, 1) * tints[0];"));
  const auto bars = [](const std::string& params) {
    return R"({"id": "a", "effect": "bars", "screen": true, "params": {)" + params + "}}";
  };
  stage(bars(
      R"("colors": ["#ff8000", [0, 0.2, 0], {"keys": [{"at": 0, "value": "#000000"}, {"at": 1, "value": "#2040c0"}]}])"));
  EXPECT_EQ(at(5, 5), Levels(255, 128, 0));
  EXPECT_EQ(at(30, 5), Levels(0, 51, 0));
  EXPECT_EQ(at(60, 5), Levels(0));
  EXPECT_EQ(at(60, 5, 10), Levels(0x20, 0x40, 0xc0));
  run("animate_film", R"("film": "a", "target": "a", "channel": "params/colors/0", "time": 0, "value": "#102030")");
  reopen();
  EXPECT_EQ(at(5, 5), Levels(0x10, 0x20, 0x30));
  stage(bars(R"("colors": [0, 0, 0, 0, 1, 1, 0, 0, 0], "by": [[1, 1], [0, 0.2]], "tints": ["#ff8000"])"));
  EXPECT_EQ(at(30, 5), Levels(51, 128, 0));
  EXPECT_THAT(faultOfNodes(bars(R"("colors": ["#ff8000", "#000000"])")),
              HasSubstr("has 2 items; the shader's array takes 3"));
  EXPECT_THAT(faultOfNodes(bars(R"("by": ["#ff8000", "#000000"])")), HasSubstr("params/by/0"));
}

TEST_F(Shaders, AnEffectIsSharpAtAnyZoom) {
  shader("edge", pass("c = vec4(step(1.0, p.x), p.y / iResolution.y, 0, 1);"));
  stage(R"({"id": "a", "effect": "edge", "sizePx": [2, 2], "widthM": 2})");
  EXPECT_EQ(at(31, 4), Levels(0, 252, 0));
  EXPECT_EQ(at(32, 43), Levels(255, 3, 0));
}

TEST_F(Shaders, ParamsAreMotionsAndShowAsLanes) {
  shader("flat", "uniform float level = 0.2; uniform vec3 color = vec3(1); uniform vec2 by;" +
                     pass("c = vec4(level * color + by.xyy, 1);"));
  stage(R"({"id": "a", "effect": "flat", "screen": true, "params": {"color": "#ff8000", "by": [0, "t / 10"]}})");
  EXPECT_LE(apart(at(5, 5, 20), {51, 77, 51}), 1);
  run("animate_film", R"("film": "a", "target": "a", "channel": "params/level", "time": 0, "as": "key")");
  run("animate_film", R"("film": "a", "target": "a", "channel": "params/level", "time": 1, "value": 1)");
  reopen();
  EXPECT_EQ(at(5, 5, 0).r, 51);
  EXPECT_EQ(at(5, 5, 10).r, 255);
  std::map<std::string, Json> lanes;
  const Json answer = run("read_film", R"("film": "a", "target": "a")").data;
  for (const Json& lane : answer["lanes"]) lanes[lane["channel"]] = lane;
  EXPECT_EQ(lanes.at("params/level")["keys"].size(), 2U);
  EXPECT_EQ(lanes.at("params/color")["value"], "#ff8000");
  EXPECT_EQ(lanes.at("opacity")["value"], 1);
  EXPECT_THAT(faultOfNodes(R"({"id": "a", "effect": "flat", "params": {"levle": 1}})"),
              HasSubstr(R"(did you mean "level")"));
}

TEST_F(Shaders, EachStageSeesTheFrameAsItThenIs) {
  shader("half", pass("c = vec4(0.5 * sceneColor(p), 1);"));
  const std::string glow = R"({"id": "a", "shape": "box", "size": [9, 9, 1], "at": [0, -4, -1],
      "material": {"baseColor": "#000000", "emissionColor": "#ffffff", "emissionStrength": 1.6}},
      {"id": "label", "effect": "shape", "screen": true, "sizePx": [8, 8], "params": {"radiusPx": 0}}, )";
  for (const auto& [name, level] : {std::pair("opaque", 231), {"light", 231}, {"seen", 128}}) {
    stage(glow + fmt::format(R"({{"id": "p", "pass": "half", "stage": "{}"}})", name));
    EXPECT_NEAR(at(5, 5).g, level, 1) << name;
    EXPECT_EQ(at(32, 24).g, 255) << name;
  }
}

TEST_F(Shaders, APassReadsDepthNormalsAndItsOwnBuffers) {
  shader("probe", pass("c = vec4(sceneDepth(p) / 20.0, sceneNormal(p).z, 40.0 * p.x / iResolution.x, 1);"));
  shader("show", "uniform sampler2D kept;" + pass("c = texture(kept, p / iResolution.xy) / vec4(1, 1, 40, 1);"));
  stage(std::string(kWall) + R"(, {"id": "a", "pass": "probe", "stage": "light", "into": "found", "resolution": 0.5},
      {"id": "b", "pass": "show", "textures": {"kept": "found"}})");
  for (const char* style : {"real", "cel"}) EXPECT_LE(apart(shown(0, style).at(32, 24), {153, 255, 129}), 2) << style;
  EXPECT_THAT(faultOfNodes(R"({"id": "b", "pass": "show", "textures": {"kept": "found"}})"),
              HasSubstr("no pass before it has drawn"));
  EXPECT_THAT(faultOfNodes(R"({"id": "b", "pass": "show"})"), HasSubstr("textures/kept: is missing"));
}

TEST_F(Shaders, APassDrawsSurfacesThatMeetMeshesAndLayersByDepth) {
  // The plane z = -x, which is in front of z = 0 on the left.
  shader(
      "slope",
      pass("vec3 n = vec3(1, 0, 1); drawSurface(-dot(iEye, n) / dot(sceneRay(p), n), n); c = vec4(0.2, 0.8, 0.2, 1);"));
  square("red.png", {1, 0, 0, 1});
  stage(
      R"({"id": "p", "pass": "slope", "stage": "opaque"}, {"id": "card", "picture": "red.png", "widthM": 1, "at": [0, 0.6, 0]},
      {"id": "box", "shape": "box", "size": [1, 1, 1], "at": [0, -1.1, -0.5]})");
  const image::Shown frame = shown();
  EXPECT_LE(apart(frame.at(27, 12), {124, 231, 124}), 12);
  EXPECT_LE(apart(frame.at(27, 36), {124, 231, 124}), 12);
  EXPECT_EQ(Levels(frame.at(37, 12)), Levels(255, 0, 0));
  EXPECT_LE(apart(frame.at(37, 36), Levels(0)), 12);
}

TEST_F(Shaders, WhatAPassDrawsWithAMaterialIsLitByTheSkyAsAMeshIs) {
  for (const auto& [glsl, json] :
       {std::pair("", "{}"),
        {"m.metallic = 1.0; m.roughness = 0.1;", R"({"metallic": 1, "roughness": 0.1})"},
        {"m.transmission = 1.0; m.roughness = 0.0;", R"({"transmissionWeight": 1, "roughness": 0})"}}) {
    ballPass(glsl);
    stage(std::string(kBall) + R"(, "material": )" + json + "}", kUnderASky);
    const image::Shown mesh = shown();
    stage(R"({"id": "a", "pass": "ball", "stage": "opaque"})", kUnderASky);
    const image::Shown drawn = shown();
    for (const int y : {14, 34}) EXPECT_LE(apart(drawn.at(32, y), mesh.at(32, y)), 6) << glsl << y;
    // Glass turns the sky upside down.
    const int bluer = drawn.at(32, 14).b - drawn.at(32, 34).b;
    EXPECT_GT(std::string_view(glsl).starts_with("m.transmission") ? -bluer : bluer, 30) << glsl;
  }
  ballPass("");
  stage(std::string(kBall) + "}", kUnderASky);
  const Levels cel = shown(0, "cel").at(32, 24);
  stage(R"({"id": "a", "pass": "ball", "stage": "opaque"})", kUnderASky);
  EXPECT_LE(apart(shown(0, "cel").at(32, 24), cel), 12);
}

TEST_F(Shaders, WhatAPassDrawsWithAMaterialTakesShadowsAndCastsThem) {
  // The bar is out of sight, and its shadow lies across the ball's middle.
  const std::string rest = std::string(kWall) + R"(, {"id": "sun", "light": "sun", "at": [2, 0, 4], "aim": [0, 0, 0]},
      {"id": "bar", "shape": "box", "size": [4, 0.4, 0.1], "at": [3, -0.2, 5]}, )";
  ballPass("m.baseColor = vec3(0.4);");  // The grey that it bounces on to meshes.
  for (const char* style : {"real", "cel"}) {
    stage(rest + kBall + R"(, "material": {"baseColor": "#aaaaaa"}})");
    const image::Shown mesh = shown(0, style);
    stage(rest + R"({"id": "a", "pass": "ball", "stage": "opaque"})");
    const image::Shown drawn = shown(0, style);
    // On the ball, in the sun and in the bar's shadow; on the wall, in the sun and in the ball's.
    // Cel's fill is surveyed from the meshes alone, so it differs a little without the ball among them.
    for (const auto& [x, y] : {std::pair(36, 16), {36, 24}, {60, 16}, {10, 16}})
      EXPECT_LE(apart(drawn.at(x, y), mesh.at(x, y)), 12) << style << x << ", " << y;
    EXPECT_GT(drawn.at(36, 16).g, drawn.at(36, 24).g + 60) << style;
    EXPECT_GT(drawn.at(60, 16).g, drawn.at(10, 16).g + 60) << style;
  }
}

TEST_F(Shaders, TheEnginesStepsCanBeReorderedOrReplacedByTheirTakenCopies) {
  const std::string scene =
      std::string(kWall) +
      R"(, {"id": "lamp", "light": "point", "at": [0.5, 0, -1], "color": "#ffa050", "intensity": 2})";
  const std::string view = R"("view": {"transform": "agx", "bloom": 0, "vignette": 0.6)";
  stage(scene, view + "}");
  const image::Shown usual = shown();
  run("take_look", R"("name": "agx", "as": "my_view")");
  stage(scene + R"(, {"id": "v", "pass": "my_view"}, {"id": "dark", "pass": "vignette", "params": {"amount": 0.6}})",
        view + R"(, "finish": ["exposure", "dark", "v"]})");
  const image::Shown own = shown();
  for (size_t i = 0; i < own.pixels.size(); ++i) ASSERT_LE(apart(own.pixels[i], usual.pixels[i]), 1) << i;
  stage(R"({"id": "white", "effect": "shape", "screen": true, "params": {"radiusPx": 0}})",
        view + R"(, "finish": ["view", "layers", "vignette"]})");
  EXPECT_NEAR(at(0, 0).r, 175, 3);
  EXPECT_THAT(faultOfNodes("", view + R"(, "finish": ["blom"]})"), HasSubstr(R"(did you mean "bloom")"));
}

TEST_F(Shaders, ATakenLookStandsInForTheShippedOne) {
  run("take_look", R"("name": "shape")");
  EXPECT_EQ(readFile(scratch_ / "shaders/shape.glsl"), readFile(project::libraryFolder() / "shaders/shape.glsl"));
  shader("shape", pass("c = vec4(0, 1, 0, 1);"));
  stage(R"({"id": "a", "effect": "shape", "screen": true})");
  EXPECT_EQ(at(32, 24), Levels(0, 255, 0));
  EXPECT_THAT(refusal("take_look", R"("name": "shape")"), HasSubstr("is there already"));
  EXPECT_THAT(refusal("take_look", R"("name": "ringz")"), HasSubstr(R"(did you mean "rings")"));
  run("take_look", R"("name": "style.cel", "as": "inky")");
  run("take_look", R"("name": "look.studio", "as": "mine")");
  stage("", R"("lighting": "mine")");
  EXPECT_GT(film_->at(0).scene.lights.size(), 0U);
  EXPECT_EQ(context_->library.style({"inky", ""}).shading, scene::Shading::Cel);
}

TEST_F(Shaders, FogGlowsByTheIntegralOfALampsFalloff) {
  stage(
      R"({"id": "lamp", "light": "point", "at": [0, 1, 0], "radiusM": 0.001, "intensity": 100}, {"id": "p", "pass": "fog", "params": {"density": 0.001, "reachM": 20}})");
  // The ray through this pixel passes 0.975 m under the lamp.
  EXPECT_NEAR(printer().lightOf(0).at(32, 23).g, 0.001 * 100 / 4 * 2 * std::atan(10 / 0.975) / 0.975 * std::exp(-0.01),
              0.004);
}

TEST_F(Shaders, EveryShippedShaderDrawsSomething) {
  const std::string plain =
      std::string(kSun) +
      R"(, {"id": "ball", "shape": "sphere", "radius": 0.8, "centred": true, "material": {"emissionStrength": 0.2})";
  stage(plain + "}");
  const image::Shown without = shown(5);
  const std::map<std::string, std::string> kinds{
      {"An effect", R"(}, {"id": "a", "screen": true, "effect": "NAME"})"},
      {"A solid", R"(}, {"id": "a", "at": [0, 0, 2], "cells": 16, "sdf": "NAME"})"},
      {"A surface", R"(, "surface": "NAME"})"},
      {"A pass", R"(}, {"id": "a", "pass": "NAME"})"}};
  int drawn = 0;
  for (const Path& path : filesIn(project::libraryFolder() / "shaders", ".glsl")) {
    for (auto [kind, node] : kinds) {
      if (!readFile(path).starts_with("// " + kind)) continue;
      node.replace(
          node.find("NAME"), 4,
          path.stem().string() + (path.stem() == "bloom" ? R"(", "textures": {"glow": "frame"}, "note": ")" : ""));
      stage(plain + node);
      EXPECT_NE(shown(5).pixels, without.pixels) << path;
      ++drawn;
    }
  }
  EXPECT_EQ(drawn + 2, std::ssize(filesIn(project::libraryFolder() / "shaders", ".glsl")))
      << "all but the two to include";
}

TEST_F(Shaders, AFaultNamesTheFileInTheProject) {
  shader("spin", "\n" + pass("for (;;) c.x += p.x;"));
  EXPECT_THAT(faultOfNodes(R"({"id": "a", "effect": "spin"})"), HasSubstr("shaders/spin.glsl:2: this loop"));
  shader("thief", "#include \"../backlot.json\"\n");
  EXPECT_THAT(faultOfNodes(R"({"id": "a", "pass": "thief"})"),
              AllOf(HasSubstr("thief.glsl:1:"), HasSubstr("must be in")));
  EXPECT_THAT(faultOfNodes(R"({"id": "a", "sdf": "rings"})"), HasSubstr("rings.glsl"));
}

}  // namespace
}  // namespace backlot::film
