#include "words/referents.h"

#include <algorithm>

namespace backlot::words {
namespace {

using Is = Referent::Is;

/// "stool_2"
bool isAnId(const Phrase& phrase) { return phrase.words.size() > 1 && phrase.words.back().number; }

class Resolver {
 public:
  Resolver(std::span<const Part>& parts, const Description& description, const Setting& setting, Mentions& mentions)
      : parts_(parts),
        description_(description),
        setting_(setting),
        mentions_(mentions),
        vocabulary_(mentions.vocabulary()),
        lexicon_(vocabulary_.lexicon()) {}

  Referent take(const Frame& frame) {
    const Phrase& phrase = description_.phrases[parts_.front().phrase];
    parts_ = parts_.subspan(1);
    Referent referent = resolve(phrase, frame);
    referent.phrase = &phrase;
    return referent;
  }

 private:
  [[nodiscard]] const Phrase* afterOf() const {
    const bool hasOne = parts_.size() > 1 && parts_[0].is(Link::Of) && parts_[1].role == Part::Role::Noun;
    return hasOne ? &description_.phrases[parts_[1].phrase] : nullptr;
  }

  Referent takeAfterOf() {
    parts_ = parts_.subspan(1);
    return take({Link::Of});
  }

  [[nodiscard]] size_t namedIn(const Phrase& phrase) const {
    const auto match = vocabulary_.pieces().atEnd(phrase.words);
    return match && std::ranges::any_of(*match->value, [](const Naming& one) { return one.entry->role != "shell"; })
               ? match->length
               : 0;
  }

  Referent resolve(const Phrase& phrase, const Frame& frame) {
    if (phrase.words.empty() && phrase.sizeM != Vec3(0)) return {Is::Quality};
    const bool isSome = phrase.words.empty() || (lexicon_.others.has(phrase.head()) && namedIn(phrase) < 2);
    if (isSome) return someOf(phrase);
    if (lexicon_.pronouns.atEnd(phrase.words) && phrase.determiner != Determiner::Indefinite && namedIn(phrase) < 2)
      return {Is::Earlier};
    if (setting_.namesThePlace(phrase)) return {Is::Place};
    if (const std::optional<Is> someone = personIn(phrase, frame)) return {*someone};
    if (const Region* region = lexicon_.regions.find(phrase.head()); region != nullptr && namedIn(phrase) < 2)
      return regionOf(phrase, *region);
    if (isOnlyAQuality(phrase)) return {Is::Quality};
    if (std::optional<Referent> known = knownAs(phrase, frame)) return *known;
    const size_t asAKind = lengthOf(vocabulary_.kinds().atEnd(phrase.words));
    if (asAKind > lengthOf(vocabulary_.pieces().atEnd(phrase.words)) && !phrase.isListed) return {Is::Place};
    const bool isWhatItStandsOn =
        frame.link == Link::On && phrase.isBare() && lexicon_.parts.has(phrase.head());  // "On wheels"
    if (frame.link == Link::For || isWhatItStandsOn || isIntangible(phrase) ||
        (frame.hasAHost && isAPartOfItsHost(phrase)))
      return {};
    return introduce(phrase, frame);
  }

  /// "One", "the other", "two of the chairs".
  Referent someOf(const Phrase& phrase) {
    Referent whole = afterOf() != nullptr ? takeAfterOf() : Referent{Is::Earlier};
    if (whole.is == Is::Earlier && whole.region == Region::None) whole.things = mentions_.lastSeveral();
    if (whole.things.empty()) {
      // "One speaker stands to the left, and another to the right."
      if (phrase.determiner != Determiner::Indefinite || mentions_.all().empty())
        return whole.region == Region::None ? Referent() : whole;
      return anotherOf(phrase);
    }
    whole.is = Is::Things;
    const bool isAll = phrase.determiner == Determiner::Each || (phrase.isKnown() && phrase.words.empty());
    if (!isAll) whole.share = phrase.count.value_or(1);
    return whole;
  }

