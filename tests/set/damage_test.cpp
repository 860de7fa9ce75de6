#include "set/document.h"
#include "set/set_scene.h"
#include "support/support.h"

namespace backlot::set {
namespace {

/// Gives `use` the document with each value in turn made wrong. It may refuse with an Error, and do nothing else.
/// Returns how many it refused.
int refusalsOfDamaged(const Json& document, const std::function<void(const Json&)>& use) {
  const Json wrongs = json(R"(["a word that nothing knows", -1e8, 0, null, [[]]])").json();
  const Json leaves = document.flatten();
  int refused = 0;
  for (const auto& leaf : leaves.items()) {
    for (const Json& wrong : wrongs) {
      Json damaged = document;
      damaged[Json::json_pointer(leaf.key())] = wrong;
      SCOPED_TRACE(leaf.key() + " = " + wrong.dump());
      refused += errorOf([&] { use(damaged); }) == "nothing was thrown" ? 0 : 1;
    }
  }
  return refused;
}

TEST(Damage, ToASetIsAnErrorAndNeverACrash) {
  Set set =
      solveBrief(
          R"("things": [{"piece": "pallet", "params": {"w": 1}, "with": [{"piece": "candle", "scale": 2}]}, "door"])")
          .set;
  set.id = "a";
  // Each damage that it survives is painted anew, so this one is small.
  set.theme =
      kit::skimTheme(json(R"({"version": 1, "id": "a", "tags": ["a"], "palette": {"wall": "#fff"}, "lampColor": "#fff",
    "wall": {"sidePx": 64, "strokes": [{"shape": "disc", "radius": 1}]},
    "floor": {"strokes": [{"shape": "fill"}]}, "ceiling": {"sidePx": 64, "strokes": [{"shape": "fill"}]}})"));
  EXPECT_GT(refusalsOfDamaged(toJson(set),
                              [](const Json& damaged) {
                                Warnings warnings;
                                const Set read = readSet({damaged, "a.set.json"}, warnings);
                                PieceStore store(read.recipes, {});
                                sceneOf(read, read.preset(), store);
                              }),
            1000);
}

TEST(Damage, ToABriefIsAnErrorAndNeverACrash) {
  const Field brief = json(
      R"({"sizeM": [[5, 6], 3, 4], "let": {"x": "W / 4"}, "zones": {"z": [0, 0, 1, 1]}, "palette": {"wall": ["#fff"]},
    "scenery": [{"piece": "crate", "count": 2, "at": [9, 0, "i"], "yawDeg": 1, "scale": 1, "params": {"w": 1}}],
    "shots": [{"id": "wide", "from": [0, 1, 2], "to": [0, 1, 0], "fovDeg": 40}], "timeOfDay": 20, "weather": ["rain"],
    "things": [{"id": "t", "piece": ["pallet"], "count": [1, 2], "params": {"w": 1}, "scale": 1, "zone": "z", "yawDeg": 5, "spacingM": 1,
                "with": [{"piece": "mug", "at": [0, 0], "clump": {"min": 1, "max": 2, "radiusM": 0.2}}]},
               {"piece": "picture", "against": ["back"], "along": "x", "heightM": 1.5, "slackM": 1},
               {"piece": "crate", "beside": "t", "side": "left", "gapM": 0.1, "facing": "t", "chance": 1}]})");
  EXPECT_GT(refusalsOfDamaged(brief.json(),
                              [](const Json& damaged) {
                                const std::string text = damaged.dump();
                                solveBrief(text.substr(1, text.size() - 2));
                              }),
            100);
}

}  // namespace
}  // namespace backlot::set
