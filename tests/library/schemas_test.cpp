#include <sstream>

#include "script/document.h"
#include "set/document.h"
#include "support/prop_bench.h"
#include "support/valijson.h"

namespace backlot {
namespace {

/// What the schema of that name finds wrong with the document.
std::string complaints(std::string_view name, const Json& document) {
  using valijson::adapters::NlohmannJsonAdapter;
  const auto rules = nlohmann::json::parse(project::selfContained(project::schemaOf(name)).dump());
  const auto plain = nlohmann::json::parse(document.dump());
  valijson::Schema schema;
  valijson::SchemaParser().populateSchema(NlohmannJsonAdapter(rules), schema);
  valijson::ValidationResults results;
  if (valijson::Validator().validate(schema, NlohmannJsonAdapter(plain), &results)) return "";
  return joined(results.begin()->context, "") + " " + results.begin()->description;
}

TEST(Schemas, DescribeEveryShippedDocument) {
  const Scratch empty;
  for (const project::Sort& sort : project::kSorts) {
    for (const project::Document& document : project::Project(empty.root()).all(sort)) {
      EXPECT_EQ(complaints(sort.name, document.root.json()), "") << document.path;
    }
  }
  EXPECT_EQ(complaints("project", project::Project(empty.root()).newManifest()), "");
}

TEST(Schemas, DescribeABuiltSetAndRefuseABrokenOne) {
  set::Set set = solveWords("a jazz club in the rain").set;
  set.id = "club";
  Json document = set::toJson(set);
  EXPECT_EQ(complaints("set", document), "");
  document["pieces"].front()["parts"][0]["colour"] = "red";
  EXPECT_NE(complaints("set", document), "");
}

TEST(Schemas, DescribeABriefFromWordsAndTheSetOfIt) {
  for (const char* words :
       {"a 5 by 4 m den with blue walls: a red sofa facing a tall shelf, a toy giraffe on it, no rug",
        "a noir bus, parked, at night"}) {
    set::Set set = solveWords(words).set;
    set.id = "one";
    set.elements.back().isPinned = true;
    EXPECT_EQ(complaints("brief", set.brief.json()), "");
    EXPECT_EQ(complaints("set", set::toJson(set)), "");
  }
}

TEST(Schemas, DescribeTheReadingOfAScreenplay) {
  const script::Screenplay screenplay = script::readScreenplay("INT. DINER - DAY\n\nANN\nHello.", "test");
  script::Breakdown breakdown = script::withPlacesOf(screenplay, {}, shipped().vocabulary());
  script::readScenes(breakdown, screenplay, shipped().vocabulary(), shipped().store());
  breakdown.places[0] = {"diner", "INT. DINER", "a diner", {"", "cafe", "own", "a cafe", 2}, "diner", "0"};
  const Json document = toJson(breakdown);
  EXPECT_EQ(complaints("script", document), "");
  EXPECT_EQ(toJson(script::readBreakdown({document, "test"}))["places"], document["places"]);
}

TEST(Schemas, DescribeAVehicle) {
  set::Set set = solveWords("a boat").set;
  set.id = "boat";
  EXPECT_EQ(complaints("set", set::toJson(set)), "");
}

TEST(Schemas, DescribeTheExampleFilmsWhichAllOpen) {
  const Path folder = project::libraryFolder() / "../examples/films";
  const std::vector<project::Document> films = project::Project(folder).all(project::kFilm);
  EXPECT_EQ(films.size(), 5);
  for (const project::Document& film : films) {
    EXPECT_EQ(complaints("film", film.root.json()), "") << film.path;
    const tools::Answer answer = tools::call(tools::toolNamed("check_film"), folder, {{"film", film.path.string()}});
    EXPECT_FALSE(answer.failedGate) << answer.data;
    EXPECT_THAT(messagesOf(answer.warnings), IsEmpty());
  }
}

class PropSchemas : public tools::PropBench {};

TEST_F(PropSchemas, DescribeAPackageAndTheKitThatItIsAddedTo) {
  prepare("chair", chairMesh(), R"("colliders": "hulls", "method": "remesh", "voxel": 0.02, "resolution": 256)");
  run("add_prop", on("chair", R"("fills": ["chair"])"));
  EXPECT_EQ(complaints("prop", Field::load(scratch_ / "chair/prop.json").json()), "");
  EXPECT_EQ(complaints("preparation", Field::load(scratch_ / "chair/preparation.json").json()), "");
  EXPECT_EQ(complaints("kit", Field::load(scratch_ / "kits/own.kit.json").json()), "");
}

TEST(Schemas, KnowEveryFieldOfAMaterialAndEveryGel) {
  const Field definitions = project::schemaOf("kit").root["definitions"];
  EXPECT_THAT(keysOf(definitions["material"]["properties"].members()),
              testing::UnorderedElementsAreArray(kit::materialKeys()));
  EXPECT_EQ(definitions["gel"]["anyOf"].items().back()["enum"].texts(), kit::gelNames());
}

TEST(Schemas, KnowEveryShapeAndItsFields) {
  const Json part = project::schemaOf("kit").root["definitions"]["part"]["properties"].json();
  EXPECT_EQ(part["shape"]["enum"].get<Names>(), keysOf(kit::shapeKinds()));
  for (const auto& [shape, kind] : kit::shapeKinds()) {
    std::istringstream keys{std::string(kind.keys)};
    for (std::string key; keys >> key;) EXPECT_TRUE(part.contains(key)) << shape << " " << key;
  }
}

}  // namespace
}  // namespace backlot
