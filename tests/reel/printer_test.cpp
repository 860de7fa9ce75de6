#include <numeric>

#include "support/film_bench.h"

namespace backlot::reel {
namespace {

/// A glowing square in the dark, seen from so far that a metre is a pixel.
class Printing : public FilmBench {
 protected:
  image::Image print(int frame, const std::string& at, const std::string& shots, const char* style = "real",
                     int samples = 64) {
    open(fmt::format(R"("timelines": [{{"id": "main", "size": [64, 24], "shutterDeg": 360, "steadyFrames": 0}}],
        "scenes": [{{"id": "s", "seconds": 1, "shots": [{}],
        "lighting": {{"key": {{"intensity": 0}}, "fill": {{"intensity": 0}}, "rim": {{"intensity": 0}}, "ambient": {{"intensity": 0}},
                      "sky": {{"intensity": 0, "backdrop": "#000000"}}}},
        "nodes": [{{"id": "a", "shape": "box", "size": [8, 8, 0.01], "centred": true, "at": {},
                    "material": {{"baseColor": "#000000", "emissionStrength": 4}}}}]}}])",
                     shots, at));
    return Printer(*film_, {shipped().style({style, ""}), true, samples}).lightOf(frame);
  }
  static float sumOf(const image::Image& light) {
    return std::accumulate(light.pixels.begin(), light.pixels.end(), Vec3(0)).g;
  }

  const std::string camera_ = R"({"id": "a", "camera": {"from": [0, 0, 100], "to": [0, 0, 0], "focalMm": 100}})";
};

TEST_F(Printing, MotionBlurSpreadsLightAndKeepsItsSum) {
  EXPECT_NEAR(sumOf(print(0, "[0, 0, 0]", camera_)), 4 * 64, 12);
  // It goes four times its width while the shutter is open.
  const image::Image streak = print(0, R"(["32 * 24 * t - 16", 0, 0])", camera_);
  EXPECT_NEAR(sumOf(streak), 4 * 64, 12);
  EXPECT_NEAR(streak.at(32, 12).g, 1, 0.15);
}

TEST_F(Printing, TheShutterNeverStraddlesACut) {
  const std::string shots = R"({"id": "away", "camera": {"from": [0, 0, 100], "to": [0, 0, 200]}},
      {"id": "b", "at": 0.5, "swish": 0.2, "camera": {"from": [0, 0, 2], "to": [0, 0, 0]}})";
  EXPECT_LT(sumOf(print(11, "[0, 0, 0]", shots, "cel", 4)), 1e-3);
  EXPECT_GT(print(12, "[0, 0, 0]", shots, "cel", 4).at(32, 12).g, 3.9);
}

TEST_F(Printing, ASwishOpensEvenADraftsShutter) {
  openScene(R"("shots": [{"id": "a"}, {"id": "b", "at": 1, "swish": true}])");
  Shutter shutter(*film_, true, true, 1);
  EXPECT_EQ(shutter.openingOf(5).span.seconds(), 0);
  EXPECT_GT(shutter.openingOf(24).span.seconds(), 1.0 / 24);
  EXPECT_TRUE(shutter.openingOf(24).sweeps);
  EXPECT_EQ(shutter.openingOf(23).span.untilS, 1);
}

/// Of a flat wall 5 m away, under noise of a tenth of its light.
Negative noisy(int seed, float light = 1) {
  Negative negative{{image::Image(48, 48)}};
  negative.frame.guides = {{48, 48, 5.0F}, {48, 48, 0}};
  std::tie(negative.names, negative.places) = std::pair(Names{"wall", "ball"}, std::vector(2, Mat4(1)));
  for (size_t i = 0; i < negative.frame.light.pixels.size(); ++i)
    negative.frame.light.pixels[i] = Vec3(light * Dice(seed)[i].between(0.9F, 1.1F));
  return negative;
}

float strayOf(const image::Image& light) {
  float sum = 0;
  for (const Vec3 pixel : light.pixels) sum += square(pixel.g - 1);
  return std::sqrt(sum / static_cast<float>(light.pixels.size()));
}

TEST(Steadying, FourFramesHalveTheNoiseEvenAcrossAFlash) {
  const std::array frames{noisy(0), noisy(1), noisy(2), noisy(3, 3)};
  EXPECT_NEAR(strayOf(steadied(frames[0], {{-0.1F, &frames[1]}, {0.1F, &frames[2]}, {0.2F, &frames[3]}})) /
                  strayOf(frames[0].frame.light),
              0.5, 0.05);
}

TEST(Steadying, CalmsLightThatIsChangingSteadily) {
  std::array frames{noisy(0), noisy(1), noisy(2)};
  frames[0].frame.light.at(20, 20) = Vec3(0.05F);
  frames[1].frame.light.at(20, 20) = Vec3(1.3F);
  frames[2].frame.light.at(20, 20) = Vec3(1.95F);
  EXPECT_NEAR(steadied(frames[1], {{-0.1F, &frames[0]}, {0.1F, &frames[2]}}).at(20, 20).g, 1.15, 0.1);
}

TEST(Steadying, LeavesReflectionsWhereTheyAreOnAThingThatSpins) {
  Negative own = noisy(0);
  for (int x = 0; x < 24 * 48; ++x) own.frame.light.pixels[x] *= 1.4F;
  Negative other = own;
  other.places[0] = placement({0, 0, 0}, {0, 0, 90});
  const image::Image light = steadied(own, {{0.1F, &other}});
  for (const int y : {10, 38}) EXPECT_NEAR(light.at(10, y).g, own.frame.light.at(10, y).g, 1e-3);
}

TEST(Steadying, LeavesNoGhostOfWhatHasMovedAndKeepsTheRain) {
  Negative own = noisy(0);
  Negative other = noisy(1);
  other.places[1] = placement({1, 0, 0});
  other.frame.guides.nodes.at(10, 10) = 1;
  own.frame.guides.weather = {48, 48};
  own.frame.guides.weather.at(30, 30) = Vec3(0.4F);
  own.frame.light.at(30, 30) += 0.4F;
  const image::Image light = steadied(own, {{0.1F, &other}});
  EXPECT_NEAR(light.at(10, 10).g, own.frame.light.at(10, 10).g, 1e-5);
  EXPECT_NEAR(light.at(30, 30).g, 1.4, 0.1);
}

}  // namespace
}  // namespace backlot::reel
