#include "words/relations.h"

#include <algorithm>

#include "words/clauses.h"
#include "words/locating.h"

namespace backlot::words {
namespace {

using Role = Part::Role;
using Is = Referent::Is;

constexpr float kHandHeldM = 0.6F;
constexpr float kCarriedM = 1;
constexpr float kCarriedLongM = 1.8F;  // A broom, a guitar.

bool couldBeHeld(const Phrase& phrase) {
  return phrase.isCountExact || (phrase.isBare() && !phrase.words.empty() && phrase.words.back().isPlural());
}

/// "Left of the bed" and "either side of the bed" say where, with no link before them.
bool saysASide(const Referent& noun) {
  if (noun.region == Region::Side) return noun.is == Is::Things && noun.phrase->determiner == Determiner::Each;
  return noun.region != Region::None && noun.region < Region::Side && noun.phrase->isBare();
}

/// What a "with", a "holds" or a "flanked by" has opened.
struct List {
  Group host;
  Link link = Link::With;
  bool isPassive = false;
  bool isEach = false;  ///< "Each with a lamp".
  Group items;
};

/// What is known within one clause. The figure is what the next "on the desk" would be said of.
struct State {
  Group subject;
  Group figure;
  std::optional<int> share;  ///< The figure is only so many of its group.
  Group run;                 ///< The figures that were listed just before it.
  Referent last;
  std::optional<Link> link;  ///< Still waiting for its noun.
  std::optional<Link> lastLink;
  std::vector<std::pair<Link, Referent>> fronted;
  std::optional<List> list;
  bool hasASubject = false;
  bool hasAVerb = false;
  bool isLed = false;  ///< By a person.
  bool isAboutSomeone = false;
  bool isCarrying = false;
  bool isJoined = false;
  bool isAfterAComma = false;
  bool isAfterAnAnd = false;  ///< Of the words that last joined two things.
  bool isRelative = false;
  bool isAnAside = false;  ///< What follows is what the figure does or is for, and no thing: "keeps drinks cold".
  bool isEach = false;
};

class Relater {
 public:
  Relater(const Description& description, const Setting& setting, Mentions& mentions)
      : description_(description), setting_(setting), mentions_(mentions), locator_(mentions) {}

  Referents run() {
    for (Clause clause : clausesOf(description_)) read(clause);
    locator_.finish();
    return std::move(referents_);
  }

 private:
  void read(Clause clause) {
    const Group before = now_.subject.empty() ? now_.last.things : now_.subject;
    const Group where = now_.last.isNew && !isAnOpening(now_.last.things)
                            ? now_.last.things
                            : (now_.figure.empty() ? before : now_.figure);
    now_ = {};
    outer_.reset();
    const size_t first = mentions_.all().size();
    if (clause.front().is(Link::Where)) stage_ = where;
    rest_ = clause;
    if (rest_.size() > 1 && rest_[1].is(Link::Which) && saysWhere(rest_[0].link) && !where.empty()) {
      now_.fronted.emplace_back(rest_[0].link, Referent{.is = Is::Things, .things = where});
      rest_ = rest_.subspan(2);
    }
    while (!rest_.empty()) {
      const Part& part = rest_.front();
      if (part.role == Role::Noun) {
        readNoun();
        continue;
      }
      rest_ = rest_.subspan(1);
      if (part.role == Role::Verb) {
        readVerb(part);
      } else {
        readLink(part);
      }
    }
    endLink();
    keepToTheStage(first);
    locator_.attendTo(now_.subject);
  }

  [[nodiscard]] bool isAnOpening(const Group& things) const {
    return !things.empty() && mentions_.isAnOpening(mentions_[things.front()]);
  }

  /// "On the desk a pen lies by a cup, and a key lies by a phone": those are on the desk too.
  void keepToTheStage(size_t first) {
    for (size_t i = first; i < mentions_.all().size() && !stage_.empty(); ++i) {
      const Mention& mention = mentions_[i];
      const bool isByFurniture = std::ranges::any_of(mention.conditions, [&](const set::Condition& one) {
        return one.others.empty() || !mentions_.isSmall(mentions_.withId(one.others.front()));
      });
      if (mentions_.isSmall(mention) && !isByFurniture) mentions_[i].stage = mentions_.idsOf(stage_);
    }
  }

