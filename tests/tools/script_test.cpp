#include "support/tool_bench.h"

namespace backlot::tools {
namespace {

constexpr const char* kPilot =
    "INT. HALL - DAY\n\nANN sits on a sofa.\n\nBOB\nHello.\n\nANN\nHello.\n\n"
    "INT. BOX ROOM - NIGHT\n\nA desk.\n\nINT. HALL - NIGHT\n";

class Script : public ToolBench {
 protected:
  Script() { writeFile(file(), kPilot); }

  [[nodiscard]] Path file() const { return scratch_ / "pilot.fountain"; }
  [[nodiscard]] std::string given(const std::string& more) const {
    return R"("file": ")" + file().string() + "\", " + more;
  }
  Json script(const std::string& more = R"("noStoryboard": true)") { return run("read_script", given(more)).data; }
  static std::string column(const Json& list, const char* key) {
    Names cells;
    for (const Json& row : list) cells.push_back(row[key]);
    return joined(cells, " ");
  }
};

TEST_F(Script, ReadingAloneWritesNothing) {
  const auto before = scratch_.snapshot();
  EXPECT_EQ(column(script(R"("readOnly": true)")["scenes"], "set"), "hall box_room hall");
  EXPECT_EQ(scratch_.snapshot(), before);
}

TEST_F(Script, SaysWhatItLeavesOut) {
  std::string text = "EXT. CORAL REEF - DAY\n\nRain falls.\n\nINT. SHED - DAY\n\n";
  for (const char* thing : {"mug",     "kettle",   "toaster", "teapot", "plate",  "hammer", "wrench", "screwdriver",
                            "toolbox", "candle",   "lantern", "book",   "vase",   "jar",    "bottle", "basket",
                            "pen",     "notebook", "camera",  "laptop", "trophy", "guitar", "violin", "trumpet",
                            "broom",   "barrel",   "crate",   "stool",  "mirror", "rug",    "globe"})
    text += std::string("There is a ") + thing + ". ";
  writeFile(file(), text);
  const Names warnings = messagesOf(run("read_script", given(R"("only": ["coral_reef"])")).warnings);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("scene 1: there is no rain"), HasSubstr("left out: a globe")));
}

TEST_F(Script, EachSceneHasItsLightAndARerunChangesNothing) {
  const Json data = script();
  const Json hall = Field::load(scratch_ / "sets/hall.set.json").json();
  for (const auto& [scene, hour] : {std::pair(0, 13), {2, 22}}) {
    const auto preset = std::ranges::find(hall["presets"], data["scenes"][scene]["lighting"],
                                          [](const Json& one) { return one["id"]; });
    ASSERT_NE(preset, hall["presets"].end());
    EXPECT_EQ((*preset)["timeOfDay"], hour);
  }
  const auto before = scratch_.snapshot();
  EXPECT_EQ(column(script()["sets"], "state"), "unchanged unchanged");
  EXPECT_EQ(scratch_.snapshot(), before);
}

TEST_F(Script, ANewDraftKeepsEditedSetsAndRebuildsTheRest) {
  script();
  run("edit_set", R"("set": "hall", "words": "add a globe")");
  const std::string edited = readFile(scratch_ / "sets/hall.set.json");
  writeFile(file(), std::string(kPilot) + "\nA barrel.\n\nINT. BOX ROOM - NIGHT\n\nA barrel.");
  EXPECT_EQ(column(script()["sets"], "state"), "edited built");
  EXPECT_EQ(readFile(scratch_ / "sets/hall.set.json"), edited);
  EXPECT_THAT(readFile(scratch_ / "sets/box_room.set.json"), HasSubstr("barrel_1"));

  writeFile(file(), "INT. HALL - 3 AM");
  EXPECT_EQ(column(script()["sets"], "state"), "edited");
  EXPECT_THAT(readFile(scratch_ / "sets/hall.set.json"),
              testing::AllOf(HasSubstr("globe_1"), HasSubstr(R"("timeOfDay": 3)")));
}

