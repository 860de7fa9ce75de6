#include <fstream>

#include "support/support.h"
#include "tools/registry.h"

namespace backlot::check {
namespace {

constexpr const char* kBlock = R"({"shape": "box", "size": ["w", 0.45, 0.5], "material": "a"})";

class Check : public testing::Test {
 protected:
  Check() { call(tools::toolNamed("init_project"), ".", {{"folder", scratch_.root().string()}}); }

  void write(const Path& path, const std::string& text) {
    std::filesystem::create_directories((scratch_ / path).parent_path());
    std::ofstream(scratch_ / path) << text;
  }

  Names codes() {
    const tools::Answer answer = call(tools::toolNamed("check_library"), scratch_.root(), Json::object());
    EXPECT_EQ(answer.failedGate.has_value(), !answer.warnings.empty());
    messages_ = joined(messagesOf(answer.warnings));
    Names found;
    for (const Warning& warning : answer.warnings) found.push_back(warning.code);
    return found;
  }

  /// Of a block with a plate on its front, and these parts and fields too.
  Names pieceCodes(const std::string& parts, const std::string& fields = "") {
    write("kits/own.kit.json",
          R"({"version": 1, "id": "kit.own", "name": "Own", "pieces": [{"id": "block", "name": "block",
              "params": {"w": {"default": 1, "min": 0.5, "max": 2}},
              "materials": {"a": {"baseColor": "#808080"}, "b": {"baseColor": "#202020"}}, )" +
              fields + R"( "parts": [{"shape": "box", "size": 0.05, "at": [0, 0.1, 0.25], "material": "b"}, )" +
              kBlock + (parts.empty() ? "" : ", " + parts) + "]}]}");
    return codes();
  }

  Names patternCodes(const std::string& fields) {
    write("patterns/nook.pattern.json",
          R"({"version": 1, "id": "pattern.set.nook", "name": "Nook", "indoors": true, )" + fields + "}");
    return codes();
  }

  Scratch scratch_;
  std::string messages_;
};

TEST_F(Check, ASoundPiecePasses) {
  EXPECT_THAT(pieceCodes("", R"("sockets": [{"kind": "sit", "at": [0, 0.55, 0.05]}],)"), IsEmpty());
}

TEST_F(Check, APartThatComesAwayAtOneEndOfAParamIsAdrift) {
  const std::string handle = R"({"shape": "box", "size": 0.1, "at": [0.52, 0.2, 0], "material": "b")";
  EXPECT_THAT(pieceCodes(handle + "}"), Contains("library.adrift"));
  EXPECT_THAT(messages_, HasSubstr("block (with w = 0.5)"));
  EXPECT_THAT(messages_, HasSubstr("own.kit.json: /pieces/0/parts/2"));
  EXPECT_THAT(pieceCodes(handle + R"(, "loose": true})"), Not(Contains("library.adrift")));
}

TEST_F(Check, PartsThatHoldOnlyEachOtherAreAdrift) {
  EXPECT_THAT(pieceCodes(R"({"shape": "box", "size": 0.1, "row": {"count": 2, "step": [0, 0.1, 0]}, "at": [0, 1, 0],
                             "material": "a"})"),
              ElementsAre("library.adrift"));
}

TEST_F(Check, APieceThatFailsAtOneEndOfAParamIsNotBuilt) {
  EXPECT_THAT(pieceCodes(R"({"shape": "box", "size": [0.1, "w - 0.8", 0.1], "material": "a"})"),
              ElementsAre("library.not_built"));
}

TEST_F(Check, FacesOfTwoMaterialsInOnePlaneFlicker) {
  EXPECT_THAT(pieceCodes(R"({"shape": "box", "size": 0.2, "at": [0, 0.25, 0], "material": "b"})"),
              ElementsAre("library.flush"));
}

TEST_F(Check, APieceStaysInsideItsFootprint) {
  EXPECT_THAT(pieceCodes("", R"("footprintM": [1, 0.5],)"), ElementsAre("library.footprint"));
  EXPECT_THAT(pieceCodes(R"({"shape": "box", "size": [3, 0.1, 0.1], "material": "a"})"),
              ElementsAre("library.footprint"));
}

