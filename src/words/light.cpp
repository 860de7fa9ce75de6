#include "words/light.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "set/presets.h"

namespace backlot::words {
namespace {

constexpr size_t kLongestCall = 3;  // In words.
constexpr size_t kShortestStem = 3;

/// What a look is called, with no spaces, so that "fire-lit" and "firelight" meet.
struct Call {
  std::string stem;
  bool needsLight;  ///< Its name ends in a word for light: a "fire station" is not in firelight.
  const kit::Look* look;
};

std::string runTogether(Tokens tokens) {
  std::string key = keyOf(tokens);
  std::erase(key, ' ');
  return key;
}

class Seeker {
 public:
  Seeker(const std::string& text, const Description& description, const Place& place, const Vocabulary& vocabulary)
      : text_(text),
        tokens_(tokenize(text)),
        description_(description),
        place_(place),
        vocabulary_(vocabulary),
        lexicon_(vocabulary.lexicon()) {}

  void learn(const kit::Look& look, const std::string& name) {
    const std::vector<Token> words = tokenize(name);
    if (look.indoors || lexicon_.hours.has(keyOf(words))) return;
    const std::string whole = runTogether(words);
    size_t length = std::min(kShortestStem, whole.size());
    while (length < whole.size() && !isLight(whole.substr(length))) ++length;
    calls_.push_back({whole.substr(0, length), length < whole.size(), &look});
    // "Neon night" is neon at any hour, but "high noon" is not high.
    if (words.size() == 2 && lexicon_.hours.has(words[1].base) && lexicon_.qualities.has(words[0].base) &&
        !lexicon_.sizes.has(words[0].base) && !lexicon_.colors.has(words[0].base))
      calls_.push_back({words[0].base, false, &look});
  }

  /// The earliest that is asked for, by the longest name.
  [[nodiscard]] std::pair<const kit::Look*, LookSaid> seek() const {
    for (Tokens rest = tokens_; !rest.empty(); rest = rest.subspan(1)) {
      for (size_t length = std::min(rest.size(), kLongestCall); length > 0; --length) {
        const Tokens span = rest.first(length);
        if (const Call* call = callOf(span)) return {call->look, saidBy(span, *call)};
      }
    }
    return {};
  }

 private:
  /// "Light", "lit", "lighting", "illuminated".
  [[nodiscard]] bool isLight(const std::string& word) const {
    const Link* link = lexicon_.verbs.find(vocabulary_.wordNet().baseOf(WordClass::Verb, word));
    return link != nullptr && *link == Link::Near;
  }

  [[nodiscard]] const Phrase* phraseOf(const Token& token) const {
    const auto found = std::ranges::find_if(description_.phrases, [&](const Phrase& phrase) {
      return std::ranges::count(phrase.words, token.end, &Token::end) > 0;
    });
    return found == description_.phrases.end() ? nullptr : &*found;
  }

  [[nodiscard]] const Call* callOf(Tokens span) const {
    const std::string said = runTogether(span);
    for (const Call& call : calls_) {
      if (!said.starts_with(call.stem)) continue;
      const bool isLit = said != call.stem;
      if ((!isLit || isLight(said.substr(call.stem.size()))) && asksForIt(span, call, isLit)) return &call;
    }
    return nullptr;
  }

  [[nodiscard]] LookSaid saidBy(Tokens span, const Call& call) const {
    const Phrase* phrase = phraseOf(span.back());
    const bool isAllOfIt = phrase != nullptr && phrase != place_.phrase &&
                           phrase->words.back().end == span.back().end &&
                           (!call.needsLight || runTogether(span) != call.stem);
    return {call.look->lighting.id, text_.substr(span.front().begin, span.back().end - span.front().begin),
            isAllOfIt ? phrase : nullptr, call.needsLight ? call.stem : ""};
  }

  /// "A hall lit by candles", but not "a desk lit by a candle".
  [[nodiscard]] bool lightsThePlace(const Phrase& phrase) const {
    if (phrase.link != Link::With || !(phrase.isBare() || (place_.phrase != nullptr && &phrase == place_.phrase + 1)))
      return false;
    constexpr ptrdiff_t kReach = 4;  // "Lit only by a"
    const auto first = std::ranges::find(tokens_, phrase.words.front().begin, &Token::begin);
    return std::any_of(first - std::min(kReach, first - tokens_.begin()), first, [&](const Token& token) {
      return isLight(token.word) && !vocabulary_.wordNet().has(WordClass::Verb, token.base);
    });
  }

  [[nodiscard]] bool describesThePlace(const Phrase& phrase, const Token& word) const {
    if (place_.phrase != nullptr) return &phrase == place_.phrase && word.end <= place_.name.front().begin;
    return &phrase == description_.phrases.data() && word.end < phrase.words.back().end &&
           !vocabulary_.pieces().atEnd(phrase.words);
  }

