#include "words/place.h"

#include <algorithm>
#include <set>

namespace backlot::words {
namespace {

struct KindSaid {
  const Kind* kind = nullptr;
  const Phrase* phrase = nullptr;
  Tokens name;
  const Phrase* qualifier = nullptr;
  bool isAGuess = false;
};

constexpr int kAFullRoom = 4;

/// How many more of the things that are named belong indoors than out.
int indoorVotes(const Description& description, const Vocabulary& vocabulary) {
  int votes = 0;
  for (const Phrase& phrase : description.phrases) {
    const auto match = vocabulary.pieces().atEnd(phrase.words);
    if (!match || phrase.isNegated) continue;
    votes +=
        std::ranges::any_of(*match->value, [](const Naming& naming) { return naming.entry->isForIndoors(); }) ? 1 : -1;
  }
  return votes;
}

KindSaid kindIn(const Phrase& phrase, const Vocabulary& vocabulary) {
  for (Tokens words = phrase.words; !words.empty() && !phrase.isNegated; words = words.first(words.size() - 1)) {
    const auto kind = vocabulary.kinds().atEnd(words);
    const auto piece = vocabulary.pieces().atEnd(words);
    const bool isAThing = piece && piece->length > lengthOf(kind) && piece->value->front().entry->role != "shell";
    if (kind && !isAThing) return {*kind->value, &phrase, words.last(kind->length)};
    if (!vocabulary.lexicon().fillers.has(words.back().base)) break;
  }
  const Kind* lone = kindOfALoneWord(phrase, vocabulary);
  return lone != nullptr ? KindSaid{lone, &phrase, phrase.words, nullptr, true} : KindSaid();
}

/// "The deck of an old ferry" is a ferry deck, and "a street of houses" a house street.
KindSaid kindWithWhatFollows(const KindSaid& said, const Description& description, const Vocabulary& vocabulary) {
  if (said.kind == nullptr || said.phrase == &description.phrases.back()) return {};
  const Phrase& next = *(said.phrase + 1);
  if (next.isNegated || next.sentence != said.phrase->sentence ||
      (next.link != Link::Of && next.link != Link::On && next.link != Link::Within))
    return {};
  std::vector<Token> words = next.words;
  std::ranges::copy(said.name, std::back_inserter(words));
  const auto kind = vocabulary.kinds().atEnd(words);
  // A "car on a street" is no streetcar.
  return lengthOf(kind) > said.name.size() && !said.kind->isVehicle && *kind->value != said.kind
             ? KindSaid{*kind->value, said.phrase, said.name, &next}
             : KindSaid();
}

/// "Desert, sand" is a sand desert, and "STARSHIP - BRIDGE" a starship bridge.
KindSaid kindInTwoParts(const Phrase& first, const Phrase& second, const Vocabulary& vocabulary) {
  if (first.words.empty() || second.words.empty() || !second.isBare() || second.link != Link::None ||
      second.sentence != first.sentence || second.isListed)
    return {};
  for (const auto& [modifier, head] : {std::pair(&first, &second), {&second, &first}}) {
    std::vector<Token> words = modifier->words;
    std::ranges::copy(head->words, std::back_inserter(words));
    if (const auto kind = vocabulary.kinds().atEnd(words); lengthOf(kind) > head->words.size())
      return {*kind->value, head, head->words, modifier};
  }
  return {};
}

/// By WordNet: a "boudoir" is a kind of bedroom. A known head noun gives way only to a synonym of the whole name.
KindSaid nearestKind(const Phrase& phrase, const KindSaid& said, const Vocabulary& vocabulary) {
  const Tokens words = phrase.words;
  const WordNet& wordNet = vocabulary.wordNet();
  for (size_t length = std::min<size_t>(words.size(), 3); length > said.name.size() && !phrase.isNegated; --length) {
    // A "white room" is white, whatever else it can mean.
    if (said.kind != nullptr && vocabulary.lexicon().qualities.has(words.last(length).front().base)) continue;
    std::string noun;
    for (const Token& word : words.last(length).first(length - 1)) noun += word.word + " ";
    noun += wordNet.has(WordClass::Noun, words.back().base) ? words.back().base : words.back().word;
    for (const std::string& name : wordNet.kinOf(noun, said.kind != nullptr ? 1 : 3)) {
      const Kind* const* kind = vocabulary.kinds().find(keyOf(name));
      if (kind != nullptr && (said.kind == nullptr || (*kind)->indoors == said.kind->indoors))
        return *kind == said.kind ? said : KindSaid{*kind, &phrase, words.last(length), nullptr, true};
    }
  }
  // "A castle parapet" is at least at a castle.
  for (size_t length = words.size(); said.kind == nullptr && length-- > 1;) {
    const auto kind = vocabulary.kinds().atEnd(words.first(length));
    if (kind && !(*kind->value)->isVehicle)
      return {*kind->value, &phrase, words.first(length).last(kind->length), nullptr, true};
  }
  return said;
}

/// Whether a kind that is also a piece is meant as a thing: "an island" among stools and pans, "two cars", "a car in a
/// farmyard". The place that it is in may be a view instead: "a car on a country road".
bool isAThing(const KindSaid& said, const Description& description, const Vocabulary& vocabulary) {
  if (!vocabulary.pieces().has(keyOf(said.name))) return false;
  // "A bar stands against the wall."
  const auto noun = std::ranges::find_if(description.parts, [&](const Part& part) {
    return part.role == Part::Role::Noun && &description.phrases[part.phrase] == said.phrase;
  });
  const bool isSaidToStand =
      description.parts.end() - noun > 2 && noun[1].isFinite() && noun[1].link == Link::None && saysWhere(noun[2].link);
  if (isSaidToStand && said.phrase->link == Link::None) return true;
  if (!said.kind->isVehicle)
    return !said.kind->indoors && !description.isHeading && indoorVotes(description, vocabulary) >= kAFullRoom;
  if (description.indoors == true) return false;
  if (said.name.back().isPlural()) return true;
  return std::ranges::any_of(description.phrases, [&](const Phrase& other) {
    return &other > said.phrase && (other.link == Link::Within || other.link == Link::At || other.link == Link::On) &&
           kindIn(other, vocabulary).kind != nullptr && vocabulary.viewIn(other.words) == nullptr;
  });
}

/// "Boss arena: a throne room" is a title, and then the place.
bool followsATitle(const Phrase& phrase, const Description& description, const Vocabulary& vocabulary) {
  return &phrase == description.phrases.data() + 1 && phrase.mark == ':' && description.phrases.front().isBare() &&
         phrase.determiner == Determiner::Indefinite && !description.isHeading &&
         !vocabulary.pieces().atEnd(phrase.words) && vocabulary.kinds().atEnd(phrase.words);
}

/// A heading goes from the whole to the part, so its last kind is the place. A description opens with its place, or
/// with a name for it, or with things and then where they are.
KindSaid kindByPosition(const Description& description, const Vocabulary& vocabulary) {
  KindSaid found;
  bool isAmongThings = false;
  for (const Phrase& phrase : description.phrases) {
    const bool opensAPart = phrase.link == Link::None && phrase.mark != ' ' && !phrase.isListed;
    if (found.kind != nullptr && !(description.isHeading && phrase.sentence == 0 && opensAPart) &&
        !followsATitle(phrase, description, vocabulary))
      continue;
    if (found.kind != nullptr && found.kind->isVehicle && vocabulary.viewIn(phrase.words) != nullptr) continue;
    const KindSaid said = kindIn(phrase, vocabulary);
    const bool isAlsoAPiece = vocabulary.pieces().has(keyOf(said.name));
    if (said.kind != nullptr && (!isAmongThings || (saysWhatItIsIn(phrase.link) && !isAlsoAPiece)) &&
        !isAThing(said, description, vocabulary))
      found = said;
    isAmongThings |= found.phrase != &phrase && vocabulary.pieces().atEnd(phrase.words).has_value() &&
                     !description.isHeading && phrase.determiner != Determiner::Definite;
  }
  return found;
}

KindSaid kindOf(const Description& description, const Vocabulary& vocabulary) {
  const KindSaid found = kindByPosition(description, vocabulary);
  const std::vector<Phrase>& phrases = description.phrases;
  for (size_t i = 1; i < phrases.size(); ++i) {
    const bool isAtIt = found.kind == nullptr ? i == 1
                                              : found.phrase == &phrases[i] ||
                                                    (found.phrase == &phrases[i - 1] && !found.kind->isVehicle);
    if (const KindSaid both = isAtIt ? kindInTwoParts(phrases[i - 1], phrases[i], vocabulary) : KindSaid();
        both.kind != nullptr)
      return both;
  }
  if (const KindSaid both = kindWithWhatFollows(found, description, vocabulary); both.kind != nullptr) return both;
  if (found.kind != nullptr)
    return found.name.data() + found.name.size() == found.phrase->words.data() + found.phrase->words.size()
               ? nearestKind(*found.phrase, found, vocabulary)
               : found;
  const bool opensWithAThing = phrases.empty() || phrases[0].link > Link::At || phrases[0].words.empty() ||
                               vocabulary.pieces().atEnd(phrases[0].words) ||
                               vocabulary.lexicon().isPartOfAnyRoom(phrases[0].head());
  return opensWithAThing ? found : nearestKind(phrases[0], found, vocabulary);
}

class Chooser {
 public:
  Chooser(const Description& description, const Vocabulary& vocabulary, KindSaid kind, std::optional<Vec2> floorM)
      : vocabulary_(vocabulary), kind_(kind), floorM_(floorM) {
    for (const Phrase& phrase : description.phrases) {
      if (phrase.isNegated) continue;
      const auto owner =
          std::find_if(phrase.words.rbegin(), phrase.words.rend(), [](const Token& word) { return word.isOwner; });
      for (auto first = owner.base(); first != phrase.words.end(); ++first) {
        for (auto last = first + 1; last <= phrase.words.end() && last - first <= 3; ++last)
          said_.insert(keyOf(Tokens(first, last)));
      }
    }
  }

