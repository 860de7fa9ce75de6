#include "script/implied.h"

#include <algorithm>

#include "words/phrases.h"

namespace backlot::script {
namespace {

using words::Token;
using words::Tokens;

/// A piece with the tag "for texting" is what someone texts with.
constexpr std::string_view kPurpose = "for ";

void addOnce(Names& props, const std::string& prop) {
  const std::vector<words::Token> tokens = words::tokenize(prop);
  if (tokens.empty()) return;
  const std::string& head = tokens.back().base;
  if (std::ranges::none_of(props, [&](const std::string& one) { return words::keyOf(one).ends_with(head); }))
    props.push_back(prop);
}

/// WordNet lacks the newer verbs, whose forms are regular.
bool isAFormOf(const std::string& word, const std::string& gerund, const words::WordNet& wordNet) {
  const std::string base = wordNet.baseOf(words::WordClass::Verb, gerund);
  if (!base.empty()) return wordNet.baseOf(words::WordClass::Verb, word) == base;
  const std::string stem = gerund.substr(0, gerund.rfind("ing"));
  return word == gerund || word == stem + "s" || word == stem + "ed";
}

/// Whether someone does what the word after these says: "Maya is still", "she sits down and".
bool endsInADoer(Tokens before, const Names& cast, const words::Lexicon& lexicon) {
  const auto isSomeone = [&](const Token& token) {
    return !token.isOwner && (lexicon.people.has(token.base) || (token.isCapital && contains(cast, token.word)));
  };
  while (!before.empty() &&
         (lexicon.helpers.has(before.back().base) || lexicon.action.adverbs.has(before.back().base) ||
          (before.back().word.ends_with("ly") && !isSomeone(before.back()))))
    before = before.first(before.size() - 1);
  if (before.empty()) return false;
  const Token& last = before.back();
  const bool goesOn = last.word == "," || lexicon.action.joins.has(last.base) || lexicon.postures.has(last.base);
  return isSomeone(last) || (goesOn && std::ranges::any_of(before, isSomeone));
}

void addWhatIsUsed(Names& props, Tokens tokens, const Names& cast, const words::Vocabulary& vocabulary) {
  const auto& pieces = vocabulary.pieces().all();
  for (size_t at = 1; at < tokens.size(); ++at) {
    if (!endsInADoer(tokens.first(at), cast, vocabulary.lexicon())) continue;
    for (auto use = pieces.lower_bound(std::string(kPurpose)); use != pieces.end() && use->first.starts_with(kPurpose);
         ++use) {
      if (isAFormOf(tokens[at].word, use->first.substr(kPurpose.size()), vocabulary.wordNet()))
        addOnce(props, use->second.front().entry->name);
    }
  }
}

/// "The flashlight beam", "a lantern's glow" and "the beam of a flashlight". The lamp that any room has is no prop.
void addWhatShines(Names& props, const words::Description& description, const words::Vocabulary& vocabulary) {
  const words::Lexicon& lexicon = vocabulary.lexicon();
  const auto isInTheHand = [&](const words::Naming& one) {
    return vocabulary.catalog().recipes().at(one.entry->ref).place.on == kit::Mount::Surface;
  };
  for (const words::Phrase& phrase : description.phrases) {
    if (!lexicon.intangibles.has(phrase.head()) || phrase.isNegated ||
        lengthOf(vocabulary.pieces().atEnd(phrase.words)) > 1)
      continue;
    Tokens source = Tokens(phrase.words).first(phrase.words.size() - 1);
    const words::Phrase* next = &phrase == &description.phrases.back() ? nullptr : &phrase + 1;
    if (next != nullptr && next->link == words::Link::Of && !next->isBare()) source = next->words;
    const auto piece = vocabulary.pieces().atEnd(source);
    if (piece && !source.back().isPlural() && !lexicon.everywhere.has(source.back().base) &&
        !lexicon.qualities.atEnd(source) && !lexicon.isPartOfAnyRoom(source.back().base) &&
        std::ranges::any_of(*piece->value, isInTheHand))
      addOnce(props, keyOf(source.last(piece->length)));
  }
}

}  // namespace

void addImpliedProps(Names& props, const std::string& sentence, const Names& cast,
                     const words::Vocabulary& vocabulary) {
  addWhatIsUsed(props, words::tokenize(sentence), cast, vocabulary);
  addWhatShines(props, words::describe(sentence, vocabulary), vocabulary);
}

}  // namespace backlot::script
