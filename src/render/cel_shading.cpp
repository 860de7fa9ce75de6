#include "render/cel_shading.h"

#include <numeric>

#include "image/rows.h"
#include "render/real_shading.h"

namespace backlot::render {
namespace {

/// Whether two neighbours may have an edge between them. Textures come filtered, so only a sharp change of colour
/// counts.
bool differ(const Exposure& exposure, size_t a, size_t b, float dimmest) {
  const float depthA = exposure.depth.pixels[a].meanM;
  const float depthB = exposure.depth.pixels[b].meanM;
  const Vec3 turn = exposure.normal.pixels[a] - exposure.normal.pixels[b];
  if (std::abs(depthA - depthB) > 0.05F * depthA || glm::dot(turn, turn) > 0.1F) return true;
  const Vec3 lightA = exposure.light.pixels[a];
  const Vec3 lightB = exposure.light.pixels[b];
  return largest(glm::abs(lightA - lightB)) > 0.09F * largest(lightA + lightB) + 0.02F * dimmest;
}

image::Raster<uint8_t> edgesIn(const Exposure& exposure, float dimmest) {
  const int width = exposure.light.width;
  const int height = exposure.light.height;
  constexpr unsigned kRight = 1;
  constexpr unsigned kBelow = 2;
  const auto pairs = image::eachPixel<uint8_t>(width, height, [&](int x, int y) {
    const size_t at = static_cast<size_t>(y) * width + x;
    return (x + 1 < width && differ(exposure, at, at + 1, dimmest) ? kRight : 0) |
           (y + 1 < height && differ(exposure, at, at + width, dimmest) ? kBelow : 0);
  });
  return image::eachPixel<uint8_t>(width, height, [&](int x, int y) {
    return pairs.at(x, y) | (pairs.clampedAt(x - 1, y) & kRight) | (pairs.clampedAt(x, y - 1) & kBelow);
  });
}

/// Hammersley's points, in the middles of their strata. Four of them make the rotated grid.
Vec2 coveragePoint(int sample, int samples) {
  const uint32_t digits = kernel::reverseBits(sample) ^ (samples > 2 ? 0x40000000U : 0);
  return glm::fract(Vec2(ratio(sample, samples), static_cast<float>(digits >> 8U) * 0x1p-24F) + ratio(1, 2 * samples));
}

/// The soft light on a thing that stands alone.
Vec3 lightInTheOpen(const kernel::World& world) {
  Vec3 sum(0);
  for (const float y : {-0.75F, -0.25F, 0.25F, 0.75F}) {
    for (const float yawDeg : {0.0F, 90.0F, 180.0F, 270.0F})
      sum += kernel::skyLight(world.sky, heading(yawDeg) * std::sqrt(1 - square(y)) + Vec3(0, y, 0));
  }
  return world.ambient + sum / 16.0F;
}

class Painter {
 public:
  Painter(const Take& take, const CelLighting& lighting, Exposure& exposure)
      : take_(take), lighting_(lighting), exposure_(exposure) {}

  /// Every pixel samples alike, so that a straight edge comes out even; but not through a wide aperture, where that
  /// would show as copies.
  void paint(Wave& wave, const std::vector<glm::ivec2>& pixels, int samples) const {
    const auto total = static_cast<int>(pixels.size()) * samples;
    constexpr auto kMost = static_cast<int>(Wave::kMostPaths);
    // Samples are averaged as the view will show them, or the edge of anything bright would still be in steps.
    const float squeeze = samples > 1 && !take_.isBlurred() ? 2 * take_.exposure : 0;
    for (const glm::ivec2 pixel : pixels) exposure_.scale(pixel, 0);
    for (int first = 0; first < total; first += kMost) {
      wave.paths.clear();
      for (int i = first; i < std::min(first + kMost, total); ++i) {
        const glm::ivec2 pixel = pixels[i / samples];
        const auto sampler =
            take_.isBlurred() ? kernel::Sampler::of(take_.seed, pixel, i % samples, samples) : kernel::Sampler();
        const Vec4 u =
            take_.isBlurred() ? sampler.point(take_.world.tables, 0) : Vec4(0, 0, coveragePoint(i % samples, samples));
        wave.paths.push_back(take_.pathAt(Vec2(pixel) + Vec2(u.z, u.w), u, 1.2F, sampler));
      }
      traceCel(take_, lighting_, wave);
      for (kernel::Path& path : wave.paths) path.light /= 1 + squeeze * largest(path.light);
      for (int i = first; i < std::min(first + kMost, total); ++i)
        exposure_.add(pixels[i / samples], wave.paths[i - first], ratio(1, samples));
    }
    for (const glm::ivec2 pixel : pixels) {
      Vec3& light = exposure_.light.at(pixel.x, pixel.y);
      light /= std::max(1 - squeeze * largest(light), 1e-5F);
    }
  }

