#include "project/history.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "base/fence.h"
#include "support/tool_bench.h"

namespace backlot::project {
namespace {

class Histories : public tools::ToolBench {
 protected:
  /// Both files say the same. A third is there only while that ends in an even character.
  void save(const std::string& text) {
    Change change;
    for (const char* name : {"a.txt", "deep/b.txt"}) change.store(scratch_ / name, text);
    isEven(text) ? change.store(scratch_ / "even.txt", text) : change.remove(scratch_ / "even.txt");
    change.apply(project_, {.label = text});
  }

  std::string state() {
    const auto textOf = [&](const char* name) { return exists(scratch_ / name) ? readFile(scratch_ / name) : "none"; };
    EXPECT_EQ(textOf("a.txt"), textOf("deep/b.txt"));
    return textOf("a.txt");
  }

  static bool isEven(const std::string& text) { return text.back() % 2 == 0; }

  Project project_{scratch_.root()};
};

TEST_F(Histories, UndoAndRedoGoThroughEveryStateAndLeaveNoEmptyFolder) {
  for (const char* text : {"one", "two", "two"}) save(text);
  for (const auto& [tool, text] : {std::pair("undo", "one"), {"undo", "none"}}) {
    run(tool);
    EXPECT_EQ(state(), text);
  }
  EXPECT_FALSE(exists(scratch_ / "deep"));
  EXPECT_THAT(refusal("undo", ""), HasSubstr("nothing to undo"));
  run("redo");
  EXPECT_EQ(state(), "one");
  save("three");
  EXPECT_THAT(refusal("redo", ""), HasSubstr("nothing to redo"));
  EXPECT_THAT(refusal("undo", R"("entry": 1)"), HasSubstr("\"three\""));
}

TEST_F(Histories, AnotherProgramsEditIsNeverLost) {
  save("one");
  writeFile(scratch_ / "a.txt", "typed");
  EXPECT_THAT(refusal("undo", ""), HasSubstr("change.stale"));
  run("undo", R"("outside": true)");
  EXPECT_EQ(state(), "one");
  run("redo");
  save("two");
  run("undo");
  EXPECT_EQ(readFile(scratch_ / "a.txt"), "typed");
}

TEST_F(Histories, KeepsOnlyTheLastChangesAndTheirVersions) {
  for (size_t i = 0; i < Log::kMostEntries + 5; ++i) save(std::to_string(i));
  EXPECT_EQ(readLog(project_).done.front().label, "5");
  EXPECT_EQ(filesIn(historyFolder(project_) / "versions", "").size(), Log::kMostEntries + 1);
}

TEST_F(Histories, DamageToItStopsNoWorkAndChangesNoFile) {
  save("one");
  save("two");
  writeFile(historyFolder(project_) / "versions" / readLog(project_).done.back().edits[1].before, "rot");
  EXPECT_THAT(errorOf([&] { run("undo"); }), HasSubstr("history.damaged"));
  EXPECT_EQ(state(), "two");
  writeFile(logPath(project_), "{");
  save("three");
  run("undo");
  EXPECT_EQ(state(), "two");
}

TEST_F(Histories, AJournalFromElsewhereCannotReachOutOfTheProject) {
  const Scratch outside;
  writeFile(outside / "mine", "mine");
  std::filesystem::create_directory_symlink(outside.root(), scratch_ / "link");
  for (const std::string& path :
       Names{outside / "mine", "../" + outside.root().filename().string() + "/mine", "link/mine"}) {
    const Json edit = toJson(Edit{path, versionOf(outside / "mine"), ""});
    writeFile(historyFolder(project_) / "journal.json",
              Json{{"version", 1}, {"process", 1}, {"edits", {edit}}, {"log", Json::object()}}.dump());
    EXPECT_THAT(errorOf([&] { run("list_project"); }), HasSubstr("outside the project"));
    EXPECT_EQ(readFile(outside / "mine"), "mine");
  }
}

TEST_F(Histories, KilledDuringASaveAHundredTimesItIsNeverLeftHalfMade) {
  int interrupted = 0;
  for (int round = 0; interrupted < 100 && round < 2000; ++round) {
    const pid_t child = fork();
    if (child == 0) {
      for (int i = 0;; ++i) i % 3 == 2 ? void(run("undo")) : save(std::to_string(1000 * round + i));
    }
    std::this_thread::sleep_for(std::chrono::microseconds(Dice(round).whole(2000, 20'000)));
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    interrupted += exists(historyFolder(project_) / "journal.json") ? 1 : 0;
    const Json done = run("list_history").data["done"];
    ASSERT_EQ(state(), done.empty() ? "none" : done[0]["label"].get<std::string>()) << "round " << round;
    ASSERT_EQ(exists(scratch_ / "even.txt"), isEven(state())) << "round " << round;
  }
  EXPECT_GT(interrupted, 0);
  RecordProperty("killsDuringASave", interrupted);
  save("last");
  for (const auto& [path, bytes] : scratch_.snapshot()) EXPECT_NE(path.extension(), ".draft");
}

TEST_F(Histories, AProposalChangesNothingUntilItIsAccepted) {
  run("build_set", R"("name": "room", "brief": {"sizeM": [4, 3, 4]})");
  const Path path = scratch_ / "sets/room.set.json";
  const std::string before = readFile(path);
  EXPECT_EQ(run("add_piece", R"("set": "room", "piece": "armchair", "propose": true)").data["proposal"], 2);
  run("add_piece", R"("set": "room", "piece": "sofa", "propose": true)");
  EXPECT_EQ(readFile(path), before);
  EXPECT_THAT(run("read_proposal", R"("id": 2)").summary, HasSubstr("added    sets/room.set.json/elements/armchair_1"));
  const std::string proposed = run("read_document", R"("document": "set.room", "proposal": 2)").data["hash"];
  run("accept_proposal", R"("id": 2)");
  EXPECT_EQ(versionOf(path), proposed);
  EXPECT_THAT(refusal("accept_proposal", R"("id": 3)"), HasSubstr("change.stale"));
  run("undo");
  EXPECT_EQ(readFile(path), before);
  run("accept_proposal", R"("id": 3)");
}

TEST_F(Histories, ARemovalIsUndoneAndRedone) {
  writeFile(scratch_ / "old/mine.txt", "mine");
  Change change;
  change.remove(scratch_ / "old/mine.txt");
  EXPECT_TRUE(change.apply(project_));
  EXPECT_FALSE(exists(scratch_ / "old"));
  EXPECT_FALSE(change.apply(project_)) << "there is nothing left to remove";
  run("undo");
  EXPECT_EQ(readFile(scratch_ / "old/mine.txt"), "mine");
  run("redo");
  EXPECT_FALSE(exists(scratch_ / "old/mine.txt"));
  writeFile(scratch_ / "old/mine.txt", "another");
  EXPECT_THAT(refusal("undo", ""), HasSubstr("change.stale"));
}

TEST_F(Histories, AProposedRemovalWaitsAndNeverTakesALaterEdit) {
  run("build_set", R"("name": "room", "brief": {"sizeM": [4, 3, 4]})");
  const Path path = scratch_ / "sets/room.set.json";
  const std::string bytes = readFile(path);
  Change change;
  change.remove(path);
  ASSERT_EQ(change.propose(project_, {}).id, 2);
  EXPECT_THAT(run("read_proposal", R"("id": 2)").summary, HasSubstr("removed  sets/room.set.json"));
  EXPECT_THAT(refusal("read_document", R"("document": "set.room", "proposal": 2)"),
              HasSubstr("removed by the proposal"));
  writeFile(path, bytes + " ");
  EXPECT_THAT(refusal("accept_proposal", R"("id": 2)"), HasSubstr("change.stale"));
  writeFile(path, bytes);
  run("accept_proposal", R"("id": 2)");
  EXPECT_FALSE(exists(path));
}

TEST(Fence, FollowsLinksEvenThoseThatLeadNowhereYet) {
  const Scratch inside;
  const Scratch outside;
  std::filesystem::create_directory_symlink(outside.root(), inside / "out");
  std::filesystem::create_directory_symlink(outside / "later", inside / "dangling");
  const Fence fence({}, {inside.root()});
  writeFile(inside / "new/../a", "a");
  for (const char* name : {"out/a", "dangling/a", "dangling", "new/../out/a", "../a"})
    EXPECT_THAT(errorOf([&] { writeFile(inside / name, "a"); }), HasSubstr("file.outside")) << name;
}

}  // namespace
}  // namespace backlot::project
