#include "words/journey.h"

#include <fmt/core.h>

#include <algorithm>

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
bool saysWhere(const Phrase& phrase, const Place& place, const Vocabulary& vocabulary) {
  const auto kind = vocabulary.kinds().atEnd(phrase.words);
  return &phrase != place.phrase && phrase.link != Link::None && !phrase.isListed && kind && !(*kind->value)->indoors &&
         !(*kind->value)->isVehicle;
}

/// Words never put a boat on a road, or a bus on the sea.
void chooseScene(set::Brief& brief, const Description& description, const Place& place, const Vocabulary& vocabulary) {
  const set::Views& views = vocabulary.catalog().views();
  std::string& scene = brief.passing->scene;
  const bool isAfloat = views.at(scene).isWater();
  const Phrase* unknown = nullptr;
  for (const Phrase& phrase : description.phrases) {
    if (phrase.isNegated) continue;
    const kit::View* view = vocabulary.viewIn(phrase.words);
    if (view != nullptr && view->isWater() == isAfloat) {
      scene = view->id();
      return;
    }
    if (unknown == nullptr && saysWhere(phrase, place, vocabulary)) unknown = &phrase;
  }
  if (unknown == nullptr) return;
  if (const auto usual = views.find(std::string(kit::kUsualView)); usual != views.end() && !isAfloat)
    scene = usual->first;
  brief.warnings.push_back({"set.view_unknown", unknown->text,
                            fmt::format("no view from this {} is \"{}\", so the {} goes past",
                                        isAfloat ? "vessel" : "vehicle", unknown->text, scene)});
}

}  // namespace

void stateJourney(set::Brief& brief, const Description& description, const Place& place, const Vocabulary& vocabulary) {
  if (!brief.passing) return;
  if (standsStill(description, place, vocabulary.lexicon())) brief.passing->speedMps = 0;
  chooseScene(brief, description, place, vocabulary);
}

}  // namespace backlot::words
