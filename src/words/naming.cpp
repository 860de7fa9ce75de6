#include "words/naming.h"

#include <algorithm>

namespace backlot::words {
namespace {

std::string kitOf(const std::string& ref) { return ref.substr(0, ref.rfind('.')); }

/// Every word of every name that it goes by.
Names wordsOf(const kit::Entry& entry) {
  Names words;
  for (const Token& token : tokenize(entry.name + " " + joined(entry.tags, " "))) words.push_back(token.base);
  return words;
}

/// "Lanterns sway", "a lamp swings", "a stove burning": a verb that the lists do not know, after a piece's name.
Tokens withoutItsVerb(const Phrase& phrase, const Vocabulary& vocabulary) {
  const Tokens words = phrase.words;
  for (size_t length = 1; length < words.size(); ++length) {
    const auto match = vocabulary.pieces().atEnd(words.first(length));
    if (!match || words[length - 1].isOwner || vocabulary.lexicon().describes(words[length - 1])) continue;
    if (const auto whole = vocabulary.pieces().atEnd(words); whole && words.size() - whole->length < length) break;
    const Token& next = words[length];
    const bool isAParticiple = (next.word.ends_with("ing") || next.word.ends_with("ed")) && length + 1 == words.size();
    const bool agrees =
        next.isPlural() && phrase.determiner != Determiner::None && phrase.mark == '.' && !phrase.isListed;
    if (words[length - 1].isPlural() || isAParticiple || agrees) return words.first(length);
  }
  return words;
}

int scoreOf(const Naming& naming, Tokens modifiers, const Leaning& leaning, const Vocabulary& vocabulary) {
  const kit::Entry& entry = *naming.entry;
  const Names words = wordsOf(entry);
  const kit::Mount mount = vocabulary.catalog().recipes().at(entry.ref).place.on;
  const auto sharesAKit = [&](const std::string& ref) { return kitOf(ref) == kitOf(entry.ref); };
  return (naming.isOwnName ? 4 : 0) + (contains(leaning.refs, entry.ref) ? 6 : 0) +
         (std::ranges::any_of(leaning.refs, sharesAKit) ? 1 : 0) + (entry.isForIndoors() == leaning.indoors ? 5 : 0) +
         (leaning.isOnASurface && mount == kit::Mount::Surface ? 8 : 0) + (entry.role == "shell" ? -20 : 0) +
         7 * static_cast<int>(
                 std::ranges::count_if(modifiers, [&](const Token& word) { return contains(words, word.base); }));
}

/// For a bare "wheel", whatever has a name that ends so.
std::vector<Naming> namingsEndingIn(const std::string& key, const Vocabulary& vocabulary) {
  std::vector<Naming> found;
  for (const auto& [name, namings] : vocabulary.pieces().all()) {
    if (endsWithWords(name, key)) std::ranges::copy_if(namings, std::back_inserter(found), &Naming::isOwnName);
  }
  return found;
}

}  // namespace

std::optional<Meaning> meaningOf(const Phrase& phrase, const Leaning& leaning, const Vocabulary& vocabulary) {
  const Lexicon& lexicon = vocabulary.lexicon();
  const Tokens words = withoutItsVerb(phrase, vocabulary);
  if (words.empty()) return std::nullopt;
  const auto match = vocabulary.pieces().atEnd(words);
  const size_t length = match ? match->length : 1;
  if (length == 1 && lexicon.qualities.has(words.back().base) && !words.back().isPlural() &&
      (!match || phrase.determiner == Determiner::None)) {
    return std::nullopt;
  }
  const Tokens modifiers = words.first(words.size() - length);
  const bool isCompound = !modifiers.empty() && !lexicon.describes(modifiers.back());
  const std::string key = keyOf(words.last(length));
  const std::vector<Naming> namings =
      match ? *match->value : (isCompound ? std::vector<Naming>() : namingsEndingIn(key, vocabulary));
  if (namings.empty()) return std::nullopt;

  const Naming best =
      std::ranges::max(namings, {}, [&](const Naming& one) { return scoreOf(one, modifiers, leaning, vocabulary); });
  Meaning meaning{best.entry, vocabulary.answering(key), words.back(), best.isPlural,
                  isCompound && !contains(wordsOf(*best.entry), modifiers.back().base)};
  // "Round tables" are not answered by the square ones that the place has.
  const auto isTold = [&](const Token& word) { return contains(wordsOf(*best.entry), word.base); };
  if (phrase.isNegated) return meaning;
  if (std::ranges::any_of(modifiers, isTold)) meaning.anyOf = {best.entry->ref};
  // Nor is "a tree" answered by a log that is a "fallen tree", or by a "mug tree".
  const kit::RecipeBook& recipes = vocabulary.catalog().recipes();
  std::erase_if(meaning.anyOf, [&](const std::string& ref) {
    const kit::Entry& other = vocabulary.catalog().entry(ref);
    if (std::ranges::count(namings, &other, &Naming::entry) > 0) return false;
    return !endsWithWords(keyOf(other.name), key) ||
           (other.role != best.entry->role && recipes.at(ref).place.on != recipes.at(best.entry->ref).place.on);
  });
  return meaning;
}

std::vector<const kit::Entry*> search(const std::string& text, const Vocabulary& vocabulary) {
  const std::vector<Token> wanted = tokenize(text);
  const std::string key = keyOf(wanted);
  std::vector<std::pair<int, const kit::Entry*>> found;
  for (const kit::Entry* entry : vocabulary.catalog().entries()) {
    const std::string name = keyOf(entry->name);
    const Names words = wordsOf(*entry);
    const std::string rest =
        " " + keyOf(entry->ref + " " + entry->shelf + " " + entry->role + " " + entry->description);
    const bool isATag = std::ranges::any_of(entry->tags, [&](const std::string& tag) { return keyOf(tag) == key; });
    int score = name == key ? 100 : (endsWithWords(name, key) ? 50 : 0) + (isATag ? 30 : 0);
    const bool hasEveryWord = std::ranges::all_of(wanted, [&](const Token& word) {
      score += contains(words, word.base) ? 10 : 0;
      return word.isMark || contains(words, word.base) || rest.find(" " + word.base) != std::string::npos;
    });
    if (hasEveryWord) found.emplace_back(-score, entry);
  }
  std::ranges::stable_sort(found, {}, [](const auto& one) { return one.first; });
  std::vector<const kit::Entry*> entries;
  entries.reserve(found.size());
  for (const auto& [score, entry] : found) entries.push_back(entry);
  return entries;
}

}  // namespace backlot::words