  /// What a participle or a "with" is about: the thing just named when that is new, and else the figure.
  void turnToTheNearest() {
    const bool isTheLast = now_.last.isNew && !isAnOpening(now_.last.things) && !now_.isAfterAComma;
    if (isTheLast || now_.isRelative) std::tie(now_.figure, now_.share) = std::pair(now_.last.things, std::nullopt);
    if (!isTheLast && now_.isAfterAComma && now_.hasAVerb && !now_.subject.empty()) now_.figure = now_.subject;
  }

  void openList(Link link, bool isPassive) {
    // A small thing's own "with" does not end the list that it is in.
    if (now_.list && !saysWhere(now_.list->link) && !now_.figure.empty() &&
        mentions_.isSmall(mentions_[now_.figure.front()]) && link == Link::With)
      outer_ = now_.list;
    now_.list = List{now_.figure, link, isPassive, now_.isEach};
    if (link == Link::Holding && !now_.figure.empty() && !mentions_.isSmall(mentions_[now_.figure.front()]))
      stage_ = now_.figure;
    now_.lastLink.reset();
    now_.isJoined = now_.isAfterAComma = false;
    now_.run.clear();
  }

  void readVerb(const Part& verb) {
    const bool followsAVerb = &verb > description_.parts.data() && (&verb - 1)->role == Role::Verb;
    const bool isAnAim = now_.link == Link::At || now_.link == Link::For;  // "To light the desk"
    if (isAnAim) now_.link.reset();
    now_.isAnAside = !now_.isLed && !now_.figure.empty() && (verb.link == Link::Other || isAnAim) && !verb.isPassive;
    endLink();
    if (verb.isFinite() && !now_.isRelative) {
      if (now_.figure != now_.subject) now_.share.reset();
      now_.figure = now_.subject;
      now_.hasAVerb = now_.hasAVerb || verb.link != Link::Holding || !now_.subject.empty();
      now_.list.reset();
      now_.run.clear();
      locator_.attendTo(now_.subject);
    } else if (!followsAVerb) {
      turnToTheNearest();
    }
    now_.isRelative = now_.isJoined = now_.isAfterAComma = false;
    now_.isCarrying = verb.isCarrying;
    now_.lastLink.reset();
    now_.last.isNew = false;
    if (verb.isPassive || verb.link == Link::Holding) {
      openList(verb.link == Link::Within ? Link::Holding
                                         : (verb.link == Link::Holding && verb.isPassive ? Link::With : verb.link),
               verb.isPassive);
    } else if (saysWhere(verb.link)) {
      now_.link = verb.link;
      isAGuess_ = verb.link == Link::Near;
    }
  }

  void readLink(const Part& part) {
    // "Centered under the window" is only under the window, and "a room centers on a table" has it in the middle.
    const bool refines = (now_.link == Link::Middle || now_.link == Link::Within || now_.link == Link::Facing) &&
                         saysWhere(part.link) && (&part - 1)->role == Role::Verb;
    const bool staysMiddle = refines && now_.link == Link::Middle &&
                             (part.link == Link::Within || (now_.figure.empty() && now_.hasASubject));
    if (staysMiddle || (refines && now_.link == Link::Facing && part.link == Link::At)) return;
    if (refines) now_.link.reset();
    if (part.is(Link::Of) && now_.link) return;
    endLink();
    if (part.joins()) {
      now_.isJoined = true;
      now_.isAfterAComma |= part.role == Role::Comma;
      now_.isAfterAnAnd = part.is(Link::And);
    } else if (part.is(Link::Of) && now_.last.isNew && !rest_.empty() && rest_[0].role == Role::Noun &&
               couldBeHeld(description_.phrases[rest_[0].phrase])) {
      turnToTheNearest();  // "A bowl of three apples"
      openList(Link::Holding, false);
    } else if (part.is(Link::Which)) {
      now_.isRelative = true;
    } else if (part.is(Link::With) && now_.hasASubject) {
      turnToTheNearest();
      now_.isCarrying = true;
      openList(Link::With, false);
    } else if (part.link != Link::With && part.link != Link::Where && part.link != Link::Without) {
      if (now_.isAfterAComma && now_.hasASubject && !now_.hasAVerb && opensAnItem())
        std::tie(now_.figure, now_.hasASubject) = std::pair(Group(), false);
      now_.link = part.link;
      now_.isJoined = now_.isAfterAComma = false;
    }
  }

