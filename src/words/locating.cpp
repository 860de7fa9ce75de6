#include "words/locating.h"

#include <algorithm>

namespace backlot::words {
namespace {

using kit::Mount;
using set::Condition;
using set::Tie;
using Is = Referent::Is;

/// "On", "at" and "to" leave it to the region to say where.
bool isPlain(Link link) { return link <= Link::On || link == Link::Middle; }

bool isSideways(Tie tie) {
  return tie != Tie::On && tie != Tie::Above && tie != Tie::Under && tie != Tie::Facing && !isOfTheRoom(tie);
}

bool meansBothSides(const Phrase& phrase) {
  return phrase.determiner == Determiner::Each || phrase.words.back().isPlural() || phrase.count == 2;
}

/// "At the end" or "at the far end", and not "at one end".
bool isTheFarEnd(const Referent& ground) {
  return ground.region == Region::Side && ground.phrase->head() == "end" &&
         ground.phrase->determiner == Determiner::Definite;
}

}  // namespace

void Locator::attendTo(const Group& things) {
  if (!things.empty()) attended_.push_back(things);
}

std::optional<Tie> Locator::tieFor(const Mention& thing, Link link, const Referent& ground) const {
  static const std::map<Link, Tie> kByLink{{Link::Within, Tie::On},       {Link::At, Tie::Beside},
                                           {Link::Along, Tie::Beside},    {Link::Against, Tie::Beside},
                                           {Link::On, Tie::On},           {Link::Beside, Tie::Beside},
                                           {Link::Around, Tie::Around},   {Link::Above, Tie::Above},
                                           {Link::Under, Tie::Under},     {Link::Near, Tie::Near},
                                           {Link::Before, Tie::Before},   {Link::Behind, Tie::Behind},
                                           {Link::Facing, Tie::Facing},   {Link::Opposite, Tie::Opposite},
                                           {Link::Between, Tie::Between}, {Link::Flanking, Tie::Flanking},
                                           {Link::Middle, Tie::On}};
  static const std::map<Region, Tie> kByRegion{{Region::Left, Tie::Left},
                                               {Region::Right, Tie::Right},
                                               {Region::Front, Tie::Before},
                                               {Region::Back, Tie::Behind},
                                               {Region::Side, Tie::Beside}};
  if (ground.region == Region::None || !isPlain(link)) {
    const auto found = kByLink.find(link);
    return found == kByLink.end() ? std::nullopt : std::optional(found->second);
  }
  if (ground.region == Region::Side && meansBothSides(*ground.phrase) &&
      (thing.count > 1 || !ground.phrase->words.back().isPlural() || ground.phrase->count))
    return Tie::Flanking;
  const auto found = kByRegion.find(ground.region);
  return found == kByRegion.end() ? Tie::On : found->second;
}

/// "A stool under the table" is drawn up to it, and "a floor lamp over the sofa" stands by it.
Tie Locator::suited(Tie tie, const Mention& thing, const Mention& other) const {
  constexpr float kKneeHighM = 0.45F;
  const bool stands = mentions_.mountOf(thing) == Mount::Floor;
  const bool isOnTheFloor = mentions_.mountOf(other) == Mount::Floor;
  const bool isASeat = mentions_.hasRole(thing, {"seat"});
  if (mentions_.hasRole(other, {"window"}) && tie == Tie::On)
    return stands && !mentions_.couldBeSmall(thing) ? Tie::Under : Tie::Near;
  if (mentions_.hasRole(other, {"door"}) && (tie == Tie::On || tie == Tie::Before)) return Tie::Beside;
  if (mentions_.isARug(thing) && isOnTheFloor && tie == Tie::On) return Tie::Under;
  if (mentions_.isARug(other)) return tie == Tie::Above && stands ? Tie::On : (tie == Tie::Opposite ? Tie::Near : tie);
  if (tie == Tie::On && mentions_.mountOf(thing) >= Mount::Wall && mentions_.mountOf(thing) <= Mount::Ceiling &&
      !mentions_.couldBeSmall(thing))
    return Tie::Above;
  if (tie == Tie::On && stands && mentions_.hasRole(thing, {"seat", "furniture"}) && !mentions_.couldBeSmall(thing) &&
      mentions_.sizeOf(other).y > kKneeHighM && mentions_.areaOf(other) < 4 &&
      (isASeat || mentions_.sizeOf(thing).y > 0.7F))
    return isASeat ? Tie::Around : Tie::Beside;
  if (!stands || !isOnTheFloor || mentions_.isARug(thing)) return tie;
  if (tie == Tie::Above) return Tie::Near;
  if (tie == Tie::Under && isASeat) return Tie::Around;
  return tie;
}

/// Of small things, only the likes of a tray carry others.
bool Locator::couldCarry(const Mention& carrier, const Mention& thing) const {
  if (mentions_.isSmall(carrier))
    return mentions_.sizeOf(carrier).y < 0.15F && mentions_.areaOf(carrier) > 2 * mentions_.areaOf(thing);
  return mentions_.couldBeSmall(thing) || mentions_.areaOf(carrier) > 0.9F * mentions_.areaOf(thing);
}

bool Locator::couldAnchor(const Mention& other, const Mention& thing, Tie tie) const {
  const bool isItsHost = thing.company && contains(thing.company->others, other.id);
  const bool isItsLike =
      other.meaning && thing.meaning && other.meaning->entry == thing.meaning->entry && !other.conditions.empty();
  if (other.group == thing.group || other.count == 0 || other.isTheirs || isItsLike) return false;
  const bool isSmall = mentions_.isSmall(other);
  if (tie == Tie::On)
    return !mentions_.isAnOpening(other) && !mentions_.hasRole(other, {"light"}) && couldCarry(other, thing) &&
           (!isSmall || isItsHost);
  const bool isDrawnUp =
      other.has(Tie::Around) || other.has(Tie::Flanking) || (other.company && other.company->tie == Tie::Around);
  const bool isAChairBySomething =
      mentions_.hasRole(other, {"seat"}) && mentions_.sizeOf(other).x < 0.75F && !other.conditions.empty();
  if ((isDrawnUp || isAChairBySomething) && !isItsHost) return false;
  if (mentions_.mountOf(other) == Mount::Ceiling && other.has(Tie::Above)) return false;
  if (tie == Tie::Above || tie == Tie::Facing) return !isSmall && mentions_.mountOf(other) != Mount::Ceiling;
  return isSmall == (mentions_.isSmall(thing) && tie != Tie::Under);
}

/// "Between them": the last two that stand on the floor, other than the thing and what carries it.
Group Locator::pairBefore(size_t thing) const {
  const std::vector<Condition>& conditions = mentions_[thing].conditions;
  const auto on = std::ranges::find(conditions, Tie::On, &Condition::tie);
  Group pair;
  int copies = 0;
  for (size_t i = thing; i-- > 0 && copies < 2;) {
    const Mention& other = mentions_[i];
    if (other.count == 0 || other.isTheirs || other.isAnElement || mentions_.isARug(other) ||
        mentions_.mountOf(other) != Mount::Floor || (on != conditions.end() && contains(on->others, other.id)))
      continue;
    pair.push_back(i);
    copies += other.count;
  }
  return copies < 2 ? Group() : pair;
}

Group Locator::earlierThan(size_t thing, Tie tie) const {
  if (Group pair = tie == Tie::Between ? pairBefore(thing) : Group(); pair.size() == 2) return pair;
  const Mention& mention = mentions_[thing];
  Group host;
  for (size_t i = 0; mention.company && i < mentions_.all().size(); ++i) {
    if (contains(mention.company->others, mentions_[i].id)) host.push_back(i);
  }
  const auto suits = [&](const Group& group) {
    return !group.empty() && couldAnchor(mentions_[group.front()], mention, tie);
  };
  if (suits(host)) return host;
  const auto recent = std::find_if(attended_.rbegin(), attended_.rend(), suits);
  const auto any = std::find_if(attended_.rbegin(), attended_.rend(),
                                [&](const Group& group) { return mentions_[group.front()].group != mention.group; });
  // A small thing with nothing small before it in the sentence is by the furniture.
  const bool isStale = recent == attended_.rend() || (mentions_.isSmall(mention) && tie != Tie::On && recent - any > 4);
  if (!isStale && (tie == Tie::Left || tie == Tie::Right)) {
    // "A shelf on its left, and a lamp on the right" are either side of one thing.
    const std::vector<Condition>& its = mentions_[recent->front()].conditions;
    const auto mirrored = std::ranges::find(its, tie == Tie::Left ? Tie::Right : Tie::Left, &Condition::tie);
    if (mirrored != its.end()) return {mentions_.indexOf(mirrored->others.front())};
  }
  if (!isStale) return *recent;
  return !host.empty() || any == attended_.rend() ? host : *any;
}

void Locator::atAWall(size_t thing, Link link, const Phrase& phrase) {
  const bool hangs = link == Link::On && mentions_.mountOf(mentions_[thing]) != Mount::Floor;
  const bool isHeld = mentions_[thing].has(Tie::On);
  if (link == Link::On && !isHeld) mentions_.mount(thing, Mount::Wall);
  if (link == Link::Facing || isHeld) return;
  Condition condition{Tie::Wall};
  const Tokens modifiers = Tokens(phrase.words).first(phrase.words.size() - 1);
  if (const auto side = lexicon_.walls.anywhereIn(modifiers)) condition.side = *side->value;
  if (condition.side || !hangs) mentions_.tie(thing, std::move(condition));
  if (lexicon_.facingWalls.anywhereIn(modifiers))
    mentions_.tie(thing, {Tie::Opposite, mentions_.idsOf(earlierThan(thing, Tie::Opposite)), {}, true});
}

void Locator::inTheRoom(size_t thing, Link link, const Referent& ground) {
  static const std::map<Region, set::Side> kSides{{Region::Left, set::Side::Left},
                                                  {Region::Right, set::Side::Right},
                                                  {Region::Back, set::Side::Back},
                                                  {Region::Front, set::Side::Front}};
  const bool isSmall = mentions_.isSmall(mentions_[thing]);
  if (ground.region == Region::Wall) {
    atAWall(thing, link, *ground.phrase);
  } else if (ground.region == Region::Floor || ground.region == Region::Ceiling) {
    mentions_.mount(thing, ground.region == Region::Floor ? Mount::Floor : Mount::Ceiling);
    if (ground.region == Region::Floor && mentions_[thing].company && mentions_[thing].company->tie == Tie::On)
      mentions_[thing].company.reset();
  } else if (ground.region == Region::Corner) {
    const auto side = lexicon_.walls.anywhereIn(ground.phrase->words);
    mentions_.tie(thing, {Tie::Corner, {}, side ? std::optional(*side->value) : std::nullopt});
  } else if ((ground.region == Region::Middle || link == Link::Middle) && !isSmall) {
    mentions_.tie(thing, {Tie::Middle});
  } else if (kSides.contains(ground.region)) {
    mentions_.tie(thing, {Tie::Wall, {}, kSides.at(ground.region), true});
  } else if (isTheFarEnd(ground) && !isSmall) {
    mentions_.tie(thing, {Tie::Wall, {}, set::Side::Back, true});
  } else if (link == Link::Opposite) {
    mentions_.tie(thing, {Tie::Opposite, mentions_.idsOf(earlierThan(thing, Tie::Opposite)), {}, true});
  }
}

/// "In the corner", "in the middle" and "at the end" are the room's, unless a small thing or an "its" makes them
/// another thing's.
bool Locator::isOfThePlace(const Mention& thing, Link link, const Referent& ground) const {
  if (ground.is != Is::Earlier || (ground.phrase != nullptr && ground.phrase->determiner == Determiner::Its))
    return false;
  const bool isByFurniture = thing.company && !thing.company->others.empty() &&
                             mentions_.mountOf(mentions_.withId(thing.company->others.front())) == Mount::Floor;
  const bool isCornered = ground.region == Region::Corner && !thing.company && !thing.has(Tie::On);
  return (!mentions_.isSmall(thing) || isCornered) &&
         (ground.region == Region::Middle || ground.region == Region::Corner || link == Link::Middle ||
          (isTheFarEnd(ground) && !isByFurniture));
}

/// Fits the tie to the two things, and the thing's count and mount to the tie.
Tie Locator::settle(size_t thing, const Group& figure, Link link, Tie tie, const Mention& other,
                    const Referent& ground) {
  Mention& mention = mentions_[thing];
  if (tie == Tie::Above && mentions_.mountOf(mention) == Mount::Floor && mentions_.hasRole(mention, {"furniture"}) &&
      !mentions_.isARug(other))
    mentions_.mount(thing, Mount::Wall);
  // "A counter with a kettle at one end".
  if (ground.region == Region::Side && mentions_.isSmall(mention) && !mentions_.isSmall(other) &&
      ground.phrase->head() == "end")
    return Tie::On;
  // "A lamp at the desk" is on it and "soap by the sink" can be, as "a lamp beside the desk" cannot.
  const bool isLoosely = link != Link::Beside || lexicon_.parts.has(other.phrase.head());
  if (tie == Tie::Beside && isLoosely && mentions_.isSmall(mention) && !mentions_.isSmall(other) &&
      mentions_.hasRole(other, {"furniture"}))
    return link == Link::At && ground.region == Region::None && !mention.has(Tie::On) ? Tie::On : Tie::Near;
  const Tie said = suited(tie, mention, other);
  // "A nightstand on either side" is two, and "a sofa and a table flank it" is one each side.
  if (said == Tie::Flanking && mention.count == 1 && figure.size() == 2)
    return thing == figure.front() ? Tie::Left : Tie::Right;
  if (said == Tie::Flanking && (mention.count == 1 || !mention.phrase.count)) mention.count = 2;
  if (said == Tie::Above && mentions_.isSmall(mention))
    mentions_.mount(thing,
                    ground.is == Is::Earlier || mentions_.hasRole(mention, {"light"}) ? Mount::Ceiling : Mount::Wall);
  return said;
}

void Locator::locate(const Group& figure, Link link, const Referent& ground, bool isAGuess) {
  for (const size_t thing : figure) {
    Mention& mention = mentions_[thing];
    mention.isTheirs |= ground.is == Is::Body || (ground.is == Is::Person && link != Link::Beside &&
                                                  link != Link::Near && mentions_.isSmall(mention));
    if (ground.is == Is::Place || isOfThePlace(mention, link, ground)) {
      inTheRoom(thing, link, ground);
      continue;
    }
    const std::optional<Tie> tie = tieFor(mention, link, ground);
    if ((ground.is != Is::Things && ground.is != Is::Earlier) || !tie) continue;
    if ((link == Link::Middle || ground.region == Region::Middle) && ground.is == Is::Earlier &&
        (mention.has(Tie::On) || mention.company))
      continue;
    const Group others = ground.is == Is::Things ? ground.things : earlierThan(thing, *tie);
    if (!others.empty()) {
      const Tie said = settle(thing, figure, link, *tie, mentions_[others.front()], ground);
      mentions_.tie(thing, {said, mentions_.idsOf(others), {}, isAGuess});
    } else if (ground.region != Region::None && ground.region < Region::Side) {
      inTheRoom(thing, link, ground);
    }
  }
}

std::optional<Condition> Locator::companyOf(size_t thing, const Group& host, Link link) const {
  const Mention& mention = mentions_[thing];
  const Mention& other = mentions_[host.front()];
  const bool isSmall = mentions_.couldBeSmall(mention);
  const bool fitsOnIt = isSmall && couldCarry(other, mention);
  Tie tie = Tie::Beside;
  if (mentions_.hasRole(mention, {"seat"}) && !mentions_.hasRole(other, {"seat"}) && !mentions_.isARug(other)) {
    tie = Tie::Around;
  } else if (link == Link::Holding || (fitsOnIt && !mentions_.isAnOpening(other))) {
    tie = suited(Tie::On, mention, other);
  } else if (mentions_.mountOf(mention) == Mount::Wall || mentions_.mountOf(mention) == Mount::Ceiling) {
    tie = Tie::Above;
  } else if (mention.count == 2 && !isSmall) {
    tie = Tie::Flanking;
  }
  const bool hangsOverAnother = mention.meaning && other.meaning && !mentions_.recipeOf(mention).place.over.empty() &&
                                !mentions_.recipeOf(other).answersToAny(mentions_.recipeOf(mention).place.over);
  if (mentions_.isAnOpening(mention) || hangsOverAnother) return std::nullopt;
  return Condition{tie, mentions_.idsOf(host), {}, link != Link::Holding};
}

/// In "a vase on a chest beside the door", it is the chest that is beside the door.
void Locator::handToCarriers() {
  for (size_t i = 0; i < mentions_.all().size(); ++i) {
    std::vector<Condition>& conditions = mentions_[i].conditions;
    const auto on = std::ranges::find(conditions, Tie::On, &Condition::tie);
    if (on == conditions.end() || !mentions_.isSmall(mentions_[i]) || mentions_[i].isAnElement) continue;
    const Names carriers = on->others;
    const auto stays = [&](const Condition& one) {
      return one.tie == Tie::On || one.tie == Tie::Facing || one.tie == Tie::Above ||
             (one.tie == Tie::Under && !mentions_.isAnOpening(mentions_.withId(one.others.front()))) ||
             (!one.others.empty() && mentions_.couldBeSmall(mentions_.withId(one.others.front())));
    };
    const auto first = std::stable_partition(conditions.begin(), conditions.end(), stays);
    const std::vector<Condition> handed(first, conditions.end());
    conditions.erase(first, conditions.end());
    for (const Condition& condition : handed) {
      if (!mentions_.withId(carriers.front()).isAnElement && !mentions_.isSmall(mentions_.withId(carriers.front())))
        mentions_.tie(mentions_.indexOf(carriers.front()), condition);
    }
  }
}

void Locator::shareSurfaces() {
  const auto carrierOf = [](const Mention& one) { return std::ranges::find(one.conditions, Tie::On, &Condition::tie); };
  for (size_t i = 0; i < mentions_.all().size(); ++i) {
    for (const Condition& condition : std::vector(mentions_[i].conditions)) {
      if (!isSideways(condition.tie)) continue;
      const size_t j = mentions_.indexOf(condition.others.front());
      const auto [placed, loose] = mentions_[i].has(Tie::On) ? std::pair(i, j) : std::pair(j, i);
      if (!mentions_[placed].has(Tie::On) || mentions_[loose].has(Tie::On) || mentions_[loose].mount == Mount::Floor ||
          mentions_[loose].isAnElement || !mentions_.isSmall(mentions_[placed]) ||
          !mentions_.couldBeSmall(mentions_[loose]))
        continue;
      mentions_.tie(loose, {Tie::On, carrierOf(mentions_[placed])->others, {}, true});
    }
  }
}

void Locator::finish() {
  for (size_t i = 0; i < mentions_.all().size(); ++i) {
    const Mention& mention = mentions_[i];
    if (!mention.company) continue;
    const Condition company = *mention.company;
    const auto takesItElsewhere = [&](const Condition& own) {
      if (own.isAGuess) return false;
      if (isOfTheRoom(own.tie) || own.tie == Tie::On) return true;
      const bool isOfItsHost = own.others == company.others;
      if (company.tie == Tie::On)
        return isOfItsHost ? own.tie != Tie::Before && company.isAGuess : !mentions_.couldBeSmall(mention);
      return isOfItsHost ? own.tie != Tie::Facing : true;
    };
    if (std::ranges::none_of(mention.conditions, takesItElsewhere)) mentions_.tie(i, company);
  }
  handToCarriers();
  for (int pass = 0; pass < 3; ++pass) shareSurfaces();
  for (size_t i = 0; i < mentions_.all().size(); ++i) {
    if (mentions_.isSmall(mentions_[i]) && !mentions_[i].stage.empty())
      mentions_.tie(i, {Tie::On, mentions_[i].stage, {}, true});
  }
}

}  // namespace backlot::words
