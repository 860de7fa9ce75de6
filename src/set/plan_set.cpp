#include "set/plan_set.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "set/presets.h"
#include "set/rules.h"
#include "set/shots.h"
#include "surface/grid.h"

namespace backlot::set {
namespace {

using surface::kPitchM;

/// The inside of a space's largest rectangle.
Bounds floorOf(const Space& space, const Plan& plan) {
  const auto [first, last] = largestRectangle(space, plan);
  return Bounds{plan.middleOf(first), plan.middleOf(last)}.grown(Vec3(1, 0, 1) * (kPitchM / 2 - kHalfWallM));
}

/// Takes out doors and windows, and whatever is placed by them.
void closeUp(std::vector<Thing>& things, const kit::RecipeBook& recipes) {
  std::erase_if(things, [&](const Thing& thing) {
    return std::ranges::any_of(thing.pieces, [&](const std::string& ref) {
      return recipes.at(ref).role == "door" || recipes.at(ref).role == "window";
    });
  });
  for (Thing& thing : things) {
    thing.givesWay = true;
    closeUp(thing.with, recipes);
  }
}

/// The brief as it is inside the plan. A side that is open to the rest of its space is kept clear as a doorway is.
Brief fitted(Brief brief, const Space& space, const Plan& plan, const Masonry& masonry, const kit::Catalog& catalog) {
  const Bounds floor = floorOf(space, plan);
  brief.indoors = brief.isSizeStated = true;
  brief.leastSizeM = brief.mostSizeM = floor.size() + Vec3(0, masonry.heightM, 0);
  brief.scenery.clear();
  brief.passing.reset();
  stateTheme(brief, catalog.theme({masonry.theme, "theme"}), catalog);
  closeUp(brief.things, catalog.recipes());
  for (const Square square : space.squares) {
    for (const auto& [name, side] : kSides) {
      const Edge edge{square, side};
      if (!floor.holds(plan.middleOf(square)) || floor.holds(plan.middleOf(edge.beyond()))) continue;
      if (plan.isWalled(edge) && !plan.isADoorway(edge)) continue;
      const Formula along((plan.middleOf(square) - floor.middle())[axisOf(side)]);
      brief.things.push_back(
          {.pieces = {memberOf("frame", masonry, catalog)}, .walls = {side}, .along = along, .slackM = 0});
    }
  }
  return brief;
}

void addDressing(Layout& layout, const Set& room, const Space& space, Vec3 middle) {
  const std::string prefix = space.id.substr(space.id.find('_') + 1) + "_";
  for (Element element : room.elements) {
    if (element.isShell() || element.isOpening()) continue;
    for (std::string* other : {&element.on, &element.with}) {
      if (room.element(*other) != nullptr) *other = layout.find(prefix + *other) != nullptr ? prefix + *other : "";
    }
    element.id = prefix + element.id;
    element.originM = glm::round((element.originM + middle) * 1e4F) / 1e4F;
    if (!element.on.empty()) layout.add(Placed(std::move(element), layout.store()));
  }
}

/// A room's own walls and height are not quite the plan's, so a few of its things may have lost their place.
Layout withoutFaults(const Layout& layout, const Names& asked, Warnings& warnings) {
  const Warnings faults = faultsOf(layout);
  Layout kept(layout.room(), layout.store());
  for (Placed one : layout.all()) {
    Element& element = one.element;
    const auto isGone = [&](const std::string& id) { return layout.find(id) != nullptr && kept.find(id) == nullptr; };
    const auto fault = std::ranges::find(faults, element.id, &Warning::subject);
    if (!element.isOpening() && (fault != faults.end() || isGone(element.on))) {
      if (contains(asked, one.recipe->ref))
        warnings.push_back({"set.piece_not_made", one.recipe->name, "no room in the plan for " + element.id});
      continue;
    }
    if (isGone(element.with)) element.with.clear();
    kept.add(std::move(one));
  }
  return kept;
}

/// From over the front, with the ceilings and what hangs from them left out.
Shot overview(const Plan& plan, const Layout& layout) {
  constexpr float kFovDeg = 30;
  Bounds open;
  for (const Space& space : plan.spaces) {
    for (const Square square : space.squares) open.add(plan.middleOf(square));
  }
  const Vec3 size = open.size() + 1.5F * kPitchM;
  const float distanceM = 0.55F * std::max(size.z, size.x / 1.6F) / std::tan(glm::radians(kFovDeg / 2));
  Shot shot{"wide", open.middle() + distanceM * glm::normalize(Vec3(0, 1, 0.5F)), open.middle() + Vec3(0, 1, 0),
            kFovDeg};
  for (const Placed& one : layout.all()) {
    if (one.element.on == "ceiling") shot.without.push_back(one.element.id);
  }
  return shot;
}

/// Along a corridor from its end, and across a room from a front corner.
Shot shotIn(const Space& space, const Plan& plan, const Layout& layout) {
  const Bounds floor = floorOf(space, plan);
  const Vec3 half = floor.size() / 2.0F - 0.45F;
  const bool isAcross = half.x > 1.6F * half.z;
  Shot shot{space.id, {}, floor.middle() + Vec3(0, 1.35F, 0), 52};
  for (const float aside : {0.6F, -0.6F, 0.2F, -0.2F}) {
    shot.fromM = floor.middle() + half * (isAcross ? Vec3(1, 0, aside) : Vec3(aside, 0, 1)) + Vec3(0, 1.7F, 0);
    const Volume lens{Bounds{shot.fromM, shot.fromM}.grown(Vec3(0.3F))};
    const Vec3 ahead = glm::mix(shot.fromM, shot.toM, 0.5F);
    const auto blocks = [&](const Placed& one) { return one.enters(lens) || one.blocksSight(shot.fromM, ahead); };
    if (std::ranges::none_of(layout.all(), blocks)) break;
  }

  return shot;
}

}  // namespace

Solved lay(const Plan& plan, const std::map<char, Brief>& briefs, const Masonry& masonry, int seed,
           const kit::Catalog& catalog, PieceStore& store) {
  const kit::Theme& theme = catalog.theme({masonry.theme, "theme"});
  const Vec2 sizeM = Vec2(plan.size) * kPitchM;
  Solved solved{{.name = "plan",
                 .seed = seed,
                 .room = {{sizeM.x, masonry.heightM, sizeM.y}},
                 .palette = theme.palette,
                 .theme = theme},
                {}};
  Set& set = solved.set;
  Layout dressed(set.room, store);
  Names asked;
  for (const Space& space : plan.spaces) {
    const auto brief = briefs.find(space.letter);
    if (brief == briefs.end()) continue;
    const int ownSeed = Dice(seed)[space.id].whole(0, 1'000'000);
    Solved room = solve(fitted(brief->second, space, plan, masonry, catalog), ownSeed, catalog, store);
    addDressing(dressed, room.set, space, floorOf(space, plan).middle());
    for (const Ask& ask : brief->second.asks) std::ranges::copy(ask.anyOf, std::back_inserter(asked));
    set.palette.merge(room.set.palette);
    for (Warning& warning : room.warnings) {
      warning.message = space.id + ": " + warning.message;
      solved.warnings.push_back(std::move(warning));
    }
  }
  addPlanShell(dressed, plan, masonry, catalog, Dice(seed)["shell"]);
  const Layout layout = withoutFaults(dressed, asked, solved.warnings);
  if (layout.all().size() > Set::kMostElements) {
    throw Error(
        "set.too_large",
        fmt::format("the set would hold more than {} elements; dress fewer rooms, or lay fewer", Set::kMostElements));
  }
  adopt(set, layout, catalog);

  set.shots = {overview(plan, layout)};
  for (const Space& space : plan.spaces) set.shots.push_back(shotIn(space, plan, layout));
  std::ranges::move(coverage(layout, {}), std::back_inserter(set.shots));
  light(set, {.looks = {catalog.look({"underground", "plan"}), catalog.look({"emergency", "plan"})}}, catalog);
  return solved;
}

}  // namespace backlot::set
