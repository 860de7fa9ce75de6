#include "reel/printer.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "render/machine.h"
#include "render/rendering.h"
#include "render/screen_graphics.h"
#include "render/soundness.h"

namespace backlot::reel {
namespace {

bool isReal(const scene::Style& style) { return style.shading == scene::Shading::Real; }

int samplesFor(const Quality& quality, const film::Timeline& timeline) {
  constexpr int kRealDraft = 2;
  constexpr int kRealMaster = 32;
  const int usual = isReal(quality.style) ? (quality.isMaster ? kRealMaster : kRealDraft) : quality.style.samples;
  return quality.samples.value_or(quality.isMaster ? timeline.samples.value_or(usual) : usual);
}

/// The real shading shares its samples among the instants. Cel draws the whole of each.
int mostInstantsFor(const Quality& quality, int samples) {
  if (!quality.isMaster) return 1;
  return std::min(isReal(quality.style) ? static_cast<int>(std::bit_floor(static_cast<unsigned>(samples))) : 8,
                  quality.style.ink ? 8 : 16);
}

/// An opaque pass works on exposed light, so the scene's own exposure is then part of the drawing and not only of the
/// view.
scene::Style styleFor(film::Film& film, const Opening& opening, scene::Style style) {
  const double timeS = opening.span.atS;
  if (std::ranges::count(film.at(*opening.shot, timeS).scene.screen.passes, scene::PassStage::Opaque,
                         &scene::Pass::stage) > 0)
    style.view.exposure = film.viewAt(timeS, style.view).exposure;
  return style;
}

}  // namespace

render::Settings renderingOf(const film::Film& film, const film::Shot& shot, render::Settings settings) {
  for (const Field& own : {film.timeline().rendering, film.sequence().scenes[shot.scene].source["rendering"]}) {
    own.allowOnly("bounces shadows reflections bounceLight ao");
    settings = render::withRendering(settings, own);
  }
  return settings;
}

Printer::Printer(film::Film& film, Quality quality)
    : film_(film),
      quality_(std::move(quality)),
      samples_(samplesFor(quality_, film.timeline())),
      reach_(quality_.isMaster && isReal(quality_.style) ? film.timeline().steadyFrames : 0),
      shutter_(film, !quality_.isMaster, !isReal(quality_.style) || quality_.style.ink,
               mostInstantsFor(quality_, samples_)),
      machine_(render::machineFor(quality_.style)) {}

std::vector<int> Printer::neighboursOf(int frame) const {
  const film::Shot& shot = film_.sequence().shotAt(film_.timeline().timeOf(frame));
  std::vector<int> frames;
  for (int other = std::max(frame - reach_, shot.first); other < std::min(frame + reach_ + 1, shot.end); ++other) {
    if (other != frame) frames.push_back(other);
  }
  return frames;
}

Printer::Plan Printer::planOf(int frame) {
  if (const auto known = std::ranges::find(plans_, frame, &Plan::frame); known != plans_.end()) return *known;
  Plan plan{frame, shutter_.openingOf(frame)};
  fingerprint_.add(machine_);
  fingerprint_.add(quality_.style);
  fingerprint_.addPlain(film_.timeline().size, quality_.isMaster, samples_, quality_.seed);
  const render::Settings traced = renderingOf(film_, *plan.opening.shot);
  fingerprint_.addPlain(traced.bounces, traced.switches, styleFor(film_, plan.opening, quality_.style).view.exposure);
  for (int i = 0; i < plan.opening.instants; ++i) {
    const render::Instant instant = shutter_.instantOf(plan.opening, i);
    render::requireSound(instant.scene, instant.camera, {});
    plan.exposure = instant.scene.exposure;
    fingerprint_.add(instant.scene);
    fingerprint_.add(instant.camera);
    for (const scene::Camera& camera : instant.sweep) fingerprint_.add(camera);
    if (!isReal(quality_.style)) fingerprint_.add(instant.scene.cameras.front());  // Its fill is surveyed from there.
  }
  plan.key = fingerprint_.take();
  if (std::ssize(plans_) > 2L * reach_ + 1) plans_.pop_front();
  return plans_.emplace_back(std::move(plan));
}

std::string Printer::keyOf(int frame) {
  std::string keys;
  for (const int other : neighboursOf(frame)) keys += fmt::format("{} {} ", other - frame, planOf(other).key);
  keys += fmt::format("{} {}", reach_, planOf(frame).key);
  const image::View view = viewOf(frame);
  for (const film::Moment& moment : screensOf(frame)) fingerprint_.addFinish(moment.scene);
  fingerprint_.add(keys);
  fingerprint_.add(view);
  return fingerprint_.take();
}

std::vector<film::Moment> Printer::screensOf(int frame) {
  const Opening opening = planOf(frame).opening;
  const int count = shutter_.instantsOfTheScreen(opening);
  std::vector<film::Moment> moments;
  moments.reserve(count);
  for (int i = 0; i < count; ++i)
    moments.push_back(film_.at(*opening.shot, opening.span.atS + opening.span.seconds() * (i + 0.5) / count));
  return moments;
}

render::Latent Printer::latentOf(int frame) {
  render::Latent latent{lightOf(frame)};
  const std::shared_ptr<const Negative> negative = negativeOf(frame);
  std::tie(latent.surfaces, latent.world, latent.camera) =
      std::tie(negative->frame.surfaces, negative->frame.graphics, negative->camera);
  latent.view = viewOf(frame);
  press_.sweep();
  int count = 0;
  for (film::Moment& moment : screensOf(frame)) {
    latent.screen.blend(render::graphicsOnTheScreen(moment.scene, film_.timeline().size, press_), ratio(1, ++count));
    std::tie(latent.steps, latent.lights) = std::pair(std::move(moment.scene.screen), std::move(moment.scene.lights));
  }
  if (latent.screen.picture.width > 0) watch.lap("screen");
  return latent;
}

bool Printer::forgetIfKnown(int frame) {
  const auto isKnown = [&](int one) {
    return std::ranges::count(negatives_, planOf(one).key, [](const auto& kept) { return kept.first; }) > 0;
  };
  if (!isKnown(frame) || !std::ranges::all_of(neighboursOf(frame), isKnown)) return false;
  std::erase_if(negatives_, [key = planOf(frame).key](const auto& kept) { return kept.first == key; });
  return true;
}

std::shared_ptr<const Negative> Printer::negativeOf(int frame) {
  watch.lap("between");
  const Plan plan = planOf(frame);
  const auto known = std::ranges::find(negatives_, plan.key, [](const auto& one) { return one.first; });
  if (known != negatives_.end()) return known->second;
  if (std::ssize(negatives_) > 2L * reach_) negatives_.pop_front();
  watch.lap("key");

  const glm::ivec2 size = film_.timeline().size;
  // Every frame has the same seed, so whatever stands still has the same noise in each.
  const render::Settings settings{.width = size.x,
                                  .height = size.y,
                                  .samples = isReal(quality_.style) ? samples_ / plan.opening.instants : samples_,
                                  .seed = quality_.seed,
                                  .isDraft = !quality_.isMaster,
                                  .blurSamples = quality_.isMaster ? std::max(16 / plan.opening.instants, 4) : 4,
                                  .keepsGuides = reach_ > 0};
  auto negative = std::make_shared<Negative>(Negative{.exposure = plan.exposure});
  const auto instantAt = [&](int index) {
    render::Instant instant = shutter_.instantOf(plan.opening, index);
    negative->camera = instant.camera;
    negative->places = scene::worldTransforms(instant.scene);
    negative->names.clear();
    for (const scene::Node& node : instant.scene.nodes) negative->names.push_back(node.name);
    return instant;
  };
  negative->frame = renderer_.render(plan.opening.instants, instantAt, styleFor(film_, plan.opening, quality_.style),
                                     renderingOf(film_, *plan.opening.shot, settings));
  watch.lap(negative->frame.stages);
  for (Warning& warning : negative->frame.warnings) {
    warning.subject = film_.sequence().nameOf(*plan.opening.shot);
    warning.message = fmt::format("{}, frame {}: {}", warning.subject, frame, warning.message);
    if (std::ranges::count(warnings, warning.subject, &Warning::subject) == 0) warnings.push_back(warning);
  }
  return negatives_.emplace_back(plan.key, std::move(negative)).second;
}

image::Image Printer::lightOf(int frame) {
  std::vector<int> frames = neighboursOf(frame);
  frames.insert(std::ranges::upper_bound(frames, frame), frame);
  std::vector<std::shared_ptr<const Negative>> negatives;
  std::map<float, const Negative*> neighbours;
  const Negative* own = nullptr;
  for (const int other : frames) {
    const Negative* negative = negatives.emplace_back(negativeOf(other)).get();
    if (other == frame) own = negative;
    if (other != frame) neighbours[ratio(other - frame, reach_ + 1)] = negative;
  }
  if (neighbours.empty()) return own->frame.light;
  image::Image light = steadied(*own, neighbours);
  watch.lap("steady");
  return light;
}

image::View Printer::viewOf(int frame) {
  image::View view = film_.viewAt(film_.timeline().timeOf(frame), quality_.style.view);
  view.exposure *= planOf(frame).exposure;
  return view;
}

}  // namespace backlot::reel
