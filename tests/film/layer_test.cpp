#include "support/layer_bench.h"

namespace backlot::film {
namespace {

class Layers : public LayerBench {
 protected:
  Layers() {
    square("red.png", {1, 0, 0, 1});
    square("blue.png", {0, 0, 1, 1});
    square("veil.png", {0, 1, 0, 0.5});
  }
  static std::string card(const char* color, const std::string& more = "") {
    return fmt::format(R"({{"id": "{0}", "picture": "{0}.png", "widthM": 1{1}}})", color, more);
  }
  static constexpr Levels kRed{255, 0, 0};
  static constexpr Levels kBlue{0, 0, 255};
};

TEST_F(Layers, PixelsEqualTheirSourceWhateverTheLightAndTheView) {
  image::Print source(20, 20);
  for (size_t i = 0; i < source.pixels.size(); ++i)
    source.pixels[i] = static_cast<uint32_t>(i) * 2654435761U | 0xff000000U;
  asset("noise.png", image::encodePng(source));
  for (const char* place : {R"("screen": true)", R"("widthM": 1)"}) {
    stage(
        fmt::format(
            R"({{"id": "a", "picture": "noise.png", {}}}, {{"id": "wall", "shape": "box", "size": [9, 9, 1], "at": [0, -4, -2]}})",
            place),
        R"("view": {"exposure": 3, "bloom": 0.5, "vignette": 0.9, "saturation": 0.2})");
    for (const char* style : {"real", "cel"}) {
      const image::Shown frame = shown(0, style);
      for (int i = 0; i < 400; ++i)
        ASSERT_EQ(image::texelOf({Vec3(frame.at(22 + i % 20, 14 + i / 20)) / 255.0F, 1}), source.pixels[i])
            << place << style << i;
    }
  }
}

TEST_F(Layers, TheyBlendInSrgbAsABrowserDoes) {
  stage(card("red") + R"(, {"id": "top", "picture": "veil.png", "screen": true, "opacity": 0.5})");
  EXPECT_LE(apart(at(32, 24), {191, 64, 0}), 1);
}

TEST_F(Layers, ThoseThatCrossAreSortedAtEachPixel) {
  stage(card("red", R"(, "turn": [0, 30, 0])") + ", " + card("blue", R"(, "turn": [0, -30, 0])"));
  const image::Shown frame = shown();
  EXPECT_EQ(Levels(frame.at(31, 24)), kRed);
  EXPECT_EQ(Levels(frame.at(32, 24)), kBlue);
}

TEST_F(Layers, ThoseInOnePlaneKeepTheirOrderFromEitherSide) {
  for (const char* turn : {R"(, "turn": [20, 40, 0])", R"(, "turn": [20, 220, 0])"}) {
    stage(card("red", turn) + ", " + card("blue", turn));
    EXPECT_EQ(at(32, 24), kBlue);
    stage(card("blue", turn) + ", " + card("red", turn));
    EXPECT_EQ(at(32, 24), kRed);
  }
}

TEST_F(Layers, OneThatGoesIntoAMeshIsHiddenFromThere) {
  stage(card("red", R"(, "turn": [0, 30, 0])") +
        R"(, {"id": "wall", "shape": "box", "size": [4, 4, 1], "at": [0, -2, -0.5]})");
  EXPECT_EQ(at(30, 24), kRed);
  EXPECT_LE(apart(at(33, 24), Levels(0)), 2);  // The wall has a faint gloss.
}

TEST_F(Layers, WhatOneHidesLeavesNoFringeRoundAMeshInFrontOfIt) {
  square("black.png", {0, 0, 0, 1});
  const std::string lens = R"("from": [0, 0, 10], "to": [0, 0, 0], "focalMm": 100)";
  const auto ball = [](const char* at, const char* alpha) {
    return fmt::format(
        R"({{"id": "a", "picture": "black.png", "widthM": 9}}, {{"id": "ball", "shape": "sphere", "radius": 0.4,
        "at": {}, "material": {{"baseColor": "#000000", "specularIorLevel": 0, "alpha": {}}}}})",
        at, alpha);
  };
  for (const auto& [nodes, camera] : {std::pair(ball("[0, -0.4, 4]", "1"), lens),
                                      {ball("[0, -0.4, 4]", "1"), lens + R"(, "fStop": 0.3)"},
                                      {ball("[0, -0.4, 4]", "0.5"), lens},
                                      {ball(R"(["8 * t", -0.4, 4])", "1"), lens}}) {
    stage(nodes, R"("view": {"bloom": 0}, "lighting": {"key": {"intensity": 0}, "fill": {"intensity": 0},
        "rim": {"intensity": 0}, "ambient": {"intensity": 0}, "sky": {"intensity": 0, "backdrop": "#ffffff"}})",
          camera);
    for (const char* style : {"real", "cel"}) {
      const image::Shown frame = shown(0, style);
      EXPECT_LE(std::ranges::max(frame.pixels, {}, [](auto pixel) { return pixel.r; }).r, 3)
          << style << nodes << camera;
    }
  }
}

