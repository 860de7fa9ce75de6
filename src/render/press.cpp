#include "render/press.h"

#include <algorithm>

#include "base/hash.h"
#include "image/rows.h"
#include "render/effect.h"

namespace backlot::render {
namespace {

image::Print printOf(const scene::Layer& layer) {
  constexpr float kLongestSide = 1024;
  if (layer.sheet) return layer.sheet->draw();
  const float scale = std::min(kLongestSide / std::max(layer.sizePx.x, layer.sizePx.y), 1.0F);
  const glm::ivec2 size = glm::max(glm::ivec2(scale * layer.sizePx + 0.5F), 1);
  const Vec2 step = 1.0F / Vec2(size);
  const Effect effect(layer);
  image::Print print(size.x, size.y);
  inParallel(size.y, [&](int y) {
    std::vector<Footprint> points(size.x);
    std::vector<Vec4> colors(size.x);
    for (int x = 0; x < size.x; ++x) points[x] = {(Vec2(x, y) + 0.5F) * step, {step.x, 0}, {0, step.y}};
    effect.paint(points, colors);
    std::ranges::transform(colors, &print.at(0, y), image::texelOf);
  });
  return print;
}

/// Along the rows, and turned so that twice does both ways. It grows by the bell's reach at each end.
image::Picture blurredAndTurned(const image::Picture& picture, float deviation) {
  const int reach = ceilToInt(3 * deviation);
  std::vector<float> bell(2 * reach + 1);
  float total = 0;
  for (int i = -reach; i <= reach; ++i)
    total += bell[i + reach] = std::exp(-square(static_cast<float>(i) / deviation) / 2);
  return image::eachPixel<Vec4>(picture.height, picture.width + 2 * reach, [&](int y, int x) {
    Vec4 sum(0);
    for (int i = std::max(x - 2 * reach, 0); i <= std::min(x, picture.width - 1); ++i)
      sum += bell[x - i] * picture.at(i, y);
    return sum / total;
  });
}

/// From the level of the texture at which the blur is a few texels wide.
Proof blurred(const image::Texels& texels, Vec2 deviation) {
  constexpr float kWidest = 4;
  int level = 0;
  const auto sizeOf = [&] { return glm::max(glm::ivec2(texels.width >> level, texels.height >> level), 1); };
  while (level + 1 < texels.levels && deviation.x * static_cast<float>(sizeOf().x) > kWidest) ++level;
  const glm::ivec2 size = sizeOf();
  deviation = glm::clamp(deviation * Vec2(size), 0.05F, 16 * kWidest);
  const auto sharp = image::eachPixel<Vec4>(
      size.x, size.y, [&](int x, int y) { return image::colorOf(texels.data[texels.starts[level] + y * size.x + x]); });
  const image::Picture soft = blurredAndTurned(blurredAndTurned(sharp, deviation.x), deviation.y);
  image::Print print(soft.width, soft.height);
  std::ranges::transform(soft.pixels, print.pixels.begin(), image::texelOf);
  return {std::make_shared<image::Texture>(std::move(print), image::Encoding::Linear),
          (Vec2(soft.width, soft.height) / Vec2(size) - 1.0F) / 2.0F};
}

}  // namespace

const Proof& Press::kept(uint64_t key, const std::function<Proof()>& make) {
  new_.insert(old_.extract(key));
  if (!new_.contains(key)) new_.emplace(key, make());
  return new_.at(key);
}

Proof Press::proofOf(const scene::Layer& layer) {
  const auto with = [](uint64_t key, Vec3 more) { return hashOf(std::as_bytes(std::span(&more, 1)), key); };
  const uint64_t key = layer.sheet ? layer.sheet->key : with(layer.effect->key(), {layer.sizePx, layer.isOpaque});
  const Proof& sharp =
      kept(key, [&] { return Proof{std::make_shared<image::Texture>(printOf(layer), image::Encoding::Linear)}; });
  if (layer.blurPx == 0) return sharp;
  const Vec2 deviation = layer.blurPx / layer.sizePx;
  return kept(with(key, {deviation, 0}), [&] { return blurred(sharp.texture->texels(), deviation); });
}

}  // namespace backlot::render
