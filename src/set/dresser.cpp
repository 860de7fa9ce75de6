#include "set/dresser.h"

#include <fmt/core.h>

#include <algorithm>

#include "set/arranger.h"

namespace backlot::set {
namespace {

constexpr int kAskWeight = 10;
constexpr int kRelationWeight = 3;

bool offers(const Thing& thing, const Ask& ask) {
  return std::ranges::any_of(thing.pieces, [&](const std::string& piece) { return contains(ask.anyOf, piece); });
}

bool holds(const Thing& thing, const std::function<bool(const Thing&)>& test) {
  return test(thing) || std::ranges::any_of(thing.with, [&](const Thing& other) { return holds(other, test); });
}

class Dresser {
 public:
  Dresser(Layout& layout, Placer& placer, const Brief& brief, Dice dice)
      : layout_(layout), placer_(placer), arranger_(layout, placer, brief.asks), brief_(brief), dice_(dice) {}

  Losses run(const std::set<const Thing*>& early) {
    const auto isOpening = [&](const Thing& thing) {
      return thing.anchors.empty() && roleIs(thing, {"door", "window"});
    };
    const auto isEarly = [&](const Thing& thing) { return early.contains(&thing); };
    const auto standsOnTheFloor = [&](const Thing& thing) { return recipeOf(thing).place.on == kit::Mount::Floor; };
    const auto isAskedFor = [&](const Thing& thing) {
      return std::ranges::any_of(brief_.asks, [&](const Ask& ask) { return ask.count > 0 && offers(thing, ask); });
    };
    if (brief_.asksLead) {
      for (const Ask* ask : arranger_.inOrder(dice_["order"])) arrange(*ask);
    }
    placeThings(isOpening);
    placeAsks(isOpening);
    placeThings(isEarly);
    placeAsks(isEarly);
    placeThings([&](const Thing& thing) { return thing.isNeeded() || holds(thing, isAskedFor); });
    placeAsks(standsOnTheFloor);
    placeAsks([](const Thing& /*any*/) { return true; });
    placeThings([](const Thing& /*any*/) { return true; });
    for (const Ask& ask : brief_.asks) {
      for (Warning& warning : arranger_.warningsOf(ask)) lose(ask.thing, kRelationWeight, std::move(warning));
    }
    return std::move(result_);
  }

 private:
  using Test = std::function<bool(const Thing&)>;

  [[nodiscard]] const kit::Recipe& recipeOf(const Thing& thing) const {
    return layout_.store().recipes().at(thing.pieces.front());
  }
  [[nodiscard]] bool roleIs(const Thing& thing, const Names& roles) const {
    return contains(roles, recipeOf(thing).role);
  }

  void placeThings(const Test& test) {
    for (const Thing& thing : brief_.things) {
      if (!thing.pieces.empty() && test(thing)) placeThing(thing);
    }
  }

  void placeAsks(const Test& test) {
    for (const bool inCompany : {false, true}) {
      for (const Ask& ask : brief_.asks) {
        if (ask.count == 0 || !test(ask.thing)) continue;
        const kit::Dressing& place = recipeOf(ask.thing).place;
        if (inCompany != (place.with.empty() && place.over.empty())) placeAsk(ask);
      }
    }
  }

  void placeWhatIsNamed(const std::string& id) {
    if (id.empty()) return;
    placeThings([&](const Thing& thing) { return holds(thing, [&](const Thing& one) { return one.id == id; }); });
    placeAsks([&](const Thing& thing) { return thing.id == id; });
  }

  /// The same for a thing whatever else the brief holds.
  Dice diceFor(const Thing& thing) const {
    const auto key = [](const Thing& one) {
      return one.id.empty() && !one.pieces.empty() ? one.pieces.front() : one.id;
    };
    return dice_[key(thing)]
                [std::count_if(brief_.things.data(), &thing, [&](const Thing& one) { return key(one) == key(thing); })];
  }

  void placeThing(const Thing& thing) {
    if (!done_.insert(&thing).second) return;
    for (const std::string& id : thing.anchors) placeWhatIsNamed(id);
    placeWhatIsNamed(thing.faces);
    // Among asks that lead, curtains find whichever window there is, or are left out.
    const bool hangsOverAnother =
        brief_.asksLead && thing.anchors.empty() && thing.walls.empty() && !recipeOf(thing).place.over.empty();
    const std::optional<Thing> hung =
        hangsOverAnother && !thing.isNeeded() ? inUsualCompany(thing, layout_) : std::nullopt;
    if (hangsOverAnother && !thing.isNeeded() && !hung) return;
    for (const Miss& miss : placer_.place(hung ? *hung : thing, diceFor(thing))) {
      const std::string& name = layout_.store().recipes().at(miss.piece).name;
      const std::string where = miss.thing->source ? miss.thing->source.where() + ": " : "";
      lose(thing, miss.count,
           {"set.no_room", name, fmt::format("{}no room for the {}: it {}", where, name, miss.cause)});
    }
  }