TEST_F(Layers, OneThatIsBehindLeavesNoFringeRoundAMeshInFrontOfAnother) {
  stage(
      R"({"id": "a", "picture": "red.png", "behind": true, "sizePx": [64, 48]}, {"id": "b", "picture": "blue.png", "widthM": 9},
      {"id": "ball", "shape": "sphere", "radius": 0.4, "at": [0, -0.4, 4]})");
  EXPECT_LE(std::ranges::max(shown().pixels, {}, [](auto pixel) { return pixel.r; }).r, 3);
}

TEST_F(Layers, ADarkSkyBehindOneLeavesNoFringeEither) {
  square("white.png", Vec4(1));
  stage(
      R"({"id": "a", "picture": "white.png", "widthM": 9}, {"id": "ball", "shape": "sphere", "radius": 0.4, "at": [0, -0.4, 4],
      "material": {"baseColor": "#000000", "specularIorLevel": 0, "emissionColor": "#ffffff", "emissionStrength": 1}})",
      kDark, R"("from": [0, 0, 10], "to": [0, 0, 0], "focalMm": 100, "fStop": 0.3)");
  EXPECT_GE(std::ranges::min(shown().pixels, {}, [](auto pixel) { return pixel.r; }).r, 250);
}

TEST_F(Layers, AMeshThatIsOutOfFocusHidesASharpOneSoftly) {
  stage(
      R"({"id": "a", "picture": "red.png", "widthM": 9}, {"id": "wall", "shape": "box", "size": [4, 4, 0.01], "at": [2, -2, 5]})",
      kDark, R"("from": [0, 0, 10], "to": [0, 0, 0], "focalMm": 100, "fStop": 0.25)");
  const image::Shown frame = shown();
  // The aperture is 0.4 m across, and so is its blur half-way to the card: 8 pixels.
  EXPECT_EQ(frame.at(26, 24).r, 255);
  EXPECT_NEAR(frame.at(31, 24).r + frame.at(32, 24).r, 255, 24);
  EXPECT_NEAR(frame.at(29, 24).r, 222, 20);
  EXPECT_LE(frame.at(37, 24).r, 3);
}

TEST_F(Layers, OneThatIsBehindComesOutAsPickedWhereverTheSkyWouldBe) {
  stage(R"({"id": "a", "picture": "red.png", "behind": true, "sizePx": [64, 48]}, )" +
            card("blue", R"(, "at": [0, 1.5, 0])") +
            R"(, {"id": "box", "shape": "box", "size": 1, "at": [0, -1, 0], "material": {"baseColor": "#00ff00"}})",
        R"("lighting": "studio")");
  for (const char* style : {"real", "cel"}) {
    const image::Shown frame = shown(0, style);
    EXPECT_EQ(Levels(frame.at(4, 40)), kRed) << style;
    EXPECT_EQ(Levels(frame.at(32, 2)), kBlue) << style;
    EXPECT_GT(frame.at(32, 34).g, frame.at(32, 34).r) << style;
  }
}

