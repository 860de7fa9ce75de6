#include "words/place.h"

#include "support/support.h"

namespace backlot::words {
namespace {

/// A library of its own, so that the rules are tested apart from what ships.
const Vocabulary& vocabulary() {
  static const Vocabulary kVocabulary = [] {
    const auto pattern = [](const std::string& id, const std::string& more) {
      return json(R"({"version": 1, "id": "pattern.set.)" + id + R"(", "name": ")" + id + R"(", )" + more + "}");
    };
    return Vocabulary(
        shipped().catalog(), project::rootsOf(project::Project(".").all(project::kWords)),
        {json(R"({"version": 1, "kinds": [
                         {"id": "corridor", "names": ["hallway"]}, {"id": "classroom"}, {"id": "shop"}, {"id": "station"}, {"id": "bank"},
                         {"id": "diner", "names": ["noodle bar"]}, {"id": "club"}, {"id": "park", "indoors": false},
                         {"id": "market", "indoors": false, "like": ["street"]}, {"id": "forest", "indoors": false},
                         {"id": "deck", "indoors": false}, {"id": "car_deck", "indoors": false, "like": ["deck"], "leastFloorM": 8}]})")},
        {pattern("hospital_corridor", R"("tags": ["hospital"])"),
         pattern("starship_corridor", R"("tags": ["starship", "space station"])"),
         pattern("classroom", R"("tags": ["school"])"),
         pattern("diner", R"("tags": ["malt shop"], "sizeM": [9, 3, 7])"),
         pattern("jazz_club", R"("tags": ["club", "speakeasy"])"),
         pattern("city_street", R"("tags": ["street", "city"], "indoors": false)"),
         pattern("forest", R"("indoors": false)"), pattern("kelp_forest", R"("tags": ["kelp"], "indoors": false)"),
         pattern("boat", R"("tags": ["deck"], "indoors": false, "sizeM": [2.6, 2, 7])"),
         pattern(
             "moon",
             R"("tags": ["lunar", "radio", "dusty"], "description": "A lander among craters.", "indoors": false)")});
  }();
  return kVocabulary;
}

/// "kind pattern side", with "-" for none.
std::string read(const std::string& text, std::optional<bool> askedIndoors = {}) {
  const Description description = describe(text, vocabulary());
  const Place place = placeOf(description, vocabulary(), askedIndoors);
  return (place.kind != nullptr ? place.kind->id : "-") + " " +
         (place.pattern != nullptr ? lastPart(place.pattern->id) : "-") + (place.indoors ? " in" : " out");
}

TEST(Place, ItsKindIsTheHeadNounOfItsName) {
  EXPECT_EQ(read("EXT. FERRY - UPPER DECK - NIGHT"), "deck boat out");
  EXPECT_EQ(read("INT. DR. FOREST'S CLASSROOM - DAY"), "classroom classroom in");
  EXPECT_EQ(read("The Green Door: a smoky jazz club"), "club jazz_club in");
  EXPECT_EQ(read("a rainy night in a small, quiet diner"), "diner diner in");
  EXPECT_EQ(read("a classroom near a park"), "classroom classroom in");
}

TEST(Place, OfAKindIsOnlyEverAPatternOfThatKind) {
  EXPECT_EQ(read("a city park"), "park - out");
  EXPECT_EQ(read("a school corridor"), "corridor - in");
  EXPECT_EQ(read("a hallway in a hospital"), "corridor hospital_corridor in");
  EXPECT_EQ(read("a noodle bar"), "diner diner in");
  EXPECT_EQ(read("a market"), "market city_street out");
  EXPECT_EQ(read("a forest"), "forest forest out");
  EXPECT_EQ(read("a forest of kelp"), "forest kelp_forest out");
}

TEST(Place, OfNoKindNeedsADistinctiveWordOrTwoFromADescription) {
  EXPECT_EQ(read("somewhere lunar"), "- moon out");
  EXPECT_EQ(read("a speakeasy"), "- jazz_club in");
  EXPECT_EQ(read("craters and a lander"), "- moon out");
  EXPECT_EQ(read("a lander"), "- - out");
}

TEST(Place, IsNeverChosenByCommonThingsLooksOrHalfATag) {
  EXPECT_EQ(read("a dusty cubbyhole: a radio"), "- - in");
  EXPECT_EQ(read("a gift shop"), "shop - in");
  EXPECT_EQ(read("a police station"), "station - in");
}

TEST(Place, IsIndoorsOrOutByItsHeadingThenItsWordsThenItsKind) {
  EXPECT_EQ(read("ext. diner - day"), "diner - out");
  EXPECT_EQ(read("INT./EXT. DINER"), "diner diner in");
  EXPECT_EQ(read("the front of a bank"), "bank - out");
  EXPECT_EQ(read("inside a market"), "market - in");
  EXPECT_EQ(read("a market, indoors"), "market - in");
  EXPECT_EQ(read("a diner, rain outside"), "diner diner in");
  EXPECT_EQ(read("two pine trees and a boulder"), "- - out");
}

TEST(Place, AnAskedTypeYieldsOnlyToAPatternThatTheWordsName) {
  EXPECT_EQ(read("a kelp forest", true), "forest kelp_forest out");
  EXPECT_EQ(read("a park", true), "park - in");
}

TEST(Place, APatternMustBeBigEnough) {
  EXPECT_EQ(read("the car deck of a ferry"), "car_deck - out");
  EXPECT_EQ(read("a 3 by 4 metre diner"), "diner - in");
  EXPECT_EQ(read("an 8 by 10 metre diner"), "diner diner in");
}

}  // namespace
}  // namespace backlot::words
