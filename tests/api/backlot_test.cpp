#include "api/backlot.h"

#include "image/codec.h"
#include "support/support.h"

namespace backlot::api {
namespace {

TEST(Api, BuildsRendersAndExportsASet) {
  const Scratch scratch;
  Project project(scratch / "show");
  const Set set = project.buildSet("a 5 by 4 m study with a globe and a zorblax", {.name = "den"});
  EXPECT_EQ(set.name, "den");
  EXPECT_EQ(set.sizeM[0], 5);
  EXPECT_THAT(set.elements, Contains(testing::Field(&Element::id, "floor_globe_1")));
  EXPECT_THAT(set.warnings, Contains(testing::Field(&Warning::subject, HasSubstr("zorblax"))));
  project.renderStill("den", scratch / "a.png", {.width = 32, .height = 20, .samples = 1, .shot = set.shots.back()});
  EXPECT_EQ(image::decodeImage(readFile(scratch / "a.png"), "").height, 20);
  project.exportGlb("den", scratch / "a.glb");
  EXPECT_TRUE(readFile(scratch / "a.glb").starts_with("glTF"));
  EXPECT_EQ(Json::parse(project.call("list_project"))["data"]["sets"][0]["id"], "den");
}

TEST(Api, ARefusalOrAStopChangesNothing) {
  const Scratch scratch;
  Project project(scratch.root());
  project.buildSet("a study");
  const auto before = scratch.snapshot();
  EXPECT_THAT(errorOf([&] { project.buildSet("a diner", {.name = "study"}); }), HasSubstr("set.exists"));
  const Progress stop = [](std::string_view, float) { throw Error("enough", ""); };
  EXPECT_EQ(errorOf([&] { project.renderStill("study", scratch / "a.png", {}, stop); }), "enough: ");
  EXPECT_EQ(scratch.snapshot(), before);
}

}  // namespace
}  // namespace backlot::api
