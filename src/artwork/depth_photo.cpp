#include "artwork/depth_photo.h"

#include <algorithm>

#include "base/hash.h"
#include "image/filling.h"
#include "image/rows.h"

namespace backlot::artwork {
namespace {

constexpr int kLevels = 256;

/// The depths that leave least of the picture far from one of them, in order, by Lloyd's iteration.
std::vector<float> middlesOf(const image::Raster<float>& nearness, int count) {
  constexpr int kRounds = 40;
  std::array<float, kLevels> shares{};
  for (const float value : nearness.pixels) ++shares[roundToInt(saturate(value) * (kLevels - 1))];
  const auto [least, most] = std::ranges::minmax(nearness.pixels);
  std::vector<float> middles(count);
  for (int i = 0; i < count; ++i) middles[i] = glm::mix(least, most, ratio(2 * i + 1, 2 * count));
  for (int round = 0; round < kRounds; ++round) {
    std::vector<Vec2> sums(middles.size(), Vec2(0));
    for (int level = 0; level < kLevels; ++level) {
      const float value = ratio(level, kLevels - 1);
      const auto nearest =
          std::ranges::min_element(middles, {}, [&](float middle) { return std::abs(middle - value); });
      sums[nearest - middles.begin()] += shares[level] * Vec2(value, 1);
    }
    middles.clear();
    for (const Vec2 sum : sums) {
      if (sum.y > 0) middles.push_back(sum.x / sum.y);
    }
  }
  return middles;
}

struct Cutting {
  image::Print photograph;
  image::Raster<uint8_t> slices;

  [[nodiscard]] image::Print printOf(int slice) const {
    const int width = photograph.width;
    const int height = photograph.height;
    const auto known = image::eachPixel<float>(width, height, [&](int x, int y) { return slices.at(x, y) <= slice; });
    const image::Picture own = image::eachPixel<Vec4>(width, height, [&](int x, int y) {
      return slices.at(x, y) == slice ? Vec4(Vec3(image::colorOf(photograph.at(x, y))), 1) : Vec4(0);
    });
    const image::Picture whole = image::filled(own, known);
    return image::eachPixel<uint32_t>(width, height, [&](int x, int y) {
      const Vec4 color = whole.at(x, y);
      return color.a > 0 ? image::texelOf(color * (glm::smoothstep(0.45F, 0.55F, color.a) / color.a)) : 0;
    });
  }
};

}  // namespace

std::vector<Slice> slicesOf(image::Print photograph, const image::Raster<float>& nearness, int count) {
  const std::vector<float> middles = middlesOf(nearness, count);
  const Vec2 size(photograph.width, photograph.height);
  // A near thing keeps the fringe round it, which would else be left behind as its ghost.
  const float fringePx =
      std::max(size.y / 500, 1.5F) + std::max(size.y / static_cast<float>(nearness.height) - 1, 0.0F) / 2;
  auto slices = image::eachPixel<uint8_t>(photograph.width, photograph.height, [&](int x, int y) {
    float near = 0;
    for (int i = 0; i < 9; ++i)
      near = std::max(near, nearness.sample((Vec2(x, y) + 0.5F + fringePx * Vec2(i % 3 - 1, i / 3 - 1)) / size));
    return std::ranges::min_element(middles, {}, [&](float middle) { return std::abs(middle - near); }) -
           middles.begin();
  });
  const uint64_t key =
      hashOf(std::as_bytes(std::span(photograph.pixels)), hashOf(std::as_bytes(std::span(slices.pixels))));
  const auto cutting = std::make_shared<Cutting>(Cutting{std::move(photograph), std::move(slices)});
  std::vector<Slice> all(middles.size());
  for (int i = 0; i < std::ssize(all); ++i)
    all[i] = {std::make_shared<image::Sheet>(image::Sheet{key + i, [cutting, i] { return cutting->printOf(i); }}),
              (middles[i] - middles.front()) / std::max(middles.back() - middles.front(), 1e-6F)};
  return all;
}

}  // namespace backlot::artwork
