#include "support/film_bench.h"

namespace backlot::film {
namespace {

class Nodes : public FilmBench {
 protected:
  float lightOf(const std::string& prefix, double timeS) {
    float sum = 0;
    for (const scene::Light& light : film_->at(timeS).scene.lights)
      sum += light.name.starts_with(prefix) ? light.intensity : 0;
    return sum;
  }
  void prepareCrate(const std::string& more = "") {
    prepare("crate", blocks({{Vec3(-0.25, 0, -0.25), Vec3(0.25, 0.5, 0.25)}}), more);
  }
};

TEST_F(Nodes, ALifeComesRoundWithAClockOfItsOwn) {
  openScene(R"("nodes": [{"id": "a", "shape": "sphere", "radius": 1, "at": ["t", 0, 0],
                          "life": {"at": 2, "seconds": 1, "every": 3, "times": 2}}])");
  for (const double timeS : {1.9, 3.1, 8.5}) EXPECT_FALSE(nodeAt("a", timeS).mesh) << timeS;
  for (const double timeS : {2.5, 5.5}) {
    EXPECT_TRUE(nodeAt("a", timeS).mesh);
    EXPECT_FLOAT_EQ(placeOf("a", timeS).x, 0.5);
  }
}

TEST_F(Nodes, CopiesShareOneMeshAndKeepTheirDiceWhenThereAreMore) {
  const auto scatter = [&](int count) {
    openScene(fmt::format(R"json("nodes": [{{"id": "a", "piece": "mug", "at": ["i", "t", "rand(1)"],
        "copies": {{"count": {}, "staggerS": 0.5, "each": {{"4": {{"hidden": true}}, "5": {{"at": [9, 9, 9]}}}}}}}}])json",
                          count));
    return placeOf("a.3", 2);
  };
  const Vec3 third = scatter(10);
  EXPECT_EQ(Vec2(third), Vec2(3, 0.5));
  EXPECT_EQ(scatter(500), third);
  EXPECT_NE(placeOf("a.2", 2).z, third.z);
  EXPECT_EQ(nodeAt("a.499", 0).mesh, nodeAt("a.0", 0).mesh);
  EXPECT_FALSE(nodeAt("a.4", 0).mesh);
  EXPECT_EQ(placeOf("a.5", 0), Vec3(9));
}

TEST_F(Nodes, ANodeOnAnotherGoesWithIt) {
  openScene(
      R"("nodes": [{"id": "arm", "turn": [0, "90 * t", 0]}, {"id": "b", "piece": "mug", "on": "arm", "at": [0, 0, 2]}])");
  EXPECT_THAT(placeOf("b", 1), IsNear(Vec3(2, 0, 0), 1e-5));
}

TEST_F(Nodes, AnElementCarriesWhatStandsOnItAndALampIsDimmed) {
  buildRoom(R"({"piece": "table", "at": [0, 0]})");
  run("add_piece", R"("set": "room", "piece": "table_lamp")");
  openScene(
      R"("set": "room", "lighting": "lamp_lit", "nodes": [{"id": "a", "element": "table_1", "at": {"rates": {"perS": [0.1, 0, 0]}}},
      {"id": "b", "element": "table_lamp_1", "strength": "1 + t"}])");
  EXPECT_THAT(placeOf("table_lamp_1", 10) - placeOf("table_lamp_1", 0), IsNear(Vec3(1, 0, 0), 1e-5));
  EXPECT_FLOAT_EQ(lightOf("table_lamp_1", 2) / lightOf("table_lamp_1", 0), 3);
}

TEST_F(Nodes, ALightIsAimedAndAMaterialMoves) {
  openScene(R"("nodes": [{"id": "a", "shape": "sphere", "radius": 1, "material": {"roughness": "t / 4"}},
      {"id": "spot", "light": "spot", "at": [3, 4, 0], "aim": "a", "color": "#ff0000"}])");
  const scene::Scene scene = film_->at(1).scene;
  EXPECT_FLOAT_EQ(scene.materials[nodeAt("a", 1).materials.at(0)].inputs.roughness, 0.25);
  const scene::Light& spot = *std::ranges::find(scene.lights, "spot", &scene::Light::name);
  EXPECT_THAT(Vec3(spot.frame[2]), IsNear(Vec3(0.6, 0.8, 0), 1e-4));
  EXPECT_EQ(spot.color, Vec3(1, 0, 0));
}

