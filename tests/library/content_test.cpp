#include <set>

#include "render/rig.h"
#include "set/document.h"
#include "set/set_scene.h"
#include "support/support.h"
#include "words/reading.h"

namespace backlot {
namespace {

TEST(Library, NoWideIsBuriedInItsDunes) {
  for (const char* words : {"a mosque", "a souk", "an archaeological dig"}) {
    const set::Set set = solveWords(words).set;
    const set::Shot& wide = set.shot("wide");
    const image::Image light = render::lightOf(sceneOf(set, set.preset(), shipped().store()),
                                               render::cameraAt(wide.fromM, wide.toM), render::raw(16, 9, 4));
    EXPECT_GT(render::meanOf(light).g, 0.02F) << words;
  }
}

TEST(Library, HasItsCountsAndNoIdTwice) {
  const kit::Catalog& catalog = shipped().catalog();
  EXPECT_GE(catalog.entries().size(), 1600);
  EXPECT_GE(shipped().vocabulary().kinds().all().size(), 400);
  EXPECT_GE(shipped().vocabulary().patterns().size(), 60);
  EXPECT_GE(catalog.looks().size(), 30);
  for (const std::string& ref : catalog.recipes().refs()) EXPECT_EQ(catalog.resolve({lastPart(ref), ref}), ref);
}

TEST(Library, MedievalPropsHaveTheSocketsOfTheirType) {
  const std::map<std::string, Names> wanted{
      {"tavern_chair", {"sit:"}},
      {"trestle_bench", {"sit:"}},
      {"hay_bale", {"sit:"}},
      {"oak_bed", {"sleep:", "sit:"}},
      {"refectory_table", {"place:setting"}},
      {"merchant_counter", {"use:vendor", "use:buyer", "place:goods", "place:stock"}},
      {"craft_bench", {"use:worker", "place:work", "place:vise", "place:tools"}},
      {"oak_shelf", {"use:browse", "place:storage"}},
      {"hearth", {"use:warm", "place:fire", "place:cook", "place:mantel"}},
      {"cooking_fire", {"use:warm", "place:fire", "place:cook"}},
      {"ale_cask", {"use:open", "grip:carry", "place:top"}},
      {"ironbound_crate", {"use:take", "place:cargo", "grip:carry"}},
      {"wooden_planter", {"place:plant"}},
      {"standing_lantern", {"place:light", "grip:carry"}},
      {"tankard", {"grip:carry"}},
      {"well", {"use:draw", "place:rest"}},
      {"trough", {"use:drink", "use:fill", "place:water"}},
      {"handcart", {"use:pull", "use:push", "place:cargo", "grip:shaft"}},
      {"signboard", {"use:read"}},
      {"woodpile", {"use:take", "place:logs"}},
      {"anvil", {"use:worker", "place:work", "place:tools"}},
      {"forge", {"use:worker", "use:bellows", "grip:bellows", "place:fire", "place:tools"}},
      {"iron_cauldron", {"use:stir", "place:cook", "grip:carry"}},
      {"chest", {"use:open", "grip:carry"}}};
  for (const auto& [id, sockets] : wanted) {
    Names found;
    for (const scene::Socket& socket : shipped().store().piece({shipped().catalog().resolve({id, id})}).sockets)
      found.push_back(nameIn(scene::kSocketKinds, socket.kind) + ":" + socket.role);
    EXPECT_THAT(found, testing::IsSupersetOf(sockets)) << id;
  }
}

TEST(Library, EverydayPlacesHaveSomewhereToSitStandAndLie) {
  for (const char* place : {"kids_bedroom", "bedroom", "living_room", "corner_shop", "school_corridor", "cafeteria",
                            "break_room", "park", "house_street", "bus", "boat"}) {
    const set::Set set = solveWords(place).set;
    for (const scene::SocketKind kind : {scene::SocketKind::Sit, scene::SocketKind::Use, scene::SocketKind::Sleep})
      EXPECT_GT(std::ranges::count(set.marks, kind, &set::Mark::kind), 0)
          << place << ": " << nameIn(scene::kSocketKinds, kind);
  }
}

TEST(Library, EveryPieceCanBeAskedForByItsName) {
  for (const kit::Entry* entry : shipped().catalog().entries()) {
    if (entry->role == "shell" || shipped().catalog().recipes().at(entry->ref).place.on == kit::Mount::Water) continue;
    const bool isABuilding = largest(shipped().store().piece({entry->ref}).bounds.size()) > 8 && !entry->isForIndoors();
    const set::Solved solved = solveWords((isABuilding ? "EXT. FIELD: one " : "INT. ROOM: one ") + entry->name);
    EXPECT_THAT(messagesOf(solved.warnings), IsEmpty()) << entry->ref;
    EXPECT_EQ(elementsOf(solved.set, lastPart(entry->ref)).size(), 1) << entry->ref;
  }
}

TEST(Library, EveryKindOfPlaceBuildsSoundly) {
  std::set<std::string> seen;
  const set::Brief plain = words::briefOf(shipped().vocabulary().plain(true), shipped().vocabulary());
  for (const auto& [name, kind] : shipped().vocabulary().kinds().all()) {
    if (!seen.insert(kind->id).second) continue;
    EXPECT_THAT(messagesOf(set::readBrief(kind->source, shipped().catalog(), plain).warnings), IsEmpty());
    const set::Solved solved = solveWords(kind->id);
    EXPECT_EQ(solved.set.kind, kind->id);
    EXPECT_EQ(solved.set.room.indoors, kind->indoors);
    EXPECT_THAT(messagesOf(solved.warnings), IsEmpty()) << kind->id;
    EXPECT_THAT(faultsIn(solved.set), IsEmpty()) << kind->id;
  }
}

Names patternIds() {
  Names ids;
  for (const Path& path : filesIn(project::libraryFolder() / "patterns", ".pattern.json")) {
    if (!Field::load(path)["plain"].flag()) ids.push_back(path.stem().stem().string());
  }
  return ids;
}

/// `library check` solves each on twelve seeds.
class EveryPattern : public testing::TestWithParam<std::string> {};

TEST_P(EveryPattern, IsChosenByItsNameDiffersBySeedAndIsSoundOnAnyFloor) {
  const set::Set set = solveWords(GetParam()).set;
  EXPECT_EQ(lastPart(set.pattern), GetParam());
  EXPECT_THAT(set.presets.size(), testing::AnyOf(2, 3));
  EXPECT_EQ(set.shots.at(0).id, "wide");
  EXPECT_NE(set::toJson(set)["elements"], set::toJson(solveWords(GetParam(), 1).set)["elements"]);
  for (const std::string floor : {"2 by 2", "5 by 4.5", "7 by 20", "100 by 100"})
    EXPECT_THAT(faultsIn(solveWords(floor + " m " + GetParam()).set), IsEmpty()) << floor;
}

INSTANTIATE_TEST_SUITE_P(Library, EveryPattern, testing::ValuesIn(patternIds()),
                         [](const auto& one) { return one.param; });

}  // namespace
}  // namespace backlot
