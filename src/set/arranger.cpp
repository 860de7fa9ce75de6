#include "set/arranger.h"

#include <fmt/core.h>

#include <algorithm>

#include "set/settle.h"
#include "set/ties.h"

namespace backlot::set {
namespace {

using kit::Mount;

constexpr float kHoldsWithinM = 0.01F;
constexpr float kBroken = 8;  ///< The cost of a condition that does not hold.

bool names(const Condition& condition, const Ask& ask) { return contains(condition.others, ask.thing.id); }

/// Where a small thing may go, best first. With nothing to stand on, it stands on the floor.
std::vector<Mount> mountsFor(const Thing& thing, const kit::Recipe& recipe, const std::vector<Bond>& bonds) {
  const Mount usual = thing.mount.value_or(recipe.place.on);
  const auto on = std::ranges::find_if(bonds, [](const Bond& bond) { return bond.isOwn && bond.tie == Tie::On; });
  if (on != bonds.end() && usual != Mount::Water) {
    if (on->other->isRug()) return {Mount::Floor};
    return {Mount::Surface, usual == Mount::Surface ? Mount::Floor : usual};
  }
  return usual == Mount::Surface ? std::vector{Mount::Surface, Mount::Floor} : std::vector{usual};
}

/// A thing that takes another's place keeps as near to it as it can.
float strayOf(const Placed& thing, const Wish& wish) {
  if (!wish.at) return 0;
  return 3 * glm::distance(Vec2(thing.element.originM.x, thing.element.originM.z), *wish.at) +
         std::abs(std::remainder(thing.element.yawDeg - wish.yawDeg.value_or(0), 360.0F)) / 45;
}

}  // namespace

struct Arranger::Candidate {
  float cost;
  Vec3 originM;
  float yawDeg;
  std::string on;
  const Placed* anchor;

