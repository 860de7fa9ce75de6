#include <fmt/core.h>

#include "support/support.h"
#include "words/reading.h"

namespace backlot::words {
namespace {

/// The pattern, the view and the speed, then the code of each warning; or just the kind, when nothing goes past.
std::string journeyOf(const std::string& text) {
  const set::Brief brief = briefOf(text, shipped().vocabulary(), shipped().store());
  if (!brief.passing) return brief.kind;
  std::string said = fmt::format("{} {} {:g}", lastPart(brief.pattern), brief.passing->scene, brief.passing->speedMps);
  for (const Warning& warning : brief.warnings) said += " " + warning.code;
  return said;
}

TEST(Journey, AVehicleMovesUnlessItIsSaidNotTo) {
  EXPECT_EQ(journeyOf("INT. BUS - MOVING - DAY"), "bus town 9");
  EXPECT_EQ(journeyOf("INT. CAR - NIGHT"), "car country 16");
  EXPECT_EQ(journeyOf("the deck of a fishing boat"), "boat sea 4");
  EXPECT_EQ(journeyOf("a bus passing parked bicycles"), "bus town 9");
}

TEST(Journey, AVehicleThatStandsStillHasNoSpeed) {
  for (const char* text :
       {"a moored boat", "a boat, docked", "a fishing boat anchored at dawn", "EXT. BOAT - MOORED - DAY",
        "a boat tied up in the harbour", "a boat with its ramp down", "a boat. The ramp is down."})
    EXPECT_EQ(journeyOf(text), "boat sea 0") << text;
  for (const char* text :
       {"a parked car", "INT. CAR - PARKED - NIGHT", "a car with the engine off", "a car standing still"})
    EXPECT_EQ(journeyOf(text), "car country 0") << text;
}

TEST(Journey, AKindOfPlaceWithNoPatternCanTravelToo) {
  EXPECT_EQ(journeyOf("the car deck of a ferry"), " sea 5");
  EXPECT_EQ(journeyOf("the car deck of a ferry. The ramp is down."), " sea 0");
}

TEST(Journey, WordsChooseTheView) {
  EXPECT_EQ(journeyOf("a bus going through the countryside"), "bus country 9");
  EXPECT_EQ(journeyOf("a bus through the country"), "bus country 9");
  EXPECT_EQ(journeyOf("a car driving through town at night"), "car town 16");
  EXPECT_EQ(journeyOf("a car parked on a city street"), "car town 0");
  EXPECT_EQ(journeyOf("INT. BUS - COUNTRY ROAD - DAY"), "bus country 9");
}

TEST(Journey, AViewIsNeverTakenForTheFloor) {
  const set::Brief brief = briefOf("a car on a country road", shipped().vocabulary(), shipped().store());
  EXPECT_EQ(lastPart(brief.shell.floor), "car_floor");
}

TEST(Journey, AStatedFloorIsLongestAlongTheWay) {
  const set::Set set = solveWords("a 3 by 12 m bus").set;
  EXPECT_EQ(lastPart(set.pattern), "bus");
  EXPECT_THAT(set.room.sizeM, IsNear(Vec3(3, 2.25F, 12), 1e-4F));
}

TEST(Journey, AVehicleDoesNotGrowToHoldWhatIsAskedFor) {
  const set::Solved solved = solveWords("inside a car: three sofas");
  EXPECT_THAT(solved.set.room.sizeM, IsNear(Vec3(1.5F, 2, 2.5F), 1e-4F));
  EXPECT_THAT(messagesOf(solved.warnings), Contains(HasSubstr("sofa")));
}

TEST(Journey, ACarsOwnPartsAreNotAddedAndItGetsNoWall) {
  const set::Solved solved = solveWords("a car with open windows, a steering wheel and a wall clock");
  EXPECT_TRUE(std::ranges::none_of(solved.set.elements, &set::Element::isWall));
  EXPECT_THAT(messagesOf(solved.warnings), ElementsAre(HasSubstr("clock")));
}

TEST(Journey, AnUnknownViewWarnsAndABoatStaysAfloat) {
  EXPECT_EQ(journeyOf("a car driving through the desert"), "car town 16 set.view_unknown");
  EXPECT_EQ(journeyOf("a boat sailing through town"), "boat sea 4 set.view_unknown");
}

TEST(Journey, AVehicleCanBeJustAThingOrAWord) {
  EXPECT_EQ(journeyOf("a car in a farmyard"), "farmyard");
  EXPECT_EQ(journeyOf("two cars in an alley"), "alley");
  EXPECT_EQ(journeyOf("a car park"), "car_park");
  EXPECT_EQ(journeyOf("a car wash"), "");
}

}  // namespace
}  // namespace backlot::words