  void lose(const Thing& thing, int weight, Warning warning) {
    result_.loss += weight;
    result_.lost.insert(&thing);
    if (thing.givesWay) return;
    if (std::ranges::count(result_.warnings, warning.message, &Warning::message) == 0)
      result_.warnings.push_back(std::move(warning));
  }

  /// Ways to place an ask's thing, best first: with what the piece goes with, in the spare zone, anywhere.
  [[nodiscard]] std::vector<Thing> waysFor(const Ask& ask) const {
    const auto model =
        std::ranges::find_if(brief_.things, [&](const Thing& one) { return offers(one, ask) && one.anchors.empty(); });
    Thing free = ask.thing.unbound();
    if (model != brief_.things.end() && model->pieces.size() == 1) free.with = model->with;
    for (Thing& company : free.with) company.optional = true;
    free.id = ask.thing.id;

    std::vector<Thing> ways;

    if (std::optional<Thing> usual = inUsualCompany(free, layout_)) ways.push_back(std::move(*usual));
    if (brief_.spare && recipeOf(free).place.on == kit::Mount::Floor && recipeOf(free).role != "vehicle") {
      ways.push_back(free);
      ways.back().zone = brief_.spare;
    }
    ways.push_back(free);
    return ways;
  }

  void reportShortfall(const Ask& ask, const std::string& cause) {
    const int missing = placer_.shortfall(ask);
    if (missing <= 0) return;
    const std::string share = missing < ask.count ? fmt::format("{} of the ", missing) : "";
    lose(ask.thing, kAskWeight * missing,
         {"set.piece_not_made", ask.words,
          fmt::format("no room for {}\"{}\": it {}", share, ask.words, cause.empty() ? "finds no place" : cause)});
  }

  void arrange(const Ask& ask) {
    if (!done_.insert(&ask.thing).second) return;
    for (const Condition& condition : ask.conditions) {
      for (const std::string& id : condition.others) {
        // Asks that lead have been put in order already.
        const auto other = std::ranges::find(brief_.asks, id, [](const Ask& one) { return one.thing.id; });
        if (!brief_.asksLead || other == brief_.asks.end() || !other->standsAlone) placeWhatIsNamed(id);
      }
    }
    reportShortfall(ask, arranger_.place(ask, dice_["ask"][ask.thing.id]).value_or(""));
  }

  void placeAsk(const Ask& ask) {
    if (ask.standsAlone) arrange(ask);
    if (!done_.insert(&ask.thing).second) return;
    const size_t had = placer_.named({ask.thing.id}).size();
    std::string cause;
    const auto attempt = [&](Thing way) {
      way.least = way.most = Formula(static_cast<float>(std::max(placer_.shortfall(ask), 0)));
      const std::vector<Miss> misses = placer_.place(way, dice_["ask"][ask.words]);
      if (!misses.empty() && cause.empty()) cause = misses.front().cause;
    };
    const std::vector<Thing> ways = waysFor(ask);
    std::ranges::for_each(ways, attempt);
    if (placer_.shortfall(ask) > 0 && recipeOf(ask.thing).place.on == kit::Mount::Surface) {
      Thing last = ways.back();
      if (!brief_.stand.empty()) placer_.place({.pieces = {brief_.stand}}, dice_["stand"][ask.words]);
      attempt(last);
      last.mount = kit::Mount::Floor;
      attempt(last);
    }
    reportShortfall(ask, cause);
    mindThePicture(ask, had);
  }

  /// A thing that the wide leaves out is worth another try, but no warning. The pattern's own stand where it has them.
  void mindThePicture(const Ask& ask, size_t had) {
    const std::vector<const Placed*> copies = placer_.named({ask.thing.id});
    const auto shows = [&](const Placed* one) { return placer_.isInThePicture(*one); };
    if (had > 0 || copies.empty() || std::ranges::any_of(copies, shows)) return;
    ++result_.loss;
    result_.lost.insert(&ask.thing);
  }

  Layout& layout_;
  Placer& placer_;
  Arranger arranger_;
  const Brief& brief_;
  Dice dice_;
  std::set<const Thing*> done_;
  Losses result_;
};

}  // namespace

std::optional<Thing> inUsualCompany(Thing thing, const Layout& layout) {
  const kit::Dressing& place = layout.store().recipes().at(thing.pieces.front()).place;
  if (place.on == kit::Mount::Surface) return std::nullopt;  // Surfaces are ranked by `with` as they are searched.
  std::set<std::string_view> taken;
  for (const Placed& one : layout.all()) {
    if (one.recipe->ref == thing.pieces.front()) taken.insert(one.element.with);
  }
  for (const Placed& one : layout.all()) {
    if (taken.contains(one.element.id) || one.element.isShell() ||
        !(one.recipe->answersToAny(place.with) || one.recipe->answersToAny(place.over)))
      continue;
    thing.anchors.push_back(one.element.id);
  }
  if (place.inFront) thing.sides = {Side::Front};
  return thing.anchors.empty() ? std::nullopt : std::optional(std::move(thing));
}

Losses dress(Layout& layout, Placer& placer, const Brief& brief, const std::set<const Thing*>& early, Dice dice) {
  return Dresser(layout, placer, brief, dice).run(early);
}

}  // namespace backlot::set