TEST_F(Nodes, AShapesMeasuresMoveAndWhatNamesItFollows) {
  openScene(R"("nodes": [
      {"id": "bar", "shape": "box", "size": [1, {"keys": [{"at": 0, "value": 0}, {"at": 4, "value": 8, "ease": "linear"}]}, 1]},
      {"id": "mark", "at": "bar"},
      {"id": "ball", "shape": "sphere", "radius": "1 + t + i", "copies": {"count": 2}, "life": {"seconds": 3}},
      {"id": "sign", "shape": "lettering", "text": "A", "size": {"base": [1, 1], "moves": [{"to": [3, 3]}]}},
      {"id": "posts", "shape": "box", "size": [1, "1 + t", 1], "row": {"count": 2, "step": [2, 0, 0]}}])");
  const auto sizeOf = [&](const char* name, double timeS) {
    return geometry::boundsOf(*nodeAt(name, timeS).mesh).size();
  };
  EXPECT_THAT(sizeOf("bar", 0), IsNear(Vec3(1, 0, 1), 2e-3));
  EXPECT_THAT(sizeOf("bar", 3), IsNear(Vec3(1, 6, 1), 1e-3));
  EXPECT_THAT(placeOf("mark", 3), IsNear(Vec3(0, 3, 0), 1e-3));
  EXPECT_NEAR(sizeOf("ball.0", 1).y, 4, 1e-3);
  EXPECT_NEAR(sizeOf("ball.1", 1).y, 6, 1e-3);
  EXPECT_FALSE(nodeAt("ball.0", 4).mesh);
  EXPECT_NEAR(sizeOf("sign", 2).x / sizeOf("sign", 0).x, 3, 0.02);
  EXPECT_THAT(sizeOf("posts", 9), IsNear(Vec3(3, 2, 1), 1e-3));
}

TEST_F(Nodes, AnyShapeCanGrowFromNothing) {
  const std::string grows = R"({"moves": [{"to": 0.5}]})";
  for (const auto& [shape, measures] : std::vector<std::pair<std::string, Names>>{{"box", {"size", "bevel"}},
                                                                                  {"cone", {"radius", "height"}},
                                                                                  {"sphere", {"radius"}},
                                                                                  {"capsule", {"radius", "height"}},
                                                                                  {"torus", {"radius", "tube"}},
                                                                                  {"arch", {"size", "thickness"}},
                                                                                  {"frame", {"size", "thickness"}},
                                                                                  {"cushion", {"size"}},
                                                                                  {"cloth", {"size"}},
                                                                                  {"rock", {"size"}},
                                                                                  {"leaf", {"size"}}}) {
    std::string fields;
    for (const std::string& key : measures) fields += fmt::format(R"(, "{}": {})", key, grows);
    openScene(fmt::format(R"("nodes": [{{"id": "a", "shape": "{}"{}}}])", shape, fields));
    EXPECT_LT(largest(geometry::boundsOf(*nodeAt("a", 0).mesh).size()), 0.2) << shape;
    EXPECT_GT(largest(geometry::boundsOf(*nodeAt("a", 1).mesh).size()), 0.4) << shape;
  }
}

TEST_F(Nodes, AModelIsScaledToItsHeightAndAnotherSetIsScenery) {
  buildRoom(R"({"piece": "barrel", "at": [1, 0]})");
  writeFile(scratch_ / "assets/chair.obj", objOf(chairMesh()));
  openScene(
      R"("nodes": [{"id": "a", "model": "chair.obj", "heightM": 2}, {"id": "b", "set": "room", "at": [10, 0, 0]}])");
  EXPECT_NEAR(geometry::boundsOf(*nodeAt("a", 0).mesh).size().y, 2, 1e-5);
  EXPECT_THAT(placeOf("b.barrel_1", 0), IsNear(Vec3(11, 0, 0), 0.01));
}

TEST_F(Nodes, ADropFallsByGravityAndRestsOnWhatIsUnderItInAnyOrder) {
  prepareCrate();
  openScene(R"("nodes": [{"id": "step", "shape": "box", "size": [3, 1, 3]},
                         {"id": "a", "prop": "crate", "at": [0, 5, 0], "drop": {"at": 1}}])");
  EXPECT_NEAR(placeOf("a", 19).y, 1, 0.03);
  EXPECT_NEAR(placeOf("a", 1.5).y, 5 - 9.81 / 2 * 0.25, 0.04);
  EXPECT_EQ(placeOf("a", 0.5).y, 5);
}

TEST_F(Nodes, APropKeepsItsLodsAndTheCameraItsTrail) {
  prepareCrate();
  const film::Moment moment = openScene(R"("nodes": [{"id": "a", "prop": "crate"}],
      "shots": [{"id": "s", "camera": {"from": [0, 1, "2 + 3 * t"], "to": "a"}}])")
                                  .at(10);
  EXPECT_TRUE(std::ranges::any_of(moment.scene.nodes, [](const scene::Node& node) { return !node.lods.empty(); }));
  ASSERT_FALSE(moment.camera.trailM.empty());
  EXPECT_LT(moment.camera.trailM.back().z, 32);
}

TEST_F(Nodes, TheSunCrossesTheSkyAsTheHourMoves) {
  run("build_set", R"("name": "yard", "brief": {"indoors": false})");
  openScene(R"("set": "yard", "lighting": {"hour": "8 + t / 2"})");
  const auto sunAt = [&](double timeS) { return Vec3(film_->at(timeS).scene.lights.front().frame[2]); };
  EXPECT_GT(std::abs(sunAt(9).y), std::abs(sunAt(0).y) + 0.2F);
  EXPECT_LT(sunAt(0).x * sunAt(19).x, 0);
  EXPECT_LT(glm::distance(sunAt(9), sunAt(9.04)), 0.02F);
}

