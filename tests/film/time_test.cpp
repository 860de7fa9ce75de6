#include <random>

#include "film/midi.h"
#include "film/timing.h"
#include "support/support.h"

namespace backlot::film {
namespace {

using namespace std::string_literals;

Timing timingOf(const std::string& fields) { return readTiming(json("{" + fields + "}"), {}, {}); }

TEST(Clock, ATimeIsSecondsABarAndBeatOrACue) {
  Timing timing =
      timingOf(R"("tempo": {"bpm": 120, "start": 1}, "cues": [{"id": "drop", "at": "bar 3", "seconds": "2 bars"}])");
  const Clock clock(timing, {0, 30});
  for (const auto& [time, seconds] : std::map<std::string, double>{{"2.5", 2.5},
                                                                   {R"("2.5s")", 2.5},
                                                                   {R"("bar 1")", 1},
                                                                   {R"("Bar 2 beat 2.5")", 3.75},
                                                                   {R"("drop")", 5},
                                                                   {R"("drop.end")", 9},
                                                                   {R"("drop+2 beats - 0.25")", 5.75},
                                                                   {R"("end - 1 bar")", 28},
                                                                   {R"({"cue": "drop", "fallback": 7})", 5},
                                                                   {R"({"cue": "outro", "fallback": 7})", 7}})
    EXPECT_DOUBLE_EQ(clock.time(json(time)), seconds) << time;
  EXPECT_THAT(timing.cuesLacked, ElementsAre("outro"));
}

TEST(Clock, WithinASceneSecondsAreItsOwnAndBarsAreTheFilms) {
  Timing timing = timingOf(R"("tempo": {"bpm": 120})");
  const Clock scene = Clock(timing, {0, 30}).within({10, 20});
  EXPECT_EQ(scene.time(json("1")), 1);
  EXPECT_EQ(scene.time(json(R"("bar 7")")), 2);
  EXPECT_EQ(scene.time(json(R"("end")")), 10);
}

TEST(Clock, BarsCountOnAcrossThePartsOfTheMusic) {
  Timing timing = timingOf(R"("tempo": [{"bpm": 120, "bars": 2}, {"bpm": 60, "beatsPerBar": 3}])");
  const Clock clock(timing, {0, 30});
  EXPECT_EQ(clock.time(json(R"("bar 4 beat 2")")), 4 + 3 + 1);
  EXPECT_EQ(clock.length(json(R"("4 beats")"), 3), 2 * 0.5 + 2 * 1);
}

TEST(Clock, ATimelinesCuesReplaceTheFilmsById) {
  const Timing timing = readTiming(json(R"({"cues": [{"id": "a", "at": 1}, {"id": "b", "at": "a + 1"}]})"),
                                   json(R"({"cues": [{"id": "a", "at": 5}]})"), {});
  EXPECT_EQ(timing.cues.at(1).atS, 6);
}

TEST(Clock, WhatIsNotATimeIsRefusedWithTheCause) {
  Timing timing = timingOf(R"("cues": [{"id": "drop", "at": 1}])");
  const auto faultOf = [&](const char* time) {
    return errorOf([&] { std::ignore = Clock(timing, {0, 9}).time(json(time)); });
  };
  EXPECT_THAT(faultOf(R"("dorp")"), testing::AllOf(HasSubstr("film.no_cue"), HasSubstr(R"(did you mean "drop"?)")));
  EXPECT_THAT(faultOf(R"("bar 2")"), HasSubstr(R"(no "tempo")"));
  for (const char* time : {R"("")", R"("1,5")", R"("drop +")", R"("0:12")", R"("drop 2")"})
    EXPECT_THAT(faultOf(time), HasSubstr("is not a time")) << time;
  EXPECT_THAT(faultOf("30000"), HasSubstr("six hours"));
}

std::string trackOf(const std::string& events) {
  return "MTrk\0\0\0"s + static_cast<char>(events.size() + 4) + events + "\0\xff\x2f\0"s;
}

/// At 96 ticks a quarter, in 3/4: a bar at 120 a minute, and then 60. The bass uses running status and velocity 0.
std::string waltz() {
  return "MThd\0\0\0\6\0\1\0\3\0\x60"s + trackOf("\0\xff\x58\4\3\2\x18\x08\x82\x20\xff\x51\3\x0f\x42\x40"s) +
         trackOf("\0\xff\3\6Bass 1\0\xc0\x20\0\x90\x28\x7f\x60\x28\0\x82\x20\x2b\x40\x60\x80\x2b\0"s) +
         trackOf("\x30\x99\x24\x64\x10\x89\x24\0"s);
}

TEST(Midi, GivesPartsNotesAndTemposInSeconds) {
  const Music music = readMidi(waltz(), "waltz.mid", 10);
  ASSERT_THAT(keysOf(music.score), ElementsAre("bass_1", "drums"));
  const std::vector<Note>& bass = music.score.at("bass_1");
  ASSERT_EQ(bass.size(), 2);
  EXPECT_NEAR(bass[0].seconds, 0.5, 1e-9);
  EXPECT_EQ(bass[0].velocity, 1);
  EXPECT_NEAR(bass[1].atS, 10 + 1.5 + 1, 1e-9);
  EXPECT_NEAR(bass[1].seconds, 1, 1e-9);
  EXPECT_EQ(bass[1].pitch, 43);
  EXPECT_NEAR(music.score.at("drums").at(0).atS, 10.25, 1e-9);
  EXPECT_NEAR(music.grid.timeOfBar(2), 10 + 1.5 + 3, 1e-9);
}

TEST(Midi, ADamagedFileIsRefusedOrGivesFiniteNotes) {
  const std::string whole = waltz();
  for (size_t length = 0; length < whole.size(); ++length)
    EXPECT_THAT(errorOf([&] { readMidi(whole.substr(0, length), "a.mid"); }), HasSubstr("midi.invalid: a.mid"));
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (int round = 0; round < 5000; ++round) {
    std::string bytes = whole;
    for (int i = 0; i < 3; ++i) bytes[random() % bytes.size()] = static_cast<char>(random());
    try {
      for (const auto& [part, notes] : readMidi(bytes, "a.mid").score) {
        for (const Note& note : notes) EXPECT_TRUE(std::isfinite(note.atS) && note.seconds >= 0);
      }
    } catch (const Error& error) {
      EXPECT_EQ(error.code(), "midi.invalid");
    }
  }
}

}  // namespace
}  // namespace backlot::film
