#include "render/ink.h"

#include "base/parallel.h"

namespace backlot::render {
namespace {

/// A line is the union of its dots, so its weight is the same at any slope and wherever it falls among the pixels.
void stamp(image::Raster<float>& cover, Vec2 at, float radius, float opacity) {
  const float reach = radius + 0.6F;
  for (int y = std::max(floorToInt(at.y - reach + 0.5F), 0);
       y <= std::min(floorToInt(at.y + reach - 0.5F), cover.height - 1); ++y) {
    for (int x = std::max(floorToInt(at.x - reach + 0.5F), 0);
         x <= std::min(floorToInt(at.x + reach - 0.5F), cover.width - 1); ++x) {
      const float inside = (reach - glm::distance(Vec2(x, y) + 0.5F, at)) / std::max(1.2F, 0.6F * radius);
      cover.at(x, y) = std::max(cover.at(x, y), opacity * saturate(inside));
    }
  }
}

}  // namespace

void addInk(image::Image& light, const std::vector<Dot>& dots, const Take& take, const scene::Ink& ink) {
  constexpr float kFullWeightToM = 5;
  constexpr float kThinnestPx = 1.2F;  // A thinner line is drawn this wide, and fainter.
  constexpr float kWidestBlurPx = 6;
  const float fullWidth = ink.widthPx * ratio(light.height, 720);
  image::Raster<float> cover(light.width, light.height);
  for (const Dot& dot : dots) {
    const kernel::Ray ray = take.lens.rayThrough(dot.at);
    const float thinning = take.lens.isParallel ? 1 : std::min(std::sqrt(kFullWeightToM / dot.distanceM), 1.0F);
    const float width = fullWidth * thinning * dot.weight;
    const float blur = take.isBlurred() ? take.blurAt(ray.origin + dot.distanceM * ray.direction) : 0;
    const float drawn = std::max(width, kThinnestPx) + blur;
    const float clear = square(kernel::clearness(take.world.air, ray, dot.distanceM));
    if (blur < kWidestBlurPx) stamp(cover, dot.at, drawn / 2, clear * (1 - blur / kWidestBlurPx) * width / drawn);
  }
  inParallel(light.height, [&](int y) {
    for (int x = 0; x < light.width; ++x) {
      if (cover.at(x, y) == 0) continue;
      // The view compresses light, so a line is laid over compressed light to look as dark and as smooth as it is.
      Vec3& pixel = light.at(x, y);
      const Vec3 color = ink.color * std::min(1 / take.exposure, 3 * luminance(pixel));
      const float left = square(1 - ink.darkness * cover.at(x, y));
      pixel = glm::mix(color, pixel, left / (1 + (1 - left) * take.exposure * largest(pixel)));
    }
  });
}

}  // namespace backlot::render