  Referent anotherOf(const Phrase& phrase) {
    const std::vector<Mention>& all = mentions_.all();
    const auto first = std::find_if(all.rbegin(), all.rend(), [&](const Mention& one) {
      return one.phrase.sentence == phrase.sentence && one.phrase.count == 1;
    });
    if (first == all.rend()) return {};
    return {.is = Is::Things, .things = {mentions_.add(first->phrase, first->meaning)}, .isNew = true};
  }

  [[nodiscard]] std::optional<Is> personIn(const Phrase& phrase, const Frame& frame) const {
    const WordNet& wordNet = vocabulary_.wordNet();
    const Token& head = phrase.words.back();
    const size_t named = namedIn(phrase);
    if (head.isCapital && contains(setting_.cast, head.word)) return Is::Person;
    if (named > 1) return std::nullopt;
    // "PIP, thirteen"
    const bool isGivenAnAge = parts_.size() > 1 && parts_[0].role == Part::Role::Comma &&
                              parts_[1].role == Part::Role::Noun && description_.phrases[parts_[1].phrase].count &&
                              description_.phrases[parts_[1].phrase].words.empty();
    if (isGivenAnAge && phrase.isBare() && head.isCapital && !head.isPlural()) return Is::Person;
    const bool isOwned = phrase.determiner == Determiner::Possessive ||
                         (phrase.isBare() && phrase.words.front().isOwner && phrase.words.front().isCapital);
    const bool isABodyPart =
        named == 0 ? lexicon_.bodyParts.has(head.base) || wordNet.sortOf(head.base) == Sort::Body
                   : lexicon_.bodyParts.has(head.base) && phrase.determiner != Determiner::Indefinite;  // "A palm"
    if (isABodyPart && (isOwned || !phrase.isListed) &&
        (isOwned || phrase.count == 2 || !(lexicon_.regions.has(head.base) || lexicon_.parts.has(head.base))))
      return Is::Body;
    if (lexicon_.people.has(head.base) && !lexicon_.likenesses.anywhereIn(phrase.words)) return Is::Person;
    if (named > 0 || lexicon_.isPartOfAnyRoom(head.base)) return std::nullopt;
    const bool isASubject = frame.link == Link::None && !parts_.empty() && parts_[0].isFinite();
    const bool isNoCommonNoun =
        !wordNet.knows(head.word) || (frame.link == Link::None && phrase.mark != '.' && !wordNet.isTangible(head.base));
    const bool isAName = phrase.isBare() && head.isCapital && !phrase.isListed && !head.isPlural() &&
                         !lexicon_.qualities.has(head.base) && (isASubject || isNoCommonNoun);
    const bool isByTrade = wordNet.sortOf(head.base) == Sort::Person && !wordNet.isTangible(head.base);
    return isAName || isByTrade ? std::optional(Is::Person) : std::nullopt;
  }

  /// Whose it is: "the top of the desk", "the desk's top", "the desk surface", "the desktop" or "its top".
  Referent regionOf(const Phrase& phrase, Region region) {
    Tokens modifiers = Tokens(phrase.words).first(phrase.words.size() - 1);
    Referent owner{Is::Earlier};
    if (afterOf() != nullptr) {
      owner = takeAfterOf();
    } else if (region >= Region::Wall) {
      owner = {Is::Place};
    } else if (const std::string head = phrase.head(); head.size() > 3 && head.ends_with("top")) {
      const Group found = mentions_.find(tokenize(head.substr(0, head.size() - 3)));
      if (!found.empty()) owner = {.is = Is::Things, .things = found};
    }
    while (!modifiers.empty() && lexicon_.regions.has(modifiers.back().base) && owner.is == Is::Earlier) {
      if (region == Region::Side) region = *lexicon_.regions.find(modifiers.back().base);
      if (modifiers.back().base == "room") owner = {Is::Place};
      modifiers = modifiers.first(modifiers.size() - 1);
    }
    if (region == Region::Side && !modifiers.empty() && lexicon_.regions.has(modifiers.back().base))
      region = *lexicon_.regions.find(modifiers.back().base);
    if (const Group found = modifiers.empty() || owner.is != Is::Earlier ? Group() : mentions_.find(modifiers);
        !found.empty())
      owner = {.is = Is::Things, .things = found};
    // "The desk's surface" can be the first that is said of the desk.
    if (owner.is == Is::Earlier && phrase.isKnown() && vocabulary_.pieces().atEnd(modifiers) &&
        !lexicon_.qualities.atEnd(modifiers)) {
      const Phrase whole{
          .words = {modifiers.begin(), modifiers.end()}, .text = keyOf(modifiers), .sentence = phrase.sentence};
      owner = {.is = Is::Things, .things = {mentions_.add(whole, mentions_.meaningOf(modifiers))}};
    }
    if (owner.is != Is::Things && owner.is != Is::Earlier) owner.is = Is::Place;
    if (owner.region < Region::Wall || owner.region == Region::Room) owner.region = region;
    owner.share.reset();
    return owner;
  }

