#include "script/breakdown.h"

#include <fmt/core.h>

#include <algorithm>

#include "script/gathering.h"
#include "script/heading.h"
#include "words/phrases.h"

namespace backlot::script {
namespace {

/// "THE KITCHEN" is the "KITCHEN", and "TEO'S CAR" is "TEOS CAR".
std::string keyOfPlace(const std::string& heading) {
  std::vector<words::Token> tokens = words::tokenize(heading);
  std::erase_if(tokens, [](const words::Token& token) { return token.isMark || token.word == "the"; });
  const std::string key = words::keyOf(tokens);
  return key.find('?') == std::string::npos ? key : heading;  // A script that has no Latin spelling.
}

std::string idFor(const std::string& heading, const std::vector<Place>& places) {
  constexpr size_t kLongestId = 50;
  const bool isOutside = heading.starts_with("EXT. ");
  std::string name = words::asciiOf(heading.substr(isOutside || heading.starts_with("INT. ") ? 5 : 0));
  std::erase(name, '\'');
  std::string stem = slugOf(slugOf(name).substr(0, kLongestId));
  if (stem.starts_with("the_")) stem.erase(0, 4);
  if (stem.empty()) stem = "place";
  const auto isTaken = [&](const std::string& id) { return std::ranges::count(places, id, &Place::id) > 0; };
  if (isTaken(stem)) stem += isOutside ? "_outside" : "_inside";
  std::string id = stem;
  for (int number = 2; isTaken(id); ++number) id = fmt::format("{}_{}", stem, number);
  return id;
}

/// Hues a golden angle apart, so that the first few are the least alike.
image::Color colorFor(size_t index) {
  constexpr float kGoldenDeg = 137.5F;
  const float hue = glm::radians(40 + kGoldenDeg * static_cast<float>(index));
  const Vec3 wave = glm::cos(hue - Vec3(0, 2, 4) * kPi / 3.0F) * 0.5F + 0.5F;
  const image::Color color = glm::mix(image::Color(0.05F), image::Color(index % 2 == 0 ? 0.8F : 0.62F), wave * wave);
  return image::parseColor(image::formatColor(color)).value_or(color);
}

const Place& mergedInto(const Place& place, const Breakdown& breakdown) {
  const Place* at = &place;
  for (size_t steps = 0; !at->correction.sameAs.empty(); ++steps) {
    if (steps == breakdown.places.size())
      throw Error("script.circular", fmt::format("the place {} is the same as others that lead back to it", place.id));
    at = &breakdown.place(at->correction.sameAs);
  }
  return *at;
}

/// A scene is lit as its heading says, then as it opens, and then as the scene that it follows.
void light(Slot& slot, const Heading& heading, const Names& sentences, const Slot* before,
           const words::Vocabulary& vocabulary) {
  static const Names kOfTheSky{"rain", "snow", "fog", "wind"};
  const words::Description opening = words::describe(sentences.empty() ? "" : sentences.front(), vocabulary);
  const bool follows = heading.follows && before != nullptr;
  slot.hour = heading.hour ? heading.hour : (follows ? before->hour : opening.hour);
  slot.weather = heading.weather.empty() ? opening.weather : heading.weather;
  if (follows && slot.weather.empty())
    std::ranges::copy_if(before->weather, std::back_inserter(slot.weather),
                         [](const std::string& id) { return contains(kOfTheSky, id); });
  std::ranges::sort(slot.weather);
}

}  // namespace

const Place& Breakdown::place(const std::string& id) const {
  Names known;
  for (const Place& one : places) {
    if (one.id == id) return one;
    known.push_back(one.id);
  }
  throw Error("script.no_place", fmt::format("the screenplay has no place \"{}\"{}", id, suggestion(id, known)));
}

std::vector<const Place*> Breakdown::placesInUse() const {
  std::vector<const Place*> used;
  for (const Slot& scene : scenes) {
    if (const Place* one = &place(scene.place); std::ranges::count(used, one) == 0) used.push_back(one);
  }
  return used;
}

Breakdown withPlacesOf(const Screenplay& screenplay, Breakdown earlier, const words::Vocabulary& vocabulary) {
  Breakdown breakdown = std::move(earlier);
  breakdown.title = screenplay.title;
  Names keys;
  for (const Place& place : breakdown.places) keys.push_back(keyOfPlace(place.heading));
  Names wanted;
  for (const Scene& scene : screenplay.scenes) {
    const std::string heading = readHeading(scene.heading, vocabulary).place;
    wanted.push_back(keyOfPlace(heading));
    if (contains(keys, wanted.back())) continue;
    keys.push_back(wanted.back());
    breakdown.places.push_back({.id = idFor(heading, breakdown.places), .heading = heading});
  }
  Names shared;
  for (const Place& place : breakdown.places) shared.push_back(place.correction.sameAs);
  std::erase_if(breakdown.places, [&](const Place& place) {
    return !contains(wanted, keyOfPlace(place.heading)) && place.correction == Correction() && place.builtSet.empty() &&
           !contains(shared, place.id);
  });
  for (const std::string& name : castOf(screenplay, vocabulary)) {
    if (std::ranges::count(breakdown.cast, name, &Character::name) == 0)
      breakdown.cast.push_back({name, colorFor(breakdown.cast.size())});
  }
  return breakdown;
}

void readScenes(Breakdown& breakdown, const Screenplay& screenplay, const words::Vocabulary& vocabulary,
                set::PieceStore& store) {
  const Names cast = castOf(screenplay, vocabulary);
  std::map<std::string, const Place*> byKey;
  for (const Place& place : breakdown.places) byKey.emplace(keyOfPlace(place.heading), &mergedInto(place, breakdown));
  std::map<std::string, Gathering> gatherings;
  breakdown.scenes.clear();
  for (const Scene& scene : screenplay.scenes) {
    const Heading heading = readHeading(scene.heading, vocabulary);
    const Place& place = *byKey.at(keyOfPlace(heading.place));
    const Names sentences = sentencesOf(scene, vocabulary.lexicon());
    Slot slot{.heading = scene.heading,
              .number = scene.number.empty() ? std::to_string(breakdown.scenes.size() + 1) : scene.number,
              .place = place.id,
              .people = presentIn(scene, sentences, cast)};
    light(slot, heading, sentences, breakdown.scenes.empty() ? nullptr : &breakdown.scenes.back(), vocabulary);
    slot.props =
        gatherings.try_emplace(place.id, place.heading, cast, vocabulary, store).first->second.add(heading, sentences);
    breakdown.scenes.push_back(std::move(slot));
  }
  for (Place& place : breakdown.places) {
    const auto gathered = gatherings.find(place.id);
    if (gathered == gatherings.end()) continue;
    place.words = gathered->second.words();
    place.leftOut = gathered->second.leftOut();
  }
}

}  // namespace backlot::script