  /// Of equals the later wins, and a project's patterns come after the library's.
  [[nodiscard]] const Pattern* choose(std::optional<bool> indoors) const {
    const Pattern* best = nullptr;
    int most = 1;
    for (const Pattern& pattern : vocabulary_.patterns()) {
      if (pattern.isPlain || pattern.indoors != indoors.value_or(pattern.indoors) || !isBigEnough(pattern)) continue;
      const int score = kind_.kind != nullptr ? scoreByKind(pattern) : scoreByWords(pattern);
      if (score >= most) std::tie(best, most) = std::pair(&pattern, score);
    }
    return best;
  }

 private:
  [[nodiscard]] bool isBigEnough(const Pattern& pattern) const {
    constexpr float kTightest = 0.55F;
    if (!pattern.source["sizeM"]) return true;
    const std::vector<Field> size = pattern.source["sizeM"].items(3, 3);
    const auto end = [&](int axis, bool most) {
      const std::vector<Field> range = size[axis].isList() ? size[axis].items(2, 2) : std::vector{size[axis]};
      return (most ? range.back() : range.front()).number();
    };
    if (floorM_)
      return floorM_->x * floorM_->y >= square(kTightest) * end(0, false) * end(2, false) &&
             floorM_->y >= kTightest * std::min(end(0, false), end(2, false));
    return kind_.kind == nullptr || std::min(end(0, true), end(2, true)) >= kind_.kind->leastFloorM;
  }

