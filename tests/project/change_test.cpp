#include "project/change.h"

#include "support/support.h"

namespace backlot::project {
namespace {

TEST(Change, IsRefusedWholeWhenAFileChangedSinceItWasRead) {
  const Scratch scratch;
  writeFile(scratch / "a.json", "{}");
  Change change;
  change.output(scratch / "picture.png", "pixels");
  change.revise(loadDocument(scratch / "a.json"), {{"mine", 1}});
  writeFile(scratch / "a.json", R"({"theirs": 1})");
  const auto before = scratch.snapshot();
  EXPECT_THAT(errorOf([&] { change.apply(Project(scratch.root())); }), HasSubstr("change.stale"));
  EXPECT_EQ(scratch.snapshot(), before);
}

TEST(Change, DoesNotCreateOverAFileThatHasAppeared) {
  const Scratch scratch;
  Change change;
  change.create(scratch / "a.json", {{"mine", 1}});
  writeFile(scratch / "a.json", "theirs");
  EXPECT_THAT(errorOf([&] { change.apply(Project(scratch.root())); }), HasSubstr("change.stale"));
}

TEST(Change, NeverWritesOverWhatANewerBacklotStored) {
  const Scratch scratch;
  writeFile(scratch / "index.json", R"({"version": 2})");
  Change change;
  change.output(scratch / "index.json", "{}");
  EXPECT_THAT(errorOf([&] { change.apply(Project(scratch.root())); }), HasSubstr("document.too_new"));
  EXPECT_EQ(readFile(scratch / "index.json"), R"({"version": 2})");
}

TEST(Change, RemovesAFileOnlyWithTheRestOfItEvenWhereThereIsNoHistory) {
  const Scratch scratch;
  writeFile(scratch / "spare", "spare");
  writeFile(scratch / "a.json", "theirs");
  Change change;
  change.remove(scratch / "spare");
  change.create(scratch / "a.json", {{"mine", 1}});
  EXPECT_THAT(errorOf([&] { change.apply(Project(scratch.root())); }), HasSubstr("change.stale"));
  EXPECT_TRUE(exists(scratch / "spare"));
  remove(scratch / "a.json");
  change.apply(Project(scratch.root()));
  EXPECT_FALSE(exists(scratch / "spare"));
}

TEST(Patch, NamesTheOperationThatFails) {
  const Field patch = json(R"([{"op": "add", "path": "/a", "value": 1}, {"op": "remove", "path": "/b"}])");
  EXPECT_THAT(errorOf([&] { patched(Json::object(), patch); }), HasSubstr("test.json: /1: "));
}

TEST(Assets, ComeOnlyFromTheProjectsOwnFolder) {
  const Scratch scratch;
  writeFile(scratch / "assets/art/a.png", "inside");
  writeFile(scratch / "secret", "outside");
  const AssetSource assets = Project(scratch.root()).assets();
  EXPECT_EQ(assets("art/a.png"), "inside");
  for (const std::string& name : Names{"../secret", "art/../../secret", scratch / "secret"}) {
    EXPECT_THAT(errorOf([&] { assets(name); }), HasSubstr("asset.outside"));
  }
}

}  // namespace
}  // namespace backlot::project
