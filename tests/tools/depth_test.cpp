#include "support/layer_bench.h"

namespace backlot::tools {
namespace {

class Depth : public LayerBench {
 protected:
  [[nodiscard]] image::Image metres() const { return image::decodeImage(readFile(scratch_ / "d.exr"), "d.exr"); }
  [[nodiscard]] std::string out(const char* name) const {
    return fmt::format(R"(, "out": "{}")", (scratch_ / name).string());
  }

  /// Their fronts are 20, 10 and 5 m from the camera.
  static constexpr const char* kBoxes = R"({"id": "far", "shape": "box", "size": [20, 20, 1], "at": [0, -10, -10.5]},
      {"id": "middle", "shape": "box", "size": [1, 1, 0.01], "at": [-1, -0.5, -0.005]},
      {"id": "near", "shape": "box", "size": [0.4, 0.4, 0.01], "at": [0.5, -0.2, 4.995]})";
};

TEST_F(Depth, AMapHoldsOneOverTheDepthAndSaysWhereItsPhotoStands) {
  stage(kBoxes);
  const Json data = run("render_depth", R"("set": "film.a")" + out("d.png")).data;
  const image::Print grey = image::decodeTexels(readFile(scratch_ / "d.png"), "d.png");
  EXPECT_EQ(grey.at(52, 24) & 255U, 255U);
  EXPECT_EQ(grey.at(12, 24) & 255U, 85U);  // (1/10 - 1/20) / (1/5 - 1/20) is a third.
  EXPECT_EQ(grey.at(0, 0) & 255U, 0U);
  EXPECT_NEAR(data["node"]["fromM"].get<float>(), 5, 1e-3);
  EXPECT_NEAR(data["node"]["deepM"].get<float>(), 15, 1e-2);
  EXPECT_NEAR(data["node"]["widthM"].get<float>(), 1.6, 1e-3);
  EXPECT_THAT(refusal("render_depth", R"("set": "film.a", "far": 2)"), HasSubstr("nearer than the near end"));
  stage("");
  EXPECT_THAT(refusal("render_depth", R"("set": "film.a")"), HasSubstr("nothing but the sky"));
}

TEST_F(Depth, ItTakesInLayersAndWhatPassesDrawAndLooksThroughPanes) {
  square("red.png", {1, 0, 0, 1});
  shader("floor",
         "void mainImage(out vec4 c, in vec2 p) { if (p.y < 8.0) drawSurface(-3.0 / sceneRay(p).z, vec3(0, 0, 1)); }");
  stage(R"({"id": "card", "picture": "red.png", "widthM": 1}, {"id": "p", "pass": "floor", "stage": "opaque"},
      {"id": "pane", "shape": "box", "size": [9, 9, 0.01], "at": [0, -4, 2], "material": {"transmissionWeight": 1, "roughness": 0}})");
  run("render_depth", R"("set": "film.a")" + out("d.exr"));
  const image::Image depths = metres();
  EXPECT_NEAR(depths.at(32, 24).x, 10, 1e-2);
  EXPECT_NEAR(depths.at(2, 46).x, 3, 1e-2);
  EXPECT_EQ(depths.at(2, 2).x, 0);
}

TEST_F(Depth, AMarkSpreadsAsFarAsItsThingsOutline) {
  image::Print photo(40, 30, image::texelOf({0.2, 0.3, 0.8, 1}));
  for (int i = 0; i < 200; ++i) photo.at(10 + i % 20, 10 + i / 20) = image::texelOf({0.9, 0.5, 0.1, 1});
  asset("photo.png", image::encodePng(photo));
  const std::string named = fmt::format(R"("photo": "{}", )", (scratch_ / "assets/photo.png").string());
  run("mark_depth",
      named + R"("marks": [{"at": [0.3, 0.5], "distanceM": 2}, {"at": [[0.9, 0.1], [0.9, 0.9]], "distanceM": 8}])" +
          out("d.exr"));
  const image::Image depths = metres();
  // Each of these is nearer to the other's mark.
  EXPECT_NEAR(depths.at(29, 15).x, 2, 0.1);
  EXPECT_NEAR(depths.at(9, 15).x, 8, 0.2);
  EXPECT_THAT(
      refusal("mark_depth", named + R"("marks": [{"at": [12, 15], "distanceM": 2}, {"at": [0, 0], "distanceM": 8}])"),
      HasSubstr("marks/0/at/0"));
}

}  // namespace
}  // namespace backlot::tools
