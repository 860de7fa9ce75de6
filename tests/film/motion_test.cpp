#include "film/motion.h"

#include "film/ease.h"
#include "film/integral.h"
#include "film/timing.h"
#include "support/support.h"

namespace backlot::film {
namespace {

class Motions : public testing::Test {
 protected:
  Motion read(const std::string& text, Sort sort = Sort::Number) {
    return {json(text), sort, {Clock(timing_, {0, 3600}), Dice()}};
  }
  float at(const std::string& text, double timeS) { return read(text).number({timeS}); }

  Timing timing_ = readTiming(json(R"({"tempo": {"bpm": 120}, "score": {"parts": {"drums": [
      {"at": 1, "pitch": 36}, {"at": 5, "pitch": 38, "velocity": 0.5, "seconds": 2}]}}})"),
                              {}, {});
};

TEST(Ease, EachRunsFromNoughtToOneWithoutAJump) {
  for (const Field& name : project::schemaOf("film").root["definitions"]["ease"]["anyOf"].items()[0]["enum"].items()) {
    const Ease ease = readEase(name);
    EXPECT_NEAR(ease(0), 0, 1e-6) << name.text();
    EXPECT_NEAR(ease(1), 1, 1e-6) << name.text();
    for (int i = 0; i < 1000 && name.text() != "step"; ++i)
      EXPECT_NEAR(ease(ratio(i, 1000)), ease(ratio(i + 1, 1000)), 0.02) << name.text();
  }
}

TEST(Ease, FourNumbersAreACssCurve) { EXPECT_NEAR(readEase(json("[0.25, 0.1, 0.25, 1]"))(0.5F), 0.8024, 1e-4); }

TEST_F(Motions, KeysHoldAtTheirEndsAndFlowWithoutOvershooting) {
  const Motion keyed = read(R"({"keys": [{"at": 1, "value": 2}, {"at": 2, "value": 9}, {"at": 4, "value": 10},
                                        {"at": 6, "value": 0, "ease": "linear"}]})");
  for (const auto& [timeS, value] : {std::pair(0.0, 2.0), {2.0, 9.0}, {4.0, 10.0}, {4.5, 7.5}, {99.0, 0.0}})
    EXPECT_FLOAT_EQ(keyed.number({timeS}), value);
  for (int i = 100; i < 399; ++i) EXPECT_LT(keyed.number({i / 100.0}), keyed.number({(i + 1) / 100.0}));
  EXPECT_GT(keyed.number({2.01}) - keyed.number({1.99}), 0.01);
}

TEST_F(Motions, KeysOutOfOrderAreRefusedWithTheirPlace) {
  EXPECT_THAT(errorOf([&] { read(R"({"keys": [{"at": 2, "value": 0}, {"at": "bar 1", "value": 1}]})"); }),
              HasSubstr("film.out_of_order: test.json: /keys/1/at"));
}

TEST_F(Motions, MovesThatOverlapAddUpAndEndWhereTheLastIsBound) {
  const char* moves = R"({"base": 1, "moves": [{"seconds": 2, "to": 5, "ease": "linear"},
      {"at": 1, "seconds": 2, "to": 3, "ease": "linear"}, {"by": 10}]})";
  EXPECT_FLOAT_EQ(at(moves, 1.5), 1 + 4 * 0.75 - 2 * 0.25);
  EXPECT_FLOAT_EQ(at(moves, 3), 3);
  EXPECT_FLOAT_EQ(at(moves, 4), 13);
}

TEST_F(Motions, ARateAddsTheIntegralOfItsSpeed) {
  EXPECT_FLOAT_EQ(at(R"({"base": 1, "rates": {"perS": 2, "at": 1, "until": 4}})", 9), 7);
  EXPECT_NEAR(at(R"({"rates": {"perS": "3 * t ^ 2"}})", 2.3), 2.3 * 2.3 * 2.3, 1e-4);
  EXPECT_NEAR(
      at(R"({"rates": {"perS": {"keys": [{"at": 0, "value": 0}, {"at": 1.01, "value": 4, "ease": "step"}]}}})", 3000),
      4 * (3000 - 1.01), 2e-3);
}

TEST(Integral, CostsTheSameAtAnyTime) {
  int calls = 0;
  const Integral integral([&](double timeS) { return ++calls, Vec3(std::cos(timeS)); }, {0, 3600}, {});
  for (const double timeS : {0.3, 3599.3}) {
    calls = 0;
    EXPECT_NEAR(integral.upTo(timeS).x, std::sin(timeS), 1e-4);
    EXPECT_EQ(calls, 3);
  }
}

TEST_F(Motions, AWanderKeepsWithinItsReachAndGoesByItsSeed) {
  const Motion wander = read(R"({"base": 5, "wander": {"by": 2, "seed": 1}})");
  std::vector<float> values(2000);
  for (int i = 0; i < 2000; ++i) values[i] = wander.number({i / 24.0});
  EXPECT_NEAR(std::ranges::min(values), 3.3, 0.3);
  EXPECT_NEAR(std::ranges::max(values), 6.7, 0.3);
  EXPECT_EQ(at(R"({"base": 5, "wander": {"by": 2, "seed": 1}})", 1), values[24]);
  EXPECT_NE(at(R"({"base": 5, "wander": {"by": 2, "seed": 2}})", 1), values[24]);
}

TEST_F(Motions, APulsePeaksOnItsNoteAndDecays) {
  const char* pulse = R"({"pulses": {"part": "drums", "by": 2, "decayS": 0.1}})";
  EXPECT_EQ(at(pulse, 0.9), 0);
  EXPECT_FLOAT_EQ(at(pulse, 1), 2);
  EXPECT_NEAR(at(pulse, 1.1), 2 / std::numbers::e, 1e-5);
  EXPECT_FLOAT_EQ(at(pulse, 5), 1);
  const char* held = R"({"pulses": {"part": "drums", "pitches": [38], "by": 2, "hold": true}})";
  EXPECT_EQ(at(held, 1), 0);
  EXPECT_FLOAT_EQ(at(held, 6.9), 1);
  EXPECT_FLOAT_EQ(at(R"({"pulses": {"part": "bars", "by": 1}})", 3000), 1);
  EXPECT_THAT(errorOf([&] { read(R"({"pulses": {"part": "drum", "by": 1}})"); }), HasSubstr(R"(mean "drums"?)"));
}

TEST_F(Motions, AFormulaSeesTheTimeTheBeatAndWhatIsUnderIt) {
  EXPECT_FLOAT_EQ(at(R"({"base": 3, "formula": "value * t + beat"})", 2), 10);
  EXPECT_THAT(read(R"(["t", 1, {"rates": {"perS": -1}}])", Sort::Point).at({2}), IsNear(Vec3(2, 1, -2), 1e-6));
}

TEST_F(Motions, ARepeatComesRoundBouncesAndStops) {
  const char* bouncing = R"({"formula": "t", "repeat": {"every": "1 bar", "times": 3, "bounce": true}})";
  for (const auto& [timeS, value] : {std::pair(0.5, 0.5), {2.5, 1.5}, {4.5, 0.5}, {50.0, 2.0}})
    EXPECT_FLOAT_EQ(at(bouncing, timeS), value);
}

TEST_F(Motions, ColoursBlendAsLight) {
  EXPECT_THAT(read(R"({"base": "#ff0000", "moves": [{"to": "#0000ff"}]})", Sort::Color).at({0.5}),
              IsNear(Vec3(0.5, 0, 0.5), 1e-6));
}

}  // namespace
}  // namespace backlot::film
