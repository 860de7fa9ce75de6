#include "render/renderer.h"

#include "render/ink.h"
#include "render/marcher.h"
#include "render/opaque_stage.h"
#include "render/own_passes.h"
#include "render/passes.h"
#include "render/screen_graphics.h"
#include "render/sighting.h"
#include "render/sketch.h"
#include "render/soundness.h"
#include "render/unmixing.h"
#include "render/world_graphics.h"
#include "scene/detail.h"

namespace backlot::render {
namespace {

bool isDrawnOver(const scene::Scene& scene) {
  return !scene.screen.passes.empty() || std::ranges::any_of(scene.nodes, [](const scene::Node& node) {
    return node.role == "layer" || node.role == "backdrop" || node.layer;
  });
}

Settings suitedTo(const scene::Scene& scene, Settings settings, const scene::Style& style) {
  // A sketch has no depths.
  if (style.shading == scene::Shading::Cel && scene.screen.readsSurfaces()) settings.isDraft = false;
  // A sky alone has no noise.
  if (isDrawnOver(scene) && !hasSurfacesToLight(scene))
    std::tie(settings.samples, settings.denoise) = std::pair(1, false);
  return settings;
}

/// A frame while its shutter is open: the mean of what has been drawn so far.
class Plate {
 public:
  Plate(Hierarchies& hierarchies, Readier& readier, const scene::Style& style, const Settings& settings,
        const Progress& progress)
      : hierarchies_(hierarchies), readier_(readier), style_(style), asked_(settings), progress_(progress) {}

  /// Each choice of levels of detail is drawn in turn.
  void expose(const scene::Scene& given, const scene::Camera& camera, std::span<const scene::Camera> sweep, int index,
              bool isLast) {
    requireSound(given, camera, asked_);
    settings_ = suitedTo(given, asked_, style_);
    std::optional<scene::Scene> ready;
    if (Readier::isNeededFor(given)) {
      watch_.lap("scene");
      ready = readier_.ready(given, camera, asked_.isDraft);
      watch_.lap("readying");
    }
    const scene::Scene& scene = ready ? *ready : given;
    const View view{camera, sweep, settings_.seed + 0x9e3779b9U * index};
    if (std::ranges::all_of(scene.nodes, [](const scene::Node& node) { return node.lods.empty(); }))
      return draw(scene, view, 1, isLast);
    const std::vector<scene::Detail> details = scene::detailsFor(scene, camera);
    for (const scene::Detail& detail : details)
      draw(scene::withDetail(scene, detail), view, detail.share, isLast && &detail == &details.back());
  }

  Frame finish() && {
    frame_.stages = watch_.stages();
    frame_.graphics = std::move(graphics_);
    return std::move(frame_);
  }

 private:
  struct View {
    const scene::Camera& camera;
    std::span<const scene::Camera> sweep;
    uint32_t seed;
  };

  void draw(const scene::Scene& scene, const View& view, float weight, bool isLast) {
    const bool isCel = style_.shading == scene::Shading::Cel;
    watch_.lap("scene");
    // A thorough tree is worth its building only for many rays.
    constexpr int64_t kManySamples = 300'000;
    const int64_t samples = int64_t{settings_.samples.value_or(style_.samples)} * settings_.width * settings_.height;
    hierarchies_.update(scene, view.camera, !isCel && samples > kManySamples);
    watch_.lap("trees");
    Surfaces surfaces(scene, style_.coloring);
    const LitWorld lit(scene, style_, settings_, surfaces);
    watch_.lap("lights");
    const Marcher marcher(scene, view.camera, {settings_.width, settings_.height});
    const Tracer tracer(hierarchies_, surfaces, marcher.isEmpty() ? nullptr : &marcher);
    Take take(tracer, lit.world(), view.camera, {settings_.width, settings_.height});
    take.seed = view.seed;
    take.exposure = scene.exposure * style_.view.exposure;
    for (const scene::Camera& camera : view.sweep) take.sweep.push_back(lensOf(camera, take.size));

    const float share = weight / (weight_ += weight);
    Graphics graphics = graphicsOf(scene, take, {});
    if (isCel && settings_.isDraft) {
      Frame frame = sketched(scene, view.camera, lit, take);
      unmix(frame.light, graphics);
      add(std::move(frame), addGraphics(std::move(graphics), share));
    } else {
      Passes passes(scene, style_, settings_, lit, take, watch_);
      Exposure exposure = passes.exposed(view.camera, graphics, progress_);
      if (const image::Raster<float> drawnM = passes.own(exposure, view.camera, progress_); drawnM.width > 0)
        graphics = graphicsOf(scene, take, drawnM);
      image::Raster<float> shares = addGraphics(std::move(graphics), share);
      const bool waits = !isCel && !style_.ink;
      if (waiting_) exposure.blend(*waiting_, std::exchange(shares, {}));
      if (waits && !isLast) {
        waiting_ = std::move(exposure);
        return;
      }
      add(finished(passes, exposure, take), shares);
      if (scene.screen.readsSurfaces()) frame_.surfaces = surfacesOf(exposure);
    }
    if (isLast && !isDrawnOver(scene) &&
        std::ranges::all_of(frame_.light.pixels, [&](Vec3 pixel) { return largest(pixel) * take.exposure < 1e-4F; })) {
      frame_.warnings.push_back(
          {"render.black", view.camera.name,
           "the frame is black: no light reaches what the camera sees, or the camera is inside something"});
    }
  }

