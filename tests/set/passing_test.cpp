#include "set/document.h"
#include "set/set_scene.h"
#include "support/support.h"

namespace backlot::set {
namespace {

constexpr const char* kPosts = R"({"piece": "post", "everyM": 10, "reachM": 100, "at": [5, 0, 0]})";

/// A set of 2 by 4 m whose `town` has these rows. A post is a box 3 m high that glows, and a lamp is one with a light.
Set vehicle(const std::string& passing, const std::string& rows = kPosts, Warnings* warnings = nullptr) {
  const std::string post = R"("name": "post", "materials": {"m": {"finish": "glow"}},
                              "parts": [{"shape": "box", "size": [1, 3, 1], "material": "m"}])";
  Warnings unread;
  return readSet(json(R"({"version": 1, "id": "a", "indoors": false, "sizeM": [2, 2, 4], "elements": [],
    "presets": [{"id": "day", "timeOfDay": 12}, {"id": "night", "timeOfDay": 23}], "passing": {)" +
                      passing + R"(}, "views": {"kit.a.town": {"id": "town", "rows": [)" + rows + R"(]}},
    "pieces": {"kit.a.post": {"id": "post", )" +
                      post + R"(}, "kit.a.lamp": {"id": "lamp", )" + post +
                      R"(, "sockets": [{"kind": "place", "role": "light", "at": [0, 3, 0], "intensity": 1}]}}})"),
                 warnings != nullptr ? *warnings : unread);
}

scene::Scene at(const Set& set, float timeS, const std::string& lighting = "") {
  PieceStore store(set.recipes, {});
  return sceneOf(set, set.preset(lighting), store, {.timeS = timeS});
}

std::map<std::string, Vec3> placesAt(const Set& set, float timeS) {
  std::map<std::string, Vec3> places;
  for (const scene::Node& node : at(set, timeS).nodes) places[node.name] = node.transform[3];
  return places;
}

TEST(PassingView, GoesBackwardAtTheVehiclesSpeedOnTheGround) {
  const Set set = vehicle(R"("speedMps": 9, "groundM": -0.7)");
  EXPECT_THAT(placesAt(set, 0).at("passing.0.l1"), IsNear(Vec3(5, -0.7F, 10), 1e-5F));
  EXPECT_THAT(placesAt(set, 2).at("passing.0.l1"), IsNear(Vec3(5, -0.7F, -8), 1e-5F));
  EXPECT_THAT(placesAt(set, -1).at("passing.0.l1"), IsNear(Vec3(5, -0.7F, 19), 1e-5F));
}

TEST(PassingView, IsTurnedHalfRoundWhenTheBackLeads) {
  const Set set = vehicle(R"("speedMps": 9, "groundM": -1, "heading": "back")");
  EXPECT_THAT(placesAt(set, 2).at("passing.0.l1"), IsNear(Vec3(-5, -1, 8), 1e-4F));
}

TEST(PassingView, StandsStillAtNoSpeed) {
  const Set set = vehicle(R"("speedMps": 0)");
  EXPECT_EQ(placesAt(set, 0).size(), 21);
  EXPECT_EQ(placesAt(set, 0), placesAt(set, 500));
}

TEST(PassingView, IsAsSteadyAfterADaysDrive) {
  const Set set = vehicle(R"("speedMps": 100, "groundM": -1)");
  EXPECT_THAT(placesAt(set, 80000.0625F).at("passing.0.l800000"), IsNear(Vec3(5, -1, -6.25F), 1e-4F));
}

TEST(PassingView, OncomingTrafficClosesAtItsPace) {
  const Set set =
      vehicle(R"("speedMps": 5)", R"({"piece": "post", "everyM": 10, "reachM": 100, "at": [5, 0, 0], "pace": 2})");
  EXPECT_FLOAT_EQ(placesAt(set, 3).at("passing.0.l0").z, -30);
}

TEST(PassingView, ACopyComesAndGoesOnlyUnderTheGround) {
  const Set set = vehicle(R"("speedMps": 12, "groundM": -1)");
  int changes = 0;
  for (int frame = 0; frame < 48; ++frame) {
    const auto before = placesAt(set, ratio(frame, 24));
    const auto after = placesAt(set, ratio(frame + 1, 24));
    for (const auto& [one, other] : {std::pair(&before, &after), {&after, &before}}) {
      for (const auto& [name, foot] : *one) {
        if (other->contains(name)) continue;
        EXPECT_LT(foot.y + 3, -1) << name;
        ++changes;
      }
    }
  }
  EXPECT_EQ(changes, 5);  // In 24 m, two arrive and three leave.
}

TEST(PassingView, ACellKeepsItsDrawsAsItGoesByAndEachSideHasItsOwn) {
  const Set set = vehicle(R"("speedMps": 10)", R"j({"piece": "post", "everyM": 10, "reachM": 100, "bothSides": true,
                                                   "at": ["5 + rand(1) * 20", 0, 0]})j");
  const auto first = placesAt(set, 0);
  EXPECT_EQ(first.at("passing.0.l3").x, placesAt(set, 7.3F).at("passing.0.l3").x);
  EXPECT_NE(first.at("passing.0.l3").x, first.at("passing.0.l4").x);
  EXPECT_LE(first.at("passing.0.r3").x, -5);
  EXPECT_NE(first.at("passing.0.r3").x, -first.at("passing.0.l3").x);
}

TEST(PassingView, LeavesOutWhatWouldPassThroughTheSet) {
  const auto copiesAt = [](const std::string& x) {
    return placesAt(vehicle("", R"({"piece": "post", "everyM": 10, "reachM": 100, "at": [)" + x + ", 0, 0]}"), 0)
        .size();
  };
  EXPECT_EQ(copiesAt("1.4"), 0);
  EXPECT_EQ(copiesAt("1.6"), 21);
}

TEST(PassingView, LeavesOutWhatWouldPassThroughACamera) {
  Set set = vehicle("");
  set.shots = {{.id = "over", .fromM = {5, 4, 3}}};
  EXPECT_EQ(placesAt(set, 0).size(), 21);
  set.shots = {{.id = "among", .fromM = {5, 1, 3}}};
  EXPECT_THAT(placesAt(set, 0), IsEmpty());
}

TEST(PassingView, GlowsAndGivesLightOnlyAfterDark) {
  const Set set = vehicle("", R"({"piece": "lamp", "everyM": 100, "reachM": 400, "at": [5, 0, 0]})");
  const auto lampsIn = [](const scene::Scene& scene) {
    return std::ranges::count(scene.lights, scene::LightKind::Point, &scene::Light::kind);
  };
  const scene::Scene day = at(set, 0, "day");
  const scene::Scene night = at(set, 0, "night");
  EXPECT_EQ(day.materials.at(0).inputs.emissionStrength, 0);
  EXPECT_EQ(lampsIn(day), 0);
  EXPECT_EQ(night.materials.at(0).inputs.emissionStrength, 5);
  EXPECT_EQ(lampsIn(night), 3);
}

TEST(PassingView, TellsTheWaterOfTheHull) {
  const Set set = vehicle(R"("speedMps": 4, "heading": "back", "hull": {"sternM": -3, "bowM": 5, "beamM": 1.5})",
                          R"({"piece": "post", "water": true})");
  const surface::Sea sea = at(set, 0).materials.at(0).sea.value_or(surface::Sea());
  EXPECT_THAT((std::array{sea.speedMps, sea.sternM, sea.bowM, sea.beamM}), ElementsAre(4, 3, -5, 1.5F));
}

TEST(PassingView, IsLeftOutOfAnExport) {
  const Set set = vehicle("");
  PieceStore store(set.recipes, {});
  EXPECT_THAT(sceneOf(set, set.preset(), store, {.isExport = true}).nodes, IsEmpty());
}

TEST(PassingView, AnUnknownSceneWarnsAndGoesPastTheTown) {
  Warnings warnings;
  const Set set = vehicle(R"("scene": "tundra")", kPosts, &warnings);
  EXPECT_THAT(messagesOf(warnings),
              ElementsAre(HasSubstr(R"(set.view_unknown: test.json: /passing/scene: no view "tundra")")));
  EXPECT_EQ(toJson(set)["passing"]["scene"], "town");
}

TEST(PassingView, AMistakeIsAnErrorThatSaysWhere) {
  const std::vector<std::array<std::string, 3>> mistakes{
      {R"("speedMps": -1)", kPosts, "/passing/speedMps"},
      {R"("heading": "left")", kPosts, "/passing/heading"},
      {R"("groundM": 1)", kPosts, "/passing/groundM"},
      {R"("hull": {"sternM": 2, "bowM": 1, "beamM": 1})", kPosts, R"(/passing/hull/bowM: must be more than "sternM")"},
      {R"("hull": {"sternM": 0, "bowM": 1})", kPosts, "beamM"},
      {"", R"({"piece": "pots"})", "/rows/0/piece"},
      {"", R"({"piece": "post", "everyM": 5})", "reachM"},
      {"", R"({"piece": "post", "pace": 2})", R"(/rows/0/pace: needs "everyM")"},
      {"", R"({"piece": "post", "when": "sped > 0"})", R"(did you mean "speed"?)"},
      {"", R"({"piece": "post", "everyM": 0.5, "reachM": 5000})", "20000 copies, and the limit is 5000"}};
  for (const auto& mistake : mistakes)
    EXPECT_THAT(errorOf([&] { at(vehicle(mistake[0], mistake[1]), 0); }), HasSubstr(mistake[2]));
}

TEST(PassingView, ASavedVehicleCanBeSentPastAnyViewWithoutTheLibrary) {
  Set built = solveWords("a bus").set;
  built.id = "bus";
  Json document = toJson(built);
  for (const auto& [view, piece] : {std::pair("town", "town_road"), {"country", "hedgerow"}, {"sea", "channel_buoy"}}) {
    document["passing"]["scene"] = view;
    Warnings warnings;
    const scene::Scene scene = at(readSet({document, "bus.set.json"}, warnings), 3);
    EXPECT_THAT(messagesOf(warnings), IsEmpty());
    EXPECT_GT(std::ranges::count(scene.nodes, std::string("kit.passing.") + piece, &scene::Node::piece), 5) << view;
  }
}

TEST(PassingView, AHullFollowsTheSizeOfItsSet) {
  const Set set =
      solveBrief(R"("passing": {"scene": "sea", "hull": {"sternM": "-D / 2", "bowM": "D", "beamM": "W / 2"}})").set;
  EXPECT_EQ(toJson(set)["passing"]["hull"], json(R"({"sternM": -2.5, "bowM": 5, "beamM": 3})").json());
}

}  // namespace
}  // namespace backlot::set
