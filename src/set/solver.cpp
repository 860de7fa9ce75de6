#include "set/solver.h"

#include <fmt/core.h>

#include <algorithm>

#include "set/dresser.h"
#include "set/foresight.h"
#include "set/presets.h"
#include "set/shell.h"
#include "set/shots.h"
#include "set/slots.h"

namespace backlot::set {
namespace {

constexpr int kMostTries = 5;
constexpr float kGrowth = 1.12F;

Room rounded(Vec3 sizeM, bool indoors) {
  return {
      glm::min(glm::round(sizeM * 100.0F) / 100.0F, Vec3(Room::kLongestSideM, Room::kHighestM, Room::kLongestSideM)),
      indoors};
}

/// By the largest of its variants, and by a window over its sill.
Vec3 roomNeededBy(kit::PieceSpec spec, float scale, PieceStore& store) {
  const kit::Recipe& recipe = store.recipes().at(spec.ref);
  Vec3 size(0);
  for (const int variants = store.variantsOf(spec); spec.variant < variants; ++spec.variant)
    size = glm::max(size, scale * store.piece(spec).bounds.size());
  if (recipe.place.facing == kit::Facing::Any) size.x = size.z = std::hypot(size.x, size.z);
  return size + Vec3(0.5F, 0.15F + (recipe.role == "window" ? recipe.place.heightM : 0), 0.5F);
}

/// The brief's size, made high enough and, unless it is stated, wide enough for what was asked.
Room roomFor(const Brief& brief, PieceStore& store, Dice dice) {
  constexpr float kElbowRoomM = 0.55F;

  Vec3 size = glm::mix(brief.leastSizeM, brief.mostSizeM, Vec3(dice["w"].unit(), dice["h"].unit(), dice["d"].unit()));
  if (!brief.isSizeStated) size = glm::round(size * 10.0F) / 10.0F;
  float areaM2 = 0;
  for (const Ask& ask : brief.asks) {
    if (ask.count == 0) continue;
    const kit::Recipe& recipe = store.recipes().at(ask.thing.pieces.front());
    const Scope scope = roomScope({size, brief.indoors}, {}, dice);
    const kit::PieceSpec spec{recipe.ref, paramsFor(recipe, ask.thing.params, scope, ask.thing.source)};
    const float scale = ask.thing.scale.within(scope, 0.01F, 100);
    const Vec3 needed = roomNeededBy(spec, scale, store);
    if (brief.indoors) size = glm::max(size, brief.isSizeStated ? Vec3(0, needed.y, 0) : needed);
    const Vec3 footM = scale * store.piece(spec).footprint.size();
    if (ask.thing.mount.value_or(recipe.place.on) == kit::Mount::Floor &&
        scale * store.piece(spec).bounds.size().y > 0.05F)
      areaM2 += static_cast<float>(ask.count) * (footM.x + kElbowRoomM) * (footM.z + kElbowRoomM);
  }
  const float growth = brief.isSizeStated ? 1 : std::max(std::sqrt(1.3F * areaM2 / (size.x * size.z)), 1.0F);
  return rounded(size * Vec3(growth, 1, growth), brief.indoors);
}

void adoptViews(Set& set, const kit::Catalog& catalog) {
  set.views = catalog.views();
  for (const auto& [id, view] : set.views) {
    for (const kit::ViewRow& row : view.rows) {
      set.recipes.copyFrom(catalog.recipes(), catalog.recipes().at(row.piece, row.source["piece"]).ref);
      catalog.completePalette(set.palette, row.piece, Dice(set.seed)["palette"]);
    }
  }
}

kit::Palette paletteOf(const Brief& brief, const kit::Catalog& catalog, Dice dice) {
  kit::Palette palette = kit::picked(brief.palette, dice);
  for (const kit::Weather& weather : catalog.weathers()) {
    if (brief.indoors || !contains(brief.weather, weather.id)) continue;
    for (const auto& [slot, color] : weather.palette) palette[slot] = color;
  }
  return palette;
}

struct Try {
  Layout layout;
  std::vector<Shot> shots;
  Losses losses;
};

std::unique_ptr<Try> tryRoom(const Room& room, const Brief& brief, const std::set<const Thing*>& early,
                             PieceStore& store, Dice dice, std::optional<int> draw = {}) {
  const Scope scope = roomScope(room, brief.lets, dice["let"]);
  auto attempt = std::make_unique<Try>(Try{Layout(room, store), statedShots(brief, room, scope), {}});
  addShell(attempt->layout, brief, scope);
  Placer placer(attempt->layout, scope, brief.asks);
  for (const Shot& shot : attempt->shots) placer.keepSight(shot.fromM, shot.toM);
  attempt->losses = dress(attempt->layout, placer, brief, early, draw ? dice["things"][*draw] : dice["things"]);
  return attempt;
}

/// Tries again while things lack room: first with those placed early, then on a larger floor too.
std::unique_ptr<Try> bestTry(const Brief& brief, PieceStore& store, Dice dice) {
  Room room = roomFor(brief, store, dice["size"]);
  std::set<const Thing*> early;
  std::unique_ptr<Try> best;
  for (int i = 0; i < kMostTries && (!best || best->losses.loss > 0); ++i) {
    std::unique_ptr<Try> attempt = tryRoom(room, brief, early, store, dice);
    if (brief.isSizeStated || i % 2 == 1) {
      std::ranges::copy(attempt->losses.lost, std::inserter(early, early.end()));
    } else {
      room = rounded(room.sizeM * Vec3(kGrowth, 1, kGrowth), room.indoors);
      early.clear();
    }
    if (!best || attempt->losses.loss < best->losses.loss) best = std::move(attempt);
  }
  return best;
}

/// Lower is better. The wide leaves out whatever is against the front wall, and a sofa that nothing is said of belongs
/// against another.
float costOf(const Try& attempt, const Brief& brief) {
  const auto amiss = std::ranges::count_if(attempt.layout.all(), [&](const Placed& one) {
    if (one.element.isShell()) return false;
    if (const std::optional<Side> side = attempt.layout.sideBehind(one)) return side == Side::Front;
    return one.recipe->place.against && one.element.on == "floor" &&
           std::ranges::any_of(brief.asks,
                               [&](const Ask& ask) { return ask.thing.id == one.rule && ask.conditions.empty(); });
  });
  return static_cast<float>(attempt.losses.loss) + 0.7F * static_cast<float>(amiss);
}

/// The best of several arrangements of what was asked, the later ones on a larger floor.
std::unique_ptr<Try> bestArrangement(const Brief& brief, PieceStore& store, Dice dice) {
  constexpr int kMostDraws = 12;
  constexpr int kDrawsAFloor = 4;
  constexpr size_t kMostElementsTried = 240;
  Room room = roomFor(brief, store, dice["size"]);
  std::unique_ptr<Try> best;
  size_t tried = 0;
  for (int draw = 0; draw < kMostDraws && tried < kMostElementsTried && (!best || costOf(*best, brief) > 0); ++draw) {
    if (draw > 0 && draw % kDrawsAFloor == 0) {
      if (best->losses.loss == 0) break;
      if (!brief.isSizeStated) room = rounded(room.sizeM * Vec3(kGrowth, 1, kGrowth), room.indoors);
    }
    std::unique_ptr<Try> attempt = tryRoom(room, brief, {}, store, dice, draw);
    tried += attempt->layout.all().size();
    if (!best || costOf(*attempt, brief) < costOf(*best, brief)) best = std::move(attempt);
  }
  return best;
}

}  // namespace

Scope roomScope(const Room& room, const NamedFormulas& lets, Dice dice) {
  Scope scope = kit::gridScope(dice);
  for (const auto& [name, value] : {std::pair("W", room.sizeM.x), {"H", room.sizeM.y}, {"D", room.sizeM.z}})
    scope.set(name, value);
  for (const auto& [name, formula] : lets) scope.set(name, formula(scope));
  return scope;
}

void adopt(Set& set, const Layout& layout, const kit::Catalog& catalog) {
  std::set<std::string> marked;  // An element that was moved has its marks already.
  for (const Mark& mark : set.marks) marked.insert(mark.element);
  for (size_t i = set.elements.size(); i < layout.all().size(); ++i) {
    const Placed& one = layout.all()[i];
    set.elements.push_back(one.element);
    if (!marked.contains(one.element.id)) std::ranges::move(marksOf(one), std::back_inserter(set.marks));
    set.recipes.copyFrom(layout.store().recipes(), one.recipe->ref);
    if (catalog.recipes().has(one.recipe->ref))
      catalog.completePalette(set.palette, one.recipe->ref, Dice(set.seed)["palette"]);
  }
}

Solved solve(const Brief& written, int seed, const kit::Catalog& catalog, PieceStore& store) {
  const Brief brief = withSlotsFilled(written, catalog, store);
  const Dice dice(seed);
  buildAhead(brief, store);
  const std::unique_ptr<Try> best = (brief.asksLead ? bestArrangement : bestTry)(brief, store, dice);
  Set set{.name = brief.name,
          .words = brief.words,
          .brief = brief.source,
          .seed = seed,
          .kind = brief.kind,
          .pattern = brief.pattern,
          .room = best->layout.room(),
          .palette = paletteOf(brief, catalog, dice["palette"]),
          .shots = std::move(best->shots)};
  if (const auto theme = catalog.themes().find(brief.theme); theme != catalog.themes().end()) set.theme = theme->second;
  adopt(set, best->layout, catalog);
  if (brief.passing) {
    set.passing = brief.passing;
    set.passing->hull = readHull(brief.hull, roomScope(set.room, brief.lets, dice["let"]));
    adoptViews(set, catalog);
  }
  for (Shot& shot : set.shots) shot.without = leftOutFor(shot.fromM, best->layout);
  std::ranges::move(coverage(best->layout, brief.subjects), std::back_inserter(set.shots));
  light(set, brief, catalog);

  Warnings warnings = brief.warnings;
  std::ranges::move(best->losses.warnings, std::back_inserter(warnings));
  return {std::move(set), std::move(warnings)};
}

}  // namespace backlot::set
