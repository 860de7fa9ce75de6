#include "words/naming.h"

#include <algorithm>

namespace backlot::words {
namespace {

using Namings = std::vector<Naming>;

std::string kitOf(const std::string& ref) { return ref.substr(0, ref.rfind('.')); }

class Namer {
 public:
  Namer(const Leaning& leaning, const Vocabulary& vocabulary)
      : leaning_(leaning), vocabulary_(vocabulary), lexicon_(vocabulary.lexicon()), wordNet_(vocabulary.wordNet()) {}

  [[nodiscard]] std::optional<Meaning> of(Tokens words) const {
    if (words.empty()) return std::nullopt;
    const auto match = vocabulary_.pieces().atEnd(words);
    const Tokens modifiers = words.first(words.size() - 1);
    if (lengthOf(match) > 1) {
      // A "flat-screen TV" that is on a cabinet is not the one that hangs on a wall.
      const Namings* plain = vocabulary_.pieces().find(words.back().base);
      const bool isItsOwnName = std::ranges::any_of(*match->value, &Naming::isOwnName) &&
                                !lexicon_.stuffs.has(words[words.size() - match->length].base);
      const bool yields = plain != nullptr && !isItsOwnName && !anyIsMounted(*match->value) && anyIsMounted(*plain) &&
                          !lexicon_.mounts.anywhereIn(words.last(match->length));
      Meaning meaning = yields ? named(*plain, words, 1) : named(*match->value, words, match->length);
      meaning.isStandIn = false;
      return meaning;
    }
    // "A bean bag seat", "a dollhouse miniature", "a door ajar".
    const bool saysLittle =
        lexicon_.wholes.has(words.back().base) || (!match && !wordNet_.has(WordClass::Noun, words.back().base));
    if (saysLittle && vocabulary_.pieces().atEnd(modifiers) && !lexicon_.qualities.atEnd(modifiers) &&
        wordNet_.knows(words.back().word))
      return of(modifiers);
    if (isACompound(words)) {
      if (std::optional<Meaning> near = firstOf(wordNet_.kinOf(keyOf(words.last(2)), match ? 0 : 1), words, true))
        return near;
    }
    // "A glass" is not the table that is tagged as being of glass.
    Namings namings = match ? *match->value : Namings();
    if (lexicon_.qualities.has(words.back().base))
      std::erase_if(namings,
                    [&](const Naming& one) { return one.entry->role == "furniture" || one.entry->role == "seat"; });
    if (namings.empty()) namings = endingIn(words);
    // A "bed" in a hospital can be its hospital bed.
    for (const std::string& place : namings.empty() ? Names() : leaning_.place) {
      if (const Namings* own = vocabulary_.pieces().find(place + " " + words.back().base)) {
        std::ranges::copy_if(*own, std::back_inserter(namings),
                             [&](const Naming& one) { return contains(leaning_.refs, one.entry->ref); });
      }
    }
    return namings.empty() ? standInFor(words) : named(namings, words, 1);
  }

 private:
  /// Its last two words are one name, as in "deck chair" and not in "red chair".
  [[nodiscard]] bool isACompound(Tokens words) const {
    if (words.size() < 2) return false;
    const Tokens modifiers = words.first(words.size() - 1);
    const Token& last = modifiers.back();
    const bool endsAHyphenation = modifiers.size() > 1 && modifiers[modifiers.size() - 2].joinsNext;
    const bool describes = last.isOwner || (lexicon_.describes(last) && !wordNet_.isTangible(last.word));
    return !endsAHyphenation && !describes && !lexicon_.qualities.atEnd(modifiers) &&
           !lexicon_.mounts.atEnd(modifiers) && !lexicon_.widthsM.has(keyOf(words.last(2))) &&
           !wordNet_.has(WordClass::Adjective, last.word);
  }