TEST_F(Layers, ALongHeadlineWrapsWithinTheFrame) {
  stage(R"({"id": "a", "headline": "Say where it happens and it is built", "fontPx": 8})");
  EXPECT_GT(placeOf("a.line_2", 2).y, placeOf("a.line_1", 2).y);
}

TEST_F(Layers, ASceneChoosesWhichLightIsTraced) {
  const std::string nodes = R"({"id": "wall", "shape": "box", "size": [9, 9, 1], "at": [0, -4, -1]},
      {"id": "lid", "shape": "box", "size": [9, 9, 0.1], "at": [0, -4, 12]}, {"id": "sun", "light": "sun", "at": [0, 0, 20], "aim": [0, 0, 0]})";
  stage(nodes, kDark + std::string(R"(, "rendering": {"bounces": 0})"));
  const std::string key = printer().keyOf(0);
  EXPECT_EQ(at(32, 24), Levels(0));
  stage(nodes, kDark + std::string(R"(, "rendering": {"bounces": 0, "shadows": false})"));
  EXPECT_GT(at(32, 24).g, 150);
  EXPECT_NE(printer().keyOf(0), key);
}

TEST_F(Layers, TheyShowInAMirrorAndThroughGlass) {
  stage(
      card("red", R"(, "at": [0, 0, 12])") +
      R"(, {"id": "mirror", "shape": "box", "size": [4, 4, 1], "at": [0, -2, -0.5], "material": {"baseColor": "#ffffff", "metallic": 1, "roughness": 0}})");
  EXPECT_LE(apart(at(32, 24), kRed), 12);
  for (const char* style : {"real", "cel"}) {
    stage(card("red") + R"(, {"id": "pane", "shape": "box", "size": [4, 4, 0.01], "at": [0, -2, 1],
        "material": {"baseColor": "#ffffff", "transmissionWeight": 1, "roughness": 0}})");
    const Levels seen = shown(0, style).at(32, 24);
    EXPECT_GT(seen.r, 220) << style;
    EXPECT_LT(seen.g, 60) << style;
  }
}

TEST_F(Layers, TheirShadowsAreAsDarkAsTheyAreOpaque) {
  const auto lightUnder = [&](const char* color) {
    stage(card(color, R"(, "at": [2, 0, 2])") + R"(, {"id": "sun", "light": "sun", "at": [2, 0, 2], "aim": [0, 0, 0]},
        {"id": "wall", "shape": "box", "size": [9, 9, 1], "at": [0, -4, -0.5], "material": {"specularIorLevel": 0}})");
    const image::Image light = printer().lightOf(0);
    return light.at(32, 24).b / light.at(8, 24).b;
  };
  EXPECT_LT(lightUnder("red"), 0.02);
  EXPECT_NEAR(lightUnder("veil"), 0.5, 0.04);
}

TEST_F(Layers, ALitOneIsASurfaceAndABrightOneGivesLight) {
  stage(card("red", R"(, "lit": true)"));
  EXPECT_EQ(at(32, 24), Levels(0));
  stage(card("red", R"(, "lit": true)") + ", " + kSun);
  EXPECT_LE(apart(at(32, 24), kRed), 14);
  const auto lightBeside = [&](float bright) {
    stage(
        card("red", fmt::format(R"(, "at": [0, 0, 0.5], "bright": {})", bright)) +
        R"(, {"id": "wall", "shape": "box", "size": [9, 9, 1], "at": [0, -4, -0.5], "material": {"specularIorLevel": 0}})");
    return printer().lightOf(0).at(46, 24).r;
  };
  EXPECT_LT(lightBeside(1), 1e-3);
  EXPECT_GT(lightBeside(4), 0.2);
}

TEST_F(Layers, ABlurIsAGaussianThatReachesPastTheEdge) {
  stage(R"({"id": "a", "picture": "red.png", "screen": true, "blurPx": 3})");
  const image::Shown frame = shown();
  for (int x = 36; x < 52; ++x)
    EXPECT_NEAR(frame.at(x, 24).r, 255 * std::erfc((x + 0.5 - 42) / 3 / std::sqrt(2)) / 2, 4) << x;
}

