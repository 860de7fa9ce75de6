#include "tools/script_sets.h"

#include <fmt/core.h>

#include <mutex>

#include "base/parallel.h"
#include "set/document.h"
#include "set/presets.h"
#include "set/solver.h"
#include "words/reading.h"

namespace backlot::tools {
namespace {

/// A set that someone else made is never built over.
std::string freeIdFor(const script::Place& place, const script::Breakdown& breakdown, const project::Project& project) {
  const auto isTaken = [&](const std::string& id) {
    return project.has(project::kSet, id) || std::ranges::any_of(breakdown.places, [&](const script::Place& other) {
             return &other != &place && (other.id == id || other.builtSet == id);
           });
  };
  std::string id = place.id;
  for (int number = 2; isTaken(id); ++number) id = fmt::format("{}_{}", place.id, number);
  return id;
}

/// A new set opens in the light of its first scene.
void makeOrOpen(Stage& stage, const words::Vocabulary& vocabulary, const AssetSource& assets,
                const script::Slot& first) {
  if (stage.state == "built") {
    set::Brief brief = words::briefOf(stage.request, vocabulary);
    if (first.hour) brief.timeOfDay = first.hour;
    std::ranges::copy_if(first.weather, std::back_inserter(brief.weather),
                         [&](const std::string& id) { return !contains(brief.weather, id); });
    set::PieceStore store(vocabulary.catalog().recipes(), assets);
    set::Solved solved = set::solve(brief, stage.place->correction.seed, vocabulary.catalog(), store);
    std::ranges::move(solved.warnings, std::back_inserter(stage.warnings));
    solved.set.id = stage.setId;
    stage.set = set::readSet({set::toJson(solved.set), stage.setId}, stage.warnings);
  } else {
    stage.warnings.clear();
    stage.set = set::readSet(stage.document.value().root, stage.warnings);
  }
}

void lightItsScenes(Stage& stage, set::Set& set, const script::Breakdown& breakdown,
                    const words::Vocabulary& vocabulary) {
  set::Brief brief = set.brief ? words::briefOf(set.brief, vocabulary)
                               : words::briefOf(vocabulary.plain(set.room.indoors), vocabulary);
  const Names usual = brief.weather;
  for (size_t i = 0; i < breakdown.scenes.size(); ++i) {
    const script::Slot& scene = breakdown.scenes[i];
    if (scene.place != stage.place->id) continue;
    std::tie(brief.timeOfDay, brief.weather) = std::pair(scene.hour, scene.weather);
    std::ranges::copy(usual, std::back_inserter(brief.weather));
    for (const Warning& warning : words::leaveOutWeather(brief, vocabulary.catalog()))
      stage.warnings.push_back({warning.code, warning.subject, "scene " + scene.number + ": " + warning.message});
    stage.lighting[i] = set::lightingFor(set, brief, vocabulary.catalog());
  }
}

void save(Stage& stage, script::Place& place, const project::Project& project, project::Change& change) {
  const Json document = set::toJson(stage.set.value());
  const std::string hash = project::hashOnceWritten(document);
  if (stage.state == "built") {
    std::tie(place.builtSet, place.builtHash) = std::pair(stage.setId, hash);
    if (stage.document && stage.document->hash == hash) stage.state = "unchanged";
  }
  // A set that is its user's own only ever gains a lighting.
  const bool isAsItWas = stage.document && stage.state != "built" &&
                         stage.document->root["presets"].items().size() == stage.set->presets.size();
  if (!stage.document) change.create(project.pathOf(project::kSet, stage.setId), document);
  if (stage.document && !isAsItWas) change.revise(*stage.document, document);
}

}  // namespace

std::vector<Stage> stagesOf(const script::Breakdown& breakdown, Context& context) {
  project::Library& library = context.library;
  std::vector<Stage> stages;
  for (const script::Place* place : breakdown.placesInUse()) {
    Stage stage{.place = place,
                .setId = place->builtSet.empty() ? freeIdFor(*place, breakdown, context.project) : place->builtSet,
                .state = "built"};
    words::Wanted wanted{.keepsItsDressing = place->correction.words.empty()};
    if (!place->correction.pattern.empty())
      wanted.pattern = &library.vocabulary().pattern({place->correction.pattern, "the pattern of " + place->id});
    words::Reading reading = words::read(place->wordsToBuild(), library.vocabulary(), library.store(), wanted);
    std::tie(stage.request, stage.warnings) = std::pair(reading.request, std::move(reading.warnings));
    if (!place->leftOut.empty() && place->correction.words.empty()) {
      stage.warnings.push_back({"script.too_many_things", place->leftOut.front(),
                                fmt::format("its action names more than {} things, so these are left out: {}",
                                            script::Place::kMostThings, joined(place->leftOut))});
    }
    if (!place->correction.set.empty()) std::tie(stage.setId, stage.state) = std::pair(place->correction.set, "chosen");
    if (stage.state == "chosen" || context.project.has(project::kSet, stage.setId))
      stage.document = context.project.named(project::kSet, {stage.setId, place->id});
    if (stage.state == "built" && stage.document && stage.document->hash != place->builtHash) stage.state = "edited";
    stages.push_back(std::move(stage));
  }
  return stages;
}

void dress(std::vector<Stage>& stages, script::Breakdown& breakdown, const Names& only, Context& context,
           project::Change& change) {
  // Places that share a set take turns with it, since each may add a lighting.
  std::map<std::string, std::vector<Stage*>> bySet;
  for (Stage& stage : stages) {
    if (only.empty() || contains(only, stage.place->id)) bySet[stage.setId].push_back(&stage);
  }
  const Names ids = keysOf(bySet);
  const words::Vocabulary& vocabulary = context.library.vocabulary();
  const AssetSource assets = context.project.assets();
  std::mutex mutex;
  int done = 0;
  inParallel(ids.size(), [&](size_t i) {
    std::vector<Stage*>& sharers = bySet.at(ids[i]);
    std::ranges::stable_sort(sharers, {}, [](const Stage* one) { return one->state == "chosen"; });
    Stage& owner = *sharers.front();
    makeOrOpen(owner, vocabulary, assets, *std::ranges::find(breakdown.scenes, owner.place->id, &script::Slot::place));
    for (Stage* stage : sharers) lightItsScenes(*stage, owner.set.value(), breakdown, vocabulary);
    for (Stage* stage : std::span(sharers).subspan(1)) stage->set = owner.set;
    const std::scoped_lock lock(mutex);
    context.progress("building", ratio(++done, static_cast<int>(ids.size())));
  });
  for (const auto& [id, sharers] : bySet) {
    save(*sharers.front(), *std::ranges::find(breakdown.places, sharers.front()->place->id, &script::Place::id),
         context.project, change);
  }
}

}  // namespace backlot::tools
