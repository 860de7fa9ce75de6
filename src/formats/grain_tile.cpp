#include "formats/grain_tile.h"

#include "base/parallel.h"

namespace backlot::formats {
namespace {

constexpr int kProbes = 512;

/// On a wall that faces +Z, where both `upright` and a grain along X are the position itself.
Vec2 markingAt(const surface::Pattern& pattern, Vec2 at, float footprintM, float lot = 0) {
  const surface::Marking marking = pattern.at({Vec3(at, 0), {0, 0, 1}, 0, lot, footprintM});
  return {marking.shade, marking.accent};
}

/// Points spread evenly over one repeat, by the R2 sequence.
Vec2 probe(const surface::Pattern& pattern, int i) {
  return pattern.repeatM * glm::fract(static_cast<float>(i) * Vec2(0.7548777F, 0.5698403F));
}

/// Doubles until a texel is close to the mean of its neighbours, or is finer than a set is ever seen.
int texelsAlong(const surface::Pattern& pattern, int axis) {
  constexpr int kFewest = 128;
  constexpr int kMost = 512;
  constexpr float kFinestM = 0.003F;
  constexpr float kUnseen = 0.012F;
  int count = kFewest;
  for (; count < kMost && pattern.repeatM[axis] / static_cast<float>(count) > kFinestM; count *= 2) {
    Vec2 step(0);
    step[axis] = pattern.repeatM[axis] / static_cast<float>(2 * count);
    float squares = 0;
    for (int i = 0; i < kProbes; ++i) {
      const auto at = [&](float steps) { return markingAt(pattern, probe(pattern, i) + steps * step, kFinestM); };
      const Vec2 error = at(0) - (at(-1) + at(1)) / 2.0F;
      squares += glm::dot(error, error);
    }
    if (squares < kProbes * square(kUnseen)) break;
  }
  return count;
}

}  // namespace

image::Raster<Vec2> tileOf(const surface::Pattern& pattern) {
  // Toward its far edges the tile fades into the repeat before it, whose joints lie in the same places.
  constexpr float kFadeFrom = 0.85F;
  image::Raster<Vec2> tile(texelsAlong(pattern, 0), texelsAlong(pattern, 1));
  const Vec2 size(tile.width, tile.height);
  const float footprintM = std::min(pattern.repeatM.x / size.x, pattern.repeatM.y / size.y);
  inParallel(tile.height, [&](int y) {
    for (int x = 0; x < tile.width; ++x) {
      const Vec2 uv = (Vec2(x, y) + 0.5F) / size;
      const Vec2 fade = glm::smoothstep(kFadeFrom, 1.0F, uv);
      for (const Vec2 back : {Vec2(0, 0), Vec2(1, 0), Vec2(0, 1), Vec2(1, 1)}) {
        const Vec2 share = glm::mix(1.0F - fade, fade, back);
        if (share.x * share.y > 0)
          tile.at(x, y) += share.x * share.y * markingAt(pattern, (uv - back) * pattern.repeatM, footprintM);
      }
    }
  });
  return tile;
}

bool shiftsWithLot(const surface::Pattern& pattern) {
  for (int i = 0; i < kProbes; i += 16) {
    if (markingAt(pattern, probe(pattern, i), 0, 0) != markingAt(pattern, probe(pattern, i), 0, 0.5F)) return true;
  }
  return false;
}

Vec2 tileUv(const surface::Pattern& pattern, const surface::Site& site) {
  // The rings lie on a slant, so that all four long sides of a board cut across them.
  constexpr float kSlant = 0.83F;
  const Vec3 p = site.position;
  const int axis = site.grainAxis;
  const Vec2 flat =
      pattern.runsAlongGrain ? Vec2(p[axis], p[(axis + 1) % 3] + kSlant * p[(axis + 2) % 3]) : surface::upright(site);
  return flat / pattern.repeatM + glm::fract(site.lot * Vec2(31, 57));
}

}  // namespace backlot::formats
