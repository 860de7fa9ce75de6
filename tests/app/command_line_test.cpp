#include "app/command_line.h"

#include <sstream>

#include "app/commands.h"
#include "image/codec.h"
#include "support/support.h"
#include "tools/registry.h"

namespace backlot::app {
namespace {

struct Ran {
  int status;
  std::string out;
  std::string err;

  [[nodiscard]] Json json() const { return Json::parse(out); }
};

Ran run(const Names& arguments, bool isTerminal = false) {
  std::ostringstream out;
  std::ostringstream err;
  const int status = runCommandLine(arguments, {out, err, isTerminal});
  return {status, out.str(), err.str()};
}

Ran make(const std::string& words, const Path& folder, const Names& more = {}) {
  Names arguments{"make", words, "-o", folder, "--size", "96x54", "--samples", "2", "--json"};
  arguments.insert(arguments.end(), more.begin(), more.end());
  return run(arguments);
}

TEST(CommandLine, MakeLeavesAPictureASetAndAModel) {
  const Scratch scratch;
  const Ran ran = make("a smoky 1940s jazz club at night", scratch / "new/club");
  ASSERT_EQ(ran.status, 0) << ran.out;
  const Json data = ran.json()["data"];
  EXPECT_EQ(data["pattern"], "pattern.set.jazz_club");
  EXPECT_EQ(image::decodeImage(readFile(data["picture"].get<std::string>()), "").width, 96);
  EXPECT_TRUE(readFile(data["glb"].get<std::string>()).starts_with("glTF"));
  EXPECT_EQ(run({"set", "check", "jazz_club", "-C", scratch / "new/club"}).status, 0);
}

TEST(CommandLine, TheSameWordsGiveTheSameBytesOnOneThreadAndOnTwo) {
  for (const auto& [words, style] : {std::pair("a diner", "real"), {"a forest", "real"}, {"a kitchen", "cel"}}) {
    const Scratch scratch;
    const Json one = make(words, scratch / "one", {"--threads", "1", "--style", style}).json()["data"];
    const Json two = make(words, scratch / "two", {"--threads", "2", "--style", style}).json()["data"];
    for (const char* file : {"path", "glb", "picture"}) {
      EXPECT_TRUE(readFile(one[file].get<std::string>()) == readFile(two[file].get<std::string>()))
          << words << " " << file;
    }
  }
}

TEST(CommandLine, StillDrawsAModelWithNoProjectCameraOrLightsAndSaysSo) {
  const Scratch scratch;
  ASSERT_EQ(run({"-C", scratch.root(), "export", "barrel", "-o", scratch / "barrel.glb"}).status, 0);
  const Ran ran = run({"still", scratch / "barrel.glb", "-o", scratch / "a.png", "--size", "48x48", "--json"});
  ASSERT_EQ(ran.status, 0) << ran.out;
  EXPECT_THAT(ran.out, HasSubstr("gltf.no_lights"));
  EXPECT_THAT(ran.out, Not(HasSubstr("render.black")));
  const image::Image seen = image::decodeImage(readFile(scratch / "a.png"), "");
  EXPECT_GT(glm::distance(seen.at(24, 24), seen.at(0, 24)), 0.02F);
  EXPECT_THAT(run({"still", scratch / "barrel.glb", "--size", "9000x9000"}).err, HasSubstr("from 1 to 8192"));
}

TEST(CommandLine, ProfileTimesEachStageAndWritesNothing) {
  const Scratch scratch;
  make("a study", scratch.root());
  const auto before = scratch.snapshot();
  const Json data = run({"-C", scratch.root(), "profile", "study", "--size", "32x18", "--json"}).json()["data"];
  Names stages;
  for (const Json& stage : data["stages"]) stages.push_back(stage["stage"]);
  EXPECT_THAT(stages, testing::IsSupersetOf({"scene", "trees", "intersect", "shade", "shadow", "denoise", "encode"}));
  EXPECT_EQ(scratch.snapshot(), before);
}

TEST(CommandLine, StillGivesWhatMakeGaveOrLinearLight) {
  const Scratch scratch;
  const Json made = make("a study", scratch.root()).json()["data"];
  for (const char* file : {"again.png", "again.exr"}) {
    ASSERT_EQ(
        run({"-C", scratch.root(), "still", "study", "-o", scratch / file, "--size", "96x54", "--samples", "2"}).status,
        0);
  }
  EXPECT_TRUE(readFile(scratch / "again.png") == readFile(made["picture"].get<std::string>()));
  EXPECT_TRUE(readFile(scratch / "again.exr").starts_with("\x76\x2f\x31\x01"));
  EXPECT_THAT(run({"-C", scratch.root(), "still", "study", "--shot", "wid"}).err, HasSubstr(R"(did you mean "wide"?)"));
  EXPECT_THAT(run({"-C", scratch.root(), "still", "study", "-o", scratch / "a.gif"}).err, HasSubstr(".png or .exr"));
}

TEST(CommandLine, ARefusalIsStatusOneAndLeavesNothing) {
  const Scratch scratch;
  writeFile(scratch / "file", "");
  const auto before = scratch.snapshot();
  const std::vector<std::pair<Ran, std::string>> refusals{
      {make(" ", scratch / "a"), "words.empty"},
      {make("a room", scratch / "file/a"), "file.unwritable"},
      {make("a room", scratch / "a", {"--style", "cell"}), "document.not_found"},
      {run({"--json", "-C", scratch.root(), "set", "build", "a room"}), "project.not_found"}};
  for (const auto& [ran, code] : refusals) {
    EXPECT_EQ(ran.status, 1);
    EXPECT_EQ(ran.json()["ok"], false);
    EXPECT_EQ(ran.json()["error"]["code"], code);
  }
  EXPECT_EQ(scratch.snapshot(), before);
}

TEST(CommandLine, WrongUsageIsStatusTwo) {
  EXPECT_EQ(run({}).status, 2);
  EXPECT_EQ(run({"make", "a room"}).status, 2);
  EXPECT_EQ(run({"set", "build", "a room", "--seed", "x", "--json"}).json()["error"]["code"], "usage");
  EXPECT_THAT(run({"set", "buld"}).err, HasSubstr(R"(did you mean "build"?)"));
}

TEST(CommandLine, EveryToolIsACommandWhoseHelpHasAnExample) {
  for (const tools::Tool& tool : tools::registry()) {
    // One command serves all three, by the file's kind.
    const std::string_view name = tool.name.starts_with("import_") ? "import_file" : tool.name;
    EXPECT_EQ(std::ranges::count(commands(), name, &Command::tool), 1) << tool.name;
  }
  for (const Command& command : commands()) {
    Names arguments{std::string(command.group), std::string(command.name), "--help"};
    std::erase(arguments, "");
    EXPECT_THAT(run(arguments).out, HasSubstr("Examples:\n  backlot " + std::string(command.examples.at(0))));
  }
}

TEST(CommandLine, ProgressShowsOnlyOnATerminal) {
  const Scratch scratch;
  const Names sheet{"library", "sheet", "mug", "plate", "--size", "32x32", "-o", scratch / "sheet.png"};
  EXPECT_THAT(run(sheet, true).err, HasSubstr("50% plate"));
  EXPECT_EQ(run(sheet, false).err, "");
}

TEST(CommandLine, CompletesCommandsOptionsAndTheProjectsOwnNames) {
  const Scratch scratch;
  for (const char* name : {"diner", "den", "d $(oops)"})
    writeFile(scratch / "sets" / (name + std::string(".set.json")), "");
  EXPECT_EQ(run({"--complete", "--json", "film", "re"}).out, "render\nrevise\n");
  EXPECT_EQ(run({"--complete", "film", "render", "tour", "--fa"}).out, "--farm\n");
  EXPECT_EQ(run({"--complete", "-C", scratch.root(), "still", "--no-denoise", "d"}).out, "den\ndiner\n");
  EXPECT_EQ(run({"--complete", "still", "diner", "--style", "ce"}).out, "cel\n");
  EXPECT_EQ(run({"--complete", "still", "diner", "-o", ""}).out, "");
}

TEST(CommandLine, AnyToolCanBeCalledWithJson) {
  EXPECT_EQ(run({"--json", "tool", "search_library", R"({"words": "couch"})"}).json()["data"]["pieces"][0]["piece"],
            "kit.living.sofa");
  EXPECT_EQ(run({"--json", "tool"}).json()["data"]["tools"].size(), tools::registry().size());
}

}  // namespace
}  // namespace backlot::app
