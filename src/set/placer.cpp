#include "set/placer.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "set/settle.h"

namespace backlot::set {
namespace {

constexpr std::array kAsides{-0.2F, -0.1F, 0.0F, 0.1F, 0.2F};  // Of a camera's lines of sight.
constexpr int kMostFailedWalks = 60;
constexpr int kMostRegroupings = 10;
constexpr int kMostEffort = 400'000;  // Spots tried for one set; a full room takes a few thousand.

std::string_view lackOf(const Wish& wish, const Room& room) {
  switch (wish.mount) {
    case kit::Mount::Surface: return "finds no surface large enough";
    case kit::Mount::Water: return "finds no water";
    case kit::Mount::Wall: return "finds no wall long enough";
    case kit::Mount::Ceiling: return room.indoors ? "finds no place" : "finds no ceiling";
    default: return "finds no place";
  }
}

void append(std::vector<Miss>& to, std::vector<Miss> more) { std::ranges::move(more, std::back_inserter(to)); }

}  // namespace

void Placer::keepSight(Vec3 from, Vec3 to) {
  const Vec3 ahead = 0.65F * (to - from);
  for (const float aside : kAsides) {
    sightLines_.emplace_back(from, from + ahead + aside * Vec3(ahead.z, 0, -ahead.x));
  }
}

bool Placer::isInThePicture(const Placed& thing) const {
  constexpr float kHalfWidthDeg = 27;
  constexpr float kNearestM = 2.5F;  // Nearer than this, a thing is under the picture or fills it.
  if (sightLines_.empty()) return true;
  const auto& [from, to] = sightLines_[kAsides.size() / 2];
  const std::optional<Side> side = layout_.sideBehind(thing);
  if (side && layout_.room().distanceFrom(*side, from) < 0) return false;  // It is left out with that wall.
  const Vec3 way = thing.box.middle() - from;
  return glm::length(way) > kNearestM &&
         std::abs(std::remainder(yawOf(way) - yawOf(to - from), 360.0F)) < kHalfWidthDeg;
}

void Placer::countWhatIsThere() {
  for (const Placed& one : layout_.all()) {
    if (!one.element.isShell()) unclaimed_.push_back(&one);
  }
}

const Placed* Placer::claim(const Thing& thing, const std::string& piece) {
  const auto found = std::ranges::find(unclaimed_, piece, [](const Placed* one) { return one->recipe->ref; });
  if (found == unclaimed_.end()) return nullptr;
  const Placed* claimed = *found;
  unclaimed_.erase(found);
  layout_.setRule(claimed->element.id, thing.id);
  return claimed;
}

std::optional<std::string> Placer::cutsOff(const Placed& thing) {
  layout_.add(thing);
  const std::vector<const Placed*> unreached = layout_.unreached();
  std::optional<std::string> id;
  if (unreached.size() > unreachedAtFirst_) id = unreached.back()->element.id;
  layout_.keepFirst(layout_.all().size() - 1);
  return id;
}

bool Placer::answers(const Placed& one, const Ask& ask) const {
  if (one.element.isShell()) return false;
  if (ask.standsAlone) return one.rule == ask.thing.id;
  return contains(ask.anyOf, one.recipe->ref) &&
         std::ranges::none_of(asks_, [&](const Ask& other) { return other.standsAlone && other.thing.id == one.rule; });
}

std::vector<const Placed*> Placer::named(const Names& ids) const {
  std::vector<const Placed*> found;
  for (const std::string& id : ids) {
    const auto ask = std::ranges::find(asks_, id, [](const Ask& one) { return one.thing.id; });
    for (const Placed& one : layout_.all()) {
      if (ask != asks_.end() ? answers(one, *ask) : one.rule == id || one.element.id == id) found.push_back(&one);
    }
  }
  return found;
}

int Placer::shortfall(const Ask& ask) const {
  return ask.count -
         static_cast<int>(std::ranges::count_if(layout_.all(), [&](const Placed& one) { return answers(one, ask); }));
}

const Ask* Placer::wanting(const std::string& piece) const {
  const auto found = std::ranges::find_if(
      asks_, [&](const Ask& ask) { return !ask.standsAlone && contains(ask.anyOf, piece) && shortfall(ask) > 0; });
  return found == asks_.end() ? nullptr : &*found;
}

bool Placer::isCapped(const std::string& piece) const {
  return !isWanted(piece) &&
         std::ranges::any_of(asks_, [&](const Ask& ask) { return ask.isExact && contains(ask.anyOf, piece); });
}

bool Placer::isSpokenFor(const Placed& carrier) const {
  return std::ranges::any_of(asks_, [&](const Ask& ask) {
    return shortfall(ask) > 0 && std::ranges::any_of(ask.conditions, [&](const Condition& condition) {
             return condition.tie == Tie::On && std::ranges::count(named(condition.others), &carrier) > 0;
           });
  });
}

std::string Placer::drawPiece(const Thing& thing, const Placed* anchor, int index, Dice dice) const {
  Names deck = thing.pieces;
  std::ranges::sort(deck, {}, [&](const std::string& piece) { return dice[piece].bits(); });
  if (!deck.empty()) std::rotate(deck.begin(), deck.begin() + index % std::ssize(deck), deck.end());
  std::erase_if(deck, [&](const std::string& piece) {
    const bool isClutter = !thing.isNeeded() && layout_.store().recipes().at(piece).place.on == kit::Mount::Surface;
    return isCapped(piece) || (isClutter && anchor != nullptr && !isWanted(piece) && isSpokenFor(*anchor)) ||
           (thing.pieces.size() > 1 && anchor != nullptr &&
            std::ranges::any_of(layout_.loadOf(*anchor), [&](const Placed* one) { return one->recipe->ref == piece; }));
  });
  std::stable_partition(deck.begin(), deck.end(), [&](const std::string& piece) { return isWanted(piece); });
  return deck.empty() ? "" : deck.front();
}

Scope Placer::scopeOf(const Copy& copy) const {
  Scope scope = scope_.inner(copy.dice);
  scope.set("i", static_cast<float>(copy.index));
  scope.set("n", static_cast<float>(copy.count));
  scope.set("t", copy.count > 1 ? ratio(copy.index, copy.count - 1) : 0.5F);
  if (copy.anchor != nullptr) {
    const Vec3 size = copy.anchor->extent().size();
    for (const auto& [name, value] : {std::pair("w", size.x), {"h", size.y}, {"d", size.z}}) scope.set(name, value);
  }
  return scope;
}

std::optional<Vec3> Placer::pointFaced(const Copy& copy) const {
  if (copy.thing.faces.empty()) return std::nullopt;
  const std::vector<const Placed*> faced =
      copy.thing.faces == "it" ? std::vector{copy.anchor} : named({copy.thing.faces});
  return faced.empty() || faced.front() == nullptr ? std::nullopt : std::optional(faced.front()->box.middle());
}

std::optional<Objection> Placer::objectionTo(const Placed& thing, const Wish& wish) const {
  const Vec3 origin = thing.element.originM;
  if (wish.spacingM > 0) {
    for (const Placed* other : layout_.near(Bounds{origin, origin}.grown(Vec3(wish.spacingM)))) {
      if (other->rule == thing.rule && (other->recipe == thing.recipe || !thing.rule.empty()) &&
          glm::distance(other->element.originM, origin) < wish.spacingM)
        return Objection{"set.crowded", "is too close to", other};
    }
  }
  const bool isFree =
      !wish.namesAPlace() && wish.walls.empty() && (wish.anchor == nullptr || wish.relation == Relation::Near);
  if (isFree && wish.mindsTheCamera &&
      std::ranges::any_of(sightLines_, [&](const auto& line) { return thing.blocksSight(line.first, line.second); })) {
    return Objection{"set.crowded", "stands before the camera"};
  }
  const std::optional<Objection> crowding = crowdingOf(thing, layout_);
  return crowding ? crowding : faultOf(thing, layout_);
}

std::vector<Miss> Placer::place(const Thing& thing, Dice dice) { return placeCopies(thing, nullptr, dice); }

std::vector<Miss> Placer::placeCopies(const Thing& thing, const Placed* parent, Dice dice) {
  const std::vector<const Placed*> anchors = thing.anchors.empty() ? std::vector{parent} : named(thing.anchors);
  const bool isLeftOut = dice["chance"].unit() >= thing.chance;
  if (anchors.empty()) return {};

  const Scope scope = scopeOf({thing, anchors.front(), 0, 1, dice});
  const int least = countOf(thing.least, scope);
  const int count = dice["count"].whole(least, std::max(least, countOf(thing.most, scope)));
  const auto ways = static_cast<int>(anchors.size());
  std::vector<Miss> misses;
  for (int i = 0; i < count; ++i) {
    const Placed* anchor = anchors[i % ways];
    if (const Placed* there = thing.pieces.size() == 1 ? claim(thing, thing.pieces.front()) : nullptr) {
      placeCompany(thing, *there, dice[i]);
      continue;
    }
    const std::string piece = drawPiece(thing, anchor, i, dice["piece"]);
    if (piece.empty() || (isLeftOut && !isWanted(piece))) break;
    const Copy copy{
        thing, anchor, i / ways, (count - i % ways + ways - 1) / ways, dice[i], thing.isNeeded() && i < least};
    std::vector<Miss> lost = placeCopy(copy, piece);
    // When one copy finds no room in a whole search, neither will the rest.
    const bool isHopeless =
        !lost.empty() && lost.front().thing == &thing && anchor == nullptr && !thing.at && !thing.along;
    if (isHopeless) lost.front().count = least - i;
    append(misses, std::move(lost));
    if (isHopeless) break;
  }
  return misses;
}

/// Adds the thing where it stands, or says why not.
std::optional<std::string> Placer::admit(const Placed& thing, const Wish& wish, int& failedWalks) {
  if (++effort_ > kMostEffort || layout_.all().size() >= Set::kMostElements) {
    throw Error(
        "set.too_large",
        fmt::format("the set would hold more than {} elements, or take too long to lay out; ask for fewer things",
                    Set::kMostElements));
  }
  if (const std::optional<Objection> objection = objectionTo(thing, wish)) return objection->text();
  layout_.add(thing);
  const std::vector<const Placed*> unreached = layout_.unreached();
  if (unreached.size() <= unreachedAtFirst_) return std::nullopt;
  const std::string& id = unreached.back()->element.id;
  std::string cause = id == thing.element.id ? "could not be reached" : "leaves no way to " + id;
  layout_.keepFirst(layout_.all().size() - 1);
  ++failedWalks;
  return cause;
}

std::vector<Miss> Placer::placeCopy(const Copy& copy, const std::string& piece) {
  const kit::Recipe& recipe = layout_.store().recipes().at(piece);
  const Scope scope = scopeOf(copy);
  Wish wish = wishOf(copy.thing, recipe, copy.anchor, scope);
  std::tie(wish.index, wish.count, wish.isThorough, wish.faces) =
      std::tuple(copy.index, copy.count, copy.isNeeded, pointFaced(copy));
  wish.mindsTheCamera = copy.manners != Manners::None;
  if (recipe.place.isLine && !wish.walls.empty()) wish.walls = {wish.walls[wish.index % wish.walls.size()]};
  Placed thing = placedFor(copy.thing, recipe, wish, scope, layout_);
  if (const Ask* ask = wanting(piece); ask != nullptr && ask->thing.material)
    thing.element.material = ask->thing.material;

  const bool mustShow = copy.manners == Manners::InThePicture && copy.isNeeded && copy.index == 0 &&
                        copy.anchor == nullptr && !wish.namesAPlace() && isWanted(piece);
  const size_t before = layout_.all().size();
  std::optional<std::string> cause;
  int failedWalks = 0;
  std::vector<std::pair<size_t, Placed>> partial;  // Places where it fits, with how many of its company do not.
  bool isWhole = false;
  trySpots({layout_, thing, wish}, [&](const Spot& spot) {
    if (failedWalks == kMostFailedWalks || partial.size() == kMostRegroupings) return true;
    const auto isHere = [&](const auto& tried) {
      return glm::length((tried.second.element.originM - thing.element.originM) * Vec3(1, 0, 1)) < 0.18F;
    };
    if (!settle(thing, spot, wish, layout_) || std::ranges::any_of(partial, isHere)) return false;
    if (mustShow && !isInThePicture(thing)) return false;
    if (const std::optional<std::string> refusal = admit(thing, wish, failedWalks)) {
      cause = cause.value_or(*refusal);
      return false;
    }
    const size_t lost = placeCompany(copy.thing, layout_.all().back(), copy.dice).size();
    if (lost == 0) return isWhole = true;
    layout_.keepFirst(before);
    partial.emplace_back(lost, thing);
    return false;
  });
  if (isWhole || !copy.isNeeded) return {};
  const auto again = [&](Manners manners) {
    return placeCopy({copy.thing, nullptr, copy.index, copy.count, copy.dice, true, manners}, piece);
  };
  if (mustShow) return again(Manners::OutOfTheWay);
  if (partial.empty() && wish.mindsTheCamera && wish.walls.empty() && copy.anchor == nullptr)
    return again(Manners::None);
  if (partial.empty()) return {{&copy.thing, piece, 1, cause.value_or(std::string(lackOf(wish, layout_.room())))}};
  const auto best = std::ranges::min_element(partial, {}, [](const auto& tried) { return tried.first; });
  return placeCompany(copy.thing, layout_.add(best->second), copy.dice);
}

std::vector<Miss> Placer::placeCompany(const Thing& thing, const Placed& leader, Dice dice) {
  std::vector<Miss> misses;
  for (size_t i = 0; i < thing.with.size(); ++i) append(misses, placeCopies(thing.with[i], &leader, dice["with"][i]));
  if (thing.clump && misses.empty()) placeClump(thing, *thing.clump, leader, dice["clump"]);
  return misses;
}

void Placer::placeClump(const Thing& thing, const kit::Cluster& clump, const Placed& first, Dice dice) {
  Thing other = thing.unbound();
  other.with.clear();
  other.relation = Relation::Near;
  other.gapM = Formula(clump.radiusM * first.element.scale);
  other.mount = first.element.on == "air" ? kit::Mount::Air : kit::Mount::Floor;
  if (first.element.on == "water") std::tie(other.mount, other.relation) = std::pair(kit::Mount::Water, Relation::None);
  for (int i = 1, count = dice.whole(clump.least, clump.most); i < count && !isCapped(first.recipe->ref); ++i) {
    other.yawDeg = Formula(dice[i]["yaw"].spread(clump.yawJitterDeg));
    other.heightM = Formula(first.box.middle().y + dice[i]["height"].spread(clump.radiusM / 3));
    placeCopy({other, other.mount == kit::Mount::Water ? nullptr : &first, i, count, dice[i], false},
              first.recipe->ref);
  }
}

}  // namespace backlot::set
