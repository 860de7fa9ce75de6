#include "base/hash.h"
#include "support/tool_bench.h"

namespace backlot::tools {
namespace {

constexpr const char* kPlinth = R"({"id": "plinth", "name": "plinth", "materials": {"m": {"baseColor": "@marble"}},
    "parts": [{"shape": "box", "size": [0.4, 1, 0.4], "material": "m"}]})";

class Tools : public ToolBench {
 protected:
  Tools() { run("build_set", R"("words": "a 6 by 5 m room with a table and a sofa", "name": "den")"); }

  Json den(const std::string& pointer) {
    return run("read_document", R"("document": "set.den", "pointer": ")" + pointer + "\"").data["value"];
  }
};

TEST_F(Tools, BuildSetNeverWritesOverAnotherSetUnasked) {
  EXPECT_EQ(run("build_set", R"("words": "a study")").data["set"], "study");
  EXPECT_EQ(run("build_set", R"("words": "a study")").data["set"], "study");
  EXPECT_EQ(run("build_set", R"("words": "a study", "seed": 1)").data["set"], "study_2");
  EXPECT_THAT(refusal("build_set", R"("words": "a park", "name": "den")"), HasSubstr("set.exists"));
  EXPECT_EQ(run("build_set", R"("words": "a park", "name": "den", "replace": true)").data["indoors"], false);
}

TEST_F(Tools, ASetsNameStaysInsideTheProject) {
  EXPECT_EQ(run("build_set", R"("words": "a room", "name": "../../Café Noir")").data["path"],
            (scratch_ / "sets/cafe_noir.set.json").string());
}

TEST_F(Tools, BuildSetTakesAWrittenBrief) {
  const Json data =
      run("build_set", R"("brief": {"sizeM": [7, 3, 4], "things": [{"piece": "barrel", "at": [1, 0]}]})").data;
  EXPECT_EQ(data["sizeM"], Json({7, 3, 4}));
  EXPECT_THAT(data["elements"].dump(), HasSubstr(R"("id":"barrel_1")"));
}

TEST_F(Tools, AddPieceFollowsDressingRulesAndMovesNothing) {
  const Json before = den("/elements");
  EXPECT_EQ(run("add_piece", R"("set": "den", "piece": "table_lamp")").data["elements"][0]["on"], "table_1");
  EXPECT_EQ(run("add_piece", R"("set": "den", "piece": "chair", "count": 2)").data["elements"].size(), 2);
  const Json after = den("/elements");
  EXPECT_TRUE(std::equal(before.begin(), before.end(), after.begin()));
  EXPECT_EQ(after.back()["with"], "table_1");
  EXPECT_EQ(den("/marks").back()["element"], "chair_2");
  EXPECT_EQ(den("/presets/2/practicals").back()["element"], "table_lamp_1");
  EXPECT_FALSE(run("check_set", R"("set": "den")").failedGate);
}

TEST_F(Tools, AddPieceRefusesWhatItCannotDo) {
  EXPECT_THAT(refusal("add_piece", R"("set": "den", "piece": "soffa")"), HasSubstr(R"(did you mean "sofa"?)"));
  EXPECT_THAT(refusal("add_piece", R"("set": "den", "piece": "sofa", "params": {"width": 2})"),
              HasSubstr(R"(no param "width")"));
  EXPECT_THAT(refusal("add_piece", R"("set": "den", "piece": "mug", "on": "table_9")"),
              HasSubstr(R"(did you mean "table_1"?)"));
  EXPECT_THAT(refusal("add_piece", R"("set": "den", "piece": "mug", "count": 1000000)"), HasSubstr("/count"));
  EXPECT_THAT(refusal("add_piece", R"("set": "den", "piece": "townhouse")"), HasSubstr("set.no_room"));
  EXPECT_THAT(refusal("add_piece", R"("set": "dem", "piece": "mug")"), HasSubstr("document.not_found"));
  EXPECT_THAT(refusal("add_piece", R"("set": "den", "peice": "mug")"), HasSubstr(R"(did you mean "piece"?)"));
}

TEST_F(Tools, ResurfacingChangesEveryWallAndKeepsItsSize) {
  const Json before = den("/elements");
  EXPECT_EQ(run("resurface_set", R"("set": "den", "piece": "brick_wall")").data["surface"], "walls");
  const Json after = den("/elements");
  int walls = 0;
  for (size_t i = 0; i < after.size(); ++i) {
    const bool isAWall = after[i]["id"].get<std::string>().starts_with("wall_") && after[i]["role"] == "shell";
    walls += isAWall ? 1 : 0;
    if (!isAWall) {
      EXPECT_EQ(after[i], before[i]);
      continue;
    }
    EXPECT_EQ(lastPart(after[i]["piece"].get<std::string>()), "brick_wall");
    EXPECT_EQ(after[i]["params"]["w"], before[i]["params"]["w"]);
  }
  EXPECT_EQ(walls, 4);
  EXPECT_THAT(refusal("resurface_set", R"("set": "den", "piece": "sofa")"), HasSubstr("is no wall"));
  run("lay_set", R"("plan": "AB", "name": "keep")");
  EXPECT_THAT(refusal("resurface_set", R"("set": "keep", "piece": "brick_wall")"), HasSubstr("laid from a plan"));
}

TEST_F(Tools, WhatWouldBeIgnoredIsSaid) {
  EXPECT_THAT(refusal("search_library", R"("words": "chair", "shelf": "interor")"), HasSubstr(R"("interior"?)"));
  const std::string out = R"(, "out": ")" + (scratch_ / "a.glb").string() + "\"";
  EXPECT_THAT(messagesOf(run("export_glb", R"("what": "mug", "lighting": "noir")" + out).warnings),
              ElementsAre(HasSubstr("lighting is for a set")));
}