  /// In a list, "..., and in the corner a lamp".
  [[nodiscard]] bool opensAnItem() const {
    return rest_.size() > 1 && rest_[0].role == Role::Noun && rest_[1].role == Role::Noun;
  }

  /// A link with no noun is about something earlier: "a lamp stands nearby".
  void endLink() {
    if (now_.link && saysWhere(*now_.link) && *now_.link != Link::At && *now_.link != Link::Along)
      say(*now_.link, {Is::Earlier});
    now_.link.reset();
  }

  void say(Link link, const Referent& ground) {
    if (!now_.hasASubject) {
      now_.fronted.emplace_back(link, ground);
      return;
    }
    Group figure = now_.figure;
    const bool isOfAll = ground.region == Region::Side && ground.phrase->determiner == Determiner::Each;
    if (now_.share && !isOfAll && !figure.empty())
      now_.figure = figure = {mentions_.split(figure, *std::exchange(now_.share, std::nullopt))};
    // "With a pen, a cup and a key on the desk": all three are.
    const bool isOnARug = ground.is == Is::Things && mentions_.isARug(mentions_[ground.things.front()]);
    const bool isASurface = link == Link::On && ground.is != Is::Place && !isOnARug &&
                            (ground.things.empty() || !mentions_.isSmall(mentions_[ground.things.front()]));
    if (isOnARug && now_.list && now_.list->link == Link::Holding && !now_.list->host.empty()) figure = now_.list->host;
    const auto isSmall = [&](size_t one) { return mentions_.couldBeSmall(mentions_[one]); };
    if ((isASurface || ground.is == Is::Earlier) && std::ranges::all_of(figure, isSmall) && !now_.lastLink) {
      for (auto one = now_.run.rbegin(); one != now_.run.rend() && isSmall(*one) && mentions_[*one].conditions.empty();
           ++one) {
        const bool isHeld = mentions_[*one].company && !mentions_[*one].company->isAGuess;
        if (std::ranges::count(figure, *one) == 0 && !(isHeld && isASurface) &&
            (isASurface || ground.region == Region::Front))
          figure.push_back(*one);
      }
    }
    // "Beside a shelf against the wall": so is the shelf. "Facing a shelf against the wall": only the shelf is.
    const bool isOfTheLast = ground.is == Is::Place && now_.lastLink && now_.last.isNew &&
                             !isAnOpening(now_.last.things) && !now_.isAfterAComma;
    const bool isApart = isOfTheLast && (now_.lastLink == Link::Facing || now_.lastLink == Link::Opposite);
    if (isOfTheLast) locator_.locate(now_.last.things, link, ground, !isApart);
    if (!isApart) locator_.locate(figure, link, ground, std::exchange(isAGuess_, false));
    if (isASurface && ground.is == Is::Things) stage_ = ground.things;
    now_.lastLink = link;
  }

  Referent takeNoun() {
    const bool opensAnItem = !now_.link && now_.list && !now_.list->host.empty() && now_.list->link != Link::Holding;
    const bool isAPart = opensAnItem || (now_.list && now_.list->items.empty() && !now_.list->host.empty() &&
                                         !now_.hasAVerb && !now_.link);
    Referent noun = takeReferent(
        rest_, description_, setting_,
        {now_.link.value_or(now_.isAnAside && !now_.isJoined && description_.phrases[rest_.front().phrase].isBare()
                                ? Link::For
                                : Link::None),
         isAPart && !now_.isAfterAComma},
        mentions_);
    // "On one side, and a lamp on the other".
    if ((now_.link == Link::On || now_.link == Link::At) && noun.phrase->head() == "other" && lastSide_)
      noun = *lastSide_;
    if (noun.region == Region::Side) lastSide_ = noun;
    return noun;
  }

