// Reads a mipmapped picture that someone else owns.
#pragma once

#include <cstdint>

#include "base/math.h"

namespace backlot::image {

enum class Wrap : uint8_t { Repeat, Clamp, Mirror };

/// Four bytes a texel, red lowest. Each level follows the last, with half its sides, rounded down.
struct Texels {
  static constexpr int kMostLevels = 14;

  const uint32_t* data = nullptr;
  const float* decoded = nullptr;  ///< What each of a colour channel's 256 values stands for.
  int width = 0;
  int height = 0;
  int levels = 0;
  uint32_t starts[kMostLevels]{};  // NOLINT(modernize-avoid-c-arrays): a GPU reads this.
};

/// Brings a coordinate into 0 to 1.
PORTABLE float wrapped(float u, Wrap wrap) {
  if (wrap == Wrap::Clamp) return saturate(u);
  if (!(std::abs(u) < 1e6F)) return 0;
  if (wrap == Wrap::Repeat) return u - static_cast<float>(floorToInt(u));
  return 1 - std::abs(u - 2 * static_cast<float>(floorToInt(u / 2)) - 1);
}

PORTABLE Vec4 unpacked(const Texels& texels, uint32_t texel) {
  return {texels.decoded[texel & 0xffU], texels.decoded[(texel >> 8U) & 0xffU], texels.decoded[(texel >> 16U) & 0xffU],
          static_cast<float>(texel >> 24U) * (1.0F / 255)};
}

/// (0, 0) is the top left corner and (1, 1) the bottom right.
PORTABLE Vec4 bilinear(const Texels& texels, Vec2 uv, int level, Wrap wrapU, Wrap wrapV) {
  const int width = glm::max(texels.width >> level, 1);
  const int height = glm::max(texels.height >> level, 1);
  const Vec2 p = Vec2(wrapped(uv.x, wrapU), wrapped(uv.y, wrapV)) * Vec2(width, height) - 0.5F;
  const int x = floorToInt(p.x);
  const int y = floorToInt(p.y);
  const auto before = [](int i, int size, Wrap wrap) { return i >= 0 ? i : (wrap == Wrap::Repeat ? size - 1 : 0); };
  const auto after = [](int i, int size, Wrap wrap) { return i < size ? i : (wrap == Wrap::Repeat ? 0 : size - 1); };
  const int left = before(x, width, wrapU);
  const int right = after(x + 1, width, wrapU);
  const uint32_t* upper = texels.data + (texels.starts[level] + before(y, height, wrapV) * width);
  const uint32_t* lower = texels.data + (texels.starts[level] + after(y + 1, height, wrapV) * width);
  const Vec2 f = p - Vec2(x, y);
  return glm::mix(glm::mix(unpacked(texels, upper[left]), unpacked(texels, upper[right]), f.x),
                  glm::mix(unpacked(texels, lower[left]), unpacked(texels, lower[right]), f.x), f.y);
}

/// The mean over a patch whose side is `spread` of the picture's.
PORTABLE Vec4 filtered(const Texels& texels, Vec2 uv, float spread, Wrap wrapU = Wrap::Repeat,
                       Wrap wrapV = Wrap::Repeat) {
  float across = spread * static_cast<float>(glm::max(texels.width, texels.height));
  int level = 0;
  for (; across >= 2 && level + 1 < texels.levels; across /= 2) ++level;
  // Only the middle of each level's range is blended with the next, so that most lookups read one level.
  const float next = level + 1 < texels.levels ? saturate(3 * across - 4) : 0;
  if (next == 0 || next == 1) return bilinear(texels, uv, level + static_cast<int>(next), wrapU, wrapV);
  return glm::mix(bilinear(texels, uv, level, wrapU, wrapV), bilinear(texels, uv, level + 1, wrapU, wrapV), next);
}

/// The same from one texel, which is quicker and blocky.
PORTABLE Vec4 roughly(const Texels& texels, Vec2 uv, float spread, Wrap wrapU, Wrap wrapV) {
  const auto across = static_cast<int>(spread * static_cast<float>(glm::max(texels.width, texels.height)));
  int level = 0;
  while (across >> (level + 1) > 0 && level + 1 < texels.levels) ++level;
  const glm::ivec2 size = glm::max(glm::ivec2(texels.width >> level, texels.height >> level), 1);
  const glm::ivec2 at = glm::min(glm::ivec2(Vec2(wrapped(uv.x, wrapU), wrapped(uv.y, wrapV)) * Vec2(size)), size - 1);
  return unpacked(texels, texels.data[texels.starts[level] + at.y * size.x + at.x]);
}

}  // namespace backlot::image