  [[nodiscard]] bool isOnlyAQuality(const Phrase& phrase) const {
    const Token& head = phrase.words.back();
    if (namedIn(phrase) > 1 || head.isPlural() || isAnId(phrase)) return false;
    if (lexicon_.qualities.atEnd(phrase.words))
      return phrase.isBare() && (phrase.words.size() < 3 || namedIn(phrase) == 0) &&
             !vocabulary_.pieces().atEnd(lexicon_.withoutQualities(phrase.words));
    return phrase.isBare() && namedIn(phrase) == 0 && vocabulary_.wordNet().has(WordClass::Adjective, head.word);
  }

  /// A thing that was named before, or a part of one: "the sofa cushion", "its top shelf".
  std::optional<Referent> knownAs(const Phrase& phrase, const Frame& frame) {
    const bool isOneOfThem = phrase.count == 1 && phrase.words.size() == 1 && phrase.determiner == Determiner::None;
    if (!phrase.isKnown() && !isOneOfThem && !isAnId(phrase) && frame.link != Link::Of) return std::nullopt;
    const Tokens modifiers = Tokens(phrase.words).first(phrase.words.size() - 1);
    const bool isAPart = lexicon_.parts.has(phrase.head()) && phrase.isKnown();
    Group found = mentions_.find(phrase.words, phrase.sentence);
    if (isAPart && !modifiers.empty() && namedIn(phrase) < 2) {
      if (const Group owner = mentions_.find(modifiers); !owner.empty() && (found.empty() || owner != found))
        return Referent{Is::Things, Region::Top, owner};
      if (found.empty() && lexicon_.regions.has(modifiers.back().base))
        found = mentions_.find(Tokens(phrase.words).last(1));
    }
    if (isAPart && afterOf() != nullptr) return regionOf(phrase, Region::Top);
    if (found.empty()) {
      const bool isItsOwn = phrase.determiner == Determiner::Its ||
                            (saysWhere(frame.link) && !mentions_.all().empty() &&
                             !vocabulary_.lexicon().everywhere.has(phrase.head()) && phrase.head() != "sink");
      return isAPart && isItsOwn ? std::optional(Referent{Is::Earlier, Region::Top}) : std::nullopt;
    }
    const bool areSeveral = found.size() > 1 || mentions_[found.front()].count > 1;
    if (isOneOfThem && !areSeveral) return std::nullopt;
    const bool isTheOther = lexicon_.others.has(phrase.words.front().base);
    return Referent{.is = Is::Things,
                    .things = std::move(found),
                    .share = isOneOfThem || (isTheOther && areSeveral) ? std::optional(1) : std::nullopt};
  }

  [[nodiscard]] bool isIntangible(const Phrase& phrase) const {
    const bool isALamp = namedIn(phrase) > 1 || (!phrase.isBare() && phrase.words.size() > 1 &&
                                                 phrase.head() == "light" && phrase.determiner != Determiner::Definite);
    return lexicon_.intangibles.has(phrase.head()) && !isALamp;
  }