TEST_F(Layers, OneOnTheScreenIsBlurredByItsMoveAndDoesNotChangeTheLight) {
  stage(R"({"id": "a", "picture": "red.png", "screen": true, "at": ["20 + 160 * t", 24, 0]})");
  reel::Printer own = printer();
  EXPECT_NEAR(render::finished(own.latentOf(0)).at(33, 24).r, 255 * 4.5 / 8, 24);
  EXPECT_NE(own.keyOf(0), own.keyOf(1));
  scene::Fingerprint light;
  light.add(film_->at(0).scene);
  const std::string first = light.take();
  light.add(film_->at(0.1).scene);
  EXPECT_EQ(light.take(), first);
}

TEST_F(Layers, AnSvgsElementsCanBeFramedAndPointedAt) {
  asset(
      "ui.svg",
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20"><rect id="ok" x="30" y="4" width="8" height="6" fill="#00f"/>
      <image href="red.png" width="10" height="10"/></svg>)");
  stage(
      R"({"id": "ui", "svg": "ui.svg", "widthM": 2, "resolution": 1, "pointer": {"from": [0, 20], "moves": [{"at": 1, "seconds": 1, "to": "ok"}]}})");
  EXPECT_THAT(placeOf("ui.ok", 0), IsNear(Vec3(0.7, 0.15, 0), 1e-4));
  EXPECT_EQ(at(46, 21), kBlue);
  EXPECT_EQ(at(20, 16), kRed);
  EXPECT_THAT(transformPoint(nodeAt("ui#pointer", 3).transform, {0.5, 24.0 / 56, 0}), IsNear(Vec3(0.7, 0.15, 0), 0.03));
  stage(R"({"id": "ui", "svg": "ui.svg", "widthM": 2})", kDark,
        R"("frame": {"subject": "ui.ok", "fill": 1}, "yawDeg": 0, "pitchDeg": 0)");
  EXPECT_EQ(at(8, 8), kBlue);
  EXPECT_EQ(at(56, 40), kBlue);
}

TEST_F(Layers, AnSvgReachesNothingOutsideTheProject) {
  const Scratch outside;
  writeFile(outside / "secret.png", readFile(scratch_ / "assets/red.png"));
  std::filesystem::create_symlink(outside / "secret.png", scratch_ / "assets/link.png");
  const auto faultWith = [&](const std::string& inside) {
    asset("a.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">)" + inside + "</svg>");
    return faultOfNodes(R"({"id": "a", "svg": "a.svg", "screen": true})");
  };
  for (const std::string& name : {(outside / "secret.png").string(), "file://" + (outside / "secret.png").string(),
                                  std::string("link.png"), std::string("https://pictures.invalid/a.png")})
    EXPECT_THAT(faultWith(R"(<image width="20" height="20" href=")" + name + "\"/>"), HasSubstr("in the project"))
        << name;
  EXPECT_THAT(faultWith("\n<rect>"), HasSubstr("a.svg:2: is not a readable SVG"));
}

