#include "support/layer_bench.h"

namespace backlot::film {
namespace {

class Shaders : public LayerBench {
 protected:
  static std::string pass(const std::string& body) { return "void mainImage(out vec4 c, in vec2 p) {" + body + "}"; }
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
    double sum = 0;
    for (size_t i = 0; i < mesh.pixels.size(); ++i) sum += apart(mesh.pixels[i], solid.pixels[i]);
    EXPECT_LT(sum / static_cast<double>(mesh.pixels.size()), 1.5) << style;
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

TEST_F(Shaders, WhatASurfaceCutsOutCastsNoShadow) {
  shader("half", "void surface(inout Surface s) { if (s.local.x > 0.0) discard; }");
  stage(std::string(kWall) + R"(, {"id": "sun", "light": "sun", "at": [0, 1, 1], "aim": [0, 0, 0]},
      {"id": "a", "shape": "box", "size": [2, 0.01, 1], "at": [0, 2, 0], "surface": "half"})");
  const image::Image light = printer().lightOf(0);
  EXPECT_LT(light.at(24, 24).g, 0.2 * light.at(40, 24).g);
  EXPECT_NEAR(light.at(40, 24).g, light.at(60, 24).g, 0.04);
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