TEST_F(Script, CorrectionsOutlastEvenADraftThatLacksTheirPlace) {
  script(R"("readOnly": true, "place": "box_room", "sameAs": "hall")");
  script(R"("readOnly": true, "place": "hall", "pattern": "diner")");
  writeFile(file(), "EXT. PARK - DAY");
  script();
  writeFile(file(), kPilot);
  const Json data = script();
  EXPECT_EQ(column(data["scenes"], "set"), "hall hall hall");
  EXPECT_THAT(data["sets"][0]["words"].get<std::string>(), HasSubstr("a desk"));
  EXPECT_EQ(Field::load(scratch_ / "sets/hall.set.json")["pattern"].text(), "pattern.set.diner");
}

TEST_F(Script, ASetThatWasThereIsNeverBuiltOverButCanBeChosen) {
  run("build_set", R"("words": "a barn", "name": "hall")");
  EXPECT_EQ(column(script(R"("only": ["hall"])")["sets"], "state"), "built not built");
  EXPECT_FALSE(std::filesystem::exists(scratch_ / "sets/box_room.set.json"));
  EXPECT_EQ(column(script(R"("noStoryboard": true, "place": "box_room", "use": "hall")")["scenes"], "set"),
            "hall_2 hall hall_2");
  EXPECT_EQ(Field::load(scratch_ / "sets/hall.set.json")["kind"].text(), "barn");
}

TEST_F(Script, ABadCorrectionIsRefused) {
  EXPECT_THAT(refusal("read_script", given(R"("place": "hal", "sameAs": "box_room")")),
              HasSubstr(R"(did you mean "hall"?)"));
  EXPECT_THAT(refusal("read_script", given(R"("place": "hall", "sameAs": "hall")")), HasSubstr("script.circular"));
  EXPECT_THAT(refusal("read_script", given(R"("place": "hall", "use": "../nowhere")")), HasSubstr("no set"));
  EXPECT_THAT(refusal("read_script", given(R"("pattern": "diner")")), HasSubstr("needs the place"));
}

TEST_F(Script, PeopleTakeTheirMarksInAStoryboard) {
  const Json data = script(R"("size": "96x54")");
  const Json& marks = data["scenes"][0]["marks"];
  EXPECT_EQ(column(marks, "name"), "BOB ANN");
  EXPECT_TRUE(marks[0].contains("positionM"));
  EXPECT_THAT(marks[1]["mark"].get<std::string>(), HasSubstr("sofa_1_sit"));
  EXPECT_NE(data["cast"][0]["color"], data["cast"][1]["color"]);
  EXPECT_THAT(readFile(data["html"].get<std::string>()),
              testing::AllOf(HasSubstr("data:image/jpeg"), HasSubstr("<td>BOB</td>")));
  EXPECT_THAT(readFile(data["pdf"].get<std::string>()),
              testing::AllOf(testing::StartsWith("%PDF-"), HasSubstr("DCTDecode")));
}

TEST_F(Script, ItsWordsStayTextAndChooseNoPath) {
  writeFile(file(),
            "Title: </title><script>\n\nINT. ../../<IMG SRC=X> - DAY\n\n<b>Bold</b> & "
            "\"more\"\n\n<SCRIPT>\n<i>Hi\n\n.台所\n\n.浴室");
  const Json data = script(R"("size": "64x36")");
  EXPECT_EQ(column(data["sets"], "set"), "img_src_x place place_inside");
  const std::string html = readFile(data["html"].get<std::string>());
  for (const char* tag : {"<script", "<SCRIPT", "<IMG", "<b>Bold", "<i>Hi"}) EXPECT_THAT(html, Not(HasSubstr(tag)));
  EXPECT_THAT(html, HasSubstr("&lt;b&gt;Bold&lt;/b&gt; &amp;"));
}

}  // namespace
}  // namespace backlot::tools