  [[nodiscard]] bool canChoose(const std::string& key) const {
    const Lexicon& lexicon = vocabulary_.lexicon();
    return !lexicon.everywhere.has(key) && !lexicon.qualities.has(key) && !lexicon.isPartOfAnyRoom(key);
  }

  [[nodiscard]] int distinctiveSaid(const Pattern& pattern, const Names& beyond = {}) const {
    return static_cast<int>(std::ranges::count_if(pattern.keys, [&](const std::string& key) {
      return said_.contains(key) && canChoose(key) && !contains(beyond, key) &&
             std::ranges::none_of(vocabulary_.patterns(), [&](const Pattern& other) {
               return &other != &pattern && contains(other.keys, key);
             });
    }));
  }

  [[nodiscard]] int scoreByKind(const Pattern& pattern) const {
    Names words = kind_.kind->like;
    words.push_back(keyOf(kind_.kind->id));
    // A "street of houses" is not just any street, nor "FERRY - LOUNGE" any lounge.
    words.push_back((kind_.qualifier == nullptr ? "" : keyOf(kind_.qualifier->words) + " ") + keyOf(kind_.name));
    const auto isSaidBy = [&](auto says) {
      return std::ranges::any_of(words, [&](const std::string& word) {
        return std::ranges::any_of(pattern.keys, [&](const std::string& key) { return says(key, word); });
      });
    };
    if (!isSaidBy(endsWithWords)) return 0;
    // A "kelp forest" is a forest only with its own words; the pattern called just "forest" needs none.
    return 2 * distinctiveSaid(pattern, words) + (isSaidBy(std::equal_to<std::string_view>()) ? 1 : 0);
  }