  Graphics graphicsOf(const scene::Scene& scene, const Take& take, const image::Raster<float>& drawnM) {
    Graphics graphics = graphicsInTheWorld(scene, take, drawnM, asked_.isDraft);
    if (graphics.picture.width > 0) watch_.lap("layers");
    return graphics;
  }

  /// Gives the share that this instant has in each pixel's light, which is less as far as its layers cover that. Empty
  /// for the first.
  image::Raster<float> addGraphics(Graphics graphics, float share) {
    static constexpr float kLeastOpen = 1e-4F;
    const auto openIn = [](const Graphics& some, size_t i) {
      return some.picture.pixels.empty() ? 1 : std::max(1 - some.picture.pixels[i].a, kLeastOpen);
    };
    image::Raster<float> shares(share < 1 ? settings_.width : 0, settings_.height);
    for (size_t i = 0; i < shares.pixels.size(); ++i)
      shares.pixels[i] = share * openIn(graphics, i) / glm::mix(openIn(graphics_, i), openIn(graphics, i), share);
    graphics_.blend(std::move(graphics), share);
    return shares;
  }

  Frame finished(Passes& passes, Exposure& exposure, const Take& take) const {
    Frame frame = passes.denoised(exposure, progress_);
    progress_("Finishing", 1);
    passes.ink(frame.light);
    passes.addAir(frame.light, exposure.depth, settings_.keepsGuides ? &frame.guides.weather : nullptr);
    if (!settings_.keepsGuides) return frame;
    frame.guides.distanceM = {settings_.width, settings_.height};
    std::ranges::transform(exposure.depth.pixels, frame.guides.distanceM.pixels.begin(), &Depth::meanM);
    frame.guides.nodes = nodesSeen(take.tracer, take.lens, take.size);
    return frame;
  }

  Frame sketched(const scene::Scene& scene, const scene::Camera& camera, const LitWorld& lit, const Take& take) {
    const Take half = halved(take);
    Passes passes(scene, style_, settings_, lit, half, watch_);
    Exposure exposure = passes.exposed(camera, {}, progress_);
    passes.addAir(exposure.light, exposure.depth);
    const Sketch sketch(take);
    watch_.lap("edges");
    Frame frame{sketch.enlarged(exposure.light), "none"};
    watch_.lap("enlarge");
    if (style_.ink) addInk(frame.light, sketch.edges(style_.ink->creaseDeg), take, *style_.ink);
    watch_.lap("ink");
    return frame;
  }

  void add(Frame frame, const image::Raster<float>& shares) {
    for (size_t i = 0; i < shares.pixels.size(); ++i)
      frame.light.pixels[i] = glm::mix(frame_.light.pixels[i], frame.light.pixels[i], shares.pixels[i]);
    frame_ = std::move(frame);
  }

  Hierarchies& hierarchies_;
  Readier& readier_;
  const scene::Style& style_;
  const Settings& asked_;
  Settings settings_;  ///< For the instant that is being drawn.
  const Progress& progress_;
  Stopwatch watch_;
  float weight_ = 0;
  std::optional<Exposure> waiting_;  ///< Not yet denoised.
  Frame frame_;
  Graphics graphics_;
};

}  // namespace

Frame Renderer::render(const scene::Scene& scene, const scene::Camera& camera, const scene::Style& style,
                       const Settings& settings, const Progress& progress) {
  Plate plate(hierarchies_, readier_, style, settings, progress);
  plate.expose(scene, camera, {}, 0, true);
  return std::move(plate).finish();
}

Frame Renderer::render(int count, const std::function<Instant(int)>& instantAt, const scene::Style& style,
                       const Settings& settings, const Progress& progress) {
  Plate plate(hierarchies_, readier_, style, settings, progress);
  for (int i = 0; i < count; ++i) {
    const Instant instant = instantAt(i);
    plate.expose(instant.scene, instant.camera, instant.sweep, i, i + 1 == count);
  }
  return std::move(plate).finish();
}

Latent latentOf(Frame frame, const scene::Scene& scene, const scene::Camera& camera, const scene::Style& style) {
  Press press;
  Graphics screen = graphicsOnTheScreen(scene, {frame.light.width, frame.light.height}, press);
  Latent latent{std::move(frame.light),
                std::move(frame.surfaces),
                std::move(frame.graphics),
                std::move(screen),
                scene.screen,
                scene.lights,
                camera,
                style.view};
  latent.view.exposure *= scene.exposure;
  return latent;
}

image::Image developed(image::Image light, const scene::Scene& scene, const scene::Style& style) {
  image::View view = style.view;
  view.exposure *= scene.exposure;
  return image::viewed(std::move(light), view);
}

}  // namespace backlot::render
