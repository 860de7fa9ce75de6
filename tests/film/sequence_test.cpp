#include "support/film_bench.h"

namespace backlot::film {
namespace {

class Sequences : public FilmBench {};

TEST_F(Sequences, ScenesInBarsAreCutOnTheNearestFramesAndNeverDrift) {
  Names scenes;
  for (int i = 0; i < 100; ++i) scenes.push_back(fmt::format(R"({{"id": "s{}", "seconds": "1 bar"}})", i));
  const Sequence& sequence = open(R"("tempo": {"bpm": 113}, "scenes": [)" + joined(scenes) + "]").sequence();
  for (int i = 0; i < 100; ++i) EXPECT_EQ(sequence.shots[i].first, std::lround(i * 240.0 / 113 * 24));
}

TEST_F(Sequences, EachTimelineHasItsOwnRateSizeAndScenes) {
  write(R"("timelines": [{"id": "main"}, {"id": "teaser", "fps": 29.97, "size": [540, 960], "scenes": ["b"]}],
           "scenes": [{"id": "a", "seconds": 2}, {"id": "b", "seconds": 100}])");
  EXPECT_EQ(reopen().sequence().frameCount(), 102 * 24);
  EXPECT_EQ(reopen("a", json(R"("teaser")")).sequence().frameCount(), 2997);
  EXPECT_EQ(film_->timeline().frames, 30'000);
  EXPECT_EQ(film_->timeline().size, glm::ivec2(540, 960));
}

TEST_F(Sequences, TheLightOfOneSceneCrossesOverToTheNext) {
  open(R"("scenes": [{"id": "a", "seconds": 2, "lighting": {"ambient": {"color": "#ffffff", "intensity": 0.2}}},
      {"id": "b", "seconds": 2, "crossS": 1, "lighting": {"ambient": {"color": "#ffffff", "intensity": 0.6}}}])");
  for (const auto& [timeS, light] : {std::pair(1.5, 0.2), {1.999, 0.4}, {2.0, 0.4}, {2.5, 0.6}})
    EXPECT_NEAR(film_->at(timeS).scene.ambient.r, light, 2e-3) << timeS;
}

TEST_F(Sequences, LightingAndTheViewAreMotions) {
  openScene(R"("lighting": {"fog": {"density": "t / 100"}}, "view": {"exposure": {"formula": "value * t"}})");
  EXPECT_FLOAT_EQ(film_->at(5).scene.air.fog.density, 0.05);
  EXPECT_FLOAT_EQ(film_->viewAt(3, {.exposure = 2}).exposure, 6);
}

TEST_F(Sequences, AnOverrideIsOfItsTimelineAloneUntilItIsFoldedIn) {
  open(R"("timelines": [{"id": "main", "overrides": [
        {"target": "/scenes/s/nodes/ball/at", "motion": {"offset": [0, 1, 0]}}, {"target": "/scenes/s/nodes/gone/at", "value": [0, 0, 0]}]},
        {"id": "plain"}],
      "scenes": [{"id": "s", "seconds": 5, "nodes": [{"id": "ball", "at": ["t", 0, 0]}]}])");
  EXPECT_EQ(placeOf("ball", 2), Vec3(2, 1, 0));
  EXPECT_EQ(film_->warnings().at(0).code, "film.override_lost");
  reopen("a", json(R"("plain")"));
  EXPECT_EQ(placeOf("ball", 2), Vec3(2, 0, 0));

  EXPECT_EQ(run("fold_overrides", R"("film": "a")").data["folded"], 1);
  for (const char* timeline : {R"("main")", R"("plain")"}) {
    reopen("a", json(timeline));
    EXPECT_EQ(placeOf("ball", 2), Vec3(2, 1, 0));
  }
}

}  // namespace
}  // namespace backlot::film
