// A project's own word lists and patterns, over the library's.
#include "support/tool_bench.h"

namespace backlot::tools {
namespace {

class OwnWords : public ToolBench {
 protected:
  void write(const Path& name, const std::string& fields) {
    std::filesystem::create_directories((scratch_ / name).parent_path());
    writeFile(scratch_ / name, R"({"version": 1, )" + fields + "}");
  }
  Answer explain(const std::string& words) { return run("explain_words", R"("words": ")" + words + "\""); }
};

TEST_F(OwnWords, ASmallListAddsToTheLibrarys) {
  write("words/show.words.json", R"("colors": {"bogle": "#123456", "red": "#ff0000"}, "pieces": {"sofa": "flumph"},
                                    "kinds": {"kitchen": "scran hole"}, "times": [{"hour": 4, "words": "owl time"}])");
  const Answer answer = explain("a scran hole at owl time with a bogle flumph and a red stool");
  const Json& brief = answer.data["brief"];
  EXPECT_THAT(messagesOf(answer.warnings), IsEmpty());
  EXPECT_EQ(brief["kind"], "kitchen");
  EXPECT_EQ(brief["timeOfDay"], 4);
  EXPECT_EQ(brief["asks"][0]["piece"], "kit.living.sofa");
  EXPECT_EQ(brief["asks"][0]["material"]["baseColor"], "#123456");
  EXPECT_EQ(brief["asks"][1]["material"]["baseColor"], "#ff0000");
  run("build_set", R"("name": "den", "words": "a room with a sofa")");
  EXPECT_EQ(run("edit_set", R"("set": "den", "words": "remove the flumph")").data["removed"], Json({"sofa_1"}));
}

TEST_F(OwnWords, WhatCannotBeUsedIsNamed) {
  for (const auto& [fields, cause] : {std::pair(R"("colours": {})", R"(did you mean "colors"?)"),
                                      {R"("pieces": {"sofer": "flumph"})", "sofer"},
                                      {R"("kinds": {"kichen": "scran hole"})", R"(did you mean "kitchen"?)"},
                                      {R"("weathers": [{"weather": "frogs", "words": "plague"}])", "frogs"},
                                      {R"("eras": [{"kits": ["tudor"], "words": "tudor"}])", "tudor"},
                                      {R"("times": [{"hour": 4}])", "/times/0/words"},
                                      {R"("people": "one two three four five six")", "1 to 5 words"}}) {
    write("words/show.words.json", fields);
    EXPECT_THAT(errorOf([&] { explain("a room"); }), testing::AllOf(HasSubstr("show.words.json"), HasSubstr(cause)));
  }
}

TEST_F(OwnWords, APatternWithNoLooksLendsNoLight) {
  write("patterns/flumph.pattern.json", R"("id": "pattern.set.flumph", "name": "Flumph", "looks": [])");
  EXPECT_FALSE(explain("a kitchen under the flumph").data["brief"].contains("look"));
}

TEST_F(OwnWords, APatternsNameIsNoGuessAtAnotherKind) {
  for (const char* indoors : {"true", "false"}) {
    write("patterns/guestroom.pattern.json",
          std::string(R"("id": "pattern.set.guestroom", "name": "Guestroom", "indoors": )") + indoors);
    const Answer answer = explain("a guestroom");
    EXPECT_EQ(answer.data["brief"]["pattern"], "pattern.set.guestroom");
    EXPECT_THAT(messagesOf(answer.warnings), IsEmpty());
  }
}

}  // namespace
}  // namespace backlot::tools
