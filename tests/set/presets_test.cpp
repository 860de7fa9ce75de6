#include "set/presets.h"

#include "set/document.h"
#include "set/set_scene.h"
#include "support/support.h"

namespace backlot::set {
namespace {

scene::Scene shown(const Set& set, const Showing& showing = {}) {
  return sceneOf(set, set.preset(), shipped().store(), showing);
}

template <class Item>
Item named(const std::vector<Item>& items, const std::string& name) {
  return items.at(std::ranges::find(items, name, &Item::name) - items.begin());
}

Set savedAndRead(Set set) {
  set.id = "a";
  Warnings warnings;
  return readSet({toJson(set), "a.set.json"}, warnings);
}

TEST(Presets, ALampKeepsItsGelGoboSoftnessAndShadows) {
  const Set set = savedAndRead(solveBrief(R"("things": ["ceiling_spotlight"], "looks": [{"id": "a", "practicals": [
    {"tags": "*", "color": "#ffffff", "gel": "#ff0000", "gobo": "bars", "softness": 0.9, "radiusM": 0.2, "shadows": false}]}])")
                                   .set);
  const scene::Light light = named(shown(set).lights, "ceiling_spotlight_1.light_1");
  EXPECT_THAT(light.color, IsNear(Vec3(1, 0, 0), 1e-6F));
  EXPECT_NE(light.gobo.texture, nullptr);
  EXPECT_EQ(light.softness, 0.9F);
  EXPECT_EQ(light.radiusM, 0.2F);
  EXPECT_FALSE(light.castsShadows);
}

TEST(Presets, AFlameAndItsLightFlickerTogetherButNotInAnExport) {
  const Set set = solveBrief(R"("things": ["campfire"], "looks": [{"id": "a", "look": "lamp_lit"}])").set;
  const auto levelsOf = [&](const Showing& showing) {
    const scene::Scene scene = shown(set, showing);
    return Vec2(named(scene.lights, "campfire_1.light_1").intensity,
                named(scene.materials, "flame").inputs.emissionStrength);
  };
  const Vec2 change = levelsOf({.timeS = 1}) / levelsOf({.timeS = 2});
  EXPECT_NE(change.x, 1);
  EXPECT_NEAR(change.x, change.y, 1e-5F);
  EXPECT_EQ(levelsOf({.timeS = 1, .isExport = true}), levelsOf({.timeS = 2, .isExport = true}));
}

TEST(Presets, WordsFillTheAirAndTheWeatherStaysOutsideTheRoom) {
  const Set set = solveWords("a 6 by 4 m room in a storm").set;
  const scene::Air air = shown(set).air;
  EXPECT_GT(air.weather.rain, 0);
  EXPECT_GT(air.weather.windMps, 5);
  EXPECT_THAT(air.room.value().max, IsNear(Vec3(3, 2.8F, 2), 1e-5F));
  EXPECT_EQ(air.haze.density, 0);
  for (const char* words : {"a smoky bar", "a small, hazy kitchen", "a dusty attic", "a jazz club"})
    EXPECT_GE(solveWords(words).set.preset().lighting.haze.density, 0.02F) << words;
  EXPECT_LT(solveWords("a hazy park").set.preset().lighting.haze.density, 0.015F);
}

TEST(Presets, PlantsLeanDownwindAboutTheirBaseAndRocksDoNot) {
  const Set set = solveWords("a windy meadow with a tree and a boulder").set;
  const Element tree = elementsOf(set, "tree").at(0);
  const scene::Scene scene = shown(set, {.timeS = 3});
  const scene::Node node = named(scene.nodes, tree.id);
  const Vec3 up = glm::normalize(Vec3(node.transform[1]));
  EXPECT_TRUE(node.moves);
  EXPECT_THAT(Vec3(node.transform[3]), IsNear(tree.originM, 1e-5F));
  EXPECT_GT(glm::dot(up, scene.air.weather.wind()), 0);
  EXPECT_GT(up.y, std::cos(glm::radians(2.5F)));
  EXPECT_THAT(glm::normalize(Vec3(node.transform[2])), IsNear(heading(tree.yawDeg), 0.05F));
  EXPECT_NE(node.transform, named(shown(set, {.timeS = 4}).nodes, tree.id).transform);
  EXPECT_EQ(named(shown(set, {.isExport = true}).nodes, tree.id).transform, tree.frame());
  EXPECT_FALSE(named(scene.nodes, elementsOf(set, "boulder").at(0).id).moves);
}

TEST(Presets, FollowTheHourUnlessTheirLightIsTheirOwn) {
  const auto keyOf = [](const char* words) { return solveWords(words).set.preset().lighting.key; };
  EXPECT_LT(keyOf("a park at 8 am").elevationDeg, keyOf("a park at 10 am").elevationDeg);
  EXPECT_LT(keyOf("a park at 10 am").elevationDeg, keyOf("a park at noon").elevationDeg);
  EXPECT_EQ(keyOf("a kelp forest at 8 am").color, keyOf("a kelp forest at noon").color);
}

