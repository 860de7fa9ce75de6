#include "words/reading.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "words/beyond.h"
#include "words/journey.h"
#include "words/light.h"
#include "words/notes.h"
#include "words/search.h"
#include "words/surroundings.h"
#include "words/things.h"

namespace backlot::words {
namespace {

Field asField(const Json& request) { return {request, "the words' brief"}; }

Json requestFor(const Place& place, const std::string& text) {
  Json request{{"words", text}};
  const bool isThePatternsName =
      place.pattern != nullptr && endsWithWords(keyOf(place.pattern->name), keyOf(place.name));
  if (place.kind != nullptr && !isThePatternsName)
    request["name"] = text.substr(place.name.front().begin, place.name.back().end - place.name.front().begin);
  if (place.kind != nullptr) request["kind"] = place.kind->id;
  if (place.pattern != nullptr) request["pattern"] = place.pattern->id;
  if (place.pattern == nullptr) request["indoors"] = place.indoors;
  return request;
}

/// "The Blue Note" before its kind, the ferry that a deck is of, the road that a car is on, or a car's own windows.
bool namesThePlace(const Phrase& phrase, const Description& description, const Place& place, const set::Brief& usual,
                   const Vocabulary& vocabulary) {
  if (&phrase == place.phrase || &phrase == place.qualifier ||
      (place.kind != nullptr && contains(place.kind->parts, phrase.head())))
    return true;
  if (usual.passing && vocabulary.viewIn(Tokens(phrase.words).last(1)) != nullptr) return true;
  if (place.phrase == nullptr || phrase.sentence != place.phrase->sentence) return false;
  if (&phrase < place.phrase) return description.isHeading || place.phrase->mark == ':';
  return &phrase == place.phrase + 1 && phrase.link == Link::Of && !phrase.words.back().isPlural();
}

/// Whether the words furnish a room themselves, so that what it usually has would only be in their way.
bool furnishes(const Mentions& mentions, const Place& place, const set::Brief& usual) {
  constexpr float kLargestRoomM2 = 64;
  if (!usual.indoors || usual.passing || usual.leastSizeM.x * usual.leastSizeM.z > kLargestRoomM2) return false;
  int standing = 0;
  int placed = 0;
  int all = 0;
  for (const Mention& mention : mentions.all()) {
    if (!isToBeMade(mention, mentions) || mentions.hasRole(mention, {"door", "window"})) continue;
    const bool stands = mentions.mountOf(mention) == kit::Mount::Floor;
    const bool isPlaced = std::ranges::count(mention.conditions, false, &set::Condition::isAGuess) > 0;
    standing += stands ? (isPlaced ? std::min(mention.count, 2) : 1) : 0;
    placed += isPlaced && !mentions.isSmall(mention) ? 1 : 0;
    all += 1;
  }
  const bool hasNothingElse = usual.pattern.empty() && usual.things.size() <= 3;  // A window, a door and a light.
  // A forge or a cafe is known by its own things, and a few words do not make up for them.
  const bool isAnyRoom = hasNothingElse || (place.kind != nullptr && place.kind->source["lightly"]);
  if (!hasNothingElse && all < (isAnyRoom ? 2 : 4)) return false;
  return standing >= (hasNothingElse ? 2 : 3) || (standing >= 2 && placed >= 1) || (standing >= 1 && all >= 5);
}

/// Only what the place could give is worth naming as an answer. In "a table and a coffee table", the one is not the
/// other.
Names answersTo(const Mention& mention, const Mentions& mentions, const Names& offered, bool isWide) {
  const Vocabulary& vocabulary = mentions.vocabulary();
  const Meaning& meaning = mention.meaning.value();
  const size_t length = mention.count == 0 ? lengthOf(vocabulary.pieces().atEnd(mention.phrase.words)) : 1;
  Names refs = isWide ? vocabulary.answering(keyOf(Tokens(mention.phrase.words).last(std::max<size_t>(length, 1))))
                      : meaning.anyOf;
  std::erase_if(refs, [&](const std::string& ref) {
    const auto isAnothers = [&](const Mention& other) {
      return isToBeMade(other, mentions) && other.meaning->entry->ref == ref;
    };
    return !contains(offered, ref) || (mention.count > 0 && ref == meaning.entry->ref) ||
           std::ranges::any_of(mentions.all(), isAnothers);
  });
  return refs;
}

/// "A crate and another crate" are two crates.
void addOrCount(Json& asks, Json ask) {
  const auto essenceOf = [](Json one) {
    for (const char* key : {"id", "words", "count"}) one.erase(key);
    return one;
  };
  for (Json& earlier : asks) {
    if (ask.contains("where") || essenceOf(earlier) != essenceOf(ask)) continue;
    earlier["count"] = std::min(earlier["count"].get<int>() + ask["count"].get<int>(), set::Thing::kMostCopies);
    return;
  }
  asks.push_back(std::move(ask));
}

Json asksOf(const Mentions& mentions, const Names& offered, bool isFurnished) {
  Json asks = Json::array();
  for (const Mention& mention : mentions.all()) {
    if (mention.count == 0 && mention.meaning && !mention.meaning->isStandIn)
      asks.push_back(
          {{"words", mention.phrase.text}, {"count", 0}, {"anyOf", answersTo(mention, mentions, offered, true)}});
    if (!isToBeMade(mention, mentions)) continue;
    Json ask = askFor(mention, mentions);
    if (Names refs = answersTo(mention, mentions, offered, isFurnished); !refs.empty()) ask["anyOf"] = std::move(refs);
    const bool isItsOwn = isFurnished || ask.contains("scale") || ask.contains("params") || ask.contains("on");
    if (isItsOwn || mention.phrase.isCountExact || ask.contains("where")) ask["exact"] = true;
    if (isItsOwn && !ask.contains("where")) ask["alone"] = true;
    const auto namesIt = [&](const Mention& other) {
      return std::ranges::any_of(other.conditions,
                                 [&](const set::Condition& one) { return contains(one.others, mention.id); });
    };
    if (std::ranges::any_of(mentions.all(), namesIt)) {
      asks.push_back(std::move(ask));
    } else {
      addOrCount(asks, std::move(ask));
    }
  }
  return asks;
}

/// "A windowless room".
void denyLessWords(const Description& description, Mentions& mentions) {
  constexpr std::string_view kLess = "less";
  for (const Phrase& phrase : description.phrases) {
    for (const Token& word : phrase.words) {
      if (!word.word.ends_with(kLess) || !mentions.vocabulary().kinds().atEnd(phrase.words)) continue;
      const Phrase stem{.words = tokenize(word.word.substr(0, word.word.size() - kLess.size())),
                        .text = word.word,
                        .isNegated = true};
      if (mentions.vocabulary().pieces().atEnd(stem.words)) mentions.add(stem, mentions.meaningOf(stem.words));
    }
  }
}

void stateLight(Json& request, const Description& description, const LookSaid& look, const set::Brief& usual) {
  if (description.hour) request["timeOfDay"] = toJson(*description.hour);
  Names weather = description.weather;
  std::erase_if(weather, [&](const std::string& id) { return contains(usual.weather, id); });
  if (!weather.empty()) request["weather"] = weather;
  if (!look.id.empty()) request["look"] = look.id;
}

/// Words that open with a thing name no place, and miss none.
void warnOfThePlace(Warnings& warnings, const Description& description, const Place& place, const Referents& referents,
                    const Mentions& mentions, const std::string& text) {
  if (place.isAGuess) {
    warnings.push_back({"set.kind_stands_in", place.phrase->text,
                        fmt::format("\"{}\" is no kind of place that Backlot knows; it is built as the nearest, {}",
                                    place.phrase->text, place.kind->id)});
  }
  const auto isMade = [&](const Referent& one) { return one.isNew && mentions[one.things.front()].meaning; };
  if (place.kind != nullptr || place.pattern != nullptr) return;
  const bool opensWithAPlace =
      referents.empty() || (!isMade(referents.front()) && referents.front().region == Region::None);
  if (!opensWithAPlace || std::ranges::count_if(referents, isMade) > 2) return;
  const Phrase* first =
      description.phrases.empty() || description.phrases.front().text.empty() ? nullptr : &description.phrases.front();
  const std::string name = first != nullptr ? first->text : text;
  const Vocabulary& vocabulary = mentions.vocabulary();
  const std::string hint =
      first != nullptr ? respelling(first->words, keysOf(vocabulary.kinds().all()), vocabulary) : "";
  std::erase_if(warnings, [&](const Warning& one) { return one.subject == name; });
  warnings.insert(warnings.begin(),
                  {"set.place_unknown", name,
                   fmt::format("\"{}\" is no kind of place or piece that Backlot knows, so the set is {}{}", name,
                               place.indoors ? "a plain room" : "plain open air", hint)});
}

}  // namespace

void requireWords(const std::string& text) {
  requireWithinLimit(text);
  if (std::ranges::all_of(tokenize(text), &Token::isMark)) {
    throw Error("words.empty", R"(there are no words; describe a place, such as "a smoky jazz club at night")");
  }
}

Reading read(const std::string& text, const Vocabulary& vocabulary, set::PieceStore& store, const Wanted& wanted) {
  requireWords(text);
  const Description description = describe(text, vocabulary);
  Place place = placeOf(description, vocabulary, wanted.indoors);
  if (wanted.pattern != nullptr) place.pattern = wanted.pattern;
  Json request = requestFor(place, text);
  set::Brief usual = briefOf(asField(request), vocabulary);
  const Phrase* beyond = stateWhatIsBeyond(request, description, place, usual, vocabulary);
  if (beyond != nullptr) usual = briefOf(asField(request), vocabulary);
  const LookSaid look = lookIn(text, description, place, usual, vocabulary);

  Leaning leaning{usual.indoors, refsIn(usual.things)};
  for (const Token& word : place.name) {
    if (!vocabulary.lexicon().regions.has(word.base)) leaning.place.push_back(word.base);
  }
  Mentions mentions(vocabulary, store, std::move(leaning));
  denyLessWords(description, mentions);
  const auto isNoThing = [&](const Phrase& phrase) {
    return &phrase == beyond || &phrase == look.phrase || namesThePlace(phrase, description, place, usual, vocabulary);
  };
  const Setting setting{isNoThing, wanted.cast};
  const Referents referents = relate(description, setting, mentions);
  const bool isFurnished = !wanted.keepsItsDressing && furnishes(mentions, place, usual);
  if (isFurnished) request["dressing"] = "light";

  Reading reading{.warnings = warningsOf(mentions), .notes = notesOn(referents, place, mentions)};
  stateSurroundings(request, description, place, usual, mentions);
  stateLight(request, description, look, usual);
  if (!look.id.empty()) reading.notes.push_back({look.words, Note::Fate::Read, "the look: " + look.id});
  if (usual.passing) stateJourney(request, reading.warnings, usual.passing->scene, description, place, vocabulary);
  Names offered = refsIn(isFurnished ? briefOf(asField(request), vocabulary).things : usual.things);
  Json source = askForItsSource(look, mentions, offered);
  std::ranges::copy(refsIn(usual.things), std::back_inserter(offered));
  Json asks = asksOf(mentions, offered, isFurnished);
  if (!source.is_null()) asks.push_back(std::move(source));
  if (!asks.empty()) request["asks"] = std::move(asks);
  const bool isOnlyALook = !look.id.empty() && description.phrases.size() == 1 && look.phrase != nullptr;
  if (!isOnlyALook) warnOfThePlace(reading.warnings, description, place, referents, mentions, text);
  for (const Mention& mention : mentions.all()) {
    if (mention.isTheirs && !mention.phrase.isBare()) reading.carried.push_back(mention.phrase.text);
  }
  reading.request = asField(request);
  reading.items = itemsOf(mentions, usual);
  return reading;
}

set::Brief briefOf(const std::string& text, const Vocabulary& vocabulary, set::PieceStore& store,
                   const Wanted& wanted) {
  Reading reading = read(text, vocabulary, store, wanted);
  set::Brief brief = briefOf(reading.request, vocabulary);
  std::ranges::move(reading.warnings, std::back_inserter(brief.warnings));
  return brief;
}

}  // namespace backlot::words
