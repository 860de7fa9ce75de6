#include "set/document.h"
#include "set/plan_set.h"
#include "support/support.h"
#include "words/reading.h"

namespace backlot::set {
namespace {

constexpr const char* kKeep = "AAA#BB\nAAA.BB\n#.###.\n#.....\nCC#.##\nA: a tavern\nB: a library with a globe\n";

Plan planOf(const std::string& text) {
  Warnings warnings;
  return readPlan(text, "plan.txt", warnings);
}

Names spacesOf(const std::string& text) {
  Names spaces;
  for (const Space& space : planOf(text).spaces)
    spaces.push_back(space.id + " " + std::to_string(space.squares.size()));
  return spaces;
}

Solved laid(const std::string& text, const Masonry& masonry = {}, int seed = 0) {
  const Plan plan = planOf(text);
  std::map<char, Brief> briefs;
  for (const auto& [letter, words] : plan.words)
    briefs.emplace(letter, words::briefOf(words, shipped().vocabulary(), shipped().store(), {.indoors = true}));
  return lay(plan, briefs, masonry, seed, shipped().catalog(), shipped().store());
}

auto countOf(const Set& set, const std::string& piece) {
  return std::ranges::count(set.elements, piece, [](const Element& one) { return lastPart(one.piece.ref); });
}

TEST(Plan, SquaresOfOneCharacterThatJoinAreASpace) {
  EXPECT_THAT(spacesOf("AA.B/A#.B/##.#/#AA#"), ElementsAre("room_a 3", "corridor_1 3", "room_b 2", "room_a_2 2"));
}

TEST(Plan, ReadsTheSameHoweverItIsTyped) {
  for (const std::string text : {"AA.BB\nAA#BB\n", "\uFEFFAA.BB\r\nAA#BB\r\n", "AA.BB\rAA#BB\r",
                                 "\n\n  aa-bb  \n  aa bb\n\n", "#######\n#AA+BB#\n#AA#BB#\n#######"})
    EXPECT_EQ(planOf(text).spaceOf, planOf("AA.BB/AA#BB").spaceOf) << text;
}

TEST(Plan, WordsForRoomsMayFollowOnOneLine) {
  EXPECT_THAT(planOf("A.B/a: a bar/grill/ B : a cell").words,
              ElementsAre(std::pair('A', " a bar/grill"), std::pair('B', " a cell")));
}

TEST(Plan, MistakesAreNamedWithTheirPlace) {
  const auto refusal = [](const std::string& text) { return errorOf([&] { planOf(text); }); };
  EXPECT_THAT(refusal("AA\nA*"), HasSubstr("plan.txt:2:2: a square is"));
  EXPECT_THAT(refusal("A\tB"), HasSubstr("a tab"));
  EXPECT_THAT(refusal("##\n"), HasSubstr("has no rooms"));
  EXPECT_THAT(refusal("A\nA: a bar\na: a cell"), HasSubstr("plan.txt:3: says what a is for a second time"));
  EXPECT_THAT(refusal(std::string(31, 'A')), HasSubstr("the limits are 30 a side"));
  EXPECT_THAT(refusal(std::string("\xFF\xFE"
                                  "A\0A\0",
                                  6)),
              HasSubstr("save it as UTF-8"));
}

TEST(Plan, WarnsOfARoomThatNoWayLeadsToAndOfWordsForNoRoom) {
  Warnings warnings;
  readPlan("A.B#C\nD: a bar", "plan.txt", warnings);
  EXPECT_THAT(messagesOf(warnings), ElementsAre(HasSubstr("from room_a to room_c"), HasSubstr("has no room D")));
}

TEST(Plan, EachSquareHasItsFloorAndCeilingAndEachEdgeItsWallOrDoorway) {
  const Set set = laid("AA./AA#").set;
  EXPECT_EQ(countOf(set, "grid_floor"), 5);
  EXPECT_EQ(countOf(set, "grid_ceiling"), 5);
  EXPECT_EQ(countOf(set, "grid_wall"), 7 + 2);
  EXPECT_EQ(countOf(set, "grid_door"), 2);
  EXPECT_EQ(countOf(set, "grid_lintel"), 3);
  EXPECT_EQ(countOf(set, "grid_wall_quarter"), 6);
  EXPECT_EQ(countOf(set, "grid_inner_corner"), 8);
  EXPECT_EQ(countOf(laid("AA/A#").set, "grid_outer_corner"), 1);
}

TEST(Plan, AFlatWallIsTwoDozenTriangles) {
  const auto trianglesOf = [](const std::string& piece) {
    return shipped().store().piece({"kit.modular." + piece}).triangleCount();
  };
  EXPECT_LE(trianglesOf("grid_wall"), 24);
  EXPECT_GT(trianglesOf("grid_wall_ribbed"), 200);
}

TEST(Plan, TheWornShareAndRibsChooseItsPieces) {
  const auto wornIn = [](float share) {
    const Set set = laid("AAAA/AAAA/AAAA", {.wornShare = share, .isRibbed = true}).set;
    EXPECT_EQ(countOf(set, "grid_wall_ribbed"), 14);
    return std::ranges::count_if(set.elements, [](const Element& one) {
      return lastPart(one.piece.ref) == "grid_wall_ribbed" && one.piece.params.at("worn") > 0;
    });
  };
  EXPECT_EQ(wornIn(0), 0);
  EXPECT_THAT(wornIn(0.5F), testing::AllOf(testing::Gt(2), testing::Lt(12)));
  EXPECT_EQ(wornIn(1), 14);
}

TEST(Plan, IsDressedSoundlyInEveryTheme) {
  int seed = 0;
  for (const auto& [id, theme] : shipped().catalog().themes()) {
    Set set = laid(kKeep, {.theme = id, .wornShare = 0.5F, .isRibbed = seed % 2 == 1}, seed).set;
    set.id = "keep";
    Warnings warnings;
    const Set opened = readSet({toJson(set), "keep.set.json"}, warnings);
    EXPECT_THAT(faultsIn(opened), IsEmpty()) << id;
    EXPECT_EQ(opened.theme->id, id);
    EXPECT_GE(countOf(opened, "floor_globe"), 1) << id;
    EXPECT_EQ(opened.shot("room_b").id, "room_b");
    ++seed;
  }
}

}  // namespace
}  // namespace backlot::set