  [[nodiscard]] bool asksForIt(Tokens span, const Call& call, bool isLit) const {
    const Phrase* phrase = phraseOf(span.back());
    // The weather and the hour leave no phrase: "in storm light", "at high noon".
    if (phrase == nullptr) {
      return span.size() > 1 && (isLit ? lexicon_.weathers.has(span.front().base) && !span.back().isPlural()
                                       : lexicon_.hours.has(span.back().base));
    }
    if (phrase->isNegated) return false;
    if (!isLit && lightsThePlace(*phrase)) return true;
    const std::string key = keyOf(span);
    // A "space museum" is of space, and a "studio flat" is a studio.
    if (!isLit && (call.needsLight || vocabulary_.kinds().has(key) || lexicon_.regions.has(key))) return false;
    if (describesThePlace(*phrase, span.back())) return true;
    const Tokens after = Tokens(tokens_).subspan(span.data() + span.size() - tokens_.data());
    const bool endsItsPhrase = phrase->words.back().end == span.back().end;
    // "An overcast day", "in noir style"; but "a neon light" is a lamp.
    if (!after.empty() && !isLight(after[0].base) &&
        (lexicon_.hours.atStart(after) || lexicon_.intangibles.has(after[0].base)))
      return true;
    if (!endsItsPhrase || span.back().isPlural()) return false;
    if (isLit) return phrase->isBare() || (phrase->isKnown() && !vocabulary_.pieces().has(key));
    return phrase->isBare() && !phrase->isListed && phrase->words.front().begin == span.front().begin &&
           (phrase->sentence == 0 || vocabulary_.wordNet().has(WordClass::Adjective, key));
  }

  const std::string& text_;
  std::vector<Token> tokens_;
  const Description& description_;
  const Place& place_;
  const Vocabulary& vocabulary_;
  const Lexicon& lexicon_;
  std::vector<Call> calls_;
};

/// "A temple under the sea" is in the light of the pattern that is "undersea".
LookSaid lookOfWhatItIsUnder(const Description& description, const Vocabulary& vocabulary) {
  for (const Phrase& phrase : description.phrases) {
    if (phrase.link != Link::Under || phrase.sentence > 0 || phrase.mark != ',') continue;
    for (const Pattern& pattern : vocabulary.patterns()) {
      if (!contains(pattern.keys, phrase.head())) continue;
      if (const std::vector<Field> looks = pattern.source["looks"].items(); !looks.empty())
        return {looks.front()["look"].text(""), phrase.text, &phrase};
    }
  }
  return {};
}

}  // namespace

LookSaid lookIn(const std::string& text, const Description& description, const Place& place, const set::Brief& usual,
                const Vocabulary& vocabulary) {
  // One of the place's own can be named anywhere: "a jazz club after hours".
  const std::string all = " " + keyOf(text) + " ";
  for (const kit::Look& own : usual.looks) {
    const std::string key = keyOf(own.lighting.id);
    if (!own.indoors && !vocabulary.lexicon().hours.has(key) && all.find(" " + key + " ") != std::string::npos)
      return {own.lighting.id, key};
  }
  Seeker seeker(text, description, place, vocabulary);
  for (const kit::Look& own : usual.looks) seeker.learn(own, own.lighting.id);
  for (const auto& [id, look] : vocabulary.catalog().looks()) {
    seeker.learn(look, id);
    seeker.learn(look, look.lighting.name);
  }
  auto [look, said] = seeker.seek();
  if (look == nullptr) return set::isBeyondWeather(usual) ? LookSaid() : lookOfWhatItIsUnder(description, vocabulary);
  // A look that the place has made its own is used as it has it, and a reef is under water at every hour.
  const auto own =
      std::ranges::find(usual.looks, look->lighting.name, [](const kit::Look& one) { return one.lighting.name; });
  if (own != usual.looks.end()) said.id = set::isBeyondWeather(usual) ? "" : own->lighting.id;
  return said;
}

Json askForItsSource(const LookSaid& look, const Mentions& mentions, const Names& offered) {
  constexpr int kSmallLights = 3;
  const kit::Catalog& catalog = mentions.vocabulary().catalog();
  const auto found = catalog.looks().find(look.id);
  const std::optional<Meaning> source = mentions.meaningOf(tokenize(look.source));
  if (found == catalog.looks().end() || !source || source->isStandIn) return {};
  const kit::Recipe& recipe = catalog.recipes().at(source->entry->ref);
  // It is one of the lamps that the look turns up, and any of those that goes where it does will do.
  const auto isLikeIt = [&](const std::string& ref) {
    const kit::Recipe& other = catalog.recipes().at(ref);
    return other.place.on == recipe.place.on &&
           std::ranges::any_of(found->second.practicals, [&](const kit::PracticalRule& rule) {
             return rule.burn.strength > 1 && other.answersToAny(rule.tags);
           });
  };
  const auto isSpokenOf = [&](const Mention& one) { return one.meaning && isLikeIt(one.meaning->entry->ref); };
  if (!isLikeIt(recipe.ref) || std::ranges::any_of(mentions.all(), isSpokenOf)) return {};
  Names anyOf;
  std::ranges::copy_if(std::set(offered.begin(), offered.end()), std::back_inserter(anyOf), isLikeIt);
  return {{"words", look.source},
          {"piece", recipe.ref},
          {"count", recipe.place.on == kit::Mount::Surface ? kSmallLights : 1},
          {"anyOf", anyOf},
          {"optional", true}};
}

}  // namespace backlot::words
