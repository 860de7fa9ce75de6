#include <set>

#include "set/document.h"
#include "set/set_scene.h"
#include "support/support.h"

namespace backlot::set {
namespace {

scene::Scene shown(const Set& set, const Showing& showing = {}) {
  return sceneOf(set, set.preset(), shipped().store(), showing);
}

const scene::Node& nodeOf(const scene::Scene& scene, std::string_view name) {
  return *std::ranges::find(scene.nodes, name, &scene::Node::name);
}

const scene::Material& materialOf(const scene::Scene& scene, std::string_view node, std::string_view name) {
  for (const int index : nodeOf(scene, node).materials) {
    if (scene.materials[index].name == name) return scene.materials[index];
  }
  throw std::out_of_range(std::string(name));
}

/// The world's x of each side of each pilaster on the back wall, in centimetres.
std::set<int> pilasterSides(const scene::Scene& scene) {
  const scene::Node& wall = nodeOf(scene, "wall_back");
  std::set<int> sides;
  for (const geometry::Face& face : wall.mesh->faces) {
    if (scene.materials[wall.materials[face.slot]].name == "pilaster")
      sides.insert(roundToInt(100 * transformPoint(wall.transform, wall.mesh->positions[face.corners.x]).x));
  }
  return sides;
}

TEST(Theme, IsHouseUnlessStatedAndTakesThePalettesColour) {
  const Set set = solveBrief(R"("palette": {"wall": "#ff0000"})").set;
  EXPECT_EQ(set.theme.value().id, "house");
  const scene::Scene scene = shown(set);
  EXPECT_EQ(materialOf(scene, "wall_back", "plaster").projection, scene::Projection::Grid);
  EXPECT_THAT(materialOf(scene, "wall_back", "plaster").inputs.baseColor, IsNear(Vec3(1, 0, 0), 0));
  EXPECT_EQ(materialOf(scene, "wall_back", "pilaster").projection, scene::Projection::Pilaster);
  EXPECT_THAT(materialOf(scene, "wall_back", "pilaster").inputs.baseColor, IsNear(Vec3(0.7F, 0, 0), 1e-6F));
  EXPECT_THAT(materialOf(shown(set, {.painted = false}), "wall_back", "plaster").maps, IsEmpty());
}

TEST(Theme, StatedItPaintsTheWholeShellAndColoursPaleLamps) {
  const Set set = solveBrief(R"("theme": "eldritch", "things": ["floor_lamp", "wall_torch"])").set;
  const scene::Scene scene = shown(set);
  for (const auto& [node, name] :
       {std::pair("wall_left", "plaster"), {"shell_floor", "floor"}, {"shell_ceiling", "plaster"}}) {
    const scene::Material& material = materialOf(scene, node, name);
    EXPECT_THAT(material.inputs.baseColor, IsNear(1, 0));
    EXPECT_EQ(material.maps.at(1).input, scene::Input::Emission);
  }
  const auto colorOf = [&](const char* name) {
    return image::formatColor(std::ranges::find(scene.lights, name, &scene::Light::name)->color);
  };
  EXPECT_EQ(colorOf("floor_lamp_1.light_1"), "#b98aff");
  EXPECT_NE(colorOf("wall_torch_1.light_1"), "#b98aff");
  EXPECT_THAT(errorOf([] { solveBrief(R"("theme": "eldrich")"); }), HasSubstr(R"(did you mean "eldritch")"));
}

TEST(Theme, IsPaintedOnceAndKeptInTheSetsOwnDocument) {
  Set set = solveBrief("").set;
  set.id = "a";
  const auto textureOf = [](const Json& document) {
    Warnings warnings;
    return materialOf(shown(readSet({document, "a.set.json"}, warnings)), "wall_back", "plaster").maps.at(0).texture;
  };
  Json document = toJson(set);
  EXPECT_EQ(textureOf(document), materialOf(shown(set), "wall_left", "plaster").maps.at(0).texture);
  document["theme"]["wall"] = json(R"({"sidePx": 64, "strokes": [{"shape": "fill", "color": "#0000ff"}]})").json();
  EXPECT_THAT(Vec3(textureOf(document)->mean()), IsNear(Vec3(0, 0, 1), 0.01F));
}

TEST(Theme, IsChosenByTheWordsForThePlaceAndNotForAThing) {
  for (const auto& [words, theme] : {std::pair("a cyberpunk bar", "cyberpunk"),
                                     {"a steampunk workshop", "steampunk"},
                                     {"a cave", "cavern"},
                                     {"an eldritch cave", "eldritch"},
                                     {"a kitchen, in medieval style", "fantasy"},
                                     {"a room with a medieval chair", "house"},
                                     {"a meadow near a cave", "house"}}) {
    EXPECT_EQ(solveWords(words).set.theme.value().id, theme) << words;
  }
  EXPECT_EQ(lastPart(solveWords("a cyberpunk bar").set.element("wall_back")->piece.ref), "wall");
  EXPECT_EQ(lastPart(solveWords("a cyberpunk bar with brick walls").set.element("wall_back")->piece.ref), "brick_wall");
}

TEST(Pilasters, StandOnTheWorldsGridEvenWhenTheWallIsMoved) {
  Set set = solveBrief(R"("sizeM": [9, 3, 5])").set;
  EXPECT_THAT(pilasterSides(shown(set)), ElementsAre(-312, -288, -12, 12, 288, 312));
  std::ranges::find(set.elements, "wall_back", &Element::id)->originM.x = 0.4F;
  EXPECT_THAT(pilasterSides(shown(set)), ElementsAre(-312, -288, -12, 12, 288, 312));
  EXPECT_THAT(pilasterSides(shown(set, {.pilasters = false})), IsEmpty());
  EXPECT_THAT(pilasterSides(shown(solveBrief(R"("theme": "cavern")").set)), IsEmpty());
}

TEST(Pilasters, GiveWayToWhatIsInOnOrAgainstTheWall) {
  for (const std::string piece : {"door", "window", "picture", "wardrobe"}) {
    const Set set =
        solveBrief(R"("sizeM": [9, 3, 5], "things": [{"against": "back", "along": 0, "piece": ")" + piece + "\"}]").set;
    EXPECT_THAT(pilasterSides(shown(set)), ElementsAre(-312, -288, 288, 312)) << piece;
    EXPECT_THAT(faultsIn(set), IsEmpty());
  }
}

}  // namespace
}  // namespace backlot::set
