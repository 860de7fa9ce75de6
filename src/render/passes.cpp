#include "render/passes.h"

#include "image/rows.h"
#include "render/beams.h"
#include "render/cel_shading.h"
#include "render/contact_shade.h"
#include "render/edge_filter.h"
#include "render/ink.h"
#include "render/oidn.h"
#include "render/own_passes.h"
#include "render/precipitation.h"
#include "render/real_shading.h"
#include "render/veil.h"

namespace backlot::render {

namespace {

bool isAnEdge(const Depth& depth) { return depth.farM > 1.03F * depth.nearM; }

/// A pixel on an edge is taken to be its larger part, or else its smaller.
image::Picture surfacesOf(const Exposure& exposure, bool takesTheLarger) {
  return image::eachPixel<Vec4>(exposure.light.width, exposure.light.height, [&](int x, int y) {
    const Depth& depth = exposure.depth.at(x, y);
    const float partM = (depth.farShare() > 0.5F) == takesTheLarger ? depth.farM : depth.nearM;
    return Vec4(unitOr(exposure.normal.at(x, y), Vec3(0)), isAnEdge(depth) ? partM : depth.meanM);
  });
}

}  // namespace

image::Picture surfacesOf(const Exposure& exposure) { return surfacesOf(exposure, true); }

Exposure Passes::real(const Progress& progress) {
  Exposure exposure = settings_.samples ? exposeReal(take_, *settings_.samples, watch_, progress)
                                        : exposeRealAdaptively(take_, style_.samples, watch_, progress);
  findLines(exposure);
  return exposure;
}

Exposure Passes::cel(const scene::Camera& camera, const Progress& progress) {
  const kernel::Cel bands = surveyed(camera);
  const CelLighting lighting(take_, bands, lit_.lamps());
  const int samples = settings_.samples.value_or(style_.samples);
  Exposure exposure =
      exposeCel(take_, lighting, settings_.isDraft ? settings_.blurSamples : std::max(samples, settings_.blurSamples),
                watch_, progress);
  if (!settings_.isDraft) {
    findLines(exposure);
    refineCel(exposure, take_, lighting, samples, dots_, watch_);
  }
  if (settings_.switches.occlusion && style_.bands.contact > 0) {
    addContactShade(exposure, take_, 2 * style_.bands.contact * bands.fill);
    watch_.lap("contact");
  }
  return exposure;
}

image::Raster<float> Passes::own(Exposure& exposure, const scene::Camera& camera) {
  const auto isOpaque = [](const scene::Pass& pass) { return pass.stage == scene::PassStage::Opaque; };
  if (std::ranges::none_of(scene_.screen.passes, isOpaque)) return {};
  const float gain = std::max(take_.exposure, 1e-6F);
  for (Vec3& light : exposure.light.pixels) light *= gain;
  const auto runOver = [&](image::Image& light, image::Picture surfaces) {
    OwnPasses passes(scene_.lights, camera, gain);
    passes.surfaces = std::move(surfaces);
    for (const scene::Pass& pass : scene_.screen.passes) {
      if (isOpaque(pass)) passes.run(pass, light);
    }
    return std::move(passes.surfaces);
  };
  // Passes run again for the smaller part of each pixel on an edge, or what they make of depth would be jagged.
  image::Image smaller;
  if (!settings_.isDraft && scene_.screen.readsSurfaces())
    runOver(smaller = exposure.light, surfacesOf(exposure, false));
  const image::Picture before = surfacesOf(exposure, true);
  const image::Picture after = runOver(exposure.light, before);
  for (size_t i = 0; i < smaller.pixels.size(); ++i) {
    const Depth& depth = exposure.depth.pixels[i];
    const float share = isAnEdge(depth) ? std::min(depth.farShare(), 1 - depth.farShare()) : 0;
    exposure.light.pixels[i] = glm::mix(exposure.light.pixels[i], smaller.pixels[i], share);
  }
  image::Raster<float> drawnM(before.width, before.height, kernel::kFar);
  for (size_t i = 0; i < before.pixels.size(); ++i) {
    if (const Vec4 drawn = after.pixels[i]; drawn.w < before.pixels[i].w) {
      drawnM.pixels[i] = drawn.w;
      exposure.depth.pixels[i] = {drawn.w, drawn.w, drawn.w};
      exposure.normal.pixels[i] = drawn;
      exposure.albedo.pixels[i] = glm::min(exposure.light.pixels[i], 1.0F);  // So that the denoiser keeps its detail.
    }
    exposure.light.pixels[i] /= gain;
  }
  std::erase_if(dots_, [&](const Dot& dot) {
    return drawnM.clampedAt(floorToInt(dot.at.x), floorToInt(dot.at.y)) < dot.distanceM;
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
