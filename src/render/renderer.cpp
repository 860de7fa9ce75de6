#include "render/renderer.h"

#include "render/beams.h"
#include "render/cel_shading.h"
#include "render/contact_shade.h"
#include "render/edge_filter.h"
#include "render/ink.h"
#include "render/lit_world.h"
#include "render/oidn.h"
#include "render/precipitation.h"
#include "render/real_shading.h"
#include "render/soundness.h"
#include "render/veil.h"
#include "scene/detail.h"

namespace backlot::render {
namespace {

/// The passes of one frame, in the order that they run.
class Passes {
 public:
  Passes(const scene::Scene& scene, const scene::Style& style, const Settings& settings, const LitWorld& lit,
         const Take& take, Stopwatch& watch)
      : scene_(scene), style_(style), settings_(settings), lit_(lit), take_(take), watch_(watch) {}

  Exposure real(const Progress& progress) {
    Exposure exposure = settings_.samples ? exposeReal(take_, *settings_.samples, watch_, progress)
                                          : exposeRealAdaptively(take_, style_.samples, watch_, progress);
    findLines(exposure);
    return exposure;
  }

  /// The soft light is surveyed from the scene's first camera, so that it is the same in every shot.
  Exposure cel(const scene::Camera& camera, const Progress& progress) {
    kernel::World soft = take_.world;
    soft.onlySoftLight = true;
    soft.air.fogDensity = 0;
    Take survey(take_.tracer, soft, scene_.cameras.empty() ? camera : scene_.cameras.front(), {64, 36});
    survey.sight = kFirstCamera;
    const kernel::Cel bands = celFor(take_, survey, style_.bands);
    watch_.lap("fill");
    const CelLighting lighting(take_, bands, lit_.lamps());
    const int samples = settings_.samples.value_or(style_.samples);
    Exposure exposure = exposeCel(take_, lighting, samples, watch_, progress);
    findLines(exposure);
    refineCel(exposure, take_, lighting, samples, dots_, watch_);
    if (settings_.switches.occlusion && style_.bands.contact > 0) {
      addContactShade(exposure, take_, 2 * style_.bands.contact * bands.fill);
      watch_.lap("contact");
    }
    return exposure;
  }

  Frame denoised(Exposure& exposure, const Progress& progress) {
    if (style_.shading == scene::Shading::Cel || !settings_.denoise) return {std::move(exposure.light), "none"};
    progress("Denoising", 1);
    std::optional<image::Image> clean = denoiseWithOidn(exposure);
    Frame frame =
        clean ? Frame{std::move(*clean), "oidn"} : Frame{filterKeepingEdges(exposure, take_.lens), "built-in"};
    watch_.lap("denoise");
    return frame;
  }

  void ink(image::Image& light) {
    if (!style_.ink) return;
    addInk(light, dots_, take_, *style_.ink);
    watch_.lap("ink");
  }

  /// From the farthest to the nearest.
  void addAir(image::Image& light, const image::Raster<Depth>& depth) {
    const scene::Air& air = scene_.air;
    const Vec3 outside = lit_.skyMean() / (air.room ? std::max(scene_.sky.intensity, 1.0F) : 1);
    if (air.weather.fogBanks > 0) {
      addVeil(light, depth, take_, kernel::Veil::Banks, 1.15F * outside);
      watch_.lap("fog banks");
    }
    if (air.weather.rain + air.weather.snow + air.weather.windMps > 0) {
      addPrecipitation(light, depth, take_, air.weather, outside);
      watch_.lap("weather");
    }
    if (air.haze.density > 0) {
      addVeil(light, depth, take_, kernel::Veil::Haze,
              air.haze.color * (scene_.ambient + (air.room ? Vec3(0) : 0.5F * outside)));
      watch_.lap("haze");
    }
    if (take_.tracer.has(Hierarchies::kBeams)) {
      addBeams(light, depth, take_);
      watch_.lap("beams");
    }
  }

 private:
  void findLines(const Exposure& exposure) {
    if (!style_.ink) return;
    dots_ = edgesOf(take_, exposure.depth, style_.ink->creaseDeg, style_.shading == scene::Shading::Real);
    watch_.lap("lines");
  }

  const scene::Scene& scene_;
  const scene::Style& style_;
  const Settings& settings_;
  const LitWorld& lit_;
  const Take& take_;
  Stopwatch& watch_;
  std::vector<Dot> dots_;
};

}  // namespace

Frame Renderer::render(const scene::Scene& scene, const scene::Camera& camera, const scene::Style& style,
                       const Settings& settings, const Progress& progress) {
  requireSound(scene, camera, settings);
  if (std::ranges::all_of(scene.nodes, [](const scene::Node& node) { return node.lods.empty(); }))
    return draw(scene, camera, style, settings, progress);
  std::optional<Frame> blend;
  float blended = 0;
  for (const scene::Detail& detail : scene::detailsFor(scene, camera)) {
    Frame frame = draw(scene::withDetail(scene, detail), camera, style, settings, progress);
    blended += detail.share;
    if (!blend) {
      blend = std::move(frame);
      continue;
    }
    std::ranges::transform(blend->light.pixels, frame.light.pixels, blend->light.pixels.begin(),
                           [&](Vec3 newer, Vec3 older) { return glm::mix(newer, older, detail.share / blended); });
  }
  return std::move(*blend);
}

Frame Renderer::draw(const scene::Scene& scene, const scene::Camera& camera, const scene::Style& style,
                     const Settings& settings, const Progress& progress) {
  const bool isCel = style.shading == scene::Shading::Cel;
  Stopwatch watch;
  hierarchies_.update(scene, camera, !isCel);
  watch.lap("trees");
  Surfaces surfaces(scene, style.coloring);
  const LitWorld lit(scene, style, settings, surfaces);
  watch.lap("lights");

  const Tracer tracer(hierarchies_, surfaces);
  Take take(tracer, lit.world(), camera, {settings.width, settings.height});
  take.seed = settings.seed;
  take.exposure = scene.exposure * style.view.exposure;
  Passes passes(scene, style, settings, lit, take, watch);
  Exposure exposure = isCel ? passes.cel(camera, progress) : passes.real(progress);
  Frame frame = passes.denoised(exposure, progress);
  passes.ink(frame.light);
  passes.addAir(frame.light, exposure.depth);
  frame.stages = watch.stages();
  if (std::ranges::all_of(frame.light.pixels, [&](Vec3 pixel) { return largest(pixel) * take.exposure < 1e-4F; })) {
    frame.warnings.push_back(
        {"render.black", camera.name,
         "the frame is black: no light reaches what the camera sees, or the camera is inside something"});
  }
  return frame;
}

image::Image developed(image::Image light, const scene::Scene& scene, const scene::Style& style) {
  image::View view = style.view;
  view.exposure *= scene.exposure;
  return image::viewed(std::move(light), view);
}

}  // namespace backlot::render
