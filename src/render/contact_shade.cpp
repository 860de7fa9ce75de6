// Obscurance from the frame's own depths, after McGuire and others, "The Alchemy Screen-Space Ambient Obscurance
// Algorithm", 2011. It is found at half size, with taps that repeat every four cells, which a blur of four then evens.
#include "render/contact_shade.h"

#include "image/rows.h"

namespace backlot::render {
namespace {

constexpr float kReachM = 0.32F;
constexpr int kTaps = 4;
constexpr int kPeriod = 4;

struct Spot {
  Vec3 position{0};
  Vec3 normal{0};
  float distanceM = Depth::kSkyM;
};

using Taps = std::array<Vec2, static_cast<size_t>(kTaps) * kPeriod * kPeriod>;

Taps spiral() {
  Taps taps;
  for (size_t i = 0; i < taps.size(); ++i) {
    const Vec3 way = heading(kernel::kGoldenDeg * static_cast<float>(i));
    taps[i] = Vec2(way.x, way.z) * ((static_cast<float>(i) + 2) / (taps.size() + 2));
  }
  return taps;
}

float obscurance(const image::Raster<Spot>& spots, int x, int y, const Taps& taps, float reachPx) {
  const Spot& here = spots.at(x, y);
  float sum = 0;
  for (int tap = 0; tap < kTaps; ++tap) {
    const glm::ivec2 at(Vec2(x, y) + 0.5F + reachPx * taps[(tap * kPeriod + y % kPeriod) * kPeriod + x % kPeriod]);
    const Vec3 offset = spots.clampedAt(at.x, at.y).position - here.position;
    const float squared = glm::dot(offset, offset) + 1e-8F;
    const float above = (glm::dot(offset, here.normal) - 0.002F * here.distanceM) / std::sqrt(squared);
    sum += saturate(above - 0.1F) * saturate(1 - squared / square(1.6F * kReachM));
  }
  return saturate(2.6F * sum / kTaps);
}

/// Whether two points may be on one surface.
float alike(float distanceM, Vec3 normal, const Spot& other) {
  return saturate(1 - std::abs(other.distanceM - distanceM) / (0.06F * distanceM)) *
             saturate(glm::dot(normal, other.normal)) +
         1e-4F;
}

image::Raster<float> blurred(const image::Raster<float>& shade, const image::Raster<Spot>& spots, glm::ivec2 way) {
  return image::eachPixel<float>(shade.width, shade.height, [&](int x, int y) {
    Vec2 sum(0);
    for (int i = -kPeriod / 2; i <= kPeriod / 2; ++i) {
      const glm::ivec2 at = glm::ivec2(x, y) + i * way;
      const float weight = alike(spots.at(x, y).distanceM, spots.at(x, y).normal, spots.clampedAt(at.x, at.y));
      sum += (2 * std::abs(i) == kPeriod ? 0.5F : 1) * weight * Vec2(shade.clampedAt(at.x, at.y), 1);
    }
    return sum.x / sum.y;
  });
}

}  // namespace

void addContactShade(Exposure& exposure, const Take& take, Vec3 fill) {
  const glm::ivec2 size = (take.size + 1) / 2;
  const auto spots = image::eachPixel<Spot>(size.x, size.y, [&](int x, int y) {
    const kernel::Ray ray = take.lens.rayThrough(2.0F * Vec2(x, y) + 0.5F);
    const Depth& depth = exposure.depth.at(2 * x, 2 * y);
    const float distanceM = depth.isAnEdge() ? depth.nearM : depth.meanM;
    return Spot{ray.origin + ray.direction * distanceM, exposure.normal.at(2 * x, 2 * y), distanceM};
  });
  const Taps taps = spiral();
  auto shade = image::eachPixel<float>(size.x, size.y, [&](int x, int y) {
    const float reachPx = kReachM / (2 * take.lens.pixelAt(spots.at(x, y).distanceM) + 1e-9F);
    return obscurance(spots, x, y, taps, std::min(reachPx, 0.2F * static_cast<float>(size.y)));
  });
  shade = blurred(blurred(shade, spots, {1, 0}), spots, {0, 1});
  inParallel(take.size.y, [&](int y) {
    for (int x = 0; x < take.size.x; ++x) {
      Vec2 sum(0);
      for (const glm::ivec2 at : {glm::ivec2(x, y) / 2, (glm::ivec2(x, y) + 1) / 2}) {
        sum += alike(exposure.depth.at(x, y).meanM, exposure.normal.at(x, y), spots.clampedAt(at.x, at.y)) *
               Vec2(shade.clampedAt(at.x, at.y), 1);
      }
      Vec3& light = exposure.light.at(x, y);
      const Vec3 soft = fill * exposure.albedo.at(x, y);
      // It nears the whole of the light in a shadow, and is a small part of it in the sun.
      light -= sum.x / sum.y * light * soft / (0.6F * light + soft + 1e-9F);
    }
  });
}

}  // namespace backlot::render
