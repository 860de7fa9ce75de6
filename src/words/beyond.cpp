#include "words/beyond.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "set/presets.h"
#include "words/request.h"

namespace backlot::words {
namespace {

/// A word is a vessel's when it makes, with this, the name of a kind that travels: "ferry cabin".
constexpr const char* kCabin = "cabin";

const Kind* cabinOf(Tokens words, const Vocabulary& vocabulary) {
  std::vector<Token> name(words.begin(), words.end());
  name.push_back({kCabin, kCabin});
  const auto kind = vocabulary.kinds().atEnd(name);
  return lengthOf(kind) > 1 && (*kind->value)->source["passing"] ? *kind->value : nullptr;
}

/// "A ship's office" and "a ferry lounge" are aboard, but a "ferry terminal" is none of a cabin's `parts`.
const Kind* cabinBefore(const Place& place, const Vocabulary& vocabulary) {
  for (Tokens before = place.modifiers(); !before.empty(); before = before.first(before.size() - 1)) {
    const Kind* cabin = cabinOf(before, vocabulary);
    const auto isThePlace = [&](const std::string& part) {
      const Kind* const* kind = vocabulary.kinds().find(part);
      return kind != nullptr && *kind == place.kind;
    };
    if (cabin != nullptr && (before.back().isOwner || std::ranges::any_of(cabin->parts, isThePlace))) return cabin;
  }
  return nullptr;
}

/// Another part of its heading, or where it is said to be next.
bool holdsThePlace(const Phrase& phrase, const Description& description, const Place& place) {
  if (phrase.words.empty() || phrase.isNegated || phrase.isListed || phrase.sentence != place.phrase->sentence)
    return false;
  if (phrase.link == Link::None) return description.isHeading && &phrase != place.phrase;
  return &phrase == place.phrase + 1 && saysWhatItIsIn(phrase.link);
}

/// What the place has indoors stays, such as a nave's arches.
void keepWhatIsIndoors(Json& request, const set::Brief& usual, const kit::Catalog& catalog) {
  Json& scenery = request["scenery"] = Json::array();
  for (const set::Scenery& own : usual.scenery) {
    // A part has no entry of its own, so its kit's shelf is asked.
    const kit::Entry alike{.shelf = catalog.kits().at(own.piece.substr(0, own.piece.rfind('.'))).shelf};
    if (usual.indoors && own.source && alike.isForIndoors()) scenery.push_back(own.source.json());
  }
}

void takeScenery(Json& request, const Kind& outer, const set::Brief& usual, const kit::Catalog& catalog) {
  keepWhatIsIndoors(request, usual, catalog);
  for (const Field& piece : outer.source["scenery"].items()) request["scenery"].push_back(piece.json());
}

void goAboard(Json& request, const Kind& cabin, const set::Brief& usual, const kit::Catalog& catalog) {
  takeScenery(request, cabin, usual, catalog);
  request["passing"] = cabin.source["passing"].json();
}

/// Its ground, its sky and its light, when those are not the Earth's.
bool goBeyondWeather(Json& request, const Kind& outer, const set::Brief& usual, const kit::Catalog& catalog) {
  constexpr float kUnderTheFloorM = -0.2F;
  const std::vector<Field> looks = outer.source["looks"].items();
  const Field ground = outer.source["shell"]["floor"];
  if (outer.indoors || !ground || looks.empty() || !looks.front()["look"] ||
      !set::isBeyondWeather({.looks = {catalog.look(looks.front()["look"])}}))
    return false;
  takeScenery(request, outer, usual, catalog);
  if (usual.indoors) {
    request["scenery"].push_back({{"piece", ground.json()}, {"at", toJson(Vec3(0, kUnderTheFloorM, 0))}});
  } else {
    request["shell"]["floor"] = ground.json();
  }
  request["look"] = looks.front()["look"].json();
  return true;
}

/// A spaceship is no kind but a pattern. Its rooms take its looks, and the scenery that is not fitted to its own shape.
bool goAboardAPattern(Json& request, Tokens words, const set::Brief& usual, const Vocabulary& vocabulary) {
  const std::string said = keyOf(words);
  const auto isSaid = [&](const std::string& key) { return endsWithWords(said, key); };
  for (const Pattern& pattern : vocabulary.patterns()) {
    if (!usual.indoors || !pattern.indoors || std::ranges::none_of(pattern.keys, isSaid) ||
        !set::isBeyondWeather(briefOf(pattern, vocabulary)))
      continue;
    keepWhatIsIndoors(request, usual, vocabulary.catalog());
    for (const Field& piece : pattern.source["scenery"].items()) {
      if (!piece["at"]) request["scenery"].push_back(piece.json());
    }
    request["looks"] = pattern.source["looks"].json();
    return true;
  }
  return false;
}

}  // namespace

const Phrase* stateWhatIsBeyond(Json& request, const Description& description, const Place& place,
                                const set::Brief& usual, const Vocabulary& vocabulary) {
  if (place.phrase == nullptr || usual.passing || set::isBeyondWeather(usual)) return nullptr;
  const kit::Catalog& catalog = vocabulary.catalog();
  if (const Kind* cabin = usual.indoors ? cabinBefore(place, vocabulary) : nullptr) {
    goAboard(request, *cabin, usual, catalog);
    return place.phrase;
  }
  if (goAboardAPattern(request, place.modifiers(), usual, vocabulary)) return place.phrase;
  for (const Phrase& phrase : description.phrases) {
    if (!holdsThePlace(phrase, description, place)) continue;
    if (const Kind* cabin = usual.indoors ? cabinOf(phrase.words, vocabulary) : nullptr) {
      goAboard(request, *cabin, usual, catalog);
      return &phrase;
    }
    if (goAboardAPattern(request, phrase.words, usual, vocabulary)) return &phrase;
    const auto named = vocabulary.kinds().atEnd(phrase.words);
    const Kind* outer = named ? *named->value : kindOfALoneWord(phrase, vocabulary);
    if (outer != nullptr && goBeyondWeather(request, *outer, usual, catalog)) return &phrase;
  }
  return nullptr;
}

}  // namespace backlot::words
