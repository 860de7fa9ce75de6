#include "set/foresight.h"

#include <algorithm>

namespace backlot::set {
namespace {

struct Foreseen {
  kit::PieceSpec spec;
  float copies;  ///< About how many are expected.
};

void gather(const std::vector<Thing>& things, float owners, const kit::RecipeBook& recipes,
            std::vector<Foreseen>& all) {
  constexpr float kUsualCount = 4;
  const Scope none{Dice()};
  const auto expected = [&](const Formula& count) { return count.isConstant() ? count(none) : kUsualCount; };
  for (const Thing& thing : things) {
    const float copies =
        owners * thing.chance * (expected(thing.least) + expected(thing.most)) / 2 * (thing.clump ? kUsualCount : 1);
    gather(thing.with, copies, recipes, all);
    const float each = copies / static_cast<float>(std::max<size_t>(thing.pieces.size(), 1));
    const bool isFixed = std::ranges::all_of(thing.params, [](const auto& one) { return one.second.isConstant(); });
    if (each < 0.5F || !isFixed || !thing.poseDeg.empty() || (thing.pieces.size() > 1 && !thing.params.empty()))
      continue;
    for (const std::string& ref : thing.pieces) {
      kit::PieceSpec spec{ref, paramsFor(recipes.at(ref), thing.params, none, thing.source)};
      if (!thing.labels.empty()) spec.label = thing.labels.front();
      all.push_back({std::move(spec), each});
    }
  }
}

}  // namespace

void buildAhead(const Brief& brief, PieceStore& store) {
  std::vector<Foreseen> foreseen;
  gather(brief.things, 1, store.recipes(), foreseen);
  for (const Ask& ask : brief.asks) {
    if (ask.count > 0) gather({ask.thing}, static_cast<float>(ask.count), store.recipes(), foreseen);
  }
  std::vector<kit::PieceSpec> specs;
  specs.reserve(foreseen.size());
  for (const Foreseen& one : foreseen) specs.push_back(one.spec);
  store.prepare(specs);
  for (Foreseen& one : foreseen) {
    const int variants = one.spec.label.empty() ? store.variantsOf(one.spec) : 1;
    while (one.copies >= static_cast<float>(variants) && ++one.spec.variant < variants) specs.push_back(one.spec);
  }
  store.prepare(specs);
}

}  // namespace backlot::set
