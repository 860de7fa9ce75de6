#include "image/codec.h"
#include "support/prop_bench.h"

namespace backlot::tools {
namespace {

using Props = PropBench;

constexpr const char* kOneDrum =
    R"("colliders": [{"shape": "cylinder", "centerM": [0, 0.4, 0], "halfExtentsM": [0.2, 0.4, 0.2]}])";

std::string tuning(const std::string& fields) { return R"("tuning": {)" + fields + "}"; }

TEST_F(Props, TheDefaultGlbNeedsNoExtensionAndHasOnlyLod0InItsScene) {
  const Json prop = prepare("chair", chairMesh()).data["prop"];
  const Json file = glb("chair/model.glb");
  EXPECT_FALSE(file.contains("extensionsRequired"));
  ASSERT_EQ(file["scenes"][0]["nodes"], Json::array({0}));
  Names children;
  for (const int child : file["nodes"][0]["children"]) children.push_back(file["nodes"][child]["name"]);
  EXPECT_THAT(children, ElementsAre("LOD0", "collider_1", "collider_2", "collider_3", "collider_4", "collider_5",
                                    "collider_6", "sit_1"));
  const Json finest = nodeNamed(file, "LOD0");
  EXPECT_EQ(file["nodes"][finest["extensions"]["MSFT_lod"]["ids"][1].get<int>()]["name"], "LOD2");
  EXPECT_EQ(finest["extras"]["MSFT_screencoverage"][0], prop["lods"][0]["minScreenHeight"]);
  EXPECT_EQ(nodeNamed(file, "sit_1")["translation"], prop["sockets"][0]["positionM"]);
  EXPECT_EQ(file["asset"]["copyright"], "\"chair\", CC0-1.0");
}

TEST_F(Props, AShipIsPreparedAtItsOwnSizeAndFloatsByItsMass) {
  prepare("ship", blocks({{Vec3(0), {300, 20, 50}}}), R"("units": "m", "mass": 75000000)");
  EXPECT_NEAR(run("float_prop", on("ship")).data["submergedFraction"].get<float>(), 0.25, 0.01);
}

TEST_F(Props, CollidersAreWrittenForKhronosAndForGodot) {
  prepare("chair", chairMesh());
  run("tune_prop", on("chair", tuning(std::string(kOneDrum) + R"(, "physics": {"massKg": 12, "friction": 0.3})")));
  const Json file = glb("chair/model.glb");
  const Json body = file["nodes"][0]["extensions"];
  EXPECT_EQ(body["OMI_physics_body"]["motion"]["type"], "dynamic");
  EXPECT_EQ(body["KHR_physics_rigid_bodies"]["motion"]["mass"], 12);
  EXPECT_NEAR(body["KHR_physics_rigid_bodies"]["motion"]["inertiaDiagonal"][1].get<float>(), 0.24, 0.005);
  EXPECT_EQ(nodeNamed(file, "collider_1")["extensions"], json(R"({
      "KHR_physics_rigid_bodies": {"collider": {"geometry": {"shape": 0}, "physicsMaterial": 0}},
      "OMI_physics_body": {"collider": {"shape": 0, "physicsMaterial": 0}}})")
                                                             .json());
  const Json& root = file["extensions"];
  EXPECT_EQ(root["KHR_implicit_shapes"]["shapes"][0],
            json(R"({"type": "cylinder", "cylinder": {"height": 0.8, "radiusBottom": 0.2, "radiusTop": 0.2}})").json());
  EXPECT_EQ(root["OMI_physics_shape"]["shapes"][0]["cylinder"]["radius"], 0.2);
  EXPECT_EQ(root["KHR_physics_rigid_bodies"]["physicsMaterials"][0]["staticFriction"], 0.3);
}

TEST_F(Props, AStaticRockHasHullsAndNoMotion) {
  const Json prop = prepare("rock", ballMesh(0.5F, 20, 0.03F), R"("colliders": "hulls")").data["prop"];
  EXPECT_EQ(prop["colliders"][0]["shape"], "hull");
  EXPECT_GT(prop["physics"]["massKg"], 1000);
  const Json file = glb("rock/model.glb");
  EXPECT_FALSE(file["nodes"][0]["extensions"].contains("KHR_physics_rigid_bodies"));
  EXPECT_EQ(file["extensions"]["OMI_physics_shape"]["shapes"][0]["type"], "convex");
  EXPECT_EQ(
      nodeNamed(file, "collider_1")["extensions"]["KHR_physics_rigid_bodies"]["collider"]["geometry"]["convexHull"],
      true);
  EXPECT_EQ(run("float_prop", on("rock")).data["floats"], false);
  EXPECT_EQ(run("prepare_prop", on("rock", "", "source")).data["kept"], Json::array());
}

TEST_F(Props, OptionsWriteUnrealsNamesAndAFileForEachLod) {
  prepare("chair", chairMesh(), R"("unreal": true, "lodFiles": true, "compress": true)");
  run("tune_prop", on("chair", tuning(kOneDrum)));
  const Json unreal = glb("chair/unreal.glb");
  for (const char* name : {"SM_chair", "UCX_SM_chair_00"})
    EXPECT_TRUE(nodeNamed(unreal, name).contains("mesh")) << name;
  EXPECT_FALSE(nodeNamed(unreal, "SOCKET_sit_1").is_null());
  EXPECT_EQ(glb("chair/lod2.glb")["nodes"].size(), 1);
  EXPECT_EQ(glb("chair/model.glb")["extensionsRequired"][0], "EXT_meshopt_compression");
}

TEST_F(Props, ALibraryLampKeepsItsSocketAndItsGlassCastsNoShadow) {
  const Json prop =
      run("prepare_prop", R"("source": "kit.lighting.table_lamp", )" + on("lamp", "", "out")).data["prop"];
  EXPECT_EQ(prop["sockets"][0]["role"], "light");
  EXPECT_EQ(prop["credits"][0]["license"], "CC0-1.0");
  const std::string before = readFile(scratch_ / "lamp/model.glb");
  EXPECT_TRUE(nodeNamed(formats::documentOf(before), "LOD0.noshadow").contains("mesh"));
  run("tune_prop", on("lamp"));
  EXPECT_TRUE(nodeNamed(glb("lamp/model.glb"), "LOD0.noshadow").contains("mesh"));
  EXPECT_EQ(glb("lamp/model.glb")["images"].size(), formats::documentOf(before).value("images", Json()).size());
}

TEST_F(Props, ALanternsLightIsProposedInItsGlass) {
  model::Model lantern = modelOf(blocks({{{-0.1F, 0, -0.1F}, {0.1F, 1, 0.1F}}}));
  model::append(lantern,
                {blocks({{{-0.15F, 1, -0.15F}, {0.15F, 1.3F, 0.15F}}}), {{.inputs = {.transmissionWeight = 1}}}});
  writeFile(scratch_ / "lantern.glb", glbOf(lantern));
  const Json prop = run("prepare_prop", on("lantern.glb", on("lantern", "", "out"), "source")).data["prop"];
  EXPECT_EQ(prop["sockets"][0]["positionM"], Json::array({0, 1.15, 0}));
  const Json file = glb("lantern/model.glb");
  const Json glass = file["meshes"][nodeNamed(file, "LOD0.noshadow")["mesh"].get<int>()]["primitives"];
  EXPECT_EQ(file["accessors"][glass[0]["indices"].get<int>()]["count"], 36);
}

TEST_F(Props, ASaveKeepsTheOldFileAndIsRefusedIfTheFileHasChanged) {
  const std::string hash = prepare("chair", chairMesh()).data["hash"];
  const std::string old = readFile(scratch_ / "chair/prop.json");
  const std::string guarded = fmt::format(R"("stage": "prepared", "hash": "{}")", hash);
  EXPECT_EQ(run("tune_prop", on("chair", guarded)).data["prop"]["stage"], "prepared");
  EXPECT_EQ(readFile(scratch_ / "chair/.history/prop.1.json"), old);
  EXPECT_THAT(refusal("tune_prop", on("chair", guarded)), HasSubstr("stale"));
}

TEST_F(Props, ASaveChangesNoMeshNameCountOrCredit) {
  Json prop = prepare("chair", chairMesh()).data["prop"];
  const Json before = prop;
  prop["lods"][0] = {{"node", "other"}, {"triangles", 5}, {"minScreenHeight", 0.95}};
  prop["credits"] = Json::array();
  const Json after = run("tune_prop", on("chair", R"("tuning": )" + prop.dump())).data["prop"];
  EXPECT_EQ(after["lods"][0], Json({{"node", "LOD0"}, {"triangles", 72}, {"minScreenHeight", 0.95}}));
  EXPECT_EQ(after["credits"], before["credits"]);
}

TEST_F(Props, APackageIsNeverWrittenOverItsSource) {
  writeFile(scratch_ / "chair/model.glb", glbOf(modelOf(chairMesh())));
  EXPECT_THAT(refusal("prepare_prop", on("chair/model.glb", on("chair", "", "out"), "source")),
              HasSubstr("prop.over_source"));
}

TEST_F(Props, MalformedTuningIsRefused) {
  prepare("chair", chairMesh());
  const std::string box = R"({"shape": "box", "centerM": [0, 0, 0], "halfExtentsM": [1, 1, 1]})";
  const auto setting = [](float x) {
    return fmt::format(
        R"({{"kind": "place", "role": "setting", "positionM": [{}, 1, 0], "radiusM": 0.1, "approaches": [[0, 0, 1]]}})",
        x);
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("colliders": [)" + joined(Names(33, box)) + "]", "32"},
      {R"("colliders": [{"shape": "sphere", "centerM": [0, 0, 0], "halfExtentsM": [1, 2, 1]}])", "three equal radii"},
      {R"("colliders": [{"shape": "cylinder", "centerM": [0, 0, 0], "halfExtentsM": [1, 2, 3]}])",
       "[radius, half the height, radius]"},
      {R"("colliders": [{"shape": "box", "centerM": [0, 0, 0], "halfExtentsM": [1, 0, 1]}])", "/halfExtentsM/1"},
      {R"("sockets": [{"kind": "sit", "positionM": [0, 0, 0]}])", "1 to 8"},
      {R"("sockets": [{"kind": "grip", "role": "Two Words", "positionM": [0, 0, 0]}])", "one word"},
      {R"("sockets": [)" + setting(0) + "," + setting(0.6F) + "]", "two chairs"},
      {R"("lods": [0.1, 0.2, 0])", "less than the one before"},
      {R"("physics": {"massKg": 0})", "/massKg"},
      {R"("physics": {"mass": 3})", "massKg"},
      {R"("stage": "done")", "draft"}};
  for (const auto& [fields, why] : cases)
    EXPECT_THAT(refusal("tune_prop", on("chair", tuning(fields))), HasSubstr(why));
}

TEST_F(Props, PreparingAgainKeepsTheTuningAndTheFrameAndProposesTheRestAnew) {
  prepare("chair", chairMesh(), R"("height": 1.8, "yaw": 90)");
  const Json tuned =
      run("tune_prop", on("chair", tuning(std::string(kOneDrum) + R"(, "stage": "prepared")"))).data["prop"];
  const Answer again = run("prepare_prop", on("chair", R"("lods": 4, "shell": true)", "source"));
  EXPECT_EQ(again.data["kept"], Json::array({"colliders"}));
  for (const char* key : {"colliders", "sockets", "sizeM", "credits"})
    EXPECT_EQ(again.data["prop"][key], tuned[key]) << key;
  EXPECT_EQ(again.data["preparation"]["lods"][3]["method"], "shell");

  EXPECT_EQ(
      run("prepare_prop", on("chair", R"("height": 0.9)", "source")).data["prop"]["colliders"][0]["halfExtentsM"][1],
      0.2);
  EXPECT_EQ(run("prepare_prop", on("chair", R"("refit": true)", "source")).data["prop"]["colliders"].size(), 6);
}

TEST_F(Props, TheAisleShiftMovesTheRearPieceAndHalfMovesWhoStandsBetween) {
  prepare("shop", blocks({{{-1, 0, 0.3F}, {1, 1, 0.8F}}, {{-1, 0, -0.8F}, {1, 1.8F, -0.4F}}}));
  run("tune_prop", on("shop", tuning(R"("sockets": [
      {"kind": "use", "role": "vendor", "positionM": [0, 0, 0], "approaches": [[1.4, 0, 0]]},
      {"kind": "place", "role": "stock", "positionM": [0, 1.8, -0.6], "approaches": [[0, 0, 1.2]]}])")));
  EXPECT_THAT(refusal("shift_aisle", on("shop", R"("plane": 0.5, "dz": 0.4)")), HasSubstr("cuts 8 triangles of LOD0"));
  const Json prop = run("shift_aisle", on("shop", R"("plane": 0, "dz": 0.4)")).data["prop"];
  EXPECT_EQ(prop["sockets"][0]["positionM"][2], -0.2);
  EXPECT_EQ(prop["sockets"][0]["approaches"][0][2], -0.2);
  EXPECT_EQ(prop["sockets"][1]["positionM"][2], -1);
  EXPECT_EQ(prop["colliders"][0]["centerM"][2], -1);
  EXPECT_EQ(run("measure_prop", on("shop", "", "source")).data["bounds"]["minM"][2], -1.2);
  EXPECT_EQ(run("prepare_prop", on("shop", "", "source")).data["prop"]["sockets"], prop["sockets"]);
  EXPECT_EQ(run("measure_prop", on("shop", "", "source")).data["bounds"]["minM"][2], -1.2);
}

TEST_F(Props, AnAisleShiftIsSizedAndTurnedWithTheModel) {
  prepare("shop", blocks({{{-1, 0, 0.3F}, {1, 1, 0.8F}}, {{-0.5F, 0, -0.8F}, {0.5F, 2, 0.1F}}}));
  run("shift_aisle", on("shop", R"("plane": 0.2, "dz": 0.4)"));
  const auto boundsAfter = [&](const std::string& options) {
    run("prepare_prop", on("shop", options, "source"));
    return Field(run("measure_prop", on("shop", "", "source")).data["bounds"], "bounds");
  };
  EXPECT_THAT(boundsAfter(R"("height": 1)")["minM"].vec3(), IsNear(Vec3(-0.5F, 0, -0.6F), 1e-3F));
  EXPECT_THAT(boundsAfter(R"("yaw": 90)")["minM"].vec3(), IsNear(Vec3(-0.6F, 0, -0.5F), 1e-3F));
  boundsAfter(R"("yaw": 30)");
  EXPECT_THAT(messagesOf(run("prepare_prop", on("shop", "", "source")).warnings), IsEmpty());
  EXPECT_THAT(boundsAfter(R"("yaw": 0, "height": 2)")["minM"].vec3(), IsNear(Vec3(-1, 0, -1.2F), 1e-3F));

  EXPECT_THAT(refusal("prepare_prop", on("shop", R"("up": "z")", "source")), HasSubstr("--refit"));
  EXPECT_FALSE(run("prepare_prop", on("shop", R"("up": "z", "refit": true)", "source"))
                   .data["preparation"]
                   .contains("aisleShifts"));
}

TEST_F(Props, OneThatIsPreparedAgainIsADraftIfItDiffersAndUndoBringsTheOldBack) {
  prepare("rock", ballMesh(0.5F, 20, 0.03F), R"("lods": 4, "lodFiles": true)");
  run("tune_prop", on("rock", R"("stage": "prepared")"));
  EXPECT_EQ(run("prepare_prop", on("rock", R"("unreal": true)", "source")).data["prop"]["stage"], "prepared");
  const std::string model = readFile(scratch_ / "rock/model.glb");
  const std::string level = readFile(scratch_ / "rock/lod3.glb");

  const Answer again = run("prepare_prop", on("rock", R"("lods": 3, "budget": 400)", "source"));
  EXPECT_EQ(again.data["prop"]["stage"], "draft");
  EXPECT_EQ(again.data["removed"], Json::array({"lod3.glb"}));
  EXPECT_FALSE(exists(scratch_ / "rock/lod3.glb"));
  run("undo");
  EXPECT_TRUE(readFile(scratch_ / "rock/model.glb") == model);
  EXPECT_TRUE(readFile(scratch_ / "rock/lod3.glb") == level);
  EXPECT_EQ(run("read_prop", on("rock")).data["prop"]["stage"], "prepared");
}

TEST_F(Props, PreparingAgainRemovesOnlyFilesThatThePackageWrote) {
  writeFile(scratch_ / "chair/lod4.glb", "mine");
  prepare("chair", chairMesh(), R"("unreal": true, "lodFiles": true)");
  run("prepare_prop", on("chair", R"("unreal": false, "lodFiles": false)", "source"));
  EXPECT_THAT(filesIn(scratch_ / "chair", ".glb"),
              ElementsAre(scratch_ / "chair/lod4.glb", scratch_ / "chair/model.glb"));
}

TEST_F(Props, ItsIdIsTheOneGivenOrItsNamesAndStaysWhenItIsPreparedAgain) {
  EXPECT_EQ(prepare("scan_04", chairMesh(), R"("name": "Oak chair")").data["prop"]["id"], "oak_chair");
  EXPECT_FALSE(nodeNamed(glb("scan_04/model.glb"), "oak_chair").is_null());
  EXPECT_EQ(run("prepare_prop", on("scan_04", R"("id": "throne")", "source")).data["prop"]["id"], "throne");
  EXPECT_EQ(run("prepare_prop", on("scan_04", "", "source")).data["prop"]["id"], "throne");
  EXPECT_EQ(run("add_prop", on("scan_04")).data["piece"], "kit.own.throne");
}

TEST_F(Props, OneWithNoIdOfItsOwnIsTheSameInAnyFolderAndIsAddedAsThatFolder) {
  prepare("scan", chairMesh());
  run("prepare_prop", on("scan.obj", on("Hall chair", R"("license": "CC0-1.0")", "out"), "source"));
  EXPECT_TRUE(readFile(scratch_ / "Hall chair/model.glb") == readFile(scratch_ / "scan/model.glb"));
  EXPECT_EQ(run("add_prop", on("Hall chair")).data["piece"], "kit.own.hall_chair");
}

TEST_F(Props, EveryToolSaysWhenANameIsTooLongForItsId) {
  const auto isCut = [](const Answer& answer) {
    return std::ranges::count(answer.warnings, "name.cut", &Warning::code) == 1;
  };
  for (const size_t length : {40, 81}) {
    const std::string name = fmt::format(R"("name": "{}")", std::string(length, 'a'));
    const Answer built = run("build_set", name + R"(, "brief": {"sizeM": [4, 3, 4]})");
    EXPECT_EQ(isCut(built), length > 40);
    EXPECT_EQ(isCut(run("new_film", name + R"(, "set": )" + built.data["set"].dump())), length > 40);
    EXPECT_EQ(isCut(prepare("chair", chairMesh(), name)), length > 40);
    EXPECT_EQ(isCut(run("add_prop", on("chair", name))), length > 40);
    EXPECT_EQ(isCut(run("import_model", on("chair.obj", name + R"(, "license": "CC0-1.0")", "file"))), length > 40);
  }
}

TEST_F(Props, ALibraryPieceGainsTheSocketsThatItsTypeHas) {
  const std::vector<std::pair<std::string, Names>> pieces{
      {"kit.lighting.campfire", {"place:light", "use:warm", "place:fire", "place:cook"}},
      {"kit.yard.barrel", {"place:top", "use:open", "grip:carry"}},
      {"kit.kitchen.mug", {"grip:carry"}},
      {"kit.lighting.lantern", {"place:light", "grip:carry"}}};
  for (const auto& [piece, wanted] : pieces) {
    const Json prop =
        run("prepare_prop", fmt::format(R"("source": "{}", {})", piece, on(piece, "", "out"))).data["prop"];
    Names roles;
    for (const Json& socket : prop["sockets"]) {
      const std::string role = socket.value("kind", "") + ":" + socket.value("role", "");
      if (!contains(roles, role)) roles.push_back(role);
    }
    EXPECT_EQ(roles, wanted) << piece;
  }
}

TEST_F(Props, AFolderOfPackagesIsReviewedOnOneSheetAndADamagedOneStopsNothing) {
  prepare("chair", chairMesh());
  prepare("table", tableMesh({2, 1}));
  writeFile(scratch_ / "broken/prop.json", "{");
  const Answer answer = run("review_prop", on("", R"("size": "40x40", "samples": 1)"));
  EXPECT_EQ(answer.data["packages"], Json::array({"chair", "table"}));
  EXPECT_EQ(answer.warnings.at(0).code, "prop.failed");
  EXPECT_EQ(image::decodeTexels(readFile(scratch_ / "review.png"), "").width, 2 * 44 + 4);
}

TEST_F(Props, AreMeasuredDiagnosedAndReviewed) {
  prepare("chair", chairMesh());
  const Json measured =
      run("measure_prop", on("chair", R"("regions": ["leg:0,1,0,0.3,0,1"], "map": true)", "source")).data;
  EXPECT_EQ(measured["ledges"][0]["heightM"], 0.45);
  EXPECT_EQ(measured["regions"]["leg"]["halfExtentsM"][0], 0.02);
  EXPECT_THAT(measured["map"].back().get<std::string>(), testing::ContainsRegex("[45]{50}"));
  EXPECT_EQ(run("diagnose_prop", on("chair.obj", "", "source")).data["shells"], 6);
  run("review_prop", on("chair", R"("size": "40x40", "samples": 1)"));
  EXPECT_EQ(image::decodeTexels(readFile(scratch_ / "chair/review.png"), "").width, 4 * 44 + 4);
}

TEST_F(Props, AFolderIsPreparedInOneRunAndOneBadFileStopsNothing) {
  writeFile(scratch_ / "scans/a chair.obj", objOf(chairMesh()));
  writeFile(scratch_ / "scans/broken.glb", "glTF");
  writeFile(scratch_ / "scans/tables/long.obj", objOf(tableMesh({2, 1})));
  const Answer answer = run("prepare_prop", on("scans", on("props", R"("license": "CC0-1.0")", "out"), "source"));
  const Json index = Field::load(scratch_ / "props/index.json").json();
  ASSERT_EQ(index["props"].size(), 2);
  EXPECT_EQ(index["props"][1]["folder"], "tables_long");
  EXPECT_EQ(index["failed"][0]["source"], "broken.glb");
  EXPECT_EQ(answer.warnings.at(0).code, "prop.failed");
  EXPECT_EQ(run("read_prop", on("props/a_chair")).data["prop"]["sockets"][0]["kind"], "sit");
}

TEST_F(Props, APackageFurnishesAPatternsSlotWhenItFits) {
  const std::string brief = R"("brief": {"sizeM": [5, 3, 5], "things": [{"piece": "dining_chair", "count": 2}]})";
  prepare("chair", chairMesh());
  run("add_prop", on("chair", R"("fills": ["chair"], "id": "mine")"));
  EXPECT_FALSE(run("check_library", R"("names": ["own"])").failedGate);
  const Json elements = run("build_set", brief).data["elements"];
  EXPECT_EQ(std::ranges::count_if(elements, [](const Json& one) { return one["piece"] == "kit.own.mine"; }), 2);

  prepare("chair", chairMesh(), R"("height": 2.4)");
  run("add_prop", on("chair", R"("fills": ["chair"], "id": "mine")"));
  const Answer kept = run("build_set", brief);
  EXPECT_THAT(kept.data["elements"].dump(), Not(HasSubstr("kit.own.mine")));
  EXPECT_THAT(messagesOf(kept.warnings), Contains(HasSubstr("does not stand in for")));
}

}  // namespace
}  // namespace backlot::tools
