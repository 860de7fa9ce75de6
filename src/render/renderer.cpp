#include "render/renderer.h"

#include <numeric>

#include "render/edge_filter.h"
#include "render/ink.h"
#include "render/lit_world.h"
#include "render/oidn.h"
#include "render/wavefront.h"

namespace backlot::render {
namespace {

/// The mean sky and bounce light on what the camera sees, from a thumbnail of real paths. With it in the shadows, a cel
/// picture is as bright as the real one, and its shadows take the colour of the place.
Vec3 celShadeOf(const Tracer& tracer, kernel::World world, const scene::Camera& camera, const Settings& settings) {
  constexpr int kRows = 36;
  world.onlySoftLight = true;
  world.fogDensity = 0;
  const int columns = glm::clamp(kRows * settings.width / settings.height, 1, 4 * kRows);
  const Exposure thumbnail = expose(tracer, world, camera, {columns, kRows, 4}, ignoreProgress);
  const auto sum = [](const image::Image& image) {
    return std::accumulate(image.pixels.begin(), image.pixels.end(), Vec3(0));
  };
  return sum(thumbnail.light) / (sum(thumbnail.albedo) + 1e-3F);
}

}  // namespace

Frame Renderer::render(const scene::Scene& scene, const scene::Camera& camera, const scene::Style& style,
                       const Settings& settings, const Progress& progress) {
  const LitWorld lit(scene, settings.bounces);
  const Tracer tracer(scene, camera, hierarchies_);
  Take take{settings.width, settings.height, settings.samples.value_or(style.samples), settings.seed, {}};
  if (style.shading == scene::Shading::Cel) take.celShade = celShadeOf(tracer, lit.world(), camera, settings);
  Exposure exposure = expose(tracer, lit.world(), camera, take, progress);

  Frame frame{{}, "none"};
  if (take.celShade || !settings.denoise) {
    frame.light = std::move(exposure.light);
  } else {
    progress("Denoising", 1);
    std::optional<image::Image> clean = denoiseWithOidn(exposure);
    frame = clean ? Frame{std::move(*clean), "oidn"} : Frame{filterKeepingEdges(exposure), "built-in"};
  }
  if (style.ink) addInk(frame.light, tracer, lit.world(), camera, *style.ink);
  return frame;
}

image::Image developed(const Frame& frame, const scene::Scene& scene, const scene::Style& style) {
  image::View view = style.view;
  view.exposure *= scene.exposure;
  return image::viewed(frame.light, view);
}

}  // namespace backlot::render