  /// "With brass handles", "with an integrated sink"; but "with a shelf above it" is a shelf.
  [[nodiscard]] bool isAPartOfItsHost(const Phrase& phrase) const {
    const auto part = lexicon_.parts.atEnd(phrase.words);
    const bool isPlaced =
        !parts_.empty() && !parts_[0].isFinite() && (saysWhere(parts_[0].link) || parts_[0].role == Part::Role::Verb);
    const bool isCounted = phrase.count && vocabulary_.pieces().has(phrase.head()) &&
                           !lexicon_.everywhere.has(phrase.head()) && phrase.head() != "cubby";
    const bool isLoose = phrase.head() == "cushion" || phrase.head() == "pillow";
    return part && !isLoose && !(isPlaced && part->length <= namedIn(phrase) && phrase.head() != "sink") && !isCounted;
  }

  /// "A bowl of three apples" and "shelves of potions" are things with others in them.
  [[nodiscard]] bool isHeldBy(const Phrase& held, const Phrase& holder, const Meaning& meaning) const {
    if (held.isCountExact) return true;
    const std::string compound = held.head() + " " + holder.head();
    return meaning.entry->role == "furniture" && held.isBare() && held.words.back().isPlural() && namedIn(held) > 0 &&
           !vocabulary_.pieces().has(compound) && !lexicon_.portions.has(holder.head());
  }

  Referent introduce(Phrase phrase, const Frame& frame) {
    std::optional<Meaning> meaning = mentions_.meaningOf(phrase.words);
    if (const Phrase* of = afterOf(); of != nullptr && !of->words.empty() && !of->isKnown() &&
                                      !setting_.namesThePlace(*of) && !(meaning && isHeldBy(*of, phrase, *meaning))) {
      // "A jar of honey" is a honey jar or else a jar, and "a bar of soap" is soap.
      std::vector<Token> compound = of->words;
      compound.push_back(phrase.words.back());
      const bool isAPortion = lexicon_.portions.has(phrase.head());
      if (lengthOf(vocabulary_.pieces().atEnd(compound)) > 1 ||
          (lexicon_.likenesses.has(phrase.head()) && mentions_.meaningOf(compound))) {
        phrase.words = compound;
      } else if (isAPortion || (!meaning && mentions_.meaningOf(of->words))) {
        const bool isPlural = phrase.words.back().isPlural();
        phrase.words = of->words;
        if (of->count) phrase.count = of->count;
        if (isPlural) phrase.count = phrase.count.value_or(3);
      }
      phrase.text += " of " + of->text;
      meaning = mentions_.meaningOf(phrase.words);
      parts_ = parts_.subspan(2);
    }
    const WordNet& wordNet = vocabulary_.wordNet();
    const Token& head = phrase.words.back();
    const bool isIntroduced = phrase.isListed || phrase.determiner == Determiner::Indefinite || phrase.count;
    const bool isSaidToStand = phrase.determiner == Determiner::Indefinite && parts_.size() > 1 &&
                               parts_[0].isFinite() && parts_[0].link == Link::None && saysWhere(parts_[1].link);
    const bool couldBeAThing = isSaidToStand || (phrase.isListed && !phrase.isBare() && !phrase.isKnown()) ||
                               wordNet.isTangible(wordNet.baseOf(WordClass::Noun, head.word)) ||
                               !wordNet.knows(head.word);
    const bool isPlain = meaning && !meaning->isStandIn;
    if (!isPlain && (!couldBeAThing || !isIntroduced || frame.link == Link::Of) && !(meaning && namedIn(phrase) > 0)) {
      if (!meaning || !couldBeAThing || phrase.isBare()) return {};
    }
    return {.is = Is::Things, .things = {mentions_.add(phrase, std::move(meaning))}, .isNew = true};
  }

  std::span<const Part>& parts_;
  const Description& description_;
  const Setting& setting_;
  Mentions& mentions_;
  const Vocabulary& vocabulary_;
  const Lexicon& lexicon_;
};

}  // namespace

Referent takeReferent(std::span<const Part>& parts, const Description& description, const Setting& setting,
                      const Frame& frame, Mentions& mentions) {
  return Resolver(parts, description, setting, mentions).take(frame);
}

}  // namespace backlot::words