  [[nodiscard]] int scoreOf(const Naming& naming, Tokens modifiers, const std::string& head) const {
    const kit::Entry& entry = *naming.entry;
    const Names words = wordsOf(entry);
    const kit::Mount mount = vocabulary_.catalog().recipes().at(entry.ref).place.on;
    const auto sharesAKit = [&](const std::string& ref) { return kitOf(ref) == kitOf(entry.ref); };
    const auto era = lexicon_.eras.anywhereIn(modifiers);
    const bool standsAnywhere = leaning_.mount == kit::Mount::Surface && naming.isOwnName &&
                                mount == kit::Mount::Floor && entry.role == "dressing";
    const std::vector<Token> name = tokenize(entry.name);
    const auto isInItsName = [&](const std::string& base) { return std::ranges::count(name, base, &Token::base) > 0; };
    int score =
        (naming.isOwnName ? 8 : 0) + (isInItsName(head) ? 3 : 0) + (contains(leaning_.refs, entry.ref) ? 10 : 0) +
        (std::ranges::any_of(leaning_.refs, sharesAKit) ? 1 : 0) + (entry.isForIndoors() == leaning_.indoors ? 9 : 0) +
        (mount == leaning_.mount || standsAnywhere ? 30 : 0) + (entry.role == "shell" ? -40 : 0) +
        (std::ranges::any_of(leaning_.place, isInItsName) ? 12 : 0) +
        (era && contains(*era->value, lastPart(kitOf(entry.ref))) ? 11 : 0) -
        std::min(static_cast<int>(name.size()), 3);
    // Whoever brought a model in under this name means it, wherever the library's would go.
    if (entry.isImported && naming.isOwnName) score += 60;
    if (entry.role == "furniture" && mount == kit::Mount::Wall && leaning_.mount != mount) score -= 8;
    const Names* homely = leaning_.indoors ? lexicon_.eras.find("household") : nullptr;
    if (homely != nullptr && contains(*homely, lastPart(kitOf(entry.ref)))) score += 4;
    // A colour, a stuff or a size can be given to any piece, so it says less of which is meant.
    for (const Token& word : modifiers) {
      const bool isPlain = lexicon_.stuffs.has(word.base) || lexicon_.colors.has(word.base) ||
                           lexicon_.sizes.has(word.base) || lexicon_.eras.has(word.base);
      if (contains(words, word.base)) score += (isPlain ? 2 : 12) + (isInItsName(word.base) ? 8 : 0);
    }
    return score;
  }

  [[nodiscard]] bool anyIsMounted(const Namings& namings) const {
    return std::ranges::any_of(namings, [&](const Naming& one) {
      return vocabulary_.catalog().recipes().at(one.entry->ref).place.on == leaning_.mount;
    });
  }

  [[nodiscard]] Naming bestOf(const Namings& namings, Tokens modifiers, const std::string& head) const {
    return std::ranges::max(namings, {}, [&](const Naming& one) { return scoreOf(one, modifiers, head); });
  }

  /// For a bare "wheel", whatever has a name that ends so; for a "towel rack", those of them that speak of towels.
  [[nodiscard]] Namings endingIn(Tokens words) const {
    Namings found;
    const bool isTold = isACompound(words);
    for (const auto& [name, namings] : vocabulary_.pieces().all()) {
      if (!endsWithWords(name, words.back().base)) continue;
      std::ranges::copy_if(namings, std::back_inserter(found), [&](const Naming& one) {
        return isTold ? contains(wordsOf(*one.entry), words[words.size() - 2].base) : one.isOwnName;
      });
    }
    return found;
  }

  [[nodiscard]] Meaning named(const Namings& namings, Tokens words, size_t length) const {
    const Tokens modifiers = words.first(words.size() - length);
    const std::string key = keyOf(words.last(length));
    const Naming best = bestOf(namings, modifiers, words.back().base);
    const Names own = wordsOf(*best.entry);
    Meaning meaning{best.entry, vocabulary_.answering(key), best.isPlural,
                    length == 1 && isACompound(words) && !contains(own, modifiers.back().base)};
    // "Round tables" are not answered by the square ones that the place has.
    if (std::ranges::any_of(modifiers, [&](const Token& word) { return contains(own, word.base); }))
      meaning.anyOf = {best.entry->ref};
    // Nor is "a tree" answered by a log that is a "fallen tree", or by a "mug tree".
    const kit::RecipeBook& recipes = vocabulary_.catalog().recipes();
    std::erase_if(meaning.anyOf, [&](const std::string& ref) {
      const kit::Entry& other = vocabulary_.catalog().entry(ref);
      if (std::ranges::count(namings, &other, &Naming::entry) > 0) return false;
      return !endsWithWords(keyOf(other.name), key) ||
             (other.role != best.entry->role && recipes.at(ref).place.on != recipes.at(best.entry->ref).place.on);
    });
    return meaning;
  }

  /// The piece that the earliest of the names is, as a stand-in. A broad word such as "instrument" is
  /// a tag in one sense only, so `byOwnName` passes over one-word tags.
  [[nodiscard]] std::optional<Meaning> firstOf(const Names& names, Tokens words, bool byOwnName = false) const {
    for (const std::string& name : names) {
      const Namings* namings = vocabulary_.pieces().find(keyOf(name));
      if (namings == nullptr || lexicon_.qualities.has(name) || lexicon_.isPartOfAnyRoom(name) ||
          lexicon_.wholes.has(name))
        continue;
      Namings fit = *namings;
      std::erase_if(fit, [&](const Naming& one) {
        return one.entry->role == "shell" || (leaning_.indoors && !one.entry->isForIndoors() && name != "tree") ||
               (byOwnName && !one.isOwnName && name.find(' ') == std::string::npos);
      });
      if (fit.empty()) continue;
      const Naming best = bestOf(fit, words, name);
      return Meaning{best.entry, {best.entry->ref}, best.isPlural, true};
    }
    return std::nullopt;
  }

