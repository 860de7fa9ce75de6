#include "reel/steadying.h"

#include "image/rows.h"
#include "render/take.h"

namespace backlot::reel {
namespace {

using image::Image;

/// Catmull-Rom, which softens far less than a bilinear sample does.
Vec3 sharplyAt(const Image& image, Vec2 pixel) {
  const auto weightsOf = [](float f) {
    return 0.5F * Vec4(f * (f * (2 - f) - 1), f * f * (3 * f - 5) + 2, f * (f * (4 - 3 * f) + 1), f * f * (f - 1));
  };
  const glm::ivec2 corner(floorToInt(pixel.x - 0.5F), floorToInt(pixel.y - 0.5F));
  const Vec4 across = weightsOf(pixel.x - 0.5F - static_cast<float>(corner.x));
  const Vec4 down = weightsOf(pixel.y - 0.5F - static_cast<float>(corner.y));
  Vec3 sum(0);
  for (int j = 0; j < 4; ++j) {
    for (int i = 0; i < 4; ++i) sum += across[i] * down[j] * image.clampedAt(corner.x + i - 1, corner.y + j - 1);
  }
  return glm::max(sum, 0.0F);
}

/// The other frame as this one's camera would see it. It is negative where the other does not reach.
Image warped(const Negative& own, const Negative& other) {
  const Image& light = other.frame.light;
  const Vec2 size(light.width, light.height);
  const render::kernel::Lens ours = render::lensOf(own.camera, size);
  const render::kernel::Lens theirs = render::lensOf(other.camera, size);
  return image::eachPixel<Vec3>(light.width, light.height, [&](int x, int y) {
    const render::kernel::Ray ray = ours.rayThrough(Vec2(x, y) + 0.5F);
    const Vec3 point = ray.origin + own.frame.distanceM.at(x, y) * ray.direction;
    const Vec2 pixel = theirs.pixelOf(point);
    return theirs.depthOf(point) > 0 && glm::clamp(pixel, Vec2(0), size) == pixel ? sharplyAt(light, pixel) : Vec3(-1);
  });
}

/// How much brighter one is than the other, in each of a few broad squares. Dark and bright pixels count alike.
Image gainsOf(const Image& own, const Image& other, float dim) {
  const int side = std::max(own.height / 6, 1);
  return image::eachPixel<Vec3>((own.width + side - 1) / side, (own.height + side - 1) / side,
                                [&](int column, int row) {
                                  Vec3 ours(1e-3F);
                                  Vec3 theirs(1e-3F);
                                  for (int y = row * side; y < std::min((row + 1) * side, own.height); ++y) {
                                    for (int x = column * side; x < std::min((column + 1) * side, own.width); ++x) {
                                      if (other.at(x, y).x < 0) continue;
                                      const float weight = 1 / (luminance(own.at(x, y) + other.at(x, y)) + dim);
                                      ours += weight * own.at(x, y);
                                      theirs += weight * other.at(x, y);
                                    }
                                  }
                                  return ours / theirs;
                                });
}

}  // namespace

Image steadied(const Negative& own, const std::vector<std::pair<const Negative*, float>>& neighbours) {
  constexpr float kNoise = 0.22F;  // As a share of the light.
  const Image& light = own.frame.light;
  const float dim = 0.01F / own.exposure;
  image::Picture sums(light.width, light.height);
  for (const auto& [neighbour, weight] : neighbours) {
    const Image other = warped(own, *neighbour);
    const Image gains = gainsOf(light, other, dim);
    inParallel(light.height, [&, weight = weight](int y) {
      for (int x = 0; x < light.width; ++x) {
        if (other.at(x, y).x < 0) continue;
        const Vec3 change =
            other.at(x, y) * gains.sample((Vec2(x, y) + 0.5F) / Vec2(light.width, light.height)) - light.at(x, y);
        const float off = largest(glm::abs(change)) / (kNoise * (largest(light.at(x, y)) + dim));
        sums.at(x, y) += weight * square(saturate(1 - square(off))) * Vec4(change, 1);
      }
    });
  }
  return image::eachPixel<Vec3>(light.width, light.height, [&](int x, int y) {
    return glm::max(light.at(x, y) + Vec3(sums.at(x, y)) / (1 + sums.at(x, y).w), 0.0F);
  });
}

}  // namespace backlot::reel
