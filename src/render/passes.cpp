#include "render/passes.h"

#include <algorithm>

#include "render/beams.h"
#include "render/cel_shading.h"
#include "render/contact_shade.h"
#include "render/edge_filter.h"
#include "render/ink.h"
#include "render/oidn.h"
#include "render/opaque_stage.h"
#include "render/precipitation.h"
#include "render/real_shading.h"
#include "render/retracing.h"
#include "render/veil.h"

namespace backlot::render {

Exposure Passes::exposed(const scene::Camera& camera, const Graphics& over, const Progress& progress) {
  Exposure exposure = style_.shading == scene::Shading::Cel ? cel(camera, progress) : real(progress);
  retraceUnder(over, exposure, take_, tracing_);
  if (over.picture.width > 0) watch_.lap("layers");
  if (cel_ && settings_.switches.occlusion && style_.bands.contact > 0) {
    addContactShade(exposure, take_, 2 * style_.bands.contact * cel_->cel().fill);
    watch_.lap("contact");
  }
  return exposure;
}

Exposure Passes::real(const Progress& progress) {
  tracing_ = {[this](Wave& wave) { traceReal(take_, wave); }, settings_.samples.value_or(style_.samples)};
  Exposure exposure = settings_.samples ? exposeReal(take_, *settings_.samples, watch_, progress)
                                        : exposeRealAdaptively(take_, style_.samples, watch_, progress);
  findLines(exposure);
  return exposure;
}

Exposure Passes::cel(const scene::Camera& camera, const Progress& progress) {
  const CelLighting& lighting = cel_.emplace(take_, surveyed(camera), lit_.lamps());
  tracing_ = {[this, &lighting](Wave& wave) { traceCel(take_, lighting, wave); }};
  const int samples = settings_.samples.value_or(style_.samples);
  Exposure exposure =
      exposeCel(take_, lighting, settings_.isDraft ? settings_.blurSamples : std::max(samples, settings_.blurSamples),
                watch_, progress);
  if (!settings_.isDraft) {
    findLines(exposure);
    refineCel(exposure, take_, lighting, samples, dots_, watch_);
  }
  return exposure;
}

image::Raster<float> Passes::own(Exposure& exposure, const scene::Camera& camera, const Progress& progress) {
  if (std::ranges::count(scene_.screen.passes, scene::PassStage::Opaque, &scene::Pass::stage) == 0) return {};
  image::Raster<float> drawnM =
      runOpaqueStage(exposure, scene_, camera, take_, tracing_, !settings_.isDraft, progress, watch_);
  std::erase_if(dots_, [&](const Dot& dot) {
    return drawnM.width > 0 && drawnM.clampedAt(floorToInt(dot.at.x), floorToInt(dot.at.y)) < dot.distanceM;
  });
  watch_.lap("passes");
  return drawnM;
}

Frame Passes::denoised(Exposure& exposure, const Progress& progress) {
  if (style_.shading == scene::Shading::Cel || !settings_.denoise) return {std::move(exposure.light), "none"};
  progress("Denoising", 1);
  std::optional<image::Image> clean = denoiseWithOidn(exposure);
  Frame frame = clean ? Frame{std::move(*clean), "oidn"} : Frame{filterKeepingEdges(exposure, take_.lens), "built-in"};
  watch_.lap("denoise");
  return frame;
}

void Passes::ink(image::Image& light) {
  if (!style_.ink) return;
  addInk(light, dots_, take_, *style_.ink);
  watch_.lap("ink");
}

void Passes::addAir(image::Image& light, const image::Raster<Depth>& depth, image::Image* weather) {
  const scene::Air& air = scene_.air;
  const Vec3 outside = lit_.skyMean() / (air.room ? std::max(scene_.sky.intensity, 1.0F) : 1);
  if (air.weather.fogBanks > 0) {
    addVeil(light, depth, take_, kernel::Veil::Banks, 1.15F * outside, settings_.isDraft);
    watch_.lap("fog banks");
  }
  if (air.weather.rain + air.weather.snow + air.weather.windMps > 0) {
    if (weather != nullptr) *weather = light;
    addPrecipitation(light, depth, take_, air.weather, outside);
    if (weather != nullptr)
      std::ranges::transform(light.pixels, weather->pixels, weather->pixels.begin(), std::minus());
    watch_.lap("weather");
  }
  if (air.haze.density > 0) {
    addVeil(light, depth, take_, kernel::Veil::Haze,
            air.haze.color * (scene_.ambient + (air.room ? Vec3(0) : 0.5F * outside)), settings_.isDraft);
    watch_.lap("haze");
  }
  if (take_.tracer.has(Hierarchies::kBeams)) {
    addBeams(light, depth, take_);
    watch_.lap("beams");
  }
}

/// The soft light is surveyed from the scene's first camera, so that it is the same in every shot.
kernel::Cel Passes::surveyed(const scene::Camera& camera) {
  kernel::World soft = take_.world;
  soft.onlySoftLight = true;
  soft.air.fogDensity = 0;
  Take survey(take_.tracer, soft, scene_.cameras.empty() ? camera : scene_.cameras.front(),
              glm::ivec2(64, 36) / (settings_.isDraft ? 3 : 1));
  survey.sight = kFirstCamera;
  kernel::Cel bands = celFor(take_, survey, style_.bands);
  if (settings_.isDraft) bands.leastToShadow *= 1.6F;
  watch_.lap("fill");
  return bands;
}

void Passes::findLines(const Exposure& exposure) {
  if (!style_.ink) return;
  dots_ = edgesOf(take_, exposure.depth, style_.ink->creaseDeg, style_.shading == scene::Shading::Real);
  watch_.lap("lines");
}

}  // namespace backlot::render
