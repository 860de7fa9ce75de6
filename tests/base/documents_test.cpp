#include "base/formula.h"
#include "base/json_parser.h"
#include "base/skim.h"
#include "support/support.h"

namespace backlot {
namespace {

TEST(Json, ASyntaxErrorNamesItsLineAndColumn) {
  EXPECT_THAT(errorOf([] { json("{\n  \"a\": 1,\n  \"b\": ]\n}"); }), HasSubstr("json.syntax: test.json:3:8:"));
}

TEST(Json, AByteOrderMarkAndWindowsLineEndsChangeNothing) {
  EXPECT_EQ(json("\xEF\xBB\xBF{\r\n\"a\": [1, 2]\r\n}\r\n").json(), json(R"({"a": [1, 2]})").json());
}

TEST(Json, DeepNestingIsRefused) {
  EXPECT_THAT(errorOf([] { json(std::string(100'000, '[')); }), HasSubstr("json.too_deep"));
}

TEST(Json, AKeyWrittenTwiceIsRefusedByName) {
  EXPECT_THAT(errorOf([] { json(R"({"pieces": [{"id": "chair", "sockets": [{"a": 1}], "a": 2, "sockets": []}]})"); }),
              HasSubstr(R"("sockets" is written twice in the object with the id "chair")"));
  EXPECT_EQ(json(R"({"a": {"a": 1}, "b": [{"a": 2}, {"a": 3}]})")["a"]["a"].number(), 1);
}

TEST(Json, ByOtherRulesTheLastOfARepeatedKeyCounts) {
  EXPECT_EQ(parseJson(R"({"a": 1, "b": 2, "a": 3, "a": 4})", "", {.mayRepeatKeys = true}).dump(), R"({"b":2,"a":4})");
}

TEST(Json, IsWrittenOneLineAnItemInTheOrderGiven) {
  EXPECT_EQ(formatJson(json(R"({"z": 1, "parts": [{"at": [1, 2]}, {"b": "é"}]})").json()),
            "{\n  \"z\": 1,\n  \"parts\": [\n    {\"at\": [1, 2]},\n    {\"b\": \"é\"}\n  ]\n}\n");
}

TEST(Field, AWrongValueSaysWhereAndWhat) {
  EXPECT_THAT(errorOf([] { (void)json(R"({"parts": [{"h": "tall"}]})")["parts"].items()[0]["h"].number(); }),
              HasSubstr(R"(test.json: /parts/0/h: must be a number, not "tall")"));
}

TEST(Field, TextWithANulIsRefusedWhereItStands) {
  EXPECT_THAT(errorOf([] { (void)json(R"({"tags": ["a\u0000b"]})")["tags"].texts(); }),
              HasSubstr("test.json: /tags/0: must be text with no NUL"));
}

TEST(Field, AMistypedKeyGetsASuggestion) {
  EXPECT_THAT(errorOf([] { json(R"({"hieght": 1})").allowOnly("width height"); }),
              HasSubstr(R"(did you mean "height"?)"));
}

TEST(Field, ANewerVersionIsRefused) {
  EXPECT_THAT(errorOf([] { json(R"({"version": 2})").requireVersion(); }), HasSubstr("document.too_new"));
}

float worked(const std::string& text) {
  Scope scope;
  scope.set("w", 3);
  return Formula(Field(text, "test.json"))(scope);
}

TEST(Formula, FollowsArithmeticInDegrees) {
  EXPECT_FLOAT_EQ(worked("1 + w * 2 ^ 2"), 13);
  EXPECT_FLOAT_EQ(worked("sin(30) + atan2(1, 1)"), 45.5F);
  EXPECT_FLOAT_EQ(worked("w > 2 ? clamp(w, 0, 1) : 7"), 1);
}

TEST(Formula, AnUnknownNameOrADivisionByZeroIsAnError) {
  EXPECT_THAT(errorOf([] { worked("depth / 2"); }), HasSubstr("\"depth\""));
  EXPECT_THAT(errorOf([] { worked("1 / (w - 3)"); }), HasSubstr("test.json"));
}

TEST(Dice, DrawsAreEvenAndDependOnlyOnTheirPurpose) {
  std::array<int, 10> bins{};
  for (int i = 0; i < 10'000; ++i) ++bins.at(floorToInt(10 * Dice(7)["x"][i].unit()));
  float chiSquare = 0;
  for (const int count : bins) chiSquare += square(static_cast<float>(count) - 1000) / 1000;
  EXPECT_LT(chiSquare, 27.9F);  // Nine degrees of freedom, p = 0.001.
  EXPECT_NE(Dice(7)["x"].bits(), Dice(7)["y"].bits());
  EXPECT_NE(Dice(7)["x"].bits(), Dice(8)["x"].bits());
}

TEST(FileBatch, LeavesNothingUnlessCommitted) {
  const Scratch scratch;
  writeFile(scratch / "kept", "old");
  const auto before = scratch.snapshot();
  EXPECT_THAT(errorOf([&] {
                FileBatch batch;
                batch.add(scratch / "kept", "new");
                batch.add(scratch / "a/b/c", "new");
                batch.add(scratch / "kept/under_a_file", "new");
                batch.commit();
              }),
              HasSubstr("file.unwritable"));
  EXPECT_EQ(scratch.snapshot(), before);
}

TEST(Skim, ReadsAsTheWholeDocumentDoes) {
  const std::string text = R"({"name": "parts", "note": "\"parts\": [", "tags": ["parts"], "pieces": [
      {"parts" : [{"text": "]}\\", "parts": [1]}], "id": 1}, {"parts": 7}, {"parts": {}}]})";
  const Json skimmed = skimJson(text, "kit.json", {"parts"});
  EXPECT_TRUE(skimmed["pieces"][0]["parts"].is_binary());
  const Field field(skimmed, "kit.json");
  EXPECT_EQ(field.json(), Json::parse(text));
  const Field inner = field["pieces"].items()[0]["parts"].items()[0]["text"];
  EXPECT_EQ(inner.text(), "]}\\");
  EXPECT_EQ(inner.where(), "kit.json: /pieces/0/parts/0/text");
}

TEST(Skim, AMistakeIsNamedWithItsPlace) {
  EXPECT_THAT(errorOf([] { skimJson("{\"parts\": [\n1\n],\n oops}", "kit.json", {"parts"}); }),
              HasSubstr("kit.json:4:"));
  EXPECT_THAT(errorOf([] { skimJson(R"({"parts": [1, "2)", "kit.json", {"parts"}); }), HasSubstr("json.syntax"));
  const Field field(skimJson(R"({"parts": [1 2]})", "kit.json", {"parts"}), "kit.json");
  EXPECT_THAT(errorOf([&] { field["parts"]; }), HasSubstr("kit.json: /parts:1:"));
}

}  // namespace
}  // namespace backlot
