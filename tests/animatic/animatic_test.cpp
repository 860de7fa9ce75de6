#include "render/take.h"
#include "support/film_bench.h"

namespace backlot::animatic {
namespace {

using tools::Answer;

constexpr const char* kTalk =
    "ANN\nYou are late.\n\nBOB\nThe bridge was up, and then the tram went the long way round.\n\n"
    "ANN\nAgain?\n\nBOB\nAgain.\n\nANN\nWe said six.\n\nBOB\nYou said six.\n\nANN\nGo home!\n\n";

class Animatic : public FilmBench {
 protected:
  Answer direct(const std::string& screenplay) {
    writeFile(scratch_ / "a.fountain", screenplay);
    Answer answer = run("read_script", fmt::format(R"("file": "{}", "noStoryboard": true, "animatic": true)",
                                                   (scratch_ / "a.fountain").string()));
    reopen();
    return answer;
  }
  Json scenes() { return Field::load(scratch_ / "films/a.film.json")["scenes"].json(); }
};

TEST_F(Animatic, CoverageFollowsTheSpeakerKeepsEyelinesAndStaysOnOneSideOfTheLine) {
  for (const char* opening :
       {"INT. LIVING ROOM - DAY\n\nANN sits on the sofa. BOB sits in an armchair.", "EXT. PARK - DAY",
        "INT. DINER - NIGHT\n\nANN waits. BOB sits on a stool.", "INT. OFFICE - DAY\n\nANN sits at a desk."}) {
    SCOPED_TRACE(opening);
    direct(fmt::format("{}\n\n{}", opening, kTalk));
    const film::Sequence& sequence = film_->sequence();
    EXPECT_EQ(sequence.shots.front().id, "1_wide");
    std::set<bool> sides;
    std::set<std::string> sizes;
    for (const film::Line& line : sequence.scenes[0].lines) {
      const double timeS = line.span.untilS - 0.05;
      const std::string& shot = sequence.shotAt(timeS).id;
      sizes.insert(shot.substr(2, 3));
      const scene::Camera camera = film_->at(timeS).camera;
      const Vec3 ann = placeOf("ann.head", timeS);
      const Vec3 bob = placeOf("bob.head", timeS);
      sides.insert(glm::cross(bob - ann, Vec3(camera.frame[3]) - ann).y > 0);
      const Mat4 head = nodeAt(line.by + ".head", timeS).transform;
      const Vec2 pixel = render::lensOf(camera, {160, 90}).pixelOf(head[3]);
      EXPECT_EQ(glm::clamp(pixel, Vec2(16, 9), Vec2(144, 60)), pixel) << shot;
      EXPECT_GT(glm::dot(Vec3(head[2]), glm::normalize(line.by == "ann" ? bob - ann : ann - bob)), 0.9) << shot;
    }
    EXPECT_EQ(sides.size(), 1);
    EXPECT_THAT(sizes, testing::IsSupersetOf({"two", "sin", "clo"}));
  }
}

TEST_F(Animatic, LinesAreTimedByTheirWordsAndOneIsOverAShoulder) {
  direct(fmt::format("EXT. PARK - DAY\n\n{}", kTalk));
  const std::vector<film::Line>& lines = film_->sequence().scenes[0].lines;
  ASSERT_EQ(lines.size(), 7);
  EXPECT_NEAR(lines[1].span.seconds() - lines[0].span.seconds(), (13 - 3) / (160.0 / 60), 0.2);
  EXPECT_THAT(film_->sequence().shotAt(lines[1].span.atS).id, HasSubstr("over_to_bob"));
}

TEST_F(Animatic, PlainActionIsStagedAndTheRestIsSaid) {
  const Answer answer = direct(
      "INT. LIVING ROOM - DAY\n\nANN sits on the sofa, holding a book.\n\nBOB enters and crosses to the fireplace.\n\n"
      "BOB\nHello.\n\nHe sits in the armchair. Ann stands.\n\nANN\nGoodbye.\n\nAnn exits. Bob walks to the moon.");
  const film::Scene& scene = film_->sequence().scenes[0];
  EXPECT_FALSE(nodeAt("bob.head", 0).mesh);
  EXPECT_LT(placeOf("ann.head", 0).y, 1.3);
  EXPECT_THAT(placeOf(scenes()[0]["nodes"][1]["holds"][0]["thing"], 0), IsNear(placeOf("ann.right_wrist", 0), 0.3));
  EXPECT_THAT(placeOf("bob", scene.lines[0].span.atS), IsNear(placeOf("fireplace_1", 0), 1.5));
  EXPECT_LT(placeOf("bob.head", scene.lines[1].span.atS).y, 1.3);
  EXPECT_GT(placeOf("ann.head", scene.lines[1].span.atS).y, 1.45);
  EXPECT_FALSE(nodeAt("ann.head", scene.span.untilS).mesh);
  EXPECT_EQ(scenes()[0]["note"], "Not staged: Bob walks to the moon.");
  EXPECT_EQ(answer.warnings.back().code, "script.not_staged");
}

TEST_F(Animatic, SomeoneWhoPacesGoesSomewhereAndSomeoneWhoRunsAHandThroughHerHairDoesNot) {
  direct("EXT. PARK - DAY\n\nANN paces.\n\nANN\nWell.\n\nShe runs a hand through her hair.");
  const double spokenS = film_->sequence().scenes[0].lines[0].span.atS;
  EXPECT_GT(glm::distance(placeOf("ann", 0), placeOf("ann", spokenS)), 2);
  EXPECT_EQ(placeOf("ann", spokenS), placeOf("ann", film_->sequence().seconds()));
}

TEST_F(Animatic, AnEditedSceneSurvivesANewDraftAndTheOthersFollowIt) {
  direct("INT. HALL - DAY\n\nANN\nOne.\n\nEXT. PARK - DAY\n\nANN\nTwo.");
  run("revise_film", R"("film": "a", "patch": [{"op": "replace", "path": "/scenes/1/seconds", "value": 30},
                                              {"op": "replace", "path": "/timelines/0/fps", "value": 25}])");
  const Json edited = scenes()[1];
  const Answer answer = direct("INT. CAFE - DAY\n\nINT. HALL - DAY\n\nANN\nUno.\n\nEXT. PARK - DAY\n\nANN\nDos.");
  EXPECT_EQ(answer.data["scenesKept"], Json({"ext_park_day"}));
  EXPECT_EQ(scenes()[1]["lines"][0]["text"], "Uno.");
  EXPECT_EQ(scenes()[2], edited);
  EXPECT_EQ(film_->timeline().frames, 25);
  direct("INT. HALL - DAY");
  EXPECT_EQ(scenes()[1], edited);
}

}  // namespace
}  // namespace backlot::animatic
