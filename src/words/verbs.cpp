#include "words/verbs.h"

#include <algorithm>

#include "words/quantities.h"

namespace backlot::words {
namespace {

/// What comes after the word.
enum class Next { End, Link, Determiner, Verb, Word };

struct Candidate {
  Part part;
  bool isListed;
  bool isAName;  ///< Of a piece or a place too.
  Next next;
};

Form formOf(const std::string& word, const std::string& base, const Lexicon& lexicon) {
  if (word == "are" || word == "were" || word == "have") return Form::Plural;
  if (lexicon.helpers.has(singular(word)) || (word != base && word.ends_with('s'))) return Form::Finite;
  // A past tense is read as a participle, which places a thing just as well.
  return word != base || word == "set" || word == "put" || word == "spread" ? Form::Participle : Form::Plural;
}

/// WordNet lacks a few of the listed verbs, such as "showcase".
std::string verbBaseOf(const std::string& word, const Vocabulary& vocabulary) {
  const Glossary<Link>& verbs = vocabulary.lexicon().verbs;
  if (verbs.has(word)) return word;
  std::string base = vocabulary.wordNet().baseOf(WordClass::Verb, word);
  for (const std::string_view ending : {"es", "ed", "ing"}) {
    const std::string stem = word.substr(0, word.size() - ending.size()) + "e";
    if (base.empty() && word.ends_with(ending) && verbs.has(stem)) base = stem;
  }
  return base;
}

Next whatOpens(Tokens tokens, const Vocabulary& vocabulary) {
  const Lexicon& lexicon = vocabulary.lexicon();
  if (tokens.empty() || tokens[0].isMark) return Next::End;
  if (tokens[0].joinsNext) return Next::Word;
  const std::string& word = tokens[0].word;
  if (const auto link = lexicon.links.atStart(tokens)) {
    const bool ends = *link->value < Link::With || *link->value == Link::Of;
    return ends && *link->value != Link::Other ? Next::End : Next::Link;
  }
  if (lexicon.asides.atStart(tokens) || (word.ends_with("ly") && vocabulary.wordNet().has(WordClass::Adverb, word)))
    return Next::Link;
  if (lexicon.determiners.atStart(tokens) || countAt(tokens, lexicon) || word == "it" || word == "them")
    return Next::Determiner;
  const std::string base = verbBaseOf(word, vocabulary);
  const Link* link = lexicon.verbs.find(base);
  if (link != nullptr && *link >= Link::Around && word.ends_with("ing")) return Next::Link;  // "Placed facing it"
  const bool isFinite = lexicon.helpers.has(tokens[0].base) || (lexicon.verbs.has(base) && word == base + "s");
  return isFinite ? Next::Verb : Next::Word;
}

bool isAName(const Token& token, const Vocabulary& vocabulary) {
  const Lexicon& lexicon = vocabulary.lexicon();
  const bool isListed = vocabulary.pieces().has(token.base) || vocabulary.kinds().has(token.base) ||
                        lexicon.isPartOfAnyRoom(token.base) || lexicon.pronouns.has(token.base);
  const bool onlyDescribes = lexicon.qualities.has(token.base) ||
                             (token.word.ends_with("ed") && !vocabulary.wordNet().has(WordClass::Noun, token.word));
  return (isListed && !onlyDescribes) || token.base == "stand";
}

/// One more thing that someone does: "enters and crosses to the door", "shuts the door, then heads toward the stairs".
bool goesOnDoing(const Candidate& verb, Tokens tokens, std::span<const Part> sentence, const Lexicon& lexicon) {
  if (verb.part.form != Form::Finite || !lexicon.deeds.has(tokens[0].base) || tokens.size() < 2 || sentence.empty())
    return false;
  // Steps can lead to a door, so they are a verb only where another has come before.
  const auto isDoing = [](const Part& part) { return part.isFinite() && part.link == Link::Other; };
  return lexicon.action.towards.has(tokens[1].base) &&
         (lexicon.action.alsoThings.has(tokens[0].base) ? std::ranges::any_of(sentence, isDoing)
                                                        : sentence.back().role != Part::Role::Noun);
}

/// With no noun phrase begun: ", holding a vase", "and displays two books", "is placed".
bool opensWithAVerb(const Candidate& verb, std::span<const Part> sentence) {
  const Part* last = sentence.empty() ? nullptr : &sentence.back();
  const bool followsAVerb = last != nullptr && last->role == Part::Role::Verb;
  if (verb.next == Next::Determiner) return true;
  if (verb.next == Next::Word) return verb.isListed && verb.part.link == Link::Holding && !verb.isAName;
  if (verb.part.form == Form::Participle)
    return !verb.isAName && (verb.isListed || verb.next == Next::Link || followsAVerb);
  const bool followsANoun = last != nullptr && (last->role == Part::Role::Noun || last->is(Link::Which));
  return verb.next != Next::Verb &&
         (verb.isListed ? !verb.isAName || followsANoun : verb.next == Next::Link && followsANoun);
}

bool hasAPluralSubject(std::span<const Part> sentence) {
  const auto verb = std::find_if(sentence.rbegin(), sentence.rend(),
                                 [](const Part& part) { return part.isFinite() || part.is(Link::With); });
  const bool isFronted = !sentence.empty() && saysWhere(sentence.back().link) && verb == sentence.rend();
  if (verb != sentence.rend() && verb->is(Link::With)) return false;  // A list has no verb to come.
  return isFronted || std::any_of(sentence.rbegin(), verb, [](const Part& part) { return part.is(Link::And); });
}

/// "The lamp stands", and not "three music stands".
bool isAFiniteVerb(const Candidate& verb, const Phrase& subject, bool isAPiece, const Lexicon& lexicon) {
  if (subject.isSingular() || (subject.words.back().isPlural() && verb.isListed)) return true;
  if (subject.count) return false;
  if (verb.next == Next::Link && (lexicon.intangibles.has(subject.head()) || (!verb.isAName && !isAPiece))) return true;
  return verb.next == Next::Determiner || (verb.isListed && verb.next != Next::End) ||
         (!verb.isAName && !subject.isBare() && (verb.isListed || verb.next == Next::Link));
}

/// "Two lamps stand", and not "a lamp stand".
bool isAPlainVerb(const Candidate& verb, const Lead& lead, bool isAPiece) {
  const Phrase& subject = lead.phrase;
  if (subject.words.back().isPlural())
    return verb.isListed ? verb.next != Next::Word || !subject.isSingular() : !verb.isAName && !subject.isSingular();
  if (!verb.isListed) return false;
  if (!verb.isAName && isAPiece && (verb.next == Next::Link || hasAPluralSubject(lead.sentence))) return true;
  return verb.next == Next::Determiner || (verb.next != Next::Word && hasAPluralSubject(lead.sentence));
}

/// Whether the phrase stands where a clause's subject does.
bool opensAClause(const Lead& lead) {
  if (lead.sentence.empty() || lead.sentence.back().is(Link::Break)) return true;
  if (!lead.sentence.back().joins()) return false;
  // After "In the dark,", or after another clause that lists nothing.
  const auto lists = [](const Part& part) { return part.link == Link::With || part.link == Link::Holding; };
  return std::ranges::none_of(lead.sentence, lists) &&
         (std::ranges::any_of(lead.sentence, &Part::isFinite) ||
          (lead.sentence.front().role != Part::Role::Noun && lead.sentence.back().role == Part::Role::Comma));
}

/// Whether the two words are the name of one thing: "oil drums", "door handles".
bool areOneName(const Token& first, const Token& second, const Vocabulary& vocabulary) {
  const std::string key = first.base + " " + second.base;
  return vocabulary.pieces().has(key) || vocabulary.wordNet().has(WordClass::Noun, key) ||
         vocabulary.lexicon().parts.has(second.base);
}

/// Whether a verb is still to come in the clause: "the desk lamps on the left are lit".
bool aVerbFollows(Tokens tokens, const Vocabulary& vocabulary) {
  const Lexicon& lexicon = vocabulary.lexicon();
  for (size_t i = 0; i < tokens.size() && !tokens[i].isMark; ++i) {
    const Link* link = lexicon.links.find(tokens[i].base);
    if (link != nullptr && *link >= Link::And && *link <= Link::Which) break;
    const bool isANoun = i > 0 && lexicon.determiners.has(tokens[i - 1].base);
    if (!isANoun && (lexicon.helpers.has(tokens[i].base) || lexicon.verbs.has(tokens[i].word))) return true;
  }
  return false;
}

/// "The kettle whistles" and "the windows rattle in the wind": a clause that opens with a known thing needs a verb, and
/// has no other. What is not a thing needs no "the": "thunder rolls".
bool isItsOnlyVerb(const Candidate& verb, Tokens tokens, const Lead& lead, const Vocabulary& vocabulary) {
  const Phrase& subject = lead.phrase;
  const Token& head = subject.words.back();
  const bool isASubject = vocabulary.lexicon().intangibles.has(head.base) ||
                          (subject.isKnown() && vocabulary.pieces().atEnd(subject.words));
  if (!isASubject || verb.part.form != (head.isPlural() ? Form::Plural : Form::Finite) || !opensAClause(lead) ||
      areOneName(head, tokens[0], vocabulary))
    return false;
  const Tokens after = tokens.subspan(1);
  // "The bed covers and pillows" and "the door knocks of the night" go on as nouns do.
  if (verb.next == Next::End && !after.empty() && after[0].word != ".")
    return after[0].word != "of" && (!verb.isAName || whatOpens(after.subspan(1), vocabulary) == Next::Determiner);
  if (verb.next == Next::Word && !vocabulary.wordNet().has(WordClass::Adjective, after[0].word)) return false;
  return verb.next != Next::Verb && !aVerbFollows(after, vocabulary);
}

/// After a word that could end the noun phrase.
bool followsItsSubject(const Candidate& verb, Tokens tokens, const Lead& lead, const Vocabulary& vocabulary) {
  if (isItsOnlyVerb(verb, tokens, lead, vocabulary)) return true;
  const bool isAPiece = vocabulary.pieces().atEnd(lead.phrase.words).has_value();
  const bool isPlural = lead.phrase.words.back().isPlural();
  if (verb.next == Next::Verb && !isPlural) return false;
  switch (verb.part.form) {
    case Form::Participle:
      if (verb.isAName && verb.next != Next::Determiner) return false;
      return verb.next != Next::Word || isPlural || (verb.isListed && verb.part.link == Link::Holding) ||
             (isAPiece && lead.sentence.empty());
    case Form::Finite: return isAFiniteVerb(verb, lead.phrase, isAPiece, vocabulary.lexicon());
    default: return isAPlainVerb(verb, lead, isAPiece);
  }
}

}  // namespace

bool hasAHead(const Phrase& phrase, const Vocabulary& vocabulary) {
  if (phrase.words.empty() || phrase.words.back().isOwner) return false;
  const Lexicon& lexicon = vocabulary.lexicon();
  const Token& last = phrase.words.back();
  const size_t named =
      std::max(lengthOf(vocabulary.pieces().atEnd(phrase.words)), lengthOf(vocabulary.kinds().atEnd(phrase.words)));
  if (named > 1 || last.isPlural() || lexicon.regions.has(last.base) || lexicon.intangibles.has(last.base)) return true;
  if (lexicon.qualities.atEnd(phrase.words)) return false;
  return named > 0 || vocabulary.wordNet().has(WordClass::Noun, last.word) || !vocabulary.wordNet().knows(last.word);
}

std::optional<Part> verbAfterWeather(Tokens weather, Tokens tokens, const Lead& lead, const Vocabulary& vocabulary) {
  const Token& subject = weather.back();
  const WordNet& wordNet = vocabulary.wordNet();
  // "Snowy pines" has no subject, and "three storm drains" no verb.
  if (tokens.empty() || !tokens[0].isPlural() || subject.joinsNext || lead.phrase.count || !opensAClause(lead) ||
      !wordNet.has(WordClass::Noun, subject.word) || wordNet.has(WordClass::Adjective, subject.word) ||
      areOneName(subject, tokens[0], vocabulary))
    return std::nullopt;
  const Tokens after = tokens.subspan(1);
  const Next next = whatOpens(after, vocabulary);
  if (next == Next::Verb || aVerbFollows(after, vocabulary)) return std::nullopt;
  const Phrase one{.words = {subject}, .determiner = Determiner::Indefinite};
  return verbAt(tokens, {one, lead.sentence}, vocabulary);
}

std::optional<Part> verbAt(Tokens tokens, const Lead& lead, const Vocabulary& vocabulary) {
  const Lexicon& lexicon = vocabulary.lexicon();
  const Token& token = tokens[0];
  const bool isAHelper = lexicon.helpers.has(token.base) &&
                         (token.word != "can" || whatOpens(tokens.subspan(1), vocabulary) == Next::Word) &&
                         !vocabulary.pieces().has(token.base);
  const std::string base = verbBaseOf(token.word, vocabulary);
  if (token.isOwner || (base.empty() && !isAHelper)) return std::nullopt;

  const Link* link = lexicon.verbs.find(base);
  const Candidate verb{{.role = Part::Role::Verb,
                        .link = link != nullptr ? *link : (isAHelper ? Link::None : Link::Other),
                        .form = formOf(token.word, base, lexicon),
                        .isCarrying = lexicon.carrying.has(base)},
                       link != nullptr,
                       isAName(token, vocabulary),
                       whatOpens(tokens.subspan(1), vocabulary)};
  if (isAHelper) return verb.part;
  // "Left" and "top" are nouns, but "topped" and "faces" are not.
  if (lexicon.regions.has(token.word)) return std::nullopt;
  bool isAVerb = false;
  if (!lead.phrase.words.empty()) {
    isAVerb =
        hasAHead(lead.phrase, vocabulary)
            ? followsItsSubject(verb, tokens, lead, vocabulary)
            : verb.isListed &&
                  (verb.next == Next::Determiner ||
                   (token.isPlural() && (verb.next == Next::Link ? lead.phrase.isSingular() || !verb.isAName
                                                                 : saysWhere(lead.phrase.link) && !verb.isAName)));
  } else if (lead.phrase.isBare()) {
    isAVerb = opensWithAVerb(verb, lead.sentence) || goesOnDoing(verb, tokens, lead.sentence, lexicon);
  } else {
    // "One supporting a lamp", "another stands by the door".
    isAVerb = verb.isListed &&
              (verb.next == Next::Determiner ||
               (verb.next == Next::Link && (!verb.isAName || (token.isPlural() && lead.phrase.isSingular()))));
  }
  return isAVerb ? std::optional(verb.part) : std::nullopt;
}

}  // namespace backlot::words
