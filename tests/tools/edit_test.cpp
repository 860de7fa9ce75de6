#include "support/tool_bench.h"

namespace backlot::tools {
namespace {

class Edit : public ToolBench {
 protected:
  Edit() {
    before_ =
        run("build_set",
            R"("name": "den", "words": "a 6 by 5 m room with a desk against the back wall, a lamp on the desk, a sofa against the right wall, a rug in the middle, and two stools")")
            .data;
  }

  Json edit(const std::string& words) {
    Json data = run("edit_set", R"("set": "den", "words": ")" + words + "\"").data;
    EXPECT_FALSE(run("check_set", R"("set": "den")").failedGate);
    return data;
  }
  std::string refused(const std::string& words) {
    return refusal("edit_set", R"("set": "den", "words": ")" + words + "\"");
  }

  static Json elementIn(const Json& set, const std::string& id) {
    for (const Json& element : set["elements"]) {
      if (element["id"] == id) return element;
    }
    return {};
  }
  static Vec3 placeIn(const Json& set, const std::string& id) {
    return Field(elementIn(set, id), id)["positionM"].vec3() * Vec3(1, 0, 1);
  }

  void expectTheRestAsItWas(const Json& after, const Names& changed) const {
    for (const Json& element : before_["elements"]) {
      if (contains(changed, element["id"].get<std::string>())) continue;
      EXPECT_EQ(elementIn(after, element["id"]), element);
    }
  }

  Json before_;
};

TEST_F(Edit, MovesAThingAndNothingElse) {
  const Json after = edit("move the sofa under the window");
  EXPECT_EQ(after["moved"], Json({"sofa_1"}));
  EXPECT_LT(glm::distance(placeIn(after, "sofa_1"), placeIn(after, "window_1")), 1.2F);
  expectTheRestAsItWas(after, {"sofa_1"});
}

TEST_F(Edit, WhatIsOnAThingGoesWithIt) {
  EXPECT_EQ(elementIn(edit("move the desk against the left wall"), "table_lamp_1")["on"], "desk_1");
  EXPECT_EQ(edit("remove the desk")["removed"], Json({"desk_1", "table_lamp_1"}));
}

TEST_F(Edit, BesideAThingIsNotOnIt) {
  EXPECT_EQ(elementIn(edit("add a small plant beside the desk"), "small_plant_1")["on"], "floor");
  EXPECT_NE(elementIn(edit("move the lamp next to the desk"), "table_lamp_1")["on"], "desk_1");
}

TEST_F(Edit, ItIsWhatTheLastCommandChanged) {
  const Json after = edit("could you add a side table, put a vase on it, and paint it blue");
  EXPECT_EQ(elementIn(after, "vase_1")["on"], "side_table_1");
  EXPECT_THAT(readFile(scratch_ / "sets/den.set.json"), HasSubstr("#3565ad"));
}

TEST_F(Edit, AnIdOfSeveralWordsIsItsElement) {
  EXPECT_EQ(edit("put table_lamp_1 on the sofa")["moved"], Json({"table_lamp_1"}));
}

TEST_F(Edit, PaintsTheShell) {
  EXPECT_EQ(edit("paint the back wall green")["changed"], Json({"wall_back"}));
  EXPECT_EQ(edit("change the floor to marble")["changed"], Json({"shell_floor"}));
  EXPECT_EQ(edit("paint the walls blue")["changed"].size(), 4);
}

TEST_F(Edit, CopiesResizesAndClears) {
  EXPECT_EQ(edit("duplicate stool_1")["added"], Json({"stool_3"}));
  const Json wider = edit("make the desk wider");
  EXPECT_GT(elementIn(wider, "desk_2")["sizeM"][0], elementIn(before_, "desk_1")["sizeM"][0]);
  EXPECT_EQ(elementIn(wider, "table_lamp_1")["on"], "desk_2");
  EXPECT_EQ(edit("clear the desk")["removed"], Json({"table_lamp_1"}));
  EXPECT_THAT(refused("clear the desk"), HasSubstr("nothing on it"));
}

TEST_F(Edit, APalmIsAPlant) { EXPECT_THAT(edit("add a palm")["added"].dump(), HasSubstr("palm")); }

TEST_F(Edit, SwapsInPlace) {
  const Json after = edit("swap the desk for an upright piano");
  EXPECT_LT(glm::distance(placeIn(after, "upright_piano_1"), placeIn(before_, "desk_1")), 0.5F);
  EXPECT_EQ(elementIn(after, "table_lamp_1")["on"], "upright_piano_1");
  expectTheRestAsItWas(after, {"desk_1", "table_lamp_1"});
}

TEST_F(Edit, WhatIsSwappedOnAWallHangsAsHighAsWhatWasThere) {
  const Json hung = edit("add a wall clock on the left wall");
  const std::string clock = hung["added"][0];
  run("move_elements", R"("set": "den", "moves": [{"element": ")" + clock + R"(", "byM": [0, -1.1, 0]}])");
  const Json after = edit("swap the clock for a dartboard");
  const float was = elementIn(hung, clock)["positionM"][1].get<float>() - 1.1F;
  EXPECT_NEAR(elementIn(after, after["added"][0])["positionM"][1].get<float>(), was, 0.15F);
}

TEST_F(Edit, TakesSeveralCommandsInTurn) {
  const Json after =
      edit("Remove the rug and the stools, then add an armchair facing the sofa and paint the sofa dark red.");
  EXPECT_THAT(after["removed"].get<Names>(), testing::UnorderedElementsAre("rug_1", "stool_1", "stool_2"));
  EXPECT_EQ(after["added"], Json({"armchair_1"}));
  EXPECT_EQ(after["changed"], Json({"sofa_1"}));
}