 private:
  const Take& take_;
  const CelLighting& lighting_;
  Exposure& exposure_;
};

}  // namespace

kernel::Cel celFor(const Take& take, const Take& survey, const scene::Bands& bands) {
  constexpr int kSamples = 4;
  constexpr float kLeastFill = 0.025F;  // As exposed. An animator paints even the darkest shadow.
  Stopwatch unread;
  const Exposure thumbnail = exposeReal(survey, kSamples, unread, ignoreProgress);
  const auto sum = [](const image::Image& image) {
    return std::accumulate(image.pixels.begin(), image.pixels.end(), Vec3(0));
  };
  // It sees no surface at all where passes draw them.
  const Vec3 albedo = sum(thumbnail.albedo);
  const Vec3 soft = albedo == Vec3(0) ? lightInTheOpen(take.world) : sum(thumbnail.light) / (albedo + 1e-3F);
  // Half of its colour: bounce light is strongest in the colour of what it falls on, which would count that twice.
  const Vec3 fill = image::saturated(soft, 0.55F);
  const kernel::Lights& suns = take.world.suns;
  const Vec3 sunlight = suns.count > 0 ? suns.items[0].strength / largest(suns.items[0].strength) : Vec3(1);
  const bool isLit = largest(fill) > 0 || suns.count + take.world.locals.count > 0;
  return {.fill = isLit ? fill + square(kLeastFill / take.exposure) / (kLeastFill / take.exposure + luminance(fill))
                        : Vec3(0),
          .shadowTint = bands.shadowValue * (bands.shadowColor + 1e-3F) / luminance(bands.shadowColor + 1e-3F),
          .halfTone = bands.halfTone,
          .softness = bands.softness,
          .rim = bands.rim,
          .toRim = glm::normalize(0.6F * take.lens.right - 0.8F * take.lens.down),
          .rimColor = glm::mix(Vec3(1), sunlight, 0.6F)};
}

void traceCel(const Take& take, const CelLighting& lighting, Wave& wave) {
  std::array<kernel::CelLight, Wave::kMostPaths> lights;
  for (wave.start(); wave.advance();) {
    float curvature = 0;
    for (size_t i = 0; i < wave.live.size(); ++i) {
      if (wave.hits[i].node < 0) continue;
      if (i == 0 || !sameFace(wave.hits[i], wave.hits[i - 1]))
        curvature = take.tracer.surfaces().curvatureAt(wave.hits[i]);
      wave.surfaces[i].curvature = curvature;
    }
    lighting.gather(wave, lights);
    for (size_t i = 0; i < wave.live.size(); ++i)
      kernel::shadeCel(take.world, lighting.cel(), wave.paths[wave.live[i]], wave.surfaces[i], lights[i]);
    wave.watch.lap("shade");
  }
}

Exposure exposeCel(const Take& take, const CelLighting& lighting, int samplesIfBlurred, Stopwatch& watch,
                   const Progress& progress) {
  Exposure exposure(take.size.x, take.size.y);
  const Painter painter(take, lighting, exposure);
  const int first = take.isBlurred() ? samplesIfBlurred : 1;
  watch.lap(eachTile(take, progress, [&](Wave& wave, const Tile& tile) { painter.paint(wave, tile.pixels, first); }));
  return exposure;
}

void refineCel(Exposure& exposure, const Take& take, const CelLighting& lighting, int samples,
               const std::vector<Dot>& dots, Stopwatch& watch) {
  if (samples == 1 || take.isBlurred()) return;
  image::Raster<uint8_t> edges = edgesIn(exposure, luminance(lighting.cel().fill));
  for (const Dot& dot : dots) {
    const glm::ivec2 pixel = glm::clamp(glm::ivec2(dot.at), glm::ivec2(0), take.size - 1);
    edges.at(pixel.x, pixel.y) = 1;
  }
  watch.lap("edges");
  const Painter painter(take, lighting, exposure);
  watch.lap(eachTile(take, ignoreProgress, [&](Wave& wave, const Tile& tile) {
    std::vector<glm::ivec2> pixels;
    std::ranges::copy_if(tile.pixels, std::back_inserter(pixels),
                         [&](glm::ivec2 p) { return edges.at(p.x, p.y) != 0; });
    painter.paint(wave, pixels, samples);
  }));
}

}  // namespace backlot::render
