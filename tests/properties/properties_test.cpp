// What holds of recipes, the solver and undo for any input. BACKLOT_SEED draws other cases, and BACKLOT_CASES that
// many times more.
#include <fmt/core.h>
#include <rapidcheck.h>

#include <sstream>

#include "base/environment.h"
#include "set/document.h"
#include "support/tool_bench.h"

namespace backlot {
namespace {

void expectAlways(int cases, const std::function<void()>& property) {
  rc::detail::TestParams params;
  params.seed = std::stoull(environmentVariable("BACKLOT_SEED", "1"));
  params.maxSuccess = cases * std::stoi(environmentVariable("BACKLOT_CASES", "1"));
  const rc::detail::TestResult result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), params);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
}

/// From the whole range, however early the case.
int anyUpTo(int most) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, most + 1)); }

std::string anyOf(const Names& names) { return *rc::gen::elementOf(names); }

Names refsOf(const std::vector<const kit::Entry*>& entries) {
  Names refs;
  refs.reserve(entries.size());
  for (const kit::Entry* entry : entries) refs.push_back(entry->ref);
  return refs;
}

TEST(Property, AnyPieceBuildsWithAnyParamsInRangeAndItsBoundsHoldIt) {
  const kit::RecipeBook& book = shipped().catalog().recipes();
  const Names refs = refsOf(shipped().catalog().entries());
  expectAlways(400, [&] {
    kit::PieceSpec spec{.ref = anyOf(refs), .variant = anyUpTo(50), .pilastersM = std::vector<float>()};
    for (const kit::Param& param : book.at(spec.ref).params)
      spec.params[param.name] = std::lerp(param.least, param.most, ratio(anyUpTo(8), 8));
    const kit::Piece piece = kit::buildPiece(spec, book, {});
    const kit::Piece again = kit::buildPiece(spec, book, {});
    RC_ASSERT(piece.triangleCount() == again.triangleCount());
    const geometry::Bounds bounds{piece.bounds.min - 1e-3F, piece.bounds.max + 1e-3F};
    for (size_t i = 0; i < piece.limbs.size(); ++i) {
      const kit::Limb& limb = piece.limbs[i];
      if (!limb.mesh) continue;
      RC_ASSERT(limb.mesh->key == again.limbs[i].mesh->key);
      const Mat4 frame = piece.frameOf(limb);
      const bool isHeld = std::ranges::all_of(limb.mesh->faces, [&](const geometry::Face& face) {
        const Vec3 corner = transformPoint(frame, limb.mesh->positions[face.corners.x]);
        return piece.materials.at(face.slot).finish.isBeam || glm::clamp(corner, bounds.min, bounds.max) == corner;
      });
      RC_ASSERT(isHeld);
    }
  });
}

TEST(Property, AnyThingsInAnyRoomStandSoundlyOrAreSaidToBeMissing) {
  const Names pieces{"sofa",          "armchair", "desk",        "bookshelf",  "bed",        "wardrobe",
                     "kitchen_table", "globe",    "floor_lamp",  "table_lamp", "mug",        "rug",
                     "barrel",        "jukebox",  "grand_piano", "mirror",     "chandelier", "fridge",
                     "stool",         "crate",    "teapot",      "fireplace",  "coat_rack",  "bathtub"};
  expectAlways(60, [&] {
    std::map<std::string, int> wanted;
    for (int count = 1 + anyUpTo(7); count > 0; --count) wanted[anyOf(pieces)] = 1 + anyUpTo(3);
    Names things;
    for (const auto& [piece, count] : wanted)
      things.push_back(fmt::format(R"({{"piece": "{}", "count": {}}})", piece, count));
    const std::string size = fmt::format("[{}, {}, {}]", 2 + anyUpTo(7), 2.6 + 0.2 * anyUpTo(6), 2 + anyUpTo(7));
    const std::string brief = fmt::format(R"("sizeM": {}, "things": [{}])", size, joined(things));
    const int seed = anyUpTo(1000);
    RC_LOG() << brief << ", seed " << seed;
    set::Solved solved = solveBrief(brief, seed);
    RC_ASSERT(faultsIn(solved.set) == Names());
    for (const auto& [piece, count] : wanted) {
      const auto made = static_cast<int>(elementsOf(solved.set, piece).size());
      RC_ASSERT(made == count || (made < count && !solved.warnings.empty()));
    }
    RC_ASSERT(formatJson(set::toJson(solveBrief(brief, seed).set)) == formatJson(set::toJson(solved.set)));
    solved.set.id = "room";
    const std::string saved = formatJson(set::toJson(solved.set));
    Warnings warnings;
    RC_ASSERT(formatJson(set::toJson(set::readSet(json(saved), warnings))) == saved);
  });
}

/// The files of a project, without its history.
std::map<Path, std::string> documentsIn(const Scratch& scratch) {
  std::map<Path, std::string> files = scratch.snapshot();
  std::erase_if(files, [](const auto& file) { return file.first.string().find("/.history") != std::string::npos; });
  return files;
}

TEST(Property, UndoAndRedoWalkAlongTheStatesThatEditsLeft) {
  const std::vector<std::pair<std::string, std::string>> edits{
      {"build_set", R"({"words": "a 4 by 4 m room with a desk", "name": "a"})"},
      {"build_set", R"({"words": "a 4 by 4 m room with a bed", "name": "a", "replace": true})"},
      {"add_piece", R"({"set": "a", "piece": "stool"})"},
      {"edit_set", R"({"set": "a", "words": "remove the desk"})"},
      {"add_lighting", R"({"set": "a", "look": "noir"})"},
      {"new_film", R"({"name": "b", "set": "a"})"},
      {"take_look", R"({"name": "fog"})"}};
  expectAlways(12, [&] {
    const Scratch scratch;
    tools::call(tools::toolNamed("init_project"), ".", {{"folder", scratch.root()}});
    const auto lands = [&](const std::string& tool, const std::string& arguments) {
      RC_LOG() << tool << ' ' << arguments << '\n';
      try {
        tools::call(tools::toolNamed(tool), scratch.root(), json(arguments).json());
        return true;
      } catch (const Error&) {
        return false;
      }
    };
    std::vector states{documentsIn(scratch)};
    size_t now = 0;
    for (int step = 0; step < 14; ++step) {
      const auto move = static_cast<size_t>(step == 0 ? 0 : anyUpTo(static_cast<int>(edits.size()) + 4));
      if (move < edits.size()) {
        if (lands(edits[move].first, edits[move].second) && documentsIn(scratch) != states[now]) {
          states.resize(++now);
          states.push_back(documentsIn(scratch));
        }
      } else if (move < edits.size() + 3) {
        RC_ASSERT(lands("undo", "{}") == (now > 0));
        now -= now > 0 ? 1 : 0;
      } else {
        RC_ASSERT(lands("redo", "{}") == (now + 1 < states.size()));
        now = std::min(now + 1, states.size() - 1);
      }
      const bool isAsItWas = documentsIn(scratch) == states[now];
      RC_ASSERT(isAsItWas);
    }
  });
}

}  // namespace
}  // namespace backlot
