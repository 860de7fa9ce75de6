#include "set/edit.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "set/arranger.h"
#include "set/dresser.h"
#include "set/presets.h"
#include "set/shots.h"

namespace backlot::set {
namespace {

/// A set's own recipes win over the kits', so that what it has keeps its shape.
kit::RecipeBook recipesFor(const Set& set, const kit::Catalog& catalog) {
  kit::RecipeBook recipes = catalog.recipes();
  for (const std::string& ref : set.recipes.refs()) recipes.put(ref, set.recipes.at(ref).source);
  return recipes;
}

/// A set opened for change: its layout, without the elements that were lifted out.
class Bench {
 public:
  Bench(Set set, Names lifted, const kit::Catalog& catalog, const AssetSource& assets)
      : set_(std::move(set)),
        lifted_(std::move(lifted)),
        catalog_(catalog),
        recipes_(recipesFor(set_, catalog)),
        store_(recipes_, assets),
        layout_(set_.room, store_) {
    for (size_t before = 0; std::exchange(before, lifted_.size()) < lifted_.size();) {
      for (const Element& element : set_.elements) {
        if (contains(lifted_, element.on) && !contains(lifted_, element.id)) lifted_.push_back(element.id);
      }
    }
    for (const Element& element : set_.elements) {
      if (!contains(lifted_, element.id)) layout_.add(Placed(element, store_));
    }
    kept_ = layout_.all().size();
    layout_.reserveIds(lifted_);
  }

  [[nodiscard]] const Set& set() const { return set_; }
  Layout& layout() { return layout_; }
  [[nodiscard]] bool hasGained() const { return layout_.all().size() > kept_; }
  void takeBack() { layout_.keepFirst(kept_); }
  [[nodiscard]] Dice dice() const { return Dice(set_.seed)["added"][set_.elements.size()]; }

  /// The set as the layout now has it.
  Set finish(const Names& subjects = {}) {
    const auto isGone = [&](const std::string& id) { return contains(lifted_, id) && layout_.find(id) == nullptr; };
    Names stale;
    for (const Mark& mark : set_.marks) {
      if (contains(lifted_, mark.element)) stale.push_back(mark.id);
    }
    std::erase_if(set_.marks, [&](const Mark& mark) { return isGone(mark.element); });
    std::erase_if(set_.elements, [&](const Element& one) { return contains(lifted_, one.id); });
    adopt(set_, layout_, catalog_);
    for (Element& element : set_.elements) {
      if (isGone(element.with)) element.with.clear();
    }
    reshoot(stale, subjects);
    for (Preset& preset : set_.presets) {
      const bool hasLamps = !preset.practicals.empty();
      std::erase_if(preset.practicals, [&](const auto& lamp) { return isGone(lamp.first); });
      for (size_t i = kept_; hasLamps && i < set_.elements.size(); ++i) {
        const Element& added = set_.elements[i];
        if (!contains(lifted_, added.id) && !layout_.all()[i].piece->lamps.empty())
          preset.practicals.emplace_back(added.id, inTheme(kit::Burn(), added, set_));
      }
    }
    return std::move(set_);
  }

 private:
  /// Shots of marks that have moved or gone give way to new ones.
  void reshoot(const Names& stale, const Names& subjects) {
    const size_t count = set_.shots.size();
    std::erase_if(set_.shots, [&](const Shot& shot) {
      return std::ranges::any_of(shot.marks, [&](const std::string& id) { return contains(stale, id); });
    });
    for (Shot& shot : set_.shots) {
      const Names hidden = shot.without.empty() ? Names() : leftOutFor(shot.fromM, layout_);
      std::erase_if(shot.without, [&](const std::string& id) { return contains(lifted_, id); });
      for (const Element& added : std::span(set_.elements).subspan(kept_)) {
        if (contains(hidden, added.id)) shot.without.push_back(added.id);
      }
    }
    if (set_.shots.size() == count) return;
    for (Shot& shot : coverage(layout_, subjects)) {
      const auto isIt = [&](const Shot& one) { return one.id == shot.id || one.marks == shot.marks; };
      const auto isKept = [&](const std::string& id) { return std::ranges::count(set_.marks, id, &Mark::id) > 0; };
      if (std::ranges::none_of(set_.shots, isIt) && std::ranges::all_of(shot.marks, isKept))
        set_.shots.push_back(std::move(shot));
    }
  }