  void readNoun() {
    Referent noun = takeNoun();
    referents_.push_back(noun);
    if (noun.isNew) noteWhoseItIs(noun);
    if (!now_.link && now_.hasASubject && saysASide(noun)) now_.link = Link::At;

    // "The far wall holds a mirror" is "on the far wall is a mirror".
    const bool holdsWhatFollows = !now_.link && !now_.hasASubject && noun.region > Region::Top &&
                                  noun.region < Region::Room && !rest_.empty() && rest_[0].link == Link::Holding;
    if (holdsWhatFollows) now_.link = Link::On;
    if (noun.is == Is::Quality) {
      describe(*noun.phrase);
    } else if (now_.link == Link::Middle && now_.hasASubject && now_.figure.empty() && noun.is == Is::Things) {
      takeAsFigure(noun);
      locator_.locate(noun.things, Link::Middle, {Is::Place});
    } else if (now_.link || continuesTheGround(noun)) {
      // "Two cups on coasters" have one each.
      if (noun.isNew && now_.link == Link::On && noun.phrase->isBare() && noun.phrase->words.back().isPlural() &&
          !now_.figure.empty() && mentions_[now_.figure.front()].count > 1)
        mentions_[noun.things.front()].count = mentions_[now_.figure.front()].count;
      referents_.back().isAGround = true;
      say(now_.link ? *now_.link : *now_.lastLink, noun);
      if (noun.isNew && !isAnOpening(noun.things)) locator_.attendTo(noun.things);
    } else if (noun.is != Is::Nothing || !now_.hasASubject || (now_.isJoined && !now_.hasAVerb)) {
      takeAsFigure(noun);
    }
    now_.link.reset();
    now_.last = std::move(noun);
    now_.isJoined = now_.isAfterAComma = false;
  }

  /// "Lies under a sofa and a table", "between a desk and a bed".
  [[nodiscard]] bool continuesTheGround(const Referent& noun) const {
    if (!now_.lastLink || !now_.isJoined || now_.isAfterAComma || noun.is != Is::Things || now_.last.is != Is::Things)
      return false;
    const bool hasItsOwn = !rest_.empty() && (rest_[0].role == Role::Verb || saysWhere(rest_[0].link));
    return now_.lastLink == Link::Between || (now_.hasAVerb && !now_.list && !hasItsOwn) ||
           (noun.phrase->determiner == Determiner::Definite && !hasItsOwn && !noun.share);
  }

  /// "The sofa is red", "a table 2 m long".
  void describe(const Phrase& quality) {
    for (const size_t thing : now_.link || now_.hasAVerb ? now_.figure : now_.last.things) {
      Phrase& phrase = mentions_[thing].phrase;
      phrase.words.insert(phrase.words.begin(), quality.words.begin(), quality.words.end());
      phrase.sizeM = glm::max(phrase.sizeM, quality.sizeM);
    }
  }

  void noteWhoseItIs(const Referent& noun) {
    const Phrase& phrase = *noun.phrase;
    Mention& mention = mentions_[noun.things.front()];
    const float sizeM = largest(mentions_.sizeOf(mention));
    const bool isWhere = now_.link && saysWhere(*now_.link);
    const bool isOwned = phrase.determiner == Determiner::Possessive ||
                         (phrase.isBare() && !phrase.isListed && std::ranges::any_of(phrase.words, &Token::isOwner));
    const bool isLoose = mentions_.mountOf(mention) == kit::Mount::Floor || mentions_.isSmall(mention);
    const bool isWithSomeone = now_.isLed || (now_.isAboutSomeone && !now_.isJoined);
    const bool isNamed = mentions_.vocabulary().pieces().atEnd(phrase.words).has_value();
    mention.isTheirs =
        (isOwned && (sizeM <= kHandHeldM || !isNamed)) ||
        (isWithSomeone && ((phrase.isBare() && !(isWhere && phrase.words.back().isPlural())) || !mention.meaning ||
                           mention.meaning->isStandIn ||
                           (now_.isCarrying && !isWhere && isLoose &&
                            sizeM <= (mentions_.hasRole(mention, {"dressing"}) ? kCarriedLongM : kCarriedM))));
  }

  /// "The top" is that of the thing being spoken of.
  [[nodiscard]] Group figureOf(const Referent& noun) const {
    if (noun.region == Region::Top) {
      if (now_.list) return now_.list->host;
      if (noun.is == Is::Things) return noun.things;
      return now_.subject.empty() ? lastSubject_ : now_.subject;
    }
    if (noun.is == Is::Earlier && !now_.hasASubject) return lastSubject_;
    return noun.is == Is::Things && noun.region == Region::None ? noun.things : Group();
  }

  void sayWhatWasFronted() {
    for (const auto& [link, ground] : std::vector(now_.fronted)) {
      // "On the far wall, a kettle stands on a cabinet" is not hung there.
      const bool isBySmall =
          ground.region == Region::Wall && !now_.figure.empty() && mentions_.isSmall(mentions_[now_.figure.front()]);
      say(isBySmall ? Link::Against : link, ground);
    }
  }