  [[nodiscard]] int scoreByWords(const Pattern& pattern) const {
    const auto wordsOf = [](const Pattern& one) {
      std::set<std::string> words;
      for (const Token& token : tokenize(one.source["description"].text(""))) words.insert(token.base);
      return words;
    };
    std::set<std::string> own = wordsOf(pattern);
    std::erase_if(own, [&](const std::string& word) { return !said_.contains(word) || !canChoose(word); });
    for (const Pattern& other : vocabulary_.patterns()) {
      if (&other == &pattern || own.empty()) continue;
      for (const std::string& word : wordsOf(other)) own.erase(word);
    }
    // A "bus station" is no bus.
    Names vehicles;
    for (const auto& [name, kind] : vocabulary_.kinds().all()) {
      if (kind->isVehicle) vehicles.push_back(name);
    }
    return 2 * distinctiveSaid(pattern, vehicles) + (own.size() >= 2 ? 1 : 0);
  }

  const Vocabulary& vocabulary_;
  KindSaid kind_;
  std::optional<Vec2> floorM_;
  std::set<std::string> said_;
};

/// A measure that stands alone belongs to what was named just before it.
Vec3 sizeOf(const Description& description, const Phrase* place, const Vocabulary& vocabulary) {
  Vec3 sizeM(0);
  bool isOfAPiece = false;
  for (const Phrase& phrase : description.phrases) {
    if (!phrase.words.empty() || phrase.mark == '.') {
      const bool isThePlace =
          &phrase == place || vocabulary.lexicon().regions.has(phrase.head()) ||
          (place == nullptr && &phrase == description.phrases.data() && !vocabulary.pieces().atEnd(phrase.words));
      isOfAPiece = !isThePlace && !phrase.words.empty();
    }
    if (!isOfAPiece) sizeM = glm::max(sizeM, phrase.sizeM);
  }
  return sizeM.z > sizeM.x ? Vec3(sizeM.z, sizeM.y, sizeM.x) : sizeM;
}

/// With no kind, the phrase that chose the pattern names the place, unless it is a thing too: "a starship", not "kelp".
void nameByItsPattern(Place& place, const Description& description, const Vocabulary& vocabulary) {
  for (const Phrase& phrase : description.phrases) {
    const Tokens words = phrase.words;
    const size_t asAThing = lengthOf(vocabulary.pieces().atEnd(words));
    for (size_t length = words.size(); length > asAThing && !phrase.isNegated; --length) {
      if (!contains(place.pattern->keys, keyOf(words.last(length)))) continue;
      std::tie(place.phrase, place.name) = std::pair(&phrase, words.last(length));
      return;
    }
  }
}

/// Whether the name that a kind was guessed from is one of the pattern's own. A "castle parapet" is not its "castle".
bool goesByTheGuess(const Pattern* pattern, const KindSaid& kind) {
  return pattern != nullptr && kind.isAGuess && &kind.name.back() == &kind.phrase->words.back() &&
         contains(pattern->keys, keyOf(kind.name));
}

Place placeOfKind(KindSaid kind, const Description& description, const Vocabulary& vocabulary,
                  std::optional<bool> askedIndoors) {
  if (kind.kind != nullptr && description.indoors == !kind.kind->indoors) {
    if (const Kind* other = vocabulary.counterpartOf(*kind.kind)) kind.kind = other;
  }
  Place place{.kind = kind.kind,
              .phrase = kind.phrase,
              .name = kind.name,
              .sizeM = sizeOf(description, kind.phrase, vocabulary),
              .qualifier = kind.qualifier};
  std::optional<bool> indoors = description.indoors;
  if (kind.kind != nullptr && (!indoors || kind.kind->isVehicle)) indoors = kind.kind->indoors;

  const Chooser chooser(description, vocabulary, kind,
                        place.sizeM.z > 0 ? std::optional(Vec2(place.sizeM.x, place.sizeM.z)) : std::nullopt);
  if (askedIndoors) place.pattern = chooser.choose(askedIndoors);
  // A room full of named things has some word of every pattern in it.
  if (place.pattern == nullptr && (kind.kind != nullptr || indoorVotes(description, vocabulary) < kAFullRoom))
    place.pattern = chooser.choose(indoors);
  if (place.kind == nullptr && place.pattern != nullptr) nameByItsPattern(place, description, vocabulary);
  place.indoors = place.pattern != nullptr
                      ? place.pattern->indoors
                      : askedIndoors.value_or(indoors.value_or(indoorVotes(description, vocabulary) >= 0));
  return place;
}

}  // namespace

const Kind* kindOfALoneWord(const Phrase& phrase, const Vocabulary& vocabulary) {
  if (phrase.words.size() != 1 || !phrase.isBare() || phrase.isListed || phrase.isNegated || phrase.sentence > 0 ||
      phrase.words[0].isPlural())
    return nullptr;
  const Kind* const* kind = vocabulary.kinds().find(keyOf("EXT. " + phrase.head()));
  return kind != nullptr ? *kind : nullptr;
}

const Pattern* patternOf(const Kind& kind, std::optional<Vec2> floorM, const Vocabulary& vocabulary) {
  const std::vector<Token> name = tokenize(keyOf(kind.id));
  return Chooser({}, vocabulary, {.kind = &kind, .name = name}, floorM).choose(kind.indoors);
}

Place placeOf(const Description& description, const Vocabulary& vocabulary, std::optional<bool> askedIndoors) {
  const KindSaid kind = kindOf(description, vocabulary);
  Place place = placeOfKind(kind, description, vocabulary, askedIndoors);
  // A name that a pattern goes by needs no guess, and that pattern comes before the guess's own.
  if (kind.isAGuess && !goesByTheGuess(place.pattern, kind)) {
    const Place byWords = placeOfKind({}, description, vocabulary, askedIndoors);
    if (goesByTheGuess(byWords.pattern, kind)) return byWords;
  }
  place.isAGuess = kind.isAGuess && !goesByTheGuess(place.pattern, kind);
  return place;
}

}  // namespace backlot::words
