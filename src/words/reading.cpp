#include "words/reading.h"

#include <fmt/core.h>

#include <algorithm>

#include "words/journey.h"
#include "words/things.h"

namespace backlot::words {
namespace {

/// The kind of place whose dressing stands for the outside of any indoor one.
constexpr const char* kFrontage = "frontage";

void requireWords(const std::string& text) {
  if (text.size() > kLongestWords) {
    throw Error("words.too_long",
                fmt::format("the words are {} bytes long, and the limit is {}", text.size(), kLongestWords));
  }
  if (std::ranges::all_of(tokenize(text), &Token::isMark)) {
    throw Error("words.empty", R"(there are no words; describe a place, such as "a smoky jazz club at night")");
  }
}

set::Brief plainBrief(const Place& place, const Vocabulary& vocabulary) {
  set::Brief brief = briefOf(vocabulary.plain(place.indoors), vocabulary);
  const Kind* kind = place.kind;
  if (kind != nullptr && kind->indoors && !place.indoors) {
    const Kind* const* frontage = vocabulary.kinds().find(kFrontage);
    kind = frontage != nullptr ? *frontage : nullptr;
  }
  if (kind != nullptr && kind->indoors == place.indoors)
    brief = set::readBrief(kind->source, vocabulary.catalog(), std::move(brief));
  if (kind != nullptr) {
    std::string sign = keyOf(place.name);
    std::ranges::transform(sign, sign.begin(), [](unsigned char c) { return std::toupper(c); });
    for (set::Thing& thing : brief.things) {
      if (contains(thing.labels, "$place")) thing.labels = {sign};
    }
  }
  if (place.kind != nullptr) {
    const Vec3 least(place.kind->leastFloorM, 0, place.kind->leastFloorM);
    brief.leastSizeM = glm::max(brief.leastSizeM, least);
    brief.mostSizeM = glm::max(brief.mostSizeM, least);
  }
  return brief;
}

void stateFloor(set::Brief& brief, Vec2 floorM) {
  if (floorM.y < set::Room::kShortestSideM || floorM.x > set::Room::kLongestSideM) {
    throw Error("words.bad_size",
                fmt::format("the words ask for a floor of {:g} by {:g} m; each side must be from {} to {} m", floorM.x,
                            floorM.y, set::Room::kShortestSideM, set::Room::kLongestSideM));
  }
  // A vehicle is longest along its way.
  if (brief.passing) std::swap(floorM.x, floorM.y);
  brief.leastSizeM.x = brief.mostSizeM.x = floorM.x;
  brief.leastSizeM.z = brief.mostSizeM.z = floorM.y;
  brief.isSizeStated = true;
}

/// Words that open with a thing name no place, and miss none.
void warnOfAnUnknownPlace(set::Brief& brief, const Description& description) {
  const bool hasPhrase = !description.phrases.empty() && !description.phrases.front().text.empty();
  const std::string& name = hasPhrase ? description.phrases.front().text : brief.words;
  if (std::ranges::count(brief.asks, name, &set::Ask::words) > 0) return;
  brief.warnings.push_back({"set.place_unknown", name,
                            fmt::format("\"{}\" is no kind of place or piece that Backlot knows; the set is {}", name,
                                        brief.indoors ? "a plain room" : "plain open air")});
}

/// A campsite is built as a forest, and still has its tent.
void askForWhatTheKindHas(set::Brief& brief, const Kind& kind, const kit::Catalog& catalog) {
  for (const Field& piece : kind.source["needs"].items()) {
    const std::optional<std::string> ref = set::findPiece(piece, catalog, brief.warnings);
    if (!ref || std::ranges::any_of(brief.asks, [&](const set::Ask& ask) { return contains(ask.anyOf, *ref); }))
      continue;
    brief.asks.push_back(
        {piece.text(), {.id = fmt::format("asked_{}", brief.asks.size()), .pieces = {*ref}, .givesWay = true}, {*ref}});
  }
}

/// "A jazz club after hours" opens in the pattern's look of that name. Everyday looks are chosen by their hour.
void preferNamedLook(set::Brief& brief, const std::string& text) {
  const std::string said = " " + keyOf(text) + " ";
  std::stable_partition(brief.looks.begin(), brief.looks.end(), [&](const kit::Look& look) {
    return !look.indoors && said.find(" " + keyOf(look.lighting.id) + " ") != std::string::npos;
  });
}

/// "A cyberpunk bar" and "a bar, in steampunk style" choose one; "a medieval chair" and "a field by a cave" do not.
const kit::Theme* themeOf(const Description& description, const Place& place, const Vocabulary& vocabulary) {
  for (const Phrase& phrase : description.phrases) {
    const bool isAnother = vocabulary.pieces().atEnd(phrase.words) || vocabulary.kinds().atEnd(phrase.words);
    const bool isAThing = phrase.isListed && phrase.determiner == Determiner::Indefinite;
    if (phrase.isNegated || (&phrase != place.phrase && (isAnother || isAThing))) continue;
    // The earliest tag wins, since "an eldritch cave" says more by its first word.
    for (size_t count = 1; count <= phrase.words.size(); ++count) {
      const std::string said = keyOf(Tokens(phrase.words).first(count));
      for (const auto& [id, theme] : vocabulary.catalog().themes()) {
        if (std::ranges::any_of(theme.tags, [&](const std::string& tag) { return endsWithWords(said, keyOf(tag)); }))
          return &theme;
      }
    }
  }
  return nullptr;
}

}  // namespace

set::Brief briefOf(const Pattern& pattern, const Vocabulary& vocabulary) {
  set::Brief base = set::readBrief(vocabulary.plain(pattern.indoors).source, vocabulary.catalog());
  base.name = pattern.name;
  if (pattern.isPlain) return base;
  base.pattern = pattern.id;
  base.things.clear();
  base.scenery.clear();
  base.shots.clear();
  return set::readBrief(pattern.source, vocabulary.catalog(), std::move(base));
}

set::Brief briefOf(const std::string& text, const Vocabulary& vocabulary, set::PieceStore& store,
                   const Wanted& wanted) {
  requireWords(text);
  const Description description = describe(text, vocabulary);
  Place place = placeOf(description, vocabulary, wanted.indoors);
  if (wanted.pattern != nullptr) place.pattern = wanted.pattern;

  set::Brief brief = place.pattern != nullptr ? briefOf(*place.pattern, vocabulary) : plainBrief(place, vocabulary);
  brief.words = text;
  if (place.kind != nullptr) brief.kind = place.kind->id;
  if (place.kind != nullptr && (place.pattern == nullptr || !endsWithWords(keyOf(brief.name), keyOf(place.name)))) {
    brief.name = text.substr(place.name.front().begin, place.name.back().end - place.name.front().begin);
  }
  if (const kit::Theme* theme = themeOf(description, place, vocabulary); theme != nullptr && theme->id != brief.theme)
    set::stateTheme(brief, *theme, vocabulary.catalog());
  if (place.floorM) stateFloor(brief, *place.floorM);
  if (description.hour) brief.timeOfDay = description.hour;
  preferNamedLook(brief, text);
  for (const std::string& weather : description.weather) {
    if (!contains(brief.weather, weather)) brief.weather.push_back(weather);
  }
  stateJourney(brief, description, place, vocabulary);
  addThings(brief, description, place, vocabulary, store);
  if (place.kind != nullptr && place.kind->indoors == brief.indoors)
    askForWhatTheKindHas(brief, *place.kind, vocabulary.catalog());
  // What the place usually has gives way, in silence, to what was said.
  for (set::Thing& thing : brief.things)
    thing.givesWay = place.pattern == nullptr || place.floorM || !brief.asks.empty();
  if (place.kind == nullptr && place.pattern == nullptr) warnOfAnUnknownPlace(brief, description);
  return brief;
}

}  // namespace backlot::words