TEST_F(Tools, AMistypedViewIsRefusedBeforeAnyIsDrawn) {
  Json views(20, "top");
  views.push_back("frnt");
  const auto drawing = [](std::string_view /*stage*/, float /*done*/) { ADD_FAILURE() << "it began to draw"; };
  EXPECT_THAT(errorOf([&] {
                call(toolNamed("render_views"), scratch_.root(), {{"set", "den"}, {"views", views}}, drawing);
              }),
              HasSubstr(R"(did you mean "front"?)"));
}

TEST_F(Tools, ReadDocumentGivesTheHashThatGuardsAChange) {
  const Json read = run("read_document", R"("document": "set.den")").data;
  EXPECT_EQ(read["hash"], digestOf(readFile(scratch_ / "sets/den.set.json")));
  EXPECT_EQ(read["schema"]["title"], "Backlot set");
  const std::string change =
      R"("set": "den", "patch": [{"op": "replace", "path": "/name", "value": "Den"}], "hash": )" + read["hash"].dump();
  const Json hashAfter = run("revise_set", change).data["hash"];
  EXPECT_EQ(hashAfter, digestOf(readFile(scratch_ / "sets/den.set.json")));
  EXPECT_EQ(den("/name"), "Den");
  EXPECT_THAT(refusal("revise_set", change), HasSubstr("change.stale"));
}

TEST_F(Tools, ReviseSetRefusesWhatWouldNotOpenAndWarnsOfABadLayout) {
  const std::string last = "/elements/" + std::to_string(den("/elements").size() - 1);
  EXPECT_THAT(refusal("revise_set",
                      R"("set": "den", "patch": [{"op": "add", "path": ")" + last + R"(/params", "value": {"q": 1}}])"),
              HasSubstr(last + "/params"));
  const Answer moved = run(
      "revise_set", R"("set": "den", "patch": [{"op": "replace", "path": ")" + last + R"(/originM/0", "value": 40}])");
  EXPECT_THAT(messagesOf(moved.warnings), Contains(HasSubstr("set.out_of_bounds")));
  EXPECT_TRUE(run("check_set", R"("set": "den")").failedGate);
}

TEST_F(Tools, AddLightingPutsALookOnTheSetsOwnLamps) {
  const Json preset =
      run("add_lighting", R"("set": "den", "look": "noir", "weather": ["rain"], "current": true)").data["lighting"];
  EXPECT_EQ(preset["practicals"][0]["element"], "ceiling_light_1");
  EXPECT_EQ(den("/lighting"), "noir_rain");
  EXPECT_THAT(refusal("add_lighting", R"("set": "den", "look": "noir", "id": "day")"),
              HasSubstr("set.lighting_exists"));
}

TEST_F(Tools, ASavedPieceAnswersToItsName) {
  EXPECT_EQ(run("save_piece", std::string(R"("piece": )") + kPlinth).data["piece"], "kit.own.plinth");
  EXPECT_THAT(run("build_set", R"("words": "a room with two plinths")").data["elements"].dump(), HasSubstr("plinth_2"));
  EXPECT_THAT(run("list_kits").data["kits"].dump(), HasSubstr("kit.own"));
  EXPECT_EQ(run("search_library", R"("words": "plinths")").data["pieces"][0]["piece"], "kit.own.plinth");
  EXPECT_THAT(refusal("save_piece", std::string(R"("piece": )") + kPlinth), HasSubstr("piece.exists"));
}

TEST_F(Tools, APieceThatDoesNotBuildIsNotSaved) {
  EXPECT_THAT(refusal("save_piece", R"("piece": {"id": "loop", "name": "loop", "parts": [{"use": "loop"}]})"),
              HasSubstr("uses itself"));
}

TEST_F(Tools, RevisingALibraryKitHidesItAndChangesNoSet) {
  const std::string glb = R"("what": "den", "out": )" + Json(scratch_ / "den.glb").dump();
  run("export_glb", glb);
  const std::string before = readFile(scratch_ / "den.glb");
  const Answer answer =
      run("revise_kit", std::string(R"("kit": "living", "patch": [{"op": "replace", "path": "/pieces", "value": [)") +
                            kPlinth + "]}]");
  EXPECT_THAT(messagesOf(answer.warnings), ElementsAre(HasSubstr("kit.copied")));
  EXPECT_THAT(run("list_library").data["pieces"].dump(), Not(HasSubstr("kit.living.sofa")));
  run("export_glb", glb);
  EXPECT_EQ(readFile(scratch_ / "den.glb"), before);
  EXPECT_THAT(messagesOf(run("build_set", R"("words": "a living room")").warnings),
              Contains(HasSubstr(R"(no piece "sofa")")));
}

TEST_F(Tools, WordsEditAPlanWhoseShellHasPiecesThatAreOnlyParts) {
  run("lay_set", R"("plan": "AA/AA", "theme": "fantasy", "name": "vault")");
  run("edit_set", R"("set": "vault", "words": "add a chest")");
  EXPECT_THAT(run("read_document", R"("document": "vault", "pointer": "/elements")").data["value"].dump(),
              HasSubstr("chest_1"));
}

TEST_F(Tools, BrokenJsonInAKitIsNamedByItsLine) {
  writeFile(scratch_ / "kits/mine.kit.json", "{\n  \"version\": 1,,\n}");
  EXPECT_THAT(refusal("build_set", R"("words": "a room")"), HasSubstr("kits/mine.kit.json:2:16"));
}

}  // namespace
}  // namespace backlot::tools
