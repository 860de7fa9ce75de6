#include "surface/mottle.h"

#include "base/dice.h"
#include "base/noise.h"

namespace backlot::surface {
namespace {

/// Value noise in [-1, 1] that repeats after `across` features.
float wrappedNoise(int x, int y, int across, int layer) {
  const Vec2 p = Vec2(x, y) * ratio(across, kMottleSide);
  const glm::ivec2 cell(p);
  const Vec2 w = glm::smoothstep(0.0F, 1.0F, p - Vec2(cell));
  const auto at = [&](int right, int down) {
    return cellNoise((cell.x + right) % across, (cell.y + down) % across, layer);
  };
  return 2 * glm::mix(glm::mix(at(0, 0), at(1, 0), w.x), glm::mix(at(0, 1), at(1, 1), w.x), w.y) - 1;
}

// On one thread: a thread that waits for others inside a static's initializer may be given work that needs the static.
template <class ValueAt>
auto tabled(const ValueAt& valueAt) {
  image::Raster<decltype(valueAt(0, 0))> table(kMottleSide, kMottleSide);
  for (int y = 0; y < kMottleSide; ++y) {
    for (int x = 0; x < kMottleSide; ++x) table.at(x, y) = valueAt(x, y);
  }
  return table;
}

/// Crisp where the brush lands, and fading where it lifts.
void dab(image::Raster<float>& table, float radius, Dice dice) {
  const glm::ivec2 middle(dice["x"].whole(0, kMottleSide - 1), dice["y"].whole(0, kMottleSide - 1));
  const Vec2 run = glm::normalize(Vec2(dice["way"].unit() < 0.5F ? -1 : 1, dice["slant"].spread(0.9F))) / radius;
  const float tone = dice["tone"].spread(1);
  const int reach = ceilToInt(1.15F * radius);
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      const float along = glm::dot(Vec2(x, y), run);
      const float across = 1.7F * glm::dot(Vec2(y, -x), run);
      const float cover = saturate(0.3F * radius * (1 - square(square(along)) - square(across)));
      float& value = table.at((middle.x + x) & (kMottleSide - 1), (middle.y + y) & (kMottleSide - 1));
      value += (tone - value) * cover * (0.58F + 0.38F * along);
    }
  }
}

}  // namespace

const image::Raster<float>& dabs() {
  static const auto kDabs = [] {
    constexpr int kCount = 520;
    image::Raster<float> table(kMottleSide, kMottleSide);
    for (int i = 0; i < kCount; ++i) dab(table, 5 + 17 * square(1 - ratio(i, kCount)), Dice(i));
    return table;
  }();
  return kDabs;
}

const image::Raster<float>& clouds() {
  static const auto kClouds = tabled([](int x, int y) {
    return saturate(0.5F + 0.45F * wrappedNoise(x, y, 9, 0) + 0.25F * wrappedNoise(x, y, 20, 1) +
                    0.14F * wrappedNoise(x, y, 47, 2) + 0.07F * wrappedNoise(x, y, 101, 3));
  });
  return kClouds;
}

const image::Raster<Vec2>& tremor() {
  static const auto kTremor = tabled([](int x, int y) {
    return 0.75F * Vec2(wrappedNoise(x, y, 8, 4), wrappedNoise(x, y, 8, 5)) +
           0.25F * Vec2(wrappedNoise(x, y, 27, 6), wrappedNoise(x, y, 27, 7));
  });
  return kTremor;
}

}  // namespace backlot::surface