  void take(Placed& thing) const {
    thing.moveTo(originM, yawDeg);
    thing.element.on = on;
    thing.element.with = anchor == nullptr ? "" : anchor->element.id;
    thing.group = anchor == nullptr ? "" : anchor->group;
  }
};

const kit::Recipe& Arranger::recipeOf(const Ask& ask) const {
  return layout_.store().recipes().at(ask.thing.pieces.front());
}

/// With nothing said of where it is, a thing keeps its usual company: a chair its table, and curtains their window.
std::vector<Condition> Arranger::conditionsOf(const Ask& ask) const {
  std::vector<Condition> conditions = ask.conditions;
  if (std::ranges::any_of(conditions,
                          [](const Condition& one) { return one.tie != Tie::Facing && one.tie != Tie::Near; }))
    return conditions;
  const kit::Recipe& recipe = recipeOf(ask);
  if (recipe.role == "seat" && recipe.place.against) return conditions;  // It is the table that comes to a sofa.
  const Mount mount = ask.thing.mount.value_or(recipe.place.on);
  Condition usual{.tie = recipe.place.inFront ? Tie::Before : (recipe.role == "seat" ? Tie::Around : Tie::Beside),
                  .isAGuess = true};
  if (mount != Mount::Floor) usual.tie = mount == Mount::Surface ? Tie::On : Tie::Above;
  for (const Ask& other : asks_) {
    if (&other == &ask || other.count == 0 || !usual.others.empty()) continue;
    if (recipeOf(other).answersToAny(recipe.place.with) || recipeOf(other).answersToAny(recipe.place.over))
      usual.others.push_back(other.thing.id);
  }
  if (!usual.others.empty() && (conditions.empty() || contains(conditions.front().others, usual.others.front())))
    conditions.push_back(std::move(usual));
  return conditions;
}

float Arranger::urgencyOf(const Ask& ask, const Names& placed) const {
  const kit::Recipe& recipe = recipeOf(ask);
  if (recipe.role == "door" || recipe.role == "window") return 1000;
  const Vec3 size = layout_.store().piece({recipe.ref}).bounds.size();
  const Mount mount = ask.thing.mount.value_or(recipe.place.on);
  float urgency = (mount == Mount::Floor ? 20 : (mount == Mount::Surface ? 0 : 10)) +
                  std::min(size.x * size.z * size.y, 2.0F) + std::min(4 * size.x * size.z, 1.0F);
  for (const Condition& condition : conditionsOf(ask)) {
    const bool isKnown =
        std::ranges::all_of(condition.others, [&](const std::string& id) { return contains(placed, id); });
    urgency += isKnown ? (condition.isAGuess ? 0.5F : 2.5F) : (condition.tie == Tie::On ? -100 : -2.0F);
  }
  for (const Ask& other : asks_) {
    const auto namesIt = [&](const Condition& one) { return names(one, ask); };
    if (contains(placed, other.thing.id) && std::ranges::any_of(other.conditions, namesIt)) urgency += 4;
  }
  return urgency;
}

std::vector<const Ask*> Arranger::inOrder(Dice dice) const {
  std::vector<const Ask*> rest;
  Names placed;
  for (const Ask& ask : asks_) {
    if (ask.standsAlone && ask.count > 0) rest.push_back(&ask);
    if (!ask.standsAlone) placed.push_back(ask.thing.id);
  }
  std::vector<const Ask*> order;
  while (!rest.empty()) {
    std::vector<float> urgencies;
    urgencies.reserve(rest.size());
    for (const Ask* ask : rest) urgencies.push_back(urgencyOf(*ask, placed) + dice[ask->thing.id].between(0, 3));
    const auto next = rest.begin() + (std::ranges::max_element(urgencies) - urgencies.begin());
    order.push_back(*next);
    placed.push_back((*next)->thing.id);
    rest.erase(next);
  }
  return order;
}

std::vector<Arranger::Term> Arranger::termsFor(const Ask& ask, int copy) const {
  std::vector<Term> terms;
  for (const Condition& condition : conditionsOf(ask))
    terms.push_back({condition, placer_.named(condition.others), nullptr, copy});
  for (const Ask& other : asks_) {
    for (const Condition& condition : other.conditions) {
      if (!names(condition, ask) || &other == &ask) continue;
      const std::vector<const Placed*> owners = placer_.named({other.thing.id});
      const std::vector<const Placed*> others = placer_.named(condition.others);
      for (int i = 0; i < std::ssize(owners); ++i) {
        const bool isSeenTo =
            !others.empty() && fitnessOf(condition, *owners[i], others, i, layout_).missM < kHoldsWithinM;
        if (!isSeenTo || condition.tie == Tie::Between) terms.push_back({condition, others, owners[i], i});
      }
    }
  }
  return terms;
}

float Arranger::costOf(const Placed& thing, const std::vector<Term>& terms) const {
  float cost = 0;
  std::vector<const Placed*> others;
  for (const Term& term : terms) {
    others = term.others;
    if (term.owner != nullptr) others.push_back(&thing);
    const Fitness fitness =
        fitnessOf(term.condition, term.owner != nullptr ? *term.owner : thing, others, term.copy, layout_);
    const float broken = fitness.missM > kHoldsWithinM ? kBroken + fitness.missM : 0;
    cost += (term.condition.isAGuess ? 0.3F : 1) * broken + fitness.untidy;
  }
  return cost;
}

std::vector<Arranger::Candidate> Arranger::candidatesFor(const Ask& ask, Placed& thing, Wish wish,
                                                         const std::vector<Term>& terms) const {
  constexpr float kOnTheFloor = 3;
  constexpr float kOffItsWall = 1.4F;
  std::vector<Bond> bonds;
  for (const Term& term : terms) {
    if (term.owner != nullptr) bonds.push_back({term.condition.tie, term.owner, false});
    if (term.owner == nullptr && !term.others.empty())
      bonds.push_back({term.condition.tie, term.others[term.copy % term.others.size()], true});
  }
  std::vector<Candidate> candidates;
  const std::vector<Mount> mounts = mountsFor(ask.thing, recipeOf(ask), bonds);
  for (const Mount mount : mounts) {
    wish.mount = mount;
    thing.element.on = nameIn(kit::kMounts, mount);
    Wish there = wish;
    for (const Offer& offer : offersFor({layout_, thing, wish}, bonds)) {
      std::tie(there.anchor, there.relation) =
          std::pair(offer.anchor, offer.isAbove ? Relation::Above : Relation::None);
      if (!settle(thing, offer.spot, there, layout_)) continue;
      const float cost =
          offer.cost + costOf(thing, terms) + strayOf(thing, wish) + (mount == mounts.front() ? 0 : kOnTheFloor);
      const bool isOffItsWall = mount == Mount::Floor && thing.recipe->place.against && thing.element.role != "seat" &&
                                !layout_.sideBehind(thing);
      candidates.push_back({cost + (isOffItsWall ? kOffItsWall : 0), thing.element.originM, thing.element.yawDeg,
                            thing.element.on, offer.anchor});
    }
  }
  std::ranges::stable_sort(candidates, {}, &Candidate::cost);
  return candidates;
}

std::optional<float> Arranger::takeTheBest(Placed& thing, const std::vector<Candidate>& candidates,
                                           std::string& cause) {
  constexpr float kCrowded = 2;
  constexpr float kOneSpotM = 0.3F;
  constexpr size_t kMostFailedWalks = 40;
  // A crowded place is kept in mind while a roomier one might still cost less.
  const Candidate* chosen = nullptr;
  std::vector<const Candidate*> inTheWay;
  for (const Candidate& candidate : candidates) {
    if (inTheWay.size() == kMostFailedWalks || (chosen != nullptr && candidate.cost > chosen->cost + kCrowded)) break;
    const auto isThere = [&](const Candidate* one) {
      return one->yawDeg == candidate.yawDeg && glm::distance(one->originM, candidate.originM) < kOneSpotM;
    };
    if (std::ranges::any_of(inTheWay, isThere)) continue;
    candidate.take(thing);
    if (const std::optional<Objection> fault = faultOf(thing, layout_)) {
      if (&candidate == candidates.data()) cause = fault->text();
      continue;
    }
    const bool isCrowded = crowdingOf(thing, layout_).has_value();
    if (isCrowded && chosen != nullptr) continue;
    if (const std::optional<std::string> id = placer_.cutsOff(thing)) {
      cause = *id == thing.element.id ? "could not be reached" : "leaves no way to " + *id;
      inTheWay.push_back(&candidate);
      continue;
    }
    chosen = &candidate;
    if (!isCrowded) break;
  }
  if (chosen == nullptr) return std::nullopt;
  chosen->take(thing);
  return chosen->cost;
}

std::optional<std::string> Arranger::placeCopy(const Ask& ask, int copy, Dice dice) {
  const std::vector<Term> terms = termsFor(ask, copy);
  const Scope scope = placer_.scopeAt(dice);
  Wish wish = wishOf(ask.thing, recipeOf(ask), nullptr, scope);
  const int ways = terms.empty() ? 1 : std::max(static_cast<int>(terms.front().others.size()), 1);
  std::tie(wish.index, wish.count) = std::pair(copy / ways, (ask.count - copy % ways + ways - 1) / ways);
  // A window that something is placed by takes the middle of the picture, and any other keeps to the side.
  wish.mindsTheCamera = ask.thing.givesWay;
  const Placed usual = placedFor(ask.thing, recipeOf(ask), wish, scope, layout_);
  const auto on =
      std::ranges::find_if(terms, [](const Term& one) { return one.owner == nullptr && one.condition.tie == Tie::On; });

  std::optional<std::pair<float, Placed>> best;
  std::string cause = "finds no place";
  // Small things come in many sizes, so one that is too large for what it is to be on is tried smaller.
  for (const float share : {1.0F, 0.8F, 0.62F}) {
    Placed thing = usual;
    thing.element.scale = std::max(std::round(usual.element.scale * share * 100) / 100, 0.01F);
    const std::optional<float> cost = takeTheBest(thing, candidatesFor(ask, thing, wish, terms), cause);
    if (cost && (!best || *cost < best->first - kBroken / 2)) best.emplace(*cost, thing);
    const bool mayShrink =
        on != terms.end() && !ask.thing.same && !contains(Names{"seat", "furniture"}, usual.element.role);
    if (!mayShrink || (best && fitnessOf(on->condition, best->second, on->others, copy, layout_).missM < kHoldsWithinM))
      break;
  }
  if (!best) return cause;
  layout_.add(std::move(best->second));
  return std::nullopt;
}

std::optional<std::string> Arranger::place(const Ask& ask, Dice dice) {
  for (int copy = ask.count - placer_.shortfall(ask); copy < ask.count; ++copy) {
    if (placer_.claim(ask.thing, ask.thing.pieces.front()) != nullptr) continue;
    if (std::optional<std::string> cause = placeCopy(ask, copy, dice[copy])) return cause;
  }
  return std::nullopt;
}

Warnings Arranger::warningsOf(const Ask& ask) const {
  Warnings found;
  const std::vector<const Placed*> copies = placer_.named({ask.thing.id});
  for (const Condition& condition : ask.conditions) {
    const std::vector<const Placed*> others = placer_.named(condition.others);
    int copy = 0;
    const auto breaks = [&](const Placed* one) {
      return fitnessOf(condition, *one, others, copy++, layout_).missM > kHoldsWithinM;
    };
    if (condition.isAGuess || std::ranges::none_of(copies, breaks)) continue;
    const std::string where = others.empty() ? "" : " the " + others.front()->recipe->name;
    found.push_back({"set.relation_not_met", ask.words,
                     fmt::format("\"{}\" found no place {}{}", ask.words, phraseFor(condition), where)});
  }
  return found;
}

}  // namespace backlot::set
