#include "film/film.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "film/overrides.h"
#include "film/stage.h"
#include "film/timing.h"
#include "kit/fade.h"
#include "set/presets.h"

namespace backlot::film {
namespace {

/// `films/a.film.json`, of `films/a.film.json: /scenes`.
std::string fileOf(const Field& document) {
  const std::string where = document["scenes"].where();
  return where.substr(0, where.rfind(": /"));
}

}  // namespace

Film::Film(const Field& document, const Field& timelineId, Sources sources) : stock_(std::move(sources)) {
  document.requireVersion();
  document.allowOnly("$schema version name note seed tempo cues score timelines scenes");
  const Field timeline = timelineIn(document, timelineId);
  timeline_ = readTimeline(timeline);
  stock_.screen = {.sizePx = readTimeline(timelineIn(document, {})).size, .fps = timeline_.fps()};
  resize(timeline_.size);
  if (const Field midi = (timeline["score"] ? timeline : document)["score"]["midi"])
    pathIn(stock_.sources.root / "assets", midi);
  timing_ = readTiming(document, timeline, stock_.sources.assets());
  const Field film = timeline["overrides"]
                         ? Field(withOverrides(document.json(), timeline["overrides"], stock_.warnings),
                                 fileOf(document) + " with its overrides")
                         : document;
  sequence_ = readSequence(film["scenes"], timeline["scenes"], timeline_, timing_, stock_.warnings);
  timeline_.tracks = readTracks(timeline["audio"], clock(), stock_.sources.root / "assets");
  dice_ = Dice(document["seed"].wholeIn(0, std::numeric_limits<int>::max(), 0));
}

Film::~Film() = default;

Warnings Film::warnings() const {
  Warnings all = stock_.warnings;
  for (const std::string& id : timing_.cuesLacked)
    all.push_back({"film.cue_fallback", id, fmt::format("there is no cue \"{}\", so its fallback stands in", id)});
  return all;
}

void Film::resize(glm::ivec2 size) {
  timeline_.size = size;
  stock_.screen.resolution = std::max(static_cast<float>(size.y) / stock_.screen.sizePx.y, 1.0F);
  stages_.clear();
}

std::shared_ptr<Stage> Film::stageOf(int scene) {
  const auto kept = std::ranges::find(stages_, scene, [](const auto& one) { return one.first; });
  if (kept != stages_.end()) {
    std::iter_swap(kept, stages_.end() - 1);
  } else {
    if (stages_.size() == 2) stages_.erase(stages_.begin());
    stages_.emplace_back(scene, std::make_shared<Stage>(sequence_, scene, stock_, clock(), dice_));
    stock_.files.clear();
  }
  return stages_.back().second;
}

std::vector<Channel> Film::channelsOf(int scene, const std::string& node) { return stageOf(scene)->channelsOf(node); }

std::vector<Span> Film::actionsOf(int scene, const std::string& node) { return stageOf(scene)->actionsOf(node); }

set::Preset Film::lightingAt(const Stage& stage, int scene, double timeS) {
  const std::vector<Scene>& scenes = sequence_.scenes;
  const auto localTo = [&](int one) {
    return snapped(std::clamp(timeS - scenes[one].span.atS, 0.0, scenes[one].span.seconds()));
  };
  set::Preset own = stage.lightingAt(localTo(scene));
  for (const int other : {scene - 1, scene + 1}) {
    if (other < 0 || other == std::ssize(scenes)) continue;
    const Scene& later = scenes[std::max(scene, other)];
    const float crossed =
        smoothly(Span{later.span.atS - later.crossS / 2, later.span.atS + later.crossS / 2}.shareAt(timeS));
    const float share = other > scene ? crossed : 1 - crossed;
    if (later.crossS == 0 || share == 0) continue;
    const set::Preset theirs = stageOf(other)->lightingAt(localTo(other));
    const bool isOneSet = scenes[scene].source["set"].text("") == scenes[other].source["set"].text("");
    own = isOneSet ? set::faded(own, theirs, share)
                   : set::Preset{kit::faded(own.lighting, theirs.lighting, share), own.practicals};
  }
  return own;
}

Vec2 Film::swingAt(const Shot& shot, double timeS) const {
  const auto nearness = [&](const Shot& cut) {
    const double halfS = cut.swish.seconds / 2;
    return halfS == 0 ? 0 : static_cast<float>(std::max(1 - std::abs(snapped(timeS - cut.span.atS)) / halfS, 0.0));
  };
  const auto swing = [&](const Shot& cut) { return cut.swish.toward * nearness(cut) * square(nearness(cut)); };
  return (&shot == &sequence_.shots.back() ? Vec2(0) : swing(*(&shot + 1))) - swing(shot);
}

float Film::swishAt(const Shot& shot, double timeS) const { return std::cbrt(glm::length(swingAt(shot, timeS))); }

Moment Film::at(const Shot& shot, double timeS) {
  timeS = std::clamp(timeS, shot.span.atS, shot.span.untilS - 1e-4);
  const std::shared_ptr<Stage> stage = stageOf(shot.scene);
  const double localS = snapped(timeS - sequence_.scenes[shot.scene].span.atS);
  Moment moment{stage->sceneAt(localS, lightingAt(*stage, shot.scene, timeS))};
  moment.camera = stage->cameraAt(shot, localS, moment.scene, ratio(timeline_.size.x, timeline_.size.y));
  // A swing is about a frame's width, so that it looks the same through any lens.
  const Vec2 swingDeg = swingAt(shot, timeS) * std::min(1.4F * moment.camera.fovDeg, 60.0F);
  if (swingDeg != Vec2(0)) moment.camera.frame *= placement(Vec3(0), {swingDeg.y, -swingDeg.x, 0});
  return moment;
}

image::View Film::viewAt(double timeS, const image::View& base) {
  const int scene = sequence_.shotAt(timeS).scene;
  return stageOf(scene)->viewAt(snapped(timeS - sequence_.scenes[scene].span.atS), base);
}

}  // namespace backlot::film
