#include "kit/gobo_picture.h"

#include <fmt/core.h>

#include <algorithm>
#include <complex>
#include <numeric>

#include "base/dice.h"
#include "base/noise.h"

namespace backlot::kit {
namespace {

using Shares = image::Raster<float>;

constexpr int kSide = 256;

int wrapped(int i, int period) { return (i % period + period) % period; }

/// `hertz` turns a second, kept small so that a float holds it however long the film is.
float phaseAt(double timeS, float hertz) { return 2 * kPi * static_cast<float>(std::fmod(timeS * hertz, 1.0)); }

template <class At>
Shares filled(At at) {
  Shares shares(kSide, kSide);
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) shares.at(x, y) = at((Vec2(x, y) + 0.5F) / static_cast<float>(kSide));
  }
  return shares;
}

/// 1 between `count` even bars that each take `share` of their pitch.
float betweenBars(float u, float count, float share) {
  const float soft = 1.5F * count / kSide;
  return glm::smoothstep(share / 2 - soft, share / 2 + soft, 0.5F - std::abs(glm::fract(u * count) - 0.5F));
}

/// Value noise from -1 to 1, with `cells` across a tile.
float tiledNoise(Vec2 uv, int cells) {
  const Vec2 p = uv * static_cast<float>(cells);
  const glm::ivec2 cell(floorToInt(p.x), floorToInt(p.y));
  const Vec2 w = glm::smoothstep(Vec2(0), Vec2(1), p - Vec2(cell));
  const auto at = [&](int x, int y) {
    return cellNoise(wrapped(cell.x + x, cells), wrapped(cell.y + y, cells), cells);
  };
  return 2 * glm::mix(glm::mix(at(0, 0), at(1, 0), w.x), glm::mix(at(0, 1), at(1, 1), w.x), w.y) - 1;
}

/// Boughs, twigs and leaves, each nodding at its own pace. Each layer lies askew, to hide its lattice.
Shares leaves(double timeS, float windMps) {
  const float reach = 0.003F + 0.001F * std::min(windMps, 15.0F);
  const auto nod = [&](float hertz) {
    return reach * Vec2(std::sin(phaseAt(timeS, hertz)), 0.6F * std::sin(phaseAt(timeS, 0.73F * hertz)));
  };
  return filled([boughs = nod(0.19F), twigs = nod(0.43F), tips = nod(0.97F)](Vec2 uv) {
    const float gap = 0.55F * tiledNoise(uv + boughs, 5) +
                      0.45F * tiledNoise(Vec2(uv.x + uv.y, uv.x - uv.y) + twigs, 11) +
                      0.4F * tiledNoise(Vec2(2 * uv.x + uv.y, uv.x - 2 * uv.y) + tips, 17);
    return glm::smoothstep(-0.06F, 0.14F, gap);
  });
}

/// A ripple with whole turns across the tile, as the product of a factor for each column and one for each row.
struct Ripple {
  Vec2 push;  ///< How far its steepest slope moves light, in texels.
  std::vector<std::complex<float>> columns;
  std::vector<std::complex<float>> rows;
};

std::vector<Ripple> ripplesAt(double timeS, int rays) {
  constexpr int kCount = 18;
  constexpr float kFocus = 0.4F;  // At this curvature the ripples together just bring light to lines.
  std::vector<Ripple> ripples(kCount);
  for (int i = 0; i < kCount; ++i) {
    const Dice dice = Dice()["ripple"][i];
    const float angle = 2.39996F * static_cast<float>(i);
    const Vec2 turns = glm::round(glm::mix(4.0F, 10.0F, ratio(i, kCount)) * Vec2(std::cos(angle), std::sin(angle)));
    // On deep water, a wave's frequency goes as the root of its wavenumber.
    const float phase = 2 * kPi * dice.unit() + phaseAt(timeS, 0.14F * std::sqrt(glm::length(turns)));
    ripples[i].push = kFocus * kSide * turns / (2 * kPi * glm::dot(turns, turns));
    for (int k = 0; k < rays; ++k) {
      ripples[i].columns.push_back(std::polar(1.0F, 2 * kPi * turns.x * ratio(k, rays)));
      ripples[i].rows.push_back(std::polar(1.0F, 2 * kPi * turns.y * ratio(k, rays) + phase));
    }
  }
  return ripples;
}

Shares blurred(const Shares& shares, glm::ivec2 along) {
  Shares result(kSide, kSide);
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      const auto at = [&](int k) {
        return shares.at(wrapped(x + k * along.x, kSide), wrapped(y + k * along.y, kSide));
      };
      result.at(x, y) = 0.6F * at(0) + 0.2F * (at(-1) + at(1));
    }
  }
  return result;
}

