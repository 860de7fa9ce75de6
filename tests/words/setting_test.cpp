// Where a place is, and in what light.
#include "set/presets.h"
#include "support/support.h"
#include "words/reading.h"

namespace backlot::words {
namespace {

set::Brief briefFor(const std::string& text) { return briefOf(text, shipped().vocabulary(), shipped().store()); }

std::string lookOf(const std::string& text) { return briefFor(text).source["look"].text(""); }

Names sceneryOf(const set::Brief& brief) {
  Names pieces;
  for (const set::Scenery& one : brief.scenery) pieces.push_back(lastPart(one.piece));
  return pieces;
}

TEST(Look, IsAskedForByItsNameInAnyNaturalForm) {
  for (const auto& [text, look] : {std::pair("a neon street at night", "neon_night"),
                                   {"a neon-lit street", "neon_night"},
                                   {"a firelit study", "firelight"},
                                   {"a bedroom lit by firelight", "firelight"},
                                   {"a candlelit dining room", "candlelight"},
                                   {"a dining room by candlelight", "candlelight"},
                                   {"a hall lit by candles", "candlelight"},
                                   {"a park on an overcast day", "overcast"},
                                   {"an office in noir light", "noir"},
                                   {"a field in storm light", "storm"},
                                   {"a desert at high noon", "high_noon"},
                                   {"a cathedral under water", "underwater"},
                                   {"a cathedral under the sea", "underwater"},
                                   {"a torchlit great hall", "torchlight"}}) {
    EXPECT_EQ(lookOf(text), look) << text;
    EXPECT_THAT(messagesOf(briefFor(text).warnings), IsEmpty()) << text;
  }
}

TEST(Look, IsNotAskedForByAThingOrByWhatAPlaceIsOf) {
  for (const char* text : {"a space museum", "a space station corridor", "a fire station", "a bar with a neon light",
                           "a study with a candle", "a study with a desk lit by a candle", "a studio apartment",
                           "a kitchen. Ann stares in horror.", "a kitchen. She holds a cup under water."})
    EXPECT_EQ(lookOf(text), "") << text;
}

TEST(Look, BringsWhatItIsTheLightOf) {
  EXPECT_THAT(elementsOf(solveWords("a bedroom by candlelight").set, "candle"), Not(IsEmpty()));
  EXPECT_EQ(elementsOf(solveWords("a bedroom by candlelight, with one candle").set, "candle").size(), 1);
  EXPECT_THAT(elementsOf(solveWords("a candlelit bedroom with no candles").set, "candle"), IsEmpty());
  EXPECT_THAT(elementsOf(solveWords("a firelit tavern").set, "fireplace"), IsEmpty());
  // That look is its own, so it has its candles, and needs no table for more.
  const set::Set crypt = solveWords("a crypt by candlelight").set;
  EXPECT_THAT(elementsOf(crypt, "candle_cluster"), Not(IsEmpty()));
  EXPECT_THAT(elementsOf(crypt, "table"), IsEmpty());
  EXPECT_THAT(messagesOf(briefFor("by candlelight").warnings), IsEmpty());
}

TEST(Look, ThatIsAskedForIsKeptAtAnyHour) {
  const set::Set set = solveWords("a noir office at noon").set;
  EXPECT_EQ(set.lighting, "noir");
  EXPECT_EQ(set.preset().lighting.timeOfDay, 12.5F);
  EXPECT_EQ(solveWords("an underwater reef at night").set.lighting, "night");
}

TEST(Setting, UnderWaterAndSpaceAreNoLawn) {
  for (const char* text : {"under water", "EXT. UNDER THE SEA", "a sunken ship", "EXT. SPACE", "in space",
                           "a bedroom in space", "a laboratory on the moon", "INT. SPACESHIP - GALLEY"}) {
    const set::Brief brief = briefFor(text);
    EXPECT_TRUE(set::isBeyondWeather(brief)) << text;
    EXPECT_THAT(brief.shell.floor, Not(HasSubstr("grass"))) << text;
    EXPECT_THAT(sceneryOf(brief), Not(Contains("grass_ground"))) << text;
  }
  EXPECT_FALSE(set::isBeyondWeather(briefFor("a cosy space with a sofa")));
}

TEST(Setting, ThePhraseThatChoseThePatternIsNoMissingThing) {
  for (const char* text : {"a spaceship", "a starship", "a space station"}) {
    const set::Brief brief = briefFor(text);
    EXPECT_EQ(lastPart(brief.pattern), "spaceship_corridor");
    EXPECT_THAT(messagesOf(brief.warnings), IsEmpty()) << text;
  }
}

TEST(Setting, AVesselsRoomsAreAtSea) {
  for (const char* text : {"a ferry lounge with windows", "INT. FERRY - LOUNGE", "INT. SHIP - GALLEY",
                           "a bar on a cruise ship", "a ship's library", "a bedroom at sea"}) {
    const set::Brief brief = briefFor(text);
    EXPECT_EQ(brief.passing.value_or(set::Passing()).scene, "sea") << text;
    EXPECT_THAT(sceneryOf(brief), ElementsAre("ship_hull")) << text;
  }
  for (const char* text : {"a ship museum", "a lounge with a model ship", "a cafe by the sea"})
    EXPECT_FALSE(briefFor(text).passing) << text;
}

TEST(Setting, AFerrysLoungeIsNoLivingRoom) {
  for (const char* text : {"a ferry lounge", "INT. FERRY - LOUNGE - DAY", "the lounge of a ferry"})
    EXPECT_EQ(briefFor(text).kind + briefFor(text).pattern, "ferry_lounge") << text;
}

TEST(Setting, WhatHappensOutsideDoesNotMoveThePlace) {
  EXPECT_EQ(briefFor("a shed. Outside, the wind howls.").kind, "shed");
}

TEST(Setting, AKindCanBeNamedByWhatItIsOf) {
  const set::Brief deck = briefFor("the deck of an old ferry");
  EXPECT_GE(std::min(deck.leastSizeM.x, deck.leastSizeM.z), 8);
  EXPECT_EQ(lastPart(briefFor("a street of houses").pattern), "house_street");
}

TEST(Setting, NothingFallsUnderWaterOrOnTheMoon) {
  for (const char* text : {"a kelp forest in the rain", "the moon in the snow"}) {
    const set::Solved solved = solveWords(text);
    EXPECT_THAT(solved.set.preset().lighting.weather, IsEmpty()) << text;
    EXPECT_THAT(messagesOf(solved.warnings), ElementsAre(HasSubstr("left out"))) << text;
  }
  EXPECT_THAT(briefFor("a bank vault in the rain").weather, ElementsAre("rain"));
}

}  // namespace
}  // namespace backlot::words