TEST_F(Nodes, AFloatSinksByItsShareOfTheWatersDensity) {
  prepareCrate();
  const float massKg = Field::load(scratch_ / "crate/prop.json")["physics"]["massKg"].number();
  openScene(fmt::format(R"("nodes": [{{"id": "a", "prop": "crate", "at": [0, 7, 0], "float": {{"densityKgM3": {}}}}}])",
                        8 * massKg / 0.125));
  EXPECT_NEAR(transformPoint(nodeAt("a", 19).transform, {0, 0.25, 0}).y, 7.25 - 0.5 / 8, 0.03);
}

TEST_F(Nodes, FaultsSayWhereTheyAre) {
  EXPECT_THAT(faultOf(R"("set": "nowhere")"), HasSubstr("a.film.json: /scenes/0/set"));
  EXPECT_THAT(faultOf(R"("nodes": [{"id": "a", "model": "../backlot.json"}])"), HasSubstr("must be in"));
  EXPECT_THAT(faultOf(R"("nodes": [{"id": "a", "pice": "mug"}])"), HasSubstr(R"(did you mean "piece"?)"));
  EXPECT_THAT(faultOf(R"("nodes": [{"id": "a", "at": "b"}, {"id": "b"}])"), HasSubstr("listed before it"));
  EXPECT_THAT(faultOf(R"("nodes": [{"id": "a", "copies": {"count": 1000000}}])"), HasSubstr("/copies/count"));
}

class Mannequins : public FilmBench {
 protected:
  void walk(const std::string& actions) {
    openScene(R"("set": "room", "nodes": [{"id": "m", "mannequin": true, "start": [-2.4, 0, 0], "actions": [)" +
              actions + "]}]");
  }
  Vec3 hipsAt(double timeS) { return (placeOf("m.left_hip", timeS) + placeOf("m.right_hip", timeS)) / 2.0F; }
};

TEST_F(Mannequins, WalkRoundFurnitureAndAPlantedFootDoesNotSlide) {
  buildRoom(R"({"piece": "table", "at": [0, 0]})");
  walk(R"({"at": 1, "go": [2.4, 0, 0]})");
  const geometry::Bounds table =
      geometry::boundsOf(*nodeAt("table_1", 0).mesh).transformed(nodeAt("table_1", 0).transform);
  for (int frame = 0; frame < 8 * 24; ++frame) {
    const double timeS = frame / 24.0;
    const Vec3 hips = hipsAt(timeS) * Vec3(1, 0, 1) + Vec3(0, 0.3, 0);
    EXPECT_GT(glm::distance(hips, glm::clamp(hips, table.min, table.max)), 0.15);
    const auto slideOf = [&](const char* ankle) {
      return glm::distance(placeOf(ankle, timeS), placeOf(ankle, timeS + 0.01));
    };
    EXPECT_LT(std::min(slideOf("m.left_ankle"), slideOf("m.right_ankle")), 0.005) << timeS;
  }
  EXPECT_THAT(hipsAt(19), IsNear(Vec3(2.4, 0.92, 0), 0.05));
}

TEST_F(Mannequins, SitAndLieAtSocketsAndLeave) {
  buildRoom(R"({"piece": "chair", "at": [-1, 1]}, {"piece": "bed", "at": [1.5, -1]})");
  walk(R"({"go": "chair_1"}, {"at": 6, "go": "bed_1", "pose": "lie"}, {"at": 16, "pose": "stand"}, {"exit": true})");
  EXPECT_THAT(hipsAt(5.9), IsNear(Vec3(-1, 0.55, 1), 0.15));
  EXPECT_NEAR(placeOf("m.head", 15.9).y, hipsAt(15.9).y, 0.15);
  EXPECT_GT(hipsAt(15.9).y, 0.4);
  EXPECT_FALSE(nodeAt("m.head", 19.9).mesh);
  EXPECT_THAT(film_->warnings(), IsEmpty());
  EXPECT_THAT(
      faultOf(R"("nodes": [{"id": "a", "piece": "mug"}, {"id": "m", "mannequin": true, "start": "a", "pose": "sit"}])"),
      HasSubstr("no free place to sit"));
}

TEST_F(Mannequins, LookAtThingsHoldThemAndTurnAJointThreeWays) {
  openScene(R"("nodes": [{"id": "mug", "piece": "mug", "at": [5, 0, 0]}, {"id": "m", "mannequin": true,
      "looks": [{"at": 1, "to": [50, 1.6, 50]}], "holds": [{"thing": "mug", "at": 2, "until": 5}],
      "joints": {"left_hip_out": [0, 90, 0], "left_hip": -90}}])");
  EXPECT_NEAR(yawOf(nodeAt("m.head", 2).transform[2]), 45, 1);
  EXPECT_THAT(placeOf("mug", 4), IsNear(placeOf("m.right_wrist", 4), 0.2));
  EXPECT_EQ(placeOf("mug", 1), Vec3(5, 0, 0));
  EXPECT_THAT(placeOf("m.left_knee", 0) - placeOf("m.left_hip", 0), IsNear(Vec3(0.43, 0, 0), 0.03));
}

}  // namespace
}  // namespace backlot::film
