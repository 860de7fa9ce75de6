#include <fmt/core.h>

#include "script/blocking.h"
#include "script/breakdown.h"
#include "script/heading.h"
#include "support/support.h"

namespace backlot::script {
namespace {

/// "HEADING | action | SPEAKER: words" for each scene.
Names outline(const std::string& text) {
  Names scenes;
  for (const Scene& scene : readScreenplay(text, "test").scenes) {
    scenes.push_back(scene.heading);
    for (const Passage& one : scene.passages)
      scenes.back() += " | " + one.speaker + (one.speaker.empty() ? "" : ": ") + one.text;
  }
  return scenes;
}

Breakdown breakdownOf(const std::string& text) {
  const Screenplay screenplay = readScreenplay(text, "test");
  Breakdown breakdown = withPlacesOf(screenplay, {}, shipped().vocabulary());
  readScenes(breakdown, screenplay, shipped().vocabulary(), shipped().store());
  return breakdown;
}

TEST(Fountain, AHeadingOpensSoOrIsForced) {
  EXPECT_THAT(outline("FADE IN:\n\nINT. A\n\next b #12A#\n\nI/E C\n\nINT./EXT. D\n\nEST. E\n\n.POOL\n\n...and "
                      "so\n\nINTERIOR\n\n!INT. F"),
              ElementsAre("INT. A", "ext b", "I/E C", "INT./EXT. D", "EST. E", "POOL | ...and so | INTERIOR | INT. F"));
  EXPECT_EQ(readScreenplay("ext b #12A#", "").scenes[0].number, "12A");
}

TEST(Fountain, BoneyardsNotesSectionsAndTransitionsAreLeftOut) {
  EXPECT_THAT(
      outline("Title:\n  _**Big**_\nAuthor: Someone\n\n# Act I\n\nINT. A\n\n= A synopsis.\n\nOne [[a\nnote]] two.\n\n"
              "/* INT. B\n\nGone. */\n\nCUT TO:\n\n> Burn out.\n\n===\n\n> THE END <\n\nA [[b\n\nc]]"),
      ElementsAre("INT. A | One two. | A [[b | c]]"));
  EXPECT_EQ(readScreenplay("Title:\n  _**Big**_\n\nINT. A", "").title, "Big");
}

TEST(Fountain, ACueIsInCapitalsOverItsWords) {
  EXPECT_THAT(outline("INT. A\n\nBANG!\n\nANN (cont'd)\n(softly)\nOne.\n  \nTwo.\n\n@McCoy\n~La *la* \\*\n\nR2 "
                      "^\nBeep.\n\n!LOUD\nNoise."),
              ElementsAre("INT. A | BANG! | ANN (CONT'D): One. Two. | MCCOY: La la * | R2: Beep. | LOUD Noise."));
}

TEST(FinalDraft, GivesTheSameScenes) {
  EXPECT_THAT(outline(R"(<?xml version="1.0"?><FinalDraft><Content>
      <Paragraph Type="Scene Heading"><SceneProperties><Summary><Paragraph><Text>No</Text></Paragraph></Summary></SceneProperties><Text>INT. A</Text></Paragraph>
      <Paragraph Type="Action"><Text>Salt</Text><Text> </Text><Text Style="Bold">&amp; pepper.</Text></Paragraph>
      <Paragraph><DualDialogue><Paragraph Type="Character"><Text>Ann</Text></Paragraph><Paragraph Type="Dialogue"><Text>Hi.</Text></Paragraph></DualDialogue></Paragraph>
      <Paragraph Type="Transition"><Text>CUT TO:</Text></Paragraph></Content></FinalDraft>)"),
              ElementsAre("INT. A | Salt & pepper. | ANN: Hi."));
}

TEST(Screenplay, WhatIsNotOneIsRefusedWithItsCause) {
  const auto errorIn = [](const std::string& bytes) { return errorOf([&] { readScreenplay(bytes, "test"); }); };
  EXPECT_THAT(errorIn("%PDF-1.7\n\nINT. A"), HasSubstr("is a PDF"));
  EXPECT_THAT(errorIn("INT. A\n\ncaf\xE9"), HasSubstr("line 3 is not UTF-8"));
  EXPECT_THAT(errorIn(std::string("\xFF\xFEI\0N\0", 6)), HasSubstr("UTF-16"));
  EXPECT_THAT(errorIn("<?xml version=\"1.0\"?>\n<FinalDraft><Content>"), HasSubstr("script.bad_xml"));
  for (const char* text : {"", "Just prose."}) EXPECT_THAT(errorIn(text), HasSubstr("script.no_scenes"));
  std::string endless;
  for (int i = 0; i < 1001; ++i) endless += "INT. A\n\n";
  EXPECT_THAT(errorIn(endless), HasSubstr("the limit is 1000"));
}

TEST(Heading, IsOnePlaceHoweverItIsTyped) {
  for (const char* text : {"INT. TEO'S FLAT - KITCHEN - NIGHT", "int teo’s flat – kitchen — night",
                           "INT. TEO'S FLAT -- KITCHEN, THAT NIGHT", "INT. TEO'S FLAT - KITCHEN NIGHT (1947)",
                           "INT. TEO'S FLAT - KITCHEN - 10:00 P.M."}) {
    const Heading heading = readHeading(text, shipped().vocabulary());
    EXPECT_EQ(heading.place, "INT. TEO'S FLAT - KITCHEN") << text;
    EXPECT_EQ(heading.hour, 22) << text;
  }
  EXPECT_EQ(readHeading("INT. MRS. PARK'S NIGHT CLUB - TEN MINUTES LATER", shipped().vocabulary()).place,
            "INT. MRS. PARK'S NIGHT CLUB");
}

TEST(Breakdown, AByteOrderMarkAndCrlfChangeNothing) {
  EXPECT_EQ(outline("\xEF\xBB\xBFINT. A\r\n\r\nANN\r\nHi.\r\n \r\nEXT. B\r\rRain."),
            outline("INT. A\n\nANN\nHi.\n\nEXT. B\n\nRain."));
}

TEST(Breakdown, ContinuousAndLaterInheritTheLight) {
  const Breakdown breakdown = breakdownOf(
      "EXT. PARK - DUSK\n\nIt is snowing.\n\nINT. CAFE - CONTINUOUS\n\nEXT. PARK - LATER\n\nFog.\n\nEXT. PARK - "
      "DAY\n\nSun. It may rain.");
  Names lights;
  for (const Slot& scene : breakdown.scenes)
    lights.push_back(fmt::format("{} {}", scene.hour.value_or(-1), joined(scene.weather)));
  EXPECT_THAT(lights, ElementsAre("19.5 snow", "19.5 snow", "19.5 fog", "13 "));
}

TEST(Breakdown, APlaceIsGatheredFromAllItsScenes) {
  const Breakdown breakdown = breakdownOf(
      "INT. THE GREEN DOOR - DAY\n\nA small diner. ANN, forty, glasses, enters with a suitcase. A lorry passes. A "
      "thousand plates.\n\n"
      "EXT. GREEN DOOR - DAY\n\nINT. GREEN DOOR - NIGHT\n\nAnn sits at a piano. A radio hisses on the piano.");
  ASSERT_EQ(breakdown.places.size(), 2);
  EXPECT_EQ(breakdown.places[0].words, "INT. THE GREEN DOOR - small diner: a piano, a radio on the piano");
  EXPECT_EQ(breakdown.places[1].id, "green_door_outside");
  EXPECT_THAT(breakdown.scenes[0].props, ElementsAre("suitcase"));
}

TEST(Breakdown, ActionImpliesItsProps) {
  const auto propsOf = [](const std::string& action) {
    return breakdownOf("INT. SHED - DAY\n\n" + action + "\n\nMAYA\nHi.\n\nOSCAR\nHi.").scenes[0].props;
  };
  EXPECT_THAT(propsOf("Maya is texting."), ElementsAre("mobile phone"));
  EXPECT_THAT(propsOf("Maya takes her phone and texts."), ElementsAre("phone"));
  EXPECT_THAT(propsOf("The flashlight beam finds Oscar."), ElementsAre("flashlight"));
  EXPECT_THAT(propsOf("The beam of a flashlight finds Oscar."), ElementsAre("flashlight"));
  EXPECT_THAT(propsOf("Oscar studies the writing on the wall."), IsEmpty());
}

TEST(Blocking, SomeoneLiesOnASofaThatIsLongEnough) {
  const auto markOf = [](const std::string& doing, float widthM) {
    const set::Set set =
        solveBrief(fmt::format(R"("things": [{{"piece": "sofa", "params": {{"w": {}}}}}])", widthM)).set;
    const set::Layout layout(set, shipped().store());
    return marksFor({{"ANN", doing}}, set, layout, shipped().vocabulary()).at(0).kind;
  };
  EXPECT_EQ(markOf("ANN lies on the sofa.", 2.2F), scene::SocketKind::Sleep);
  EXPECT_EQ(markOf("ANN lies on the sofa.", 1.6F), scene::SocketKind::Sit);
  EXPECT_EQ(markOf("ANN sits on the sofa.", 2.2F), scene::SocketKind::Sit);
}

TEST(Blocking, SomeoneWhoStandsIsNotSentToAStand) {
  const set::Set set = solveBrief(R"("things": [{"piece": "produce_stand"}])").set;
  const set::Layout layout(set, shipped().store());
  const auto elementFor = [&](const std::string& doing) {
    return marksFor({{"ANN", doing}}, set, layout, shipped().vocabulary()).at(0).element;
  };
  EXPECT_EQ(elementFor("ANN stands alone."), "");
  EXPECT_EQ(elementFor("ANN stands at the produce stand."), "produce_stand_1");
}

TEST(Breakdown, AVehicleStandsStillWhenAllItsScenesDo) {
  EXPECT_THAT(breakdownOf("EXT. FERRY - CAR DECK - DAY\n\nThe ramp is down.").places[0].words,
              HasSubstr("standing still"));
  EXPECT_THAT(breakdownOf("INT. CAR - PARKED - DAY\n\nINT. CAR - MOVING - DAY").places[0].words,
              Not(HasSubstr("standing still")));
}

TEST(Breakdown, TheCastIsWhoIsSeen) {
  const Breakdown breakdown = breakdownOf(
      "INT. CAFE - DAY\n\nA BANG. A WAITER ducks. Rose's hat lies by a rose.\n\nANN\nOh.\n\nRADIO (V.O.)\nNews.\n\n"
      "INT. BARN - DAY\n\nROSE\nHi.\n\nYOUNG ANN waves.");
  const auto peopleIn = [&](size_t scene) {
    Names names;
    for (const Presence& one : breakdown.scenes[scene].people) names.push_back(one.name);
    return names;
  };
  EXPECT_THAT(peopleIn(0), ElementsAre("ANN", "WAITER"));
  EXPECT_THAT(peopleIn(1), ElementsAre("ROSE", "YOUNG ANN"));
  EXPECT_EQ(breakdown.cast.size(), 4);
}

}  // namespace
}  // namespace backlot::script