/// Where an even grid of rays lands after the water's surface has bent it.
Shares caustics(double timeS) {
  constexpr int kRays = 2 * kSide;
  constexpr float kBrightest = 6;
  const std::vector<Ripple> ripples = ripplesAt(timeS, kRays);
  Shares light(kSide, kSide);
  for (int row = 0; row < kRays; ++row) {
    for (int column = 0; column < kRays; ++column) {
      Vec2 p = 0.5F * Vec2(column, row);
      for (const Ripple& ripple : ripples) {
        const std::complex<float> a = ripple.columns[column];
        const std::complex<float> b = ripple.rows[row];
        p += ripple.push * (a.real() * b.imag() + a.imag() * b.real());
      }
      const glm::ivec2 cell(floorToInt(p.x), floorToInt(p.y));
      const Vec2 f = p - Vec2(cell);
      for (int corner = 0; corner < 4; ++corner) {
        const glm::ivec2 step(corner % 2, corner / 2);
        const Vec2 weight = glm::mix(1.0F - f, f, Vec2(step));
        light.at(wrapped(cell.x + step.x, kSide), wrapped(cell.y + step.y, kSide)) += 0.25F * weight.x * weight.y;
      }
    }
  }
  light = blurred(blurred(light, {1, 0}), {0, 1});
  for (float& share : light.pixels) share = std::min(share, kBrightest);
  const auto mean =
      static_cast<float>(std::accumulate(light.pixels.begin(), light.pixels.end(), 0.0) / (kSide * kSide));
  for (float& share : light.pixels) share /= mean;
  return light;
}

Shares sharesOf(GoboPattern pattern, double timeS, float windMps) {
  switch (pattern) {
    case GoboPattern::Blinds: return filled([](Vec2 uv) { return betweenBars(uv.y, 8, 0.48F); });
    case GoboPattern::Panes:
      return filled([](Vec2 uv) { return betweenBars(uv.x + 0.125F, 4, 0.16F) * betweenBars(uv.y, 3, 0.12F); });
    case GoboPattern::Bars: return filled([](Vec2 uv) { return betweenBars(uv.x, 7, 0.3F); });
    case GoboPattern::Leaves: return leaves(timeS, windMps);
    default: return caustics(timeS);
  }
}

scene::Gobo ofPattern(const Gobo& gobo, double timeS, float windMps) {
  Shares shares = sharesOf(gobo.pattern, timeS, windMps);
  for (float& share : shares.pixels) share = glm::mix(1.0F, share, gobo.strength);
  const float gain = std::max(*std::max_element(shares.pixels.begin(), shares.pixels.end()), 1.0F);
  image::Picture picture(kSide, kSide);
  std::ranges::transform(shares.pixels, picture.pixels.begin(),
                         [&](float share) { return Vec4(Vec3(share / gain), 1); });
  return {.texture = std::make_shared<image::Texture>(picture, image::Encoding::Srgb), .gain = gain};
}

scene::Gobo ofPicture(const Gobo& gobo, Pictures& pictures) {
  constexpr int kFadedSide = 512;
  const image::SharedTexture texture = pictures.texture(gobo.picture);
  if (gobo.strength == 1) return {texture};
  image::Picture picture(kFadedSide, kFadedSide);
  for (int y = 0; y < kFadedSide; ++y) {
    for (int x = 0; x < kFadedSide; ++x) {
      const Vec3 texel = image::filtered(texture->texels(), (Vec2(x, y) + 0.5F) / float{kFadedSide}, 1.0F / kFadedSide);
      picture.at(x, y) = Vec4(glm::mix(Vec3(1), texel, gobo.strength), 1);
    }
  }
  return {std::make_shared<image::Texture>(picture, image::Encoding::Srgb)};
}

}  // namespace

scene::Gobo drawn(const Gobo& gobo, float timeS, float windMps, Pictures& pictures) {
  if (gobo.pattern == GoboPattern::None || gobo.strength == 0) return {};
  const bool moves = gobo.pattern == GoboPattern::Leaves || gobo.pattern == GoboPattern::Caustics;
  const double ownTimeS = moves ? static_cast<double>(timeS) * gobo.speed : 0;
  const std::string key =
      fmt::format("{} {} {} {} {}", static_cast<int>(gobo.pattern), gobo.strength, ownTimeS, windMps, gobo.picture);
  scene::Gobo result = pictures.gobo(key, [&] {
    return gobo.pattern == GoboPattern::Picture ? ofPicture(gobo, pictures) : ofPattern(gobo, ownTimeS, windMps);
  });
  result.sizeM = gobo.sizeM;
  return result;
}

}  // namespace backlot::kit