  /// "Nightstand" is "night stand", and a "storybook" is at least a book.
  [[nodiscard]] Names splitsOf(const std::string& word) const {
    constexpr size_t kShortest = 3;
    Names splits;
    Names heads;
    for (size_t at = kShortest; at + kShortest <= word.size(); ++at) {
      if (!wordNet_.knows(word.substr(0, at))) continue;
      splits.push_back(word.substr(0, at) + " " + word.substr(at));
      if (word.size() - at > kShortest && !wordNet_.knows(word)) heads.push_back(word.substr(at));
    }
    std::ranges::move(heads, std::back_inserter(splits));
    return splits;
  }

  [[nodiscard]] std::optional<Meaning> standInFor(Tokens words) const {
    const std::string noun = wordNet_.baseOf(WordClass::Noun, words.back().word);
    Names names = splitsOf(words.back().base);
    if (words.size() > 1) names.insert(names.begin(), words[words.size() - 2].word + words.back().base);
    if (std::optional<Meaning> meaning = firstOf(names, words)) return meaning;
    if (!wordNet_.isTangible(noun)) return std::nullopt;
    if (std::optional<Meaning> meaning = firstOf(wordNet_.kinOf(noun, 0), words, isACompound(words))) return meaning;
    if (std::optional<Meaning> meaning = firstOf(wordNet_.kinOf(noun, 2), words, true)) return meaning;
    if (isACompound(words)) return std::nullopt;
    // Plants have many ranks over them, and any plant is near another.
    if (wordNet_.sortOf(noun) == Sort::Plant)
      return firstOf({contains(wordNet_.kinOf(noun, 6), "tree") ? "tree" : "plant"}, words);
    return firstOf(wordNet_.kindsOf(noun, 2), words, true);
  }

  const Leaning& leaning_;
  const Vocabulary& vocabulary_;
  const Lexicon& lexicon_;
  const WordNet& wordNet_;
};

/// The word that makes it a likeness, if any: "a toy elephant", "an elephant toy", "a plush frog" but no "plush sofa".
std::optional<Meaning> likenessIn(Tokens words, const Leaning& leaning, const Vocabulary& vocabulary) {
  const Lexicon& lexicon = vocabulary.lexicon();
  const auto last = lexicon.likenesses.atEnd(words);
  const Tokens subject = words.first(words.size() - lengthOf(last));
  const auto said = last ? last : lexicon.likenesses.anywhereIn(subject);
  if (!said || subject.empty() || lengthOf(vocabulary.pieces().atEnd(words)) > 1) return std::nullopt;
  const bool isAnAnimal = vocabulary.wordNet().sortOf(subject.back().base) == Sort::Animal;
  if (*said->value && !isAnAnimal) return std::nullopt;

  std::optional<Meaning> meaning = Namer({.indoors = false}, vocabulary).of(subject);
  if (meaning && !meaning->isStandIn &&
      (isAnAnimal || contains(Names{"vehicle", "building"}, meaning->entry->role) || !meaning->entry->isForIndoors())) {
    meaning->isALikeness = true;
    return meaning;
  }
  if (!isAnAnimal) return std::nullopt;
  const bool isSoft =
      std::ranges::any_of(words, [&](const Token& word) { return vocabulary.pieces().has(word.base + " toy"); });
  meaning = Namer(leaning, vocabulary).of(tokenize(isSoft ? "plush toy" : "figurine"));
  if (meaning) meaning->isStandIn = true;
  return meaning;
}

}  // namespace

Names wordsOf(const kit::Entry& entry) {
  Names words;
  for (const Token& token : tokenize(entry.name + " " + joined(entry.tags, " "))) words.push_back(token.base);
  return words;
}

bool goesBy(const kit::Entry& entry, const std::string& head) {
  return keyOf(entry.name).ends_with(head.size() > 3 ? head : " " + head) || keyOf(entry.name) == head ||
         std::ranges::any_of(entry.tags, [&](const std::string& tag) { return endsWithWords(keyOf(tag), head); });
}

std::optional<Meaning> meaningOf(Tokens words, const Leaning& leaning, const Vocabulary& vocabulary) {
  if (std::optional<Meaning> likeness = likenessIn(words, leaning, vocabulary)) return likeness;
  return Namer(leaning, vocabulary).of(words);
}

}  // namespace backlot::words