TEST_F(Check, EveryMaterialIsDrawn) {
  write("kits/own.kit.json", std::string(R"({"version": 1, "id": "kit.own", "name": "Own", "pieces": [
      {"id": "block", "name": "block", "let": {"w": 1}, "materials": {"a": {}, "spare": {}}, "parts": [)") +
                                 kBlock + "]}]}");
  EXPECT_THAT(codes(), ElementsAre("library.unused_material"));
  EXPECT_THAT(messages_, HasSubstr("/materials/spare"));
}

TEST_F(Check, SpotsLieOnASurfaceAndApart) {
  const auto spots = [&](const std::string& more) {
    return pieceCodes("", R"("sockets": [{"kind": "place", "mirror": "x", )" + more + "}],");
  };
  EXPECT_THAT(spots(R"("at": [0.15, 0.45, 0], "radiusM": 0.1)"), IsEmpty());
  EXPECT_THAT(spots(R"("at": [0.15, 0.6, 0], "radiusM": 0.1)"), ElementsAre("library.spot_afloat"));
  EXPECT_THAT(spots(R"("at": [0.15, 0.45, 0], "radiusM": 0.2)"), ElementsAre("library.spots_overlap"));
  EXPECT_THAT(spots(R"("at": [0.15, 0.45, 0], "radiusM": 0.1, "role": "setting")"),
              ElementsAre("library.settings_close"));
}

TEST_F(Check, SeatsBearTheMannequinAndLeaveItRoom) {
  EXPECT_THAT(pieceCodes("", R"("sockets": [{"kind": "sit", "at": [0, 0.9, 0]}],)"),
              ElementsAre("library.seat_afloat"));
  const std::string hood = R"({"shape": "box", "size": [0.4, 0.7, 0.05], "at": [0, 0.45, -0.22], "material": "a"},
                              {"shape": "box", "size": [0.4, 0.15, 0.5], "at": [0, 1.15, 0], "material": "a"})";
  EXPECT_THAT(pieceCodes(hood, R"("sockets": [{"kind": "sit", "at": [0, 0.55, 0.05]}],)"),
              ElementsAre("library.seat_tight"));
  EXPECT_THAT(pieceCodes(hood, R"("sockets": [{"kind": "sit", "role": "baby", "at": [0, 0.55, 0.15]}],)"), IsEmpty());
}

TEST_F(Check, APatternNeedsRoomForItsThingsAndSomeoneToShoot) {
  EXPECT_THAT(patternCodes(R"("things": ["door", {"piece": "round_table", "with": [{"piece": "chair", "count": 2}]}])"),
              IsEmpty());
  EXPECT_THAT(patternCodes(R"("sizeM": [3, 3, 3], "grows": false, "things": [{"piece": "sofa", "count": 9}])"),
              Contains("set.no_room"));
  EXPECT_THAT(messages_, HasSubstr("nook, seed 1: "));
  EXPECT_THAT(patternCodes(R"("things": ["rug"])"), Contains("library.no_shot"));
}

TEST_F(Check, AProjectsOwnPieceHasItsIdExceptInTheLibrarysPatterns) {
  write("kits/own.kit.json", std::string(R"({"version": 1, "id": "kit.own", "name": "Own", "pieces": [
      {"id": "anvil", "name": "block", "let": {"w": 1}, "materials": {"a": {}}, "parts": [)") +
                                 kBlock + "]}]}");
  write("patterns/nook.pattern.json",
        R"({"version": 1, "id": "pattern.set.nook", "name": "Nook", "indoors": true, "things": ["anvil"]})");
  const auto run = [&](const std::string& tool, const Json& arguments) {
    return call(tools::toolNamed(tool), scratch_.root(), arguments).data.dump();
  };
  EXPECT_THAT(run("build_set", {{"pattern", "nook"}}), HasSubstr("kit.own.anvil"));
  EXPECT_THAT(run("add_piece", {{"set", "nook"}, {"piece", "anvil"}}), HasSubstr("kit.own.anvil"));
  EXPECT_THAT(run("build_set", {{"pattern", "forge"}}), Not(HasSubstr("kit.own.anvil")));
}

}  // namespace
}  // namespace backlot::check
