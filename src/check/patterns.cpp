#include "check/patterns.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "set/rules.h"
#include "set/solver.h"
#include "words/request.h"

namespace backlot::check {
namespace {

void findTwins(const set::Set& set, Warnings& faults) {
  constexpr float kTwinsM = 0.15F;
  for (auto a = set.elements.begin(); a != set.elements.end(); ++a) {
    for (auto b = a + 1; b != set.elements.end() && set.element(a->on) != nullptr; ++b) {
      if (a->on != b->on || a->piece.ref != b->piece.ref || a->scale != b->scale) continue;
      if (glm::distance(a->originM, b->originM) < kTwinsM) {
        faults.push_back({"library.twins", a->piece.ref,
                          fmt::format("{} and {} stand within {} m on {}", a->id, b->id, kTwinsM, a->on)});
      }
    }
  }
}

void findMissingShots(const set::Set& set, Warnings& faults) {
  for (const auto& [people, name] : {std::pair(size_t{1}, "single"), {2, "two-shot"}}) {
    if (std::ranges::count(set.shots, people, [](const set::Shot& shot) { return shot.marks.size(); }) == 0)
      faults.push_back({"library.no_shot", name, fmt::format("has no marks that a camera can see for a {}", name)});
  }
}

}  // namespace

Sampled sample(const words::Pattern& pattern, const words::Vocabulary& vocabulary, const AssetSource& assets) {
  Sampled sampled{.leastThings = set::Set::kMostElements};
  set::PieceStore store(vocabulary.catalog().recipes(), assets);
  std::set<std::pair<std::string, std::string>> seen;
  for (int seed = kFirstSeed; seed <= kLastSeed; ++seed) {
    Warnings faults;
    try {
      const set::Solved solved = set::solve(words::briefOf(pattern, vocabulary), seed, vocabulary.catalog(), store);
      faults = solved.warnings;
      std::ranges::move(set::faultsOf(set::Layout(solved.set, store)), std::back_inserter(faults));
      findTwins(solved.set, faults);
      if (!pattern.isPlain) findMissingShots(solved.set, faults);
      const auto things = std::ranges::count_if(
          solved.set.elements, [](const set::Element& one) { return !one.isShell() && !one.isOpening(); });
      sampled.leastThings = std::min(sampled.leastThings, static_cast<int>(things));
    } catch (const Error& error) {
      faults = {{"library.not_built", "", error.what()}};
      sampled.leastThings = 0;
    }
    for (const Warning& fault : faults) {
      if (!seen.emplace(fault.code, fault.subject).second) continue;
      sampled.faults.push_back(
          {fault.code, pattern.id, fmt::format("{}, seed {}: {}", lastPart(pattern.id), seed, fault.message)});
    }
  }
  return sampled;
}

Warnings faultsOfKind(const words::Kind& kind, const words::Vocabulary& vocabulary, const AssetSource& assets) {
  const size_t leastPieces = kind.indoors ? 6 : 3;
  set::PieceStore store(vocabulary.catalog().recipes(), assets);
  Warnings faults;
  try {
    set::Brief brief = words::briefOf(Field({{"kind", kind.id}}, kind.id), vocabulary);
    for (set::Thing& thing : brief.things) thing.givesWay = false;
    const set::Solved solved = set::solve(brief, 0, vocabulary.catalog(), store);
    faults = solved.warnings;
    std::set<std::string> pieces;
    for (const set::Element& one : solved.set.elements) {
      if (!one.isShell() && !one.isOpening()) pieces.insert(one.piece.ref);
    }
    if (pieces.size() < leastPieces)
      faults.push_back({"library.bare", "",
                        fmt::format("has {}, and a kind of place needs {} that differ", counted(pieces.size(), "piece"),
                                    leastPieces)});
  } catch (const Error& error) {
    faults = {{"library.not_built", "", error.what()}};
  }
  for (Warning& fault : faults) fault = {fault.code, kind.id, kind.id + ": " + fault.message};
  return faults;
}

}  // namespace backlot::check
