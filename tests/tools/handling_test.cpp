#include "support/film_bench.h"
#include "tools/desk.h"

namespace backlot::tools {
namespace {

class Handling : public FilmBench {
 protected:
  Handling() {
    buildRoom(
        R"({"piece": "dining_table", "at": [0, 0], "yawDeg": 0, "with": [{"piece": "teapot", "on": "it", "at": [0.4, 0]}]}, {"piece": "wall_clock", "against": "back"})");
  }

  Json move(const std::string& fields, const std::string& more = "") {
    return run("move_elements", fmt::format(R"("set": "room", "moves": [{{{}}}]{})", fields, more)).data["elements"][0];
  }
  Json drop(const std::string& piece, const std::string& at) {
    return run("add_piece", fmt::format(R"("set": "room", "piece": "{}", "drop": {})", piece, at)).data["elements"][0];
  }
  static Vec3 placeOf(const Json& element) { return Field(element, "")["positionM"].vec3(); }
};

TEST_F(Handling, ALoadTurnsWithItsTable) {
  move(R"("element": "dining_table_1", "originM": [1, 0, 1], "yawDeg": 90)");
  const Json teapot = move(R"("element": "teapot_1")");
  EXPECT_EQ(teapot["on"], "dining_table_1");
  EXPECT_THAT(placeOf(teapot), IsNear(Vec3(1, 0.75, 0.6), 0.06));
  EXPECT_FALSE(run("check_set", R"("set": "room")").failedGate);
}

TEST_F(Handling, AThingComesToRestOnWhatIsUnderItUnlessItIsFree) {
  const Json fallen = move(R"("element": "teapot_1", "byM": [0, 0, 1.5])");
  EXPECT_EQ(fallen["on"], "floor");
  EXPECT_NEAR(placeOf(fallen).y, 0, 1e-3);
  EXPECT_EQ(move(R"("element": "teapot_1", "originM": [0, 0, 0])")["on"], "floor");
  EXPECT_EQ(move(R"("element": "teapot_1", "byM": [0, 2, 0])")["on"], "dining_table_1");
  EXPECT_NEAR(placeOf(move(R"("element": "teapot_1", "originM": [0, 2, 0])", R"(, "free": true)")).y, 2, 1e-3);
}

TEST_F(Handling, WhatHangsGoesToTheNearestWall) {
  const Json clock = move(R"("element": "wall_clock_1", "originM": [2.6, 1.7, 1])");
  EXPECT_EQ(clock["yawDeg"], -90);
  EXPECT_THAT(placeOf(clock), IsNear(Vec3(2.97, 1.7 - clock["sizeM"][1].get<float>() / 2, 1), 0.04));
}

TEST_F(Handling, ADroppedPieceLandsByItsDressingRules) {
  EXPECT_EQ(drop("mug", "[-0.4, 0.76, 0]")["on"], "dining_table_1");
  EXPECT_EQ(drop("mug", "[2, 0, 1]")["on"], "floor");
  EXPECT_THAT(placeOf(drop("bookshelf", "[-2.5, 0, 1]")), IsNear(Vec3(-2.8, 0, 1), 0.1));
  EXPECT_EQ(drop("wall_clock", "[2, 0, 0]")["yawDeg"], -90);
  EXPECT_EQ(drop("pendant_lamp", "[0, 0.76, 0]")["on"], "ceiling");
  EXPECT_EQ(drop("armchair", "[0, 0.76, 0]")["on"], "floor");
  EXPECT_FALSE(run("check_set", R"("set": "room")").failedGate);
}

TEST_F(Handling, ADeskSeesEveryChangeAndGivesWhatAFreshStartWould) {
  const std::string fresh = run("add_piece", R"("set": "room", "piece": "sofa")").data["hash"];
  Desk desk(scratch_.root());
  const auto ask = [&](const char* tool, const std::string& arguments) {
    return desk.call(tool, json("{" + arguments + "}").json(), "a test", ignoreProgress)["data"];
  };
  for (int round = 0; round < 2; ++round) {
    ask("undo", "");
    EXPECT_EQ(ask("add_piece", R"("set": "room", "piece": "sofa")")["hash"], fresh);
  }
  for (const int sideM : {1, 2}) {
    run("save_piece",
        fmt::format(
            R"("replace": true, "piece": {{"id": "slab", "name": "slab", "materials": {{"m": {{}}}}, "parts": [{{"material": "m", "shape": "box", "size": [{}, 0.3, 0.3]}}]}})",
            sideM));
    EXPECT_EQ(ask("add_piece", R"("set": "room", "piece": "kit.own.slab")")["elements"][0]["sizeM"][0], sideM);
    ask("undo", "");
  }
}

TEST_F(Handling, EveryStarterBuildsWithEachFieldThatItCanGain) {
  const Field starters = Field::load(project::libraryFolder() / "starters.json");
  const auto save = [&](const Json& recipe) {
    call(toolNamed("save_piece"), scratch_.root(), {{"piece", recipe}, {"replace", true}});
  };
  for (const Field& piece : starters["pieces"].items()) EXPECT_NO_THROW(save(piece.json()));
  Json recipe = starters["pieces"].json()[0];
  const auto addEach = [](Json& list, const Json& one, const Field& more) {
    list.push_back(one);
    for (const auto& [key, value] : more.members()) list.emplace_back(one)[key] = value.json();
  };
  addEach(recipe["parts"], Json(recipe["parts"][0]), starters["more"]["part"]);
  for (const Field& one : starters["parts"].items()) {
    Json part = one["part"].json();
    part["material"] = "body";
    if (!one["part"]["image"]) addEach(recipe["parts"], part, one["more"]);
  }
  for (const Field& one : starters["sockets"].items())
    addEach(recipe["sockets"], one["socket"].json(), starters["more"]["socket"]);
  recipe["materials"]["body"].update(starters["more"]["material"].json());
  recipe["place"] = starters["more"]["place"].json();
  save(recipe);
}

class Animating : public FilmBench {
 protected:
  void animate(const std::string& arguments) {
    run("animate_film", R"("film": "a", )" + arguments);
    reopen();
  }
  std::map<std::string, Json> lanesOf(const std::string& target, double timeS = 0) {
    std::map<std::string, Json> lanes;
    const Answer answer = run("read_film", fmt::format(R"("film": "a", "target": "{}", "time": {})", target, timeS));
    for (const Json& lane : answer.data["lanes"]) lanes[lane["channel"]] = lane;
    return lanes;
  }
};

TEST_F(Animating, AMaterialOrAJointHasALaneOnceItIsWrittenAndCanBeKeyedBefore) {
  buildRoom(R"({"piece": "armchair", "at": [1, 1]})");
  openScene(R"("set": "room", "nodes": [
      {"id": "m", "mannequin": true, "joints": {"left_hip": {"keys": [{"at": 1, "value": -40}]}, "head": [0, 30, 0]}},
      {"id": "ball", "shape": "sphere", "radius": 1, "material": {"baseColor": "@wood", "roughness": "t / 20"}}])");
  EXPECT_EQ(lanesOf("m").at("joints/left_hip")["keys"][0]["pointer"], "/scenes/0/nodes/0/joints/left_hip/keys/0");
  EXPECT_FALSE(lanesOf("m").contains("joints/neck"));
  animate(R"("target": "m", "channel": "joints/head", "time": 1, "as": "key")");
  animate(R"("target": "m", "channel": "joints/head", "time": 3, "by": [0, 20, 0])");
  EXPECT_EQ(lanesOf("m", 2).at("joints/head")["value"], Json({0, 40, 0}));