TEST_F(Layers, AHeadlineRisesInAndLeavesWithItsLife) {
  stage(
      R"({"id": "h", "headline": ["One", "*two*"], "fontPx": 20, "accent": "#0000ff", "life": {"at": 1, "seconds": 2.5}})");
  const auto lineAt = [&](const char* line, double timeS) { return nodeAt(std::string("h#") + line, timeS); };
  EXPECT_FALSE(lineAt("line_1", 0.9).layer);
  EXPECT_GT(lineAt("line_1", 1.2).layer->opacity, lineAt("line_2", 1.2).layer->opacity);
  EXPECT_GT(lineAt("line_1", 1.2).layer->blurPx, 0);
  EXPECT_GT(lineAt("line_1", 1.2).transform[3].y, lineAt("line_1", 2.2).transform[3].y + 1);
  EXPECT_EQ(lineAt("line_2", 2.2).layer->blurPx, 0);
  EXPECT_LT(lineAt("line_1", 3.3).layer->opacity, 0.8);
  EXPECT_THAT(shown(22).pixels, testing::AllOf(Contains(glm::u8vec3(255)), Contains(glm::u8vec3(kBlue))));
}

TEST_F(Layers, AHeadlineIsGoneBeforeItsSceneIsLeftByASwish) {
  const auto opacityAt = [&](double timeS, const char* cut, const char* rise = "true") {
    open(fmt::format(
        R"("scenes": [{{"id": "a", "seconds": 4, "nodes": [{{"id": "h", "headline": ["One", "two"], "rise": {}}}]}},
        {{"id": "b", "seconds": 1, "shots": [{{"id": "in", "swish": {}}}]}}])",
        rise, cut));
    const scene::Node line = nodeAt("h#line_2", timeS);
    return line.layer ? line.layer->opacity : 0;
  };
  constexpr double kLastFrameS = 4 - 1.0 / 24;
  EXPECT_EQ(opacityAt(3.4, "true"), 1);
  EXPECT_EQ(opacityAt(kLastFrameS, "true"), 0);
  EXPECT_EQ(opacityAt(3.5, "2"), 0);
  EXPECT_EQ(opacityAt(kLastFrameS, "false"), 1);
  EXPECT_EQ(opacityAt(kLastFrameS, "true", R"({"out": "end"})"), 1);
}

TEST_F(Layers, ATextsColoursMove) {
  for (const char* kind :
       {R"("text": "H*H*")", R"("headline": "H*H*")", R"("text": "H*H*", "typing": {"seconds": 0.2})"}) {
    stage(fmt::format(R"({{"id": "t", {}, "screen": true, "fontPx": 30, "weight": 900,
        "color": {{"keys": [{{"at": 1, "value": "#ff0000"}}, {{"at": 2, "value": "#00ff00"}}]}},
        "accent": {{"base": "#0000ff", "moves": [{{"at": 1, "to": "#ffff00"}}]}}}})",
                      kind));
    EXPECT_THAT(shown(10).pixels, testing::AllOf(Contains(glm::u8vec3(255, 0, 0)), Contains(glm::u8vec3(0, 0, 255))));
    // Half of each as light, which is level 188.
    EXPECT_THAT(shown(15).pixels, Contains(glm::u8vec3(188, 188, 0))) << kind;
    EXPECT_THAT(shown(20).pixels, testing::AllOf(Contains(glm::u8vec3(0, 255, 0)), Contains(glm::u8vec3(255, 255, 0))));
  }
}

TEST_F(Layers, OneOnTheScreenTurnsInPerspective) {
  square("white.png", Vec4(1));
  stage(R"({"id": "a", "picture": "white.png", "screen": true, "turn": [0, 60, 0], "perspectivePx": 20})");
  // Its sides are 5 pixels from the middle, and 8.66 nearer and farther, so they are 1.76 and 0.70 times as large.
  const image::Shown frame = shown();
  const auto heightAt = [&](int x) {
    float sum = 0;
    for (int y = 0; y < frame.height; ++y) sum += static_cast<float>(frame.at(x, y).r) / 255;
    return sum;
  };
  EXPECT_EQ(heightAt(22), 0);
  EXPECT_NEAR(heightAt(24), 33, 1);
  EXPECT_NEAR(heightAt(34), 15.7, 1);
  EXPECT_EQ(heightAt(36), 0);
  EXPECT_THAT(faultOfNodes(R"({"id": "a", "picture": "white.png", "perspectivePx": 20})"), HasSubstr("screen"));
}