  Set set_;
  Names lifted_;
  const kit::Catalog& catalog_;
  kit::RecipeBook recipes_;
  PieceStore store_;
  Layout layout_;
  size_t kept_ = 0;
};

Ask askToMove(const Element& element, std::vector<Condition> conditions) {
  Thing thing{.id = "moved_" + element.id, .pieces = {element.piece.ref}, .same = element};
  for (const auto& [name, mount] : kit::kMounts) {
    if (name == element.on && mount != kit::Mount::Floor) thing.mount = mount;
  }
  return {.words = element.id, .thing = std::move(thing), .standsAlone = true, .conditions = std::move(conditions)};
}

void takeThePlaceOf(const Element& old, Bench& bench, Ask& ask) {
  if (ask.thing.pieces.empty()) {
    const std::string id = ask.thing.id;
    ask = askToMove(old, std::move(ask.conditions));
    ask.thing.id = id;
  } else if (ask.conditions.empty()) {
    ask.thing.at = Formulas<2>(Field(Json{old.originM.x, old.originM.z}, old.id));
    ask.thing.yawDeg = Formula(old.yawDeg);
    if (bench.set().element(old.on) != nullptr) ask.conditions.push_back({Tie::On, {old.on}, {}, true});
    PieceStore& store = bench.layout().store();
    const kit::Recipe& recipe = store.recipes().at(ask.thing.pieces.front());
    const bool hangsAlike = (old.on == "wall" || old.on == "air") && old.on == nameIn(kit::kMounts, recipe.place.on);
    // A door or a window is placed by its sill, which is its own affair.
    if (hangsAlike && !old.isOpening() && !contains(Names{"door", "window"}, recipe.role))
      ask.thing.heightM = Formula(Placed(old, store).box.middle().y);
  }
}

/// Brings what stood on `old` to `now`: as it stood where it can, and else wherever there is room on it.
void carryOver(const Element& old, const Placed& now, Bench& bench, Warnings& warnings) {
  Layout& layout = bench.layout();
  const Scope scope = roomScope(layout.room(), {}, bench.dice());
  for (const Element& load : bench.set().elements) {
    if (load.on != old.id || layout.find(load.id) != nullptr) continue;
    Placed moved(load, layout.store());
    moved.element.on = moved.element.with = now.element.id;
    moved.moveTo(glm::round(now.point(transformPoint(inverseOf(old.frame()), load.originM)) * 1e4F) / 1e4F,
                 std::remainder(load.yawDeg + now.element.yawDeg - old.yawDeg, 360.0F));
    const std::vector asks{askToMove(load, {{Tie::On, {now.element.id}}})};
    Placer placer(layout, scope, asks);
    if (now.element.piece.ref == old.piece.ref && !faultOf(moved, layout)) {
      layout.add(std::move(moved));
    } else if (Arranger(layout, placer, asks).place(asks.front(), bench.dice()[load.id])) {
      warnings.push_back({"set.no_room", load.id, fmt::format("{} has nowhere to go, and is taken out", load.id)});
      continue;
    }
    carryOver(load, layout.all().back(), bench, warnings);
  }
}

}  // namespace

Solved withThing(Set set, const Thing& thing, const kit::Catalog& catalog, const AssetSource& assets) {
  Bench bench(std::move(set), {}, catalog, assets);
  Layout& layout = bench.layout();
  const Scope scope = roomScope(layout.room(), {}, bench.dice());
  const std::vector<Ask> noAsks;
  Placer placer(layout, scope, noAsks);
  if (!bench.set().shots.empty()) placer.keepSight(bench.set().shot().fromM, bench.set().shot().toM);

  const bool saysWhere =
      !thing.anchors.empty() || thing.at || thing.zone || !thing.walls.empty() || !thing.corners.empty();
  std::vector<Miss> misses;
  if (const std::optional<Thing> usual = saysWhere ? std::nullopt : inUsualCompany(thing, layout)) {
    if (!placer.place(*usual, bench.dice()).empty()) bench.takeBack();
  }
  if (!bench.hasGained()) misses = placer.place(thing, bench.dice());
  Warnings warnings;
  for (const Miss& miss : misses) {
    const std::string& name = layout.store().recipes().at(miss.piece).name;
    warnings.push_back(
        {"set.no_room", name, fmt::format("no room in {} for the {}: it {}", bench.set().id, name, miss.cause)});
  }
  if (!bench.hasGained()) throw Error("set.no_room", warnings.empty() ? "nothing was added" : warnings.front().message);
  return {bench.finish(), std::move(warnings)};
}

Solved edited(Set set, Edit edit, const kit::Catalog& catalog, const AssetSource& assets) {
  Names lifted = edit.removed;
  for (const auto& [ask, element] : edit.replaced) lifted.push_back(element);
  Bench bench(std::move(set), std::move(lifted), catalog, assets);
  for (Ask& ask : edit.asks) {
    ask.standsAlone = true;
    if (const auto old = edit.replaced.find(ask.thing.id); old != edit.replaced.end())
      takeThePlaceOf(*bench.set().element(old->second), bench, ask);
  }
  const Scope scope = roomScope(bench.set().room, {}, bench.dice());
  Placer placer(bench.layout(), scope, edit.asks);
  Arranger arranger(bench.layout(), placer, edit.asks);
  Warnings warnings;
  for (const Ask* ask : arranger.inOrder(bench.dice())) {
    if (const std::optional<std::string> cause = arranger.place(*ask, bench.dice()[ask->thing.id]))
      throw Error("set.no_room", fmt::format("no room in {} for \"{}\": it {}", bench.set().id, ask->words, *cause));
    if (const auto old = edit.replaced.find(ask->thing.id); old != edit.replaced.end())
      carryOver(*bench.set().element(old->second), *placer.named({ask->thing.id}).front(), bench, warnings);
  }
  for (const Ask& ask : edit.asks) std::ranges::move(arranger.warningsOf(ask), std::back_inserter(warnings));
  return {bench.finish(), std::move(warnings)};
}

Solved redrawn(Set set, const Brief& brief, int seed, const kit::Catalog& catalog, const AssetSource& assets) {
  Names staying;
  for (const Element& element : set.elements) {
    const Element* one = element.isPinned || element.isShell() || element.isOpening() ? &element : nullptr;
    for (; one != nullptr && !contains(staying, one->id); one = set.element(one->on)) staying.push_back(one->id);
  }
  Names lifted;
  for (const Element& element : set.elements) {
    if (!contains(staying, element.id)) lifted.push_back(element.id);
  }
  Bench bench(std::move(set), std::move(lifted), catalog, assets);
  // The room's own draws stay as they were, since its shell and its wide were made from them.
  const Scope scope = roomScope(bench.set().room, brief.lets, Dice(bench.set().seed)["let"]);
  Placer placer(bench.layout(), scope, brief.asks);
  placer.countWhatIsThere();
  if (!bench.set().shots.empty()) placer.keepSight(bench.set().shot().fromM, bench.set().shot().toM);
  Losses losses = dress(bench.layout(), placer, brief, {}, Dice(seed)["redrawn"]);
  return {bench.finish(brief.subjects), std::move(losses.warnings)};
}

}  // namespace backlot::set
