#include "image/bloom.h"

#include "image/rows.h"

namespace backlot::image {
namespace {

/// Half the size, through a binomial filter.
Image halved(const Image& image) {
  return eachPixel<Vec3>((image.width + 1) / 2, (image.height + 1) / 2, [&](int x, int y) {
    const auto row = [&](int line) {
      return image.clampedAt(2 * x - 1, line) + image.clampedAt(2 * x + 2, line) +
             3.0F * (image.clampedAt(2 * x, line) + image.clampedAt(2 * x + 1, line));
    };
    return (row(2 * y - 1) + row(2 * y + 2) + 3.0F * (row(2 * y) + row(2 * y + 1))) / 64.0F;
  });
}

/// The mean of `levels` blurs of `image`, each twice as wide as the last.
Image spread(const Image& image, int levels) {
  if (levels == 1) return image;
  const Image wider = spread(halved(image), levels - 1);
  const Vec2 pixel = 1.0F / Vec2(image.width, image.height);
  return eachPixel<Vec3>(image.width, image.height, [&](int x, int y) {
    Vec3 sum(0);
    for (const Vec2 offset : {Vec2(-0.3F, -0.3F), Vec2(1.3F, -0.3F), Vec2(-0.3F, 1.3F), Vec2(1.3F, 1.3F)})
      sum += wider.sample((Vec2(x, y) + offset) * pixel);
    return glm::mix(sum / 4.0F, image.at(x, y), ratio(1, levels));
  });
}

}  // namespace

Image glowOf(const Image& light) {
  constexpr int kFinestRows = 250;  // So that the glow is as wide, for the frame, at any size.
  constexpr int kLevels = 5;
  Image small = halved(light);
  while (small.height > kFinestRows) small = halved(small);
  return spread(small, kLevels);
}

}  // namespace backlot::image