  const auto inputsOf = [&](const char* name, double timeS) {
    return film_->at(timeS).scene.materials[nodeAt(name, timeS).materials.at(0)].inputs;
  };
  const Vec3 wood = inputsOf("ball", 0).baseColor;
  EXPECT_EQ(lanesOf("ball").at("material/roughness")["also"], Json({"t / 20"}));
  animate(R"("target": "ball", "channel": "material/baseColor", "time": 1, "as": "move", "value": "#ff0000")");
  animate(R"("target": "ball", "channel": "radius", "time": 1, "as": "move", "by": 2)");
  EXPECT_THAT(inputsOf("ball", 0).baseColor, IsNear(wood, 0.01));
  EXPECT_THAT(inputsOf("ball", 2).baseColor, IsNear(Vec3(1, 0, 0), 1e-5));
  EXPECT_NEAR(geometry::boundsOf(*nodeAt("ball", 2).mesh).size().y, 6, 1e-3);

  const float roughness = inputsOf("armchair_1", 0).roughness;
  animate(R"("target": "armchair_1", "channel": "materials/*/roughness", "time": 1, "as": "key")");
  animate(R"("target": "armchair_1", "channel": "materials/*/roughness", "time": 2, "value": 0.125)");
  EXPECT_NEAR(inputsOf("armchair_1", 0).roughness, roughness, 1e-4);
  EXPECT_EQ(inputsOf("armchair_1", 2).roughness, 0.125F);
  EXPECT_EQ(lanesOf("armchair_1").at("materials/*/roughness")["keys"].size(), 2U);
  EXPECT_THAT(refusal("animate_film", R"("film": "a", "target": "m", "channel": "joints/nekc")"),
              HasSubstr(R"(did you mean "joints/neck")"));
}

TEST_F(Animating, AMannequinsActionsAreALaneInTheFilmsSeconds) {
  open(
      R"("scenes": [{"id": "before", "seconds": 10}, {"id": "s", "seconds": 20, "nodes": [{"id": "mug", "piece": "mug"},
      {"id": "m", "mannequin": true, "start": [0, 0, 2], "looks": [{"at": 2, "to": "mug"}], "holds": [{"thing": "mug", "at": 5}],
       "actions": [{"at": 1, "go": [3, 0, 2], "seconds": 2}, {"go": [3, 0, 5], "seconds": 4}]}]}])");
  const auto lanes = lanesOf("m", 12);
  const Json& second = lanes.at("actions")["moves"][1];
  EXPECT_EQ(second["pointer"], "/scenes/1/nodes/1/actions/1");
  EXPECT_EQ(second["atS"], 13);
  EXPECT_EQ(second["untilS"], 17);
  EXPECT_EQ(lanes.at("looks")["keys"][0]["atS"], 12);
  EXPECT_EQ(lanes.at("holds")["moves"][0]["untilS"], 30);
  EXPECT_THAT(run("read_film", R"("film": "a", "target": "m", "time": 12)").summary,
              testing::ContainsRegex("11.00 to 13.00 +go .3,0,2."));
}