  void takeAsFigure(const Referent& noun) {
    const bool isASubject = !now_.hasASubject || (!now_.hasAVerb && !now_.list && now_.isJoined);
    const bool isAfterAVerb =
        !now_.fronted.empty() && ((now_.hasAVerb && now_.subject.empty()) || (now_.list && now_.list->host.empty()));
    if (now_.isJoined && (now_.lastLink || now_.figure.empty())) now_.run.clear();
    if (now_.isJoined && !now_.lastLink) std::ranges::copy(now_.figure, std::back_inserter(now_.run));
    now_.isLed |= noun.is == Is::Person && !now_.hasASubject;
    now_.isAboutSomeone = noun.is == Is::Person;
    now_.isEach = noun.phrase->determiner == Determiner::Each;
    now_.figure = figureOf(noun);
    now_.share = noun.share;
    now_.lastLink.reset();
    now_.hasASubject = true;
    if (now_.list && noun.isNew) addToTheList(noun.things.front());
    if ((isASubject || isAfterAVerb || (now_.isJoined && !now_.fronted.empty() && !now_.list)) && !now_.isLed) {
      std::ranges::copy(now_.figure, std::back_inserter(now_.subject));
      if (!now_.figure.empty()) lastSubject_ = now_.subject;
      if (!noun.share) sayWhatWasFronted();
      now_.lastLink.reset();
      if (!now_.hasAVerb && std::ranges::none_of(rest_, &Part::isFinite)) now_.fronted.clear();
    }
    locator_.attendTo(now_.figure);
  }

  /// "Each with a lamp, and a mirror" is no list, since two items take no comma. Nor has each "a lamp, a wardrobe".
  [[nodiscard]] bool endsWhatEachHas(const Mention& thing) const {
    const Group& items = now_.list->items;
    if (items.empty() || !now_.isAfterAComma) return false;
    return (now_.isAfterAnAnd && items.size() == 1) ||
           (!mentions_.couldBeSmall(thing) && !mentions_.hasRole(thing, {"seat"}));
  }

  void addToTheList(size_t thing) {
    if (!now_.list->items.empty() && outer_) now_.list = std::exchange(outer_, std::nullopt);
    List& list = *now_.list;
    if (list.host.empty()) return;
    Mention& mention = mentions_[thing];
    if (list.isEach && endsWhatEachHas(mention)) {
      list = {};
      return;
    }
    if (list.isEach)
      mention.count = std::min(mention.count * mentions_[list.host.front()].count, set::Thing::kMostCopies);
    const auto isLike = [&](size_t other) {
      return (mentions_.couldBeSmall(mention) && mentions_.couldBeSmall(mentions_[other])) ||
             (mentions_.hasRole(mention, {"seat"}) && mentions_.hasRole(mentions_[other], {"seat"}) &&
              !now_.isAfterAComma);
    };
    if (!list.items.empty() && now_.isAfterAComma && list.isPassive &&
        mentions_.isSmall(mentions_[list.host.front()])) {
      list = {};
      for (const auto& [link, ground] : std::vector(now_.fronted)) say(link, ground);
      return;
    }
    const bool isHeld = list.link == Link::Holding && (now_.hasAVerb || mentions_.couldBeSmall(mention));
    const bool goesOn = list.items.empty() || list.isEach || isHeld || (isLike(list.items.back()) && now_.hasAVerb) ||
                        (!now_.isAfterAComma && (isLike(list.items.back()) || mentions_.couldBeSmall(mention)));
    if (!goesOn) {
      list = {};
      return;
    }
    list.items.push_back(thing);
    if (list.isPassive && saysWhere(list.link) && list.link != Link::Beside) {
      locator_.locate({thing}, list.link, {.is = Is::Things, .things = list.host}, list.link == Link::Near);
    } else {
      mention.company = locator_.companyOf(thing, list.host, list.link == Link::Holding ? Link::Holding : Link::With);
    }
  }

  const Description& description_;
  const Setting& setting_;
  Mentions& mentions_;
  Locator locator_;
  std::span<const Part> rest_;
  State now_;
  std::optional<List> outer_;
  std::optional<Referent> lastSide_;
  Group lastSubject_;
  Group stage_;  ///< What something was last said to be on.
  bool isAGuess_ = false;
  Referents referents_;
};

}  // namespace

Referents relate(const Description& description, const Setting& setting, Mentions& mentions) {
  return Relater(description, setting, mentions).run();
}

}  // namespace backlot::words
