// What is beyond everything: the light that it gives, and how it looks.
#pragma once

#include "base/noise.h"
#include "render/kernel/world.h"

namespace backlot::render::kernel {

PORTABLE Vec2 panoramaUv(const Sky& sky, Vec3 direction) {
  return {image::wrapped(std::atan2(direction.x, -direction.z) / (2 * kPi) + 0.5F + sky.turn, image::Wrap::Repeat),
          std::acos(glm::clamp(direction.y, -1.0F, 1.0F)) / kPi};
}

PORTABLE Vec3 panoramaAt(const Panorama& panorama, Vec2 uv) {
  const Vec2 p = uv * Vec2(panorama.width, panorama.height) - 0.5F;
  const int x = floorToInt(p.x);
  const int y = floorToInt(p.y);
  const auto row = [&](int line) {
    const Vec3* pixels =
        panorama.pixels + static_cast<size_t>(glm::clamp(line, 0, panorama.height - 1)) * panorama.width;
    return glm::mix(pixels[(x + panorama.width) % panorama.width], pixels[(x + 1) % panorama.width],
                    p.x - static_cast<float>(x));
  };
  return glm::mix(row(y), row(y + 1), p.y - static_cast<float>(y));
}

PORTABLE Vec3 plainSky(const Sky& sky, Vec3 direction) {
  if (sky.picture.pixels != nullptr) return sky.brightness * panoramaAt(sky.picture, panoramaUv(sky, direction));
  const float fromHorizon = 1 - square(square(1 - glm::min(std::abs(direction.y), 1.0F)));
  return glm::mix(sky.horizon, direction.y > 0 ? sky.zenith : sky.nadir, fromHorizon);
}

PORTABLE Vec3 skyLight(const Sky& sky, Vec3 direction) { return plainSky(sky, direction) * sky.intensity; }

/// The density with which towardPicture gives this direction.
PORTABLE float pictureDensity(const Sky& sky, Vec3 direction) {
  if (sky.sums == nullptr) return 0;
  const int wide = 2 * sky.cellsHigh;
  const Vec2 uv = panoramaUv(sky, direction);
  const int x = glm::min(static_cast<int>(uv.x * static_cast<float>(wide)), wide - 1);
  const int y = glm::min(static_cast<int>(uv.y * static_cast<float>(sky.cellsHigh)), sky.cellsHigh - 1);
  const auto share = [&](int row, int i) {
    return sky.sums[row * wide + i] - (i > 0 ? sky.sums[row * wide + i - 1] : 0);
  };
  const float sine = std::sqrt(glm::max(1 - square(direction.y), 1e-6F));
  return share(y, x) * share(sky.cellsHigh, y) * static_cast<float>(wide * sky.cellsHigh) / (2 * kPi * kPi * sine);
}

/// Where, from 0 to `count`, running sums that end in 1 pass `u`.
PORTABLE float passing(const float* sums, int count, float u) {
  int low = 0;
  for (int high = count - 1; low < high;) {
    const int middle = (low + high) / 2;
    (sums[middle] > u ? high : low) = sums[middle] > u ? middle : middle + 1;
  }
  const float before = low > 0 ? sums[low - 1] : 0;
  return static_cast<float>(low) + glm::clamp((u - before) / glm::max(sums[low] - before, 1e-20F), 0.001F, 0.999F);
}

/// A direction, more often where the picture is bright.
PORTABLE Vec3 towardPicture(const Sky& sky, Vec2 u) {
  const int wide = 2 * sky.cellsHigh;
  const int rowSums = sky.cellsHigh * wide;
  const float y = passing(sky.sums + rowSums, sky.cellsHigh, u.y);
  const int cellSums = static_cast<int>(y) * wide;
  const float across = 2 * kPi * (passing(sky.sums + cellSums, wide, u.x) / static_cast<float>(wide) - 0.5F - sky.turn);
  const float down = kPi * y / static_cast<float>(sky.cellsHigh);
  return {std::sin(down) * std::sin(across), std::cos(down), -std::sin(down) * std::cos(across)};
}

PORTABLE Vec3 starlight(Vec3 direction) {
  constexpr float kCells = 90;
  const Vec3 p = kCells * direction;
  const glm::ivec3 cell(floorToInt(p.x), floorToInt(p.y), floorToInt(p.z));
  const auto draw = [&](int k) { return cellNoise(cell.x, cell.y, cell.z + 999 * k); };
  const Vec3 off = p - kCells * glm::normalize(Vec3(cell) + 0.25F + 0.5F * Vec3(draw(1), draw(2), draw(3)));
  const float brightness = square(square(square(square(draw(0))))) * std::exp(-glm::dot(off, off) / square(0.055F));
  return brightness * glm::mix(Vec3(1, 0.85F, 0.7F), Vec3(0.7F, 0.85F, 1), draw(4));
}

/// The sun or the moon, in its glow.
PORTABLE Vec3 discLight(const Sky& sky, Vec3 direction) {
  constexpr float kRadius = 0.022F;
  const float away = glm::distance(direction, sky.toSun);
  const float seas = 1 - 0.4F * saturate(2 * fractalNoise(70.0F * (direction - sky.toSun), 2));
  return sky.disc * ((1 - glm::smoothstep(0.93F * kRadius, kRadius, away)) * seas + 0.05F * std::exp(-14 * away) +
                     0.012F * std::exp(-3 * away));
}

/// A layer seen from below, lighter on the side that the sun is.
PORTABLE Vec3 underClouds(const Sky& sky, Vec3 direction, Vec3 clear) {
  const Vec2 p = 1.9F * Vec2(direction.x, direction.z) / (direction.y + 0.22F) + sky.drift;
  const float edge = 0.5F - 1.15F * sky.clouds;
  const float depth = fractalNoise(p, 5) - edge;
  if (depth <= 0) return clear;
  const float sunward =
      fractalNoise(p + 0.16F * Vec2(sky.toSun.x, sky.toSun.z) - 0.1F * Vec2(direction.x, direction.z), 3) - edge;
  const float lit = saturate(0.7F + 2.6F * (depth - sunward) - 0.9F * depth);
  const Vec3 shade = glm::mix(sky.zenith, sky.horizon, 0.55F) * 0.85F;
  const Vec3 light = sky.horizon + sky.disc * (0.012F + 0.04F * std::exp(-4 * glm::distance(direction, sky.toSun)));
  return glm::mix(clear, glm::mix(shade, light, lit),
                  glm::smoothstep(0.0F, 0.16F, depth) * glm::smoothstep(0.0F, 0.12F, direction.y));
}

/// As the camera sees it.
PORTABLE Vec3 skySeen(const Sky& sky, Vec3 direction) {
  Vec3 seen = sky.hasBackdrop ? sky.backdrop : plainSky(sky, direction);
  if (sky.backdropPicture.pixels != nullptr) seen *= panoramaAt(sky.backdropPicture, panoramaUv(sky, direction));
  if (!sky.hasBackdrop && sky.picture.pixels == nullptr && direction.y > 0) {
    if (sky.stars > 0) seen += starlight(direction) * (sky.stars * saturate(5 * direction.y));
    if (largest(sky.disc) > 0) seen += discLight(sky, direction);
    if (sky.clouds > 0) seen = underClouds(sky, direction, seen);
  }
  return sky.value * glm::max(glm::mix(Vec3(luminance(seen)), seen, sky.saturation), 0.0F);
}

}  // namespace backlot::render::kernel