TEST_F(Animating, ANoteOnAViewIsReadBack) {
  openScene(R"("view": {})");
  animate(R"("target": "view", "note": "Darker")");
  EXPECT_EQ(run("read_film", R"("film": "a", "target": "view")").data["note"], "Darker");
}

TEST_F(Animating, AKeyHoldsTheValueThatWasThereAndTheNextMovesFromIt) {
  buildRoom(R"({"piece": "armchair", "at": [1, 1]})");
  openScene(R"("set": "room")");
  const Vec3 start = placeOf("armchair_1", 0);
  animate(R"("target": "armchair_1", "channel": "at", "time": 4, "as": "key")");
  animate(R"("target": "armchair_1", "channel": "at", "time": 2, "by": [0, 1, 0])");
  EXPECT_THAT(placeOf("armchair_1", 4), IsNear(start, 1e-3));
  EXPECT_THAT(placeOf("armchair_1", 3), IsNear(start + Vec3(0, 0.5, 0), 1e-3));
  EXPECT_EQ(run("read_film", R"("film": "a", "target": "armchair_1")").data["lanes"][0]["keys"][1]["pointer"],
            "/scenes/0/nodes/0/at/keys/1");
}

TEST_F(Animating, KeyingAnyChannelOfACameraLeavesItsPictureAsItWas) {
  buildRoom(R"("sofa")");
  for (const char* camera : {R"({"kind": "orbit", "shot": "wide", "drift": {"yawDeg": 5}})",
                             R"({"from": [1, 2, "3 - t / 9"], "to": "sofa_1"})", "{}",
                             R"({"from": [0, 1, 2], "yawDeg": 9, "fovDeg": 50})"}) {
    const scene::Camera before =
        openScene(
            fmt::format(R"("set": "room", "shots": [{{"id": "a"}}, {{"id": "b", "at": 2, "camera": {}}}])", camera))
            .at(5)
            .camera;
    const Json lanes = run("read_film", R"("film": "a", "target": "camera", "time": 5)").data["lanes"];
    for (size_t i = 1; i < lanes.size(); ++i) {
      for (const char* way : {"key", "move"})
        run("animate_film", fmt::format(R"("film": "a", "target": "camera", "time": 4, "as": "{}", "channel": {})", way,
                                        lanes[i]["channel"].dump()));
    }
    const scene::Camera after = reopen().at(5).camera;
    EXPECT_THAT(Vec3(after.frame[3] + after.frame[2]), IsNear(Vec3(before.frame[3] + before.frame[2]), 1e-3)) << camera;
    EXPECT_NEAR(after.fovDeg, before.fovDeg, 1e-2) << camera;
  }
}

TEST_F(Animating, TheLightingAndALightsSizeAreKeyedToo) {
  write(R"("scenes": [{"id": "s", "seconds": 4, "lighting": "noon", "nodes": [{"id": "bulb", "light": "point"}]}])");
  run("animate_film", R"("film": "a", "target": "lighting", "channel": "fog/density", "time": 1, "as": "key")");
  run("animate_film", R"("film": "a", "target": "lighting", "channel": "fog/density", "time": 3, "value": 0.5)");
  run("animate_film", R"("film": "a", "target": "bulb", "channel": "radiusM", "value": 0.25)");
  const scene::Scene scene = reopen().at(3).scene;
  EXPECT_FLOAT_EQ(scene.air.fog.density, 0.5F);
  EXPECT_FLOAT_EQ(std::ranges::find(scene.lights, "bulb", &scene::Light::name)->radiusM, 0.25F);
}

TEST_F(Animating, OneCopyIsMovedAndGoesOnWithTheRest) {
  openScene(R"("nodes": [{"id": "n", "copies": {"count": 3}, "at": ["i + t", 0, 0]}])");
  animate(R"("target": "n.1", "channel": "at", "by": [0, 2, 0], "note": "Higher")");
  EXPECT_EQ(placeOf("n.1", 5), Vec3(6, 2, 0));
  EXPECT_EQ(placeOf("n.2", 5), Vec3(7, 0, 0));
  EXPECT_THAT(refusal("animate_film", R"("film": "a", "target": "n.3", "note": "x")"), HasSubstr("no copy"));
}

}  // namespace
}  // namespace backlot::tools
