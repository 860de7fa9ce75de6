#include "words/reading.h"
#include "kit/daylight.h"

#include <fmt/core.h>

#include "support/support.h"

namespace backlot::words {
namespace {

set::Brief read(const std::string& text) { return briefOf(text, shipped().vocabulary(), shipped().store()); }

/// "2 chair, 0 rug"
std::string asked(const std::string& text) {
  Names asks;
  for (const set::Ask& ask : read(text).asks) {
    if (!ask.thing.givesWay)
      asks.push_back(fmt::format("{} {}", ask.count, ask.count > 0 ? lastPart(ask.thing.pieces[0]) : ask.words));
  }
  return joined(asks);
}

size_t countIn(const std::string& text, const std::string& piece) {
  return elementsOf(solveWords(text).set, piece).size();
}

TEST(Words, TheHeadNounDecidesAndTheLongestNameWins) {
  EXPECT_EQ(asked("a room with a couch, a lamp post, a swinging lamp and a chest of drawers"),
            "1 sofa, 1 street_lamp, 1 pendant_lamp, 1 chest_of_drawers");
  EXPECT_EQ(asked("a room: a ship's wheel, a night stand"), "1 ships_wheel, 1 bedside_table");
  EXPECT_EQ(asked("A room. Lanterns sway between the barrels."), "3 lantern, 3 barrel");
}

TEST(Words, CountsAreRead) {
  EXPECT_EQ(
      asked("a room with twenty-four mugs, a pair of armchairs, 3 crates, two dozen plates and windows all round"),
      "24 mug, 2 armchair, 3 crate, 24 plate, 6 window");
  EXPECT_EQ(asked("a room with curtains, a crate and another crate"), "1 curtains, 2 crate");
}

TEST(Words, ThreeStepsAreOneFlight) {
  const std::vector<set::Element> flights = elementsOf(solveWords("a room with three steps").set, "stairs");
  ASSERT_EQ(flights.size(), 1);
  EXPECT_EQ(flights[0].piece.params.at("steps"), 3);
}

TEST(Words, NoAndWithoutDenyAWholeList) {
  EXPECT_EQ(asked("a room with a bed and no sofa, rug or mirror"), "1 bed, 0 sofa, 0 rug, 0 mirror");
  EXPECT_EQ(asked("a room without a rug and a mirror but with a bed"), "0 rug, 0 mirror, 1 bed");
  EXPECT_EQ(asked("a room with no rug and a bed"), "0 rug, 1 bed");
  EXPECT_EQ(countIn("a windowless room", "window"), 0);
  EXPECT_EQ(countIn("a living room without a sofa", "sofa"), 0);
}

TEST(Words, AStatedCountIsExactEvenInAPattern) {
  EXPECT_EQ(countIn("an office with two desks", "desk"), 2);
  EXPECT_EQ(countIn("a jazz club with seven bar stools", "bar_stool"), 7);
  EXPECT_EQ(countIn("a room with thirty chairs", "chair"), 30);
}

TEST(Words, APatternGainsWhatIsNamed) {
  for (int seed = 0; seed < 4; ++seed) {
    const set::Set set = solveWords("a kitchen with a kettle and a bicycle", seed).set;
    EXPECT_EQ(set.pattern, "pattern.set.kitchen");
    EXPECT_EQ(elementsOf(set, "kettle").size(), 1);
    EXPECT_EQ(elementsOf(set, "bicycle").size(), 1);
  }
}

TEST(Words, ASofaThatNothingIsSaidOfKeepsToAWall) {
  for (int seed = 0; seed < 6; ++seed) {
    const set::Set set =
        solveWords("a room with a sofa, a coffee table, a bookshelf, a floor lamp and a rug", seed).set;
    const Vec3 fromWalls = set.room.sizeM / 2.0F - glm::abs(elementsOf(set, "sofa").at(0).originM);
    EXPECT_LT(std::min(fromWalls.x, fromWalls.z), 0.7F) << seed;
  }
}

TEST(Words, APlaceThatHasTheThingGainsNoSecond) {
  EXPECT_EQ(countIn("a study with a globe", "floor_globe"), 1);
  EXPECT_EQ(countIn("a study with a globe", "globe"), 0);
}

TEST(Words, AThingIsNotAnsweredByAnotherWhoseTagEndsInItsName) {
  EXPECT_EQ(countIn("a meadow with a tree", "tree"), 1);
  EXPECT_EQ(countIn("a break room with a tree", "tree"), 1);
}

TEST(Words, WhatAStreetGainsStandsOnItsPavement) {
  EXPECT_GT(elementsOf(solveWords("a street with a phone booth").set, "phone_booth").at(0).originM.y, -0.01F);
}

TEST(Words, AKindKeepsWhatItHasUnlessDenied) {
  EXPECT_GT(countIn("a campsite", "dome_tent"), 0);
  EXPECT_EQ(countIn("a campsite with no tent", "dome_tent"), 0);
}

TEST(Words, APatternsOwnLooksAreChosenByHourOrByName) {
  EXPECT_EQ(solveWords("INT. DINER - NIGHT").set.lighting, "night");
  EXPECT_EQ(solveWords("a jazz club after hours").set.lighting, "after_hours");
  EXPECT_EQ(read("a diner at three in the morning").timeOfDay, 3);
}

TEST(Words, SoftSurfacesTakeOnlyWhatIsSaidToBeOnThem) {
  EXPECT_EQ(elementsOf(solveWords("a room with a bed and a teapot").set, "teapot").at(0).on, "table_1");
  EXPECT_EQ(elementsOf(solveWords("a living room with a laptop on the sofa").set, "laptop").at(0).on, "sofa_1");
}

TEST(Words, ThingsGoOnWhatTheyAreSaidToBeOn) {
  const set::Set set = solveWords("a room with a table, a desk with a lamp on it, and a globe on the table").set;
  EXPECT_EQ(elementsOf(set, "table_lamp").at(0).on, "desk_1");
  EXPECT_EQ(elementsOf(set, "globe").at(0).on, "table_1");
}

TEST(Words, ChairsFindTheTableAndSmallThingsAreGivenOne) {
  for (const set::Element& chair : elementsOf(solveWords("a room with four chairs and a table").set, "chair"))
    EXPECT_EQ(chair.with, "table_1");
  EXPECT_EQ(elementsOf(solveWords("a room with a radio").set, "valve_radio").at(0).on, "table_1");
}

TEST(Words, WhatPeopleHoldIsTheirs) {
  EXPECT_EQ(asked("INT. ROOM - DAY. She is on her phone, a laptop on her lap, beside her bed."), "1 bed");
}

TEST(Words, AThingThatNoPieceIsIsSaidInTheUsersWords) {
  const Warnings warnings = read("a garden with a Flux Capacitor, a bench and three wuzzles").warnings;
  ASSERT_EQ(warnings.size(), 2);
  EXPECT_EQ(warnings[0].code, "set.piece_not_made");
  EXPECT_EQ(warnings[0].subject, "Flux Capacitor");
  EXPECT_EQ(warnings[1].subject, "wuzzles");
  EXPECT_THAT(messagesOf(read("a room with a milking chair").warnings), ElementsAre(HasSubstr("set.piece_stands_in")));
  EXPECT_THAT(messagesOf(read("a room with a trouser press").warnings), ElementsAre(HasSubstr("set.piece_not_made")));
  EXPECT_THAT(messagesOf(read("zxqv").warnings), ElementsAre(HasSubstr("set.place_unknown")));
}

TEST(Words, AnUnknownPlaceIsSaidAndStillDressed) {
  const set::Brief brief = read("a quibbling zorp with a sofa");
  ASSERT_EQ(brief.warnings.size(), 1);
  EXPECT_EQ(brief.warnings[0].subject, "quibbling zorp");
  EXPECT_EQ(asked("a quibbling zorp with a sofa"), "1 sofa");
  EXPECT_THAT(read("a sofa and a rug").warnings, IsEmpty());
}

TEST(Words, TheFrontOfAPlaceBearsItsName) {
  EXPECT_EQ(elementsOf(solveWords("the front of a bakery").set, "storefront").at(0).piece.label, "BAKERY");
}

TEST(Words, AThingWithNoRoomIsSaidToo) {
  EXPECT_THAT(messagesOf(solveWords("a 2 by 2 metre room with three grand pianos").warnings),
              Contains(HasSubstr("set.piece_not_made")));
}

TEST(Words, AStatedFloorIsKept) {
  for (const char* text : {"a 4 by 7 metre room", "a room, 7m x 4m", "a 4×7 m room", "a room measuring 700 by 400 cm",
                           "a 4,0 x 7,0 m room"}) {
    EXPECT_THAT(solveWords(text).set.room.sizeM, IsNear(Vec3(7, 2.8F, 4), 1e-3F)) << text;
  }
  EXPECT_NEAR(solveWords("a 12' x 20' room").set.room.sizeM.x, 6.096F, 0.01F);
  EXPECT_FALSE(read("a room with a 2 by 3 metre rug").isSizeStated);
}

TEST(Words, NameTheShellsStuff) {
  const set::Shell shell = read("a room with brick walls and a concrete floor").shell;
  EXPECT_EQ(lastPart(shell.wall), "brick_wall");
  EXPECT_EQ(lastPart(shell.floor), "concrete_floor");
  EXPECT_EQ(lastPart(read("a steel deck").shell.floor), "steel_floor");
}

TEST(Words, TimeAndWeatherChooseTheLight) {
  const kit::Lighting noon = solveWords("a park").set.preset().lighting;
  const kit::Lighting night = solveWords("a park at night in the fog").set.preset().lighting;
  EXPECT_EQ(kit::partOfDay(night.timeOfDay), kit::PartOfDay::Night);
  EXPECT_THAT(night.weather, ElementsAre("fog"));
  EXPECT_LT(night.key.intensity, noon.key.intensity / 4);
  EXPECT_GT(night.fog.density, 3 * noon.fog.density);
  EXPECT_LT(solveWords("a park at dawn").set.preset().lighting.key.elevationDeg, 20);
  EXPECT_EQ(solveWords("a room on a foggy evening").set.preset().lighting.fog.density, 0);
  EXPECT_EQ(read("a room at 9:30 p.m.").timeOfDay, 21.5F);
  EXPECT_FALSE(read("a night club").timeOfDay);
  EXPECT_THAT(read("a park, no rain").weather, IsEmpty());
}

TEST(Words, ReadTheSameHoweverTheyAreTyped) {
  for (const char* text :
       {"CHILD’S ROOM — WITH TWO SOFAS & A CAFÉ CHAIR", "  child's room\twith two  sofas,\r\na cafe\u0301 chair.\n",
        "\xEF\xBB\xBF\"child's\u00a0room\" (with 2 sofas and a café-chair)"}) {
    EXPECT_EQ(asked(text), "2 sofa, 1 bentwood_chair") << text;
  }
}

TEST(Words, BadWordsAreRefused) {
  for (const char* text : {"", "  \n", "?!"}) EXPECT_THAT(errorOf([&] { read(text); }), HasSubstr("words.empty"));
  EXPECT_THAT(errorOf([] { read("a room with a million chairs"); }), HasSubstr("words.too_many"));
  EXPECT_THAT(errorOf([] { read("a room with 1,000,000 chairs"); }), HasSubstr("words.too_many"));
  EXPECT_THAT(errorOf([] { read("a 500 by 3 metre room"); }), HasSubstr("words.bad_size"));
  EXPECT_THAT(errorOf([] { read(std::string(5000, 'a')); }), HasSubstr("words.too_long"));
  EXPECT_THAT(errorOf([] { read("caf\xE9"); }), HasSubstr("words.not_text"));
}

}  // namespace
}  // namespace backlot::words
