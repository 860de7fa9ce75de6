#include "words/journey.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace backlot::words {
namespace {

/// "A boat, moored" or "a moored boat", but not "a bus going past parked cars".
bool standsStill(const Description& description, const Place& place, const Lexicon& lexicon) {
  if (description.isStill) return true;
  for (Tokens words = place.phrase != nullptr ? place.phrase->words : Tokens(); !words.empty();
       words = words.subspan(1)) {
    if (const auto motion = lexicon.motions.atStart(words); motion && !*motion->value) return true;
  }
  return false;
}

/// "Through the desert" names somewhere to be; "with a garden" does not.
bool namesSomewhere(const Phrase& phrase, const Place& place, const Vocabulary& vocabulary) {
  const auto kind = vocabulary.kinds().atEnd(phrase.words);
  return &phrase != place.phrase && phrase.link != Link::None && !phrase.isListed && kind && !(*kind->value)->indoors &&
         !(*kind->value)->isVehicle;
}

/// Words never put a boat on a road, or a bus on the sea.
std::string sceneOf(std::string scene, Warnings& warnings, const Description& description, const Place& place,
                    const Vocabulary& vocabulary) {
  const auto& views = vocabulary.catalog().views();

  const bool isAfloat = views.at(scene).isWater();
  const Phrase* unknown = nullptr;
  for (const Phrase& phrase : description.phrases) {
    if (phrase.isNegated) continue;
    const kit::View* view = vocabulary.viewIn(phrase.words);
    if (view != nullptr && view->isWater() == isAfloat) return view->id();
    if (unknown == nullptr && namesSomewhere(phrase, place, vocabulary)) unknown = &phrase;
  }
  if (unknown == nullptr) return scene;
  if (const auto usual = views.find(std::string(kit::kUsualView)); usual != views.end() && !isAfloat)
    scene = usual->first;
  warnings.push_back({"set.view_unknown", unknown->text,
                      fmt::format("no view from this {} is \"{}\", so the {} goes past",
                                  isAfloat ? "vessel" : "vehicle", unknown->text, scene)});
  return scene;
}

}  // namespace

void stateJourney(Json& request, Warnings& warnings, const std::string& usual, const Description& description,
                  const Place& place, const Vocabulary& vocabulary) {
  if (standsStill(description, place, vocabulary.lexicon())) request["journey"]["still"] = true;
  if (const std::string scene = sceneOf(usual, warnings, description, place, vocabulary); scene != usual)
    request["journey"]["scene"] = scene;
}

}  // namespace backlot::words