TEST(Presets, NoLookLeavesARoomWithoutLight) {
  const Set room = solveWords("a room").set;
  for (const auto& [id, look] : shipped().catalog().looks()) {
    const Preset preset = presetOf(look, room, shipped().catalog());
    EXPECT_TRUE(preset.lighting.fill.intensity >= 0.04F || !preset.practicals.empty()) << id;
  }
}

TEST(Presets, TakeWhatALookSaysOfTheOpenAirOnlyThere) {
  const auto goboIn = [](const char* words) {
    const kit::Catalog& catalog = shipped().catalog();
    return presetOf(catalog.looks().at("noir"), solveWords(words).set, catalog).lighting.key.gobo.pattern;
  };
  EXPECT_EQ(goboIn("a room"), kit::GoboPattern::Blinds);
  EXPECT_EQ(goboIn("a park"), kit::GoboPattern::None);
}

TEST(Presets, TheDialBringsNightAndLightsTheLamps) {
  const Set set = solveWords("a park with a street lamp").set;
  const Preset night = atHour(set, set.preset(), 23);
  EXPECT_THAT(set.preset().practicals, IsEmpty());
  EXPECT_THAT(night.practicals, Not(IsEmpty()));
  EXPECT_THAT(night.lighting.sky.zenith, IsNear(set.preset("night").lighting.sky.zenith, 0.005F));
  EXPECT_THAT(atHour(set, night, 13).lighting.sky.horizon, IsNear(set.preset().lighting.sky.horizon, 1e-4F));
  EXPECT_THAT(errorOf([&] { atHour(set, night, 25); }), HasSubstr("set.bad_hour"));
}

TEST(Presets, FadeTheShortWayRoundWithLampsComingUpAndDyingAway) {
  const Set set = solveBrief(R"("things": ["floor_lamp", "wall_torch"], "looks": [
    {"id": "a", "timeOfDay": 23, "exposure": 1, "rim": {"intensity": 1, "azimuthDeg": 170, "gobo": "bars"},
     "practicals": [{"tags": "floor_lamp", "strength": 2}]},
    {"id": "b", "timeOfDay": 3, "exposure": 3, "rim": {"intensity": 3, "azimuthDeg": -170}, "rain": 1,
     "haze": {"color": "#ff0000", "density": 0.04}, "practicals": [{"tags": "wall_torch", "color": "#0000ff"}]}])")
                      .set;
  const Preset& from = set.preset("a");
  const Preset& to = set.preset("b");
  EXPECT_EQ(toJson(faded(from, to, 0)), toJson(from));
  EXPECT_EQ(toJson(faded(from, to, 1)), toJson(to));
  const Preset part = faded(from, to, 0.25F);
  EXPECT_FLOAT_EQ(part.lighting.timeOfDay, 0);
  EXPECT_FLOAT_EQ(part.lighting.exposure, 1.5F);
  EXPECT_FLOAT_EQ(part.lighting.rim.azimuthDeg, 175);
  EXPECT_FLOAT_EQ(part.lighting.rim.gobo.strength, 0.75F);
  EXPECT_FLOAT_EQ(part.lighting.amounts.rain, 0.25F);
  EXPECT_FLOAT_EQ(part.lighting.haze.density, 0.01F);
  EXPECT_THAT(part.lighting.haze.color, IsNear(Vec3(1, 0, 0), 1e-6F));
  ASSERT_EQ(part.practicals.size(), 2);
  EXPECT_FLOAT_EQ(part.practicals[0].second.strength, 1.5F);
  EXPECT_FLOAT_EQ(part.practicals[1].second.strength, 0.25F);
  EXPECT_THAT(part.practicals[1].second.colorOf(Vec3(1)), IsNear(Vec3(0, 0, 1), 1e-6F));
}

TEST(Shots, FocusOnWhatTheyLookAtUnlessTheySayHowFar) {
  const Set set = savedAndRead(solveBrief(R"("shots": [{"id": "wide", "from": [0, 1, 3], "to": [0, 1, -1], "fStop": 2},
    {"id": "near", "from": [0, 1, 3], "to": [0, 1, -1], "focusM": 1.5}])")
                                   .set);
  const std::vector<scene::Camera> cameras = shown(set).cameras;
  EXPECT_EQ(Vec2(cameras.at(0).fStop, cameras.at(0).focusM), Vec2(2, 4));
  EXPECT_EQ(Vec2(cameras.at(1).fStop, cameras.at(1).focusM), Vec2(0, 1.5F));
}

TEST(Elements, TintTheirOwnCopyWithItsJoints) {
  Set set = solveBrief(R"("things": ["door"])").set;
  set.elements.back().tint = Vec3(1, 0, 0);
  const std::vector<scene::Node> nodes = shown(savedAndRead(set)).nodes;
  EXPECT_THAT(named(nodes, "door_1").tint, IsNear(Vec3(1, 0, 0), 1e-6F));
  EXPECT_THAT(named(nodes, "door_1.leaf").tint, IsNear(Vec3(1, 0, 0), 1e-6F));
  EXPECT_THAT(named(nodes, "wall_back").tint, IsNear(1, 0));
}

}  // namespace
}  // namespace backlot::set