TEST_F(Layers, TypedTextGrowsToTheWholeOfIt) {
  const auto inkAt = [&](int frame) {
    return std::ranges::count_if(shown(frame).pixels, [](glm::u8vec3 pixel) { return pixel.r > 0; });
  };
  stage(R"({"id": "a", "text": "a <b> 2*3", "fontPx": 12, "screen": true})");
  const auto whole = inkAt(0);
  stage(
      R"({"id": "a", "text": "a <b> 2*3", "fontPx": 12, "screen": true, "typing": {"at": 1, "seconds": 1, "caret": false}})");
  EXPECT_EQ(inkAt(9), 0);
  EXPECT_THAT(inkAt(15), testing::AllOf(testing::Gt(0), testing::Lt(whole)));
  EXPECT_EQ(inkAt(20), whole);
}

TEST_F(Layers, APhotoInDepthLinesUpFromItsRestAndIsFilledInBehind) {
  image::Print photo(40, 30, image::texelOf({0, 0, 1, 1}));
  image::Print depth(40, 30, image::texelOf({0, 0, 0, 1}));
  for (int i = 0; i < 100; ++i) {
    photo.at(15 + i % 10, 10 + i / 10) = image::texelOf({1, 0, 0, 1});
    depth.at(15 + i % 10, 10 + i / 10) = image::texelOf(Vec4(1));
  }
  asset("photo.png", image::encodePng(photo));
  asset("depth.png", image::encodePng(depth));
  const std::string node =
      R"({"id": "a", "photo": "photo.png", "depth": "depth.png", "widthM": 2, "fromM": 10, "deepM": 10})";
  stage(node);
  const image::Shown rest = shown();
  for (int i = 0; i < 1200; ++i)
    ASSERT_EQ(image::texelOf({Vec3(rest.at(12 + i % 40, 9 + i / 40)) / 255.0F, 1}), photo.pixels[i]) << i;
  // From a metre to the right, the near square moves 20 pixels and the far ground 10.
  stage(node, kDark, R"("from": [1, 0, 10], "to": [1, 0, 0], "focalMm": 100)");
  EXPECT_EQ(at(12, 24), kRed);
  EXPECT_EQ(at(23, 24), kBlue);
}

TEST_F(Layers, TheCheckFindsACutOffLayerAndWhatIsTooQuick) {
  const auto check = [&](const std::string& nodes) {
    stage(nodes);
    return run("check_film", R"("film": "a")");
  };
  EXPECT_FALSE(check(R"({"id": "a", "text": "jig", "fontPx": 40, "lineHeight": 0.5})").failedGate);
  const tools::Answer cut = check(R"({"id": "a", "text": "jig", "fontPx": 40, "lineHeight": 0.5, "padPx": 2})");
  ASSERT_TRUE(cut.failedGate);
  EXPECT_THAT(cut.failedGate.value().what(), HasSubstr(R"(the layer "a" is cut off at its)"));
  EXPECT_THAT(messagesOf(check(R"({"id": "a", "headline": "Far too many words to take in", "life": {"seconds": 1}},
      {"id": "b", "text": "Typed in no time at all", "typing": {"seconds": 0.2}},
      {"id": "c", "pointer": {"from": [0, 0], "moves": [{"seconds": 0.1, "to": [60, 40]}]}})")
                             .warnings),
              ElementsAre(HasSubstr("7 words can be read for"), HasSubstr("23 letters are typed"),
                          HasSubstr("too quickly to follow")));
}

TEST_F(Layers, WhatCannotBeDrawnIsRefusedByName) {
  EXPECT_THAT(faultOfNodes(R"({"id": "a", "text": "wide", "fontPx": 2000, "resolution": 8})"),
              HasSubstr("the limit is 8192 a side"));
  EXPECT_THAT(faultOfNodes(R"({"id": "a", "text": "x", "font": "serf"})"), HasSubstr(R"(did you mean "serif")"));
  EXPECT_THAT(faultOfNodes(card("red", R"(, "screen": true)")), HasSubstr("widthM: is for a layer in the world"));
  EXPECT_THAT(faultOfNodes(R"({"id": "a", "pointer": {"from": [1]}})"), HasSubstr("from: must be a list of 2"));
  EXPECT_THAT(faultOfNodes(R"({"id": "a", "photo": "red.png"})"), HasSubstr(R"(needs a "depth")"));
}

}  // namespace
}  // namespace backlot::film