TEST_F(Edit, TakesRelationsAsJson) {
  const Json after =
      run("edit_set", R"("set": "den", "move": [{"element": "stool_1", "where": [{"is": "before", "to": "desk_1"}]}],
      "add": [{"piece": "mug", "where": {"is": "on", "to": "desk_1"}}])")
          .data;
  EXPECT_GT(placeIn(after, "stool_1").z, placeIn(after, "desk_1").z);
  EXPECT_EQ(elementIn(after, "mug_1")["on"], "desk_1");
}

TEST_F(Edit, ARedrawingKeepsWhatIsPinned) {
  const Json moved = edit("move the sofa against the left wall and pin the sofa");
  const Json after = edit("redraw");
  EXPECT_EQ(elementIn(after, "sofa_1"), elementIn(moved, "sofa_1"));
  EXPECT_EQ(elementIn(after, "window_1"), elementIn(before_, "window_1"));
  EXPECT_EQ(
      std::ranges::count(after["elements"], Json("kit.living.sofa"), [](const Json& one) { return one["piece"]; }), 1);
  EXPECT_EQ(
      std::ranges::count(after["elements"], Json("kit.furniture.stool"), [](const Json& one) { return one["piece"]; }),
      2);
}

TEST_F(Edit, APatternIsRedrawnRoundItsPinsToo) {
  const Json diner = run("build_set", R"("words": "a diner")").data;
  const Json after = run("edit_set", R"("set": "diner", "pin": ["jukebox_1"], "redraw": true)").data;
  EXPECT_EQ(elementIn(after, "jukebox_1"), elementIn(diner, "jukebox_1"));
  EXPECT_NEAR(after["elements"].size(), diner["elements"].size(), 15);
  EXPECT_FALSE(run("check_set", R"("set": "diner")").failedGate);
}

TEST_F(Edit, WhatCannotBeDoneChangesNothing) {
  EXPECT_THAT(refused("remove the rug and move the zebra to the corner"), HasSubstr(R"(den has no "zebra")"));
  EXPECT_THAT(refused("remove the stool"), HasSubstr("stool_1, stool_2"));
  EXPECT_THAT(refused("remove sofa_2"), HasSubstr(R"(did you mean "sofa_1"?)"));
  EXPECT_THAT(refused("move the sofa"), HasSubstr("does not say where"));
  EXPECT_THAT(refused("add a wuzzle"), HasSubstr("set.piece_not_made"));
  EXPECT_THAT(refused("swap the desk for no chairs"), HasSubstr("asks for none"));
  EXPECT_THAT(refused("tidy up"), HasSubstr("start with one of"));
  EXPECT_THAT(refused("add an airliner"), HasSubstr("set.no_room"));
  EXPECT_THAT(refusal("edit_set", R"("set": "den")"), HasSubstr("says nothing to change"));
  EXPECT_THAT(refusal("edit_set", R"("set": "den", "remove": ["shell_floor"])"), HasSubstr("no element"));
}

using Explain = ToolBench;

TEST_F(Explain, ItsBriefBuildsTheSetThatTheWordsDo) {
  for (const std::string words :
       {"a rainy diner at dusk with a red bicycle and no jukebox", "a moored boat", "the front of a bakery",
        "a den: a walnut desk under the window, a lamp on it, two armchairs facing the desk"}) {
    const std::string said = R"("words": ")" + words + "\"";
    const Json brief = run("explain_words", said).data["brief"];
    const std::string rest = R"(, "name": "one", "replace": true)";
    const Json hash = run("build_set", said + rest).data["hash"];
    EXPECT_EQ(run("build_set", R"("brief": )" + brief.dump() + rest).data["hash"], hash);
  }
}

TEST_F(Explain, SaysWhatWasReadGuessedAndPassedOver) {
  const Json data = run("explain_words", R"("words": "A study with a table with two chairs. Anna holds a mug.")").data;
  EXPECT_EQ(data["read"][0], Json({{"words", "study"}, {"as", "the place: study"}}));
  EXPECT_EQ(data["guessed"][0], Json({{"words", "chairs"}, {"as", "around the table"}}));
  EXPECT_THAT(data["passedOver"].dump(), HasSubstr(R"("words":"mug")"));
}

TEST_F(Explain, ABriefsKindIsBuiltAsItsNameWouldBe) {
  const auto built = [&](const std::string& brief) {
    run("build_set", R"("name": "one", "replace": true, "brief": )" + brief);
    return Field::load(scratch_ / "sets/one.set.json");
  };
  EXPECT_EQ(built(R"({"kind": "cave"})")["pattern"].text(), "pattern.set.cavern");
  for (const char* brief : {R"({"kind": "diner", "floorM": [3, 3]})", R"({"kind": "diner", "indoors": true})"}) {
    const Field set = built(brief);
    EXPECT_FALSE(set["pattern"]) << brief;
    EXPECT_TRUE(set["pieces"]["kit.diner.diner_booth"]) << brief;
  }
}

TEST_F(Explain, ABadBriefSaysWhere) {
  EXPECT_THAT(refusal("build_set", R"("brief": {"kind": "kichen"})"), HasSubstr(R"(did you mean "kitchen"?)"));
  EXPECT_THAT(refusal("build_set", R"("brief": {"asks": [{"piece": "mug", "where": {"is": "on", "to": "desk"}}]})"),
              HasSubstr("/asks/0/where/to"));
  EXPECT_THAT(refusal("build_set", R"("brief": {"asks": [{"piece": "mug", "where": {"is": "atop"}}]})"),
              HasSubstr("no choice"));
}

}  // namespace
}  // namespace backlot::tools
