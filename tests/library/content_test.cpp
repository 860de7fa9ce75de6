#include <set>

#include "set/document.h"
#include "support/support.h"
#include "words/reading.h"

namespace backlot {
namespace {

TEST(Library, EveryPieceBuildsAtBothEndsOfEveryParam) {
  const kit::Catalog& catalog = shipped().catalog();
  EXPECT_GE(catalog.entries().size(), 150);
  for (const kit::Entry* entry : catalog.entries()) {
    kit::Palette palette;
    catalog.completePalette(palette, entry->ref, Dice());
    EXPECT_EQ(catalog.resolve({lastPart(entry->ref), entry->ref}), entry->ref);
    EXPECT_GT(kit::buildPiece({entry->ref}, catalog.recipes(), {}).triangleCount(), 0);
    for (const kit::Param& param : catalog.recipes().at(entry->ref).params) {
      for (const float value : {param.least, param.most})
        kit::buildPiece({entry->ref, {{param.name, value}}}, catalog.recipes(), {});
    }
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

class EveryPattern : public testing::TestWithParam<const char*> {};

TEST_P(EveryPattern, IsChosenByItsNameAndSoundAndDifferentForEachSeed) {
  std::set<std::string> layouts;
  for (int seed = 0; seed < 6; ++seed) {
    const set::Solved solved = solveWords(GetParam(), seed);
    const set::Set& set = solved.set;
    EXPECT_EQ(lastPart(set.pattern), GetParam());
    EXPECT_THAT(messagesOf(solved.warnings), IsEmpty()) << seed;
    EXPECT_THAT(faultsIn(set), IsEmpty()) << seed;
    EXPECT_THAT(set.presets.size(), testing::AnyOf(2, 3));
    EXPECT_EQ(set.shots.at(0).id, "wide");
    for (const size_t people : {1, 2}) {
      EXPECT_TRUE(std::ranges::any_of(set.shots, [&](const set::Shot& shot) { return shot.marks.size() == people; }))
          << seed;
    }
    layouts.insert(set::toJson(set)["elements"].dump());
  }
  EXPECT_EQ(layouts.size(), 6);
}

TEST_P(EveryPattern, IsSoundOnAnyStatedFloor) {
  for (const std::string floor : {"2 by 2", "5 by 4.5", "7 by 20", "100 by 100"}) {
    EXPECT_THAT(faultsIn(solveWords(floor + " m " + GetParam()).set), IsEmpty()) << floor;
  }
}

INSTANTIATE_TEST_SUITE_P(Library, EveryPattern,
                         testing::Values("jazz_club", "diner", "office", "kitchen", "living_room", "bedroom",
                                         "classroom", "city_street", "forest", "kelp_forest", "bus", "car", "boat"));

}  // namespace
}  // namespace backlot
