#include "image/texture.h"

#include <algorithm>
#include <array>

#include "base/hash.h"
#include "image/codec.h"
#include "image/color.h"

namespace backlot::image {
namespace {

const float* decodingOf(Encoding encoding) {
  static const auto kTables = [] {
    std::array<std::array<float, 256>, 2> tables{};
    for (int byte = 0; byte < 256; ++byte) {
      tables[0][byte] = srgbToLinear(ratio(byte, 255));
      tables[1][byte] = ratio(byte, 255);
    }
    return tables;
  }();
  return kTables[encoding == Encoding::Srgb ? 0 : 1].data();
}

uint32_t packed(Vec4 value, Encoding encoding) {
  uint32_t texel = 0;
  for (int c = 0; c < 4; ++c) {
    const float level = c < 3 && encoding == Encoding::Srgb ? srgbLevel(value[c]) : 255 * saturate(value[c]);
    texel |= static_cast<uint32_t>(floorToInt(level + 0.5F)) << (8U * c);
  }
  return texel;
}

/// Two channels at a time, each with room to carry.
uint32_t plainMean(const std::array<uint32_t, 4>& four) {
  constexpr uint32_t kEven = 0x00ff00ffU;
  uint32_t even = 0x00020002U;
  uint32_t odd = 0x00020002U;
  for (const uint32_t texel : four) {
    even += texel & kEven;
    odd += (texel >> 8U) & kEven;
  }
  return ((even >> 2U) & kEven) | ((odd >> 2U) & kEven) << 8U;
}

uint32_t srgbMean(const std::array<uint32_t, 4>& four, const float* decoded) {
  uint32_t mean = plainMean(four) & 0xff000000U;
  for (const unsigned shift : {0U, 8U, 16U}) {
    float sum = 0;
    for (const uint32_t texel : four) sum += decoded[(texel >> shift) & 0xffU];
    mean |= static_cast<uint32_t>(floorToInt(srgbLevel(sum / 4) + 0.5F)) << shift;
  }
  return mean;
}

}  // namespace

Texture::Texture(const Picture& picture, Encoding encoding) {
  Raster<uint32_t> top(picture.width, picture.height);
  std::ranges::transform(picture.pixels, top.pixels.begin(), [&](Vec4 pixel) { return packed(pixel, encoding); });
  build(std::move(top), encoding);
}

Texture::Texture(std::string file, const std::string& source, Encoding encoding) {
  build(decodeTexels(file, source), encoding);
  file_ = std::move(file);
}

void Texture::build(Raster<uint32_t> top, Encoding encoding) {
  isOpaque_ = std::ranges::all_of(top.pixels, [](uint32_t texel) { return texel >> 24U == 0xffU; });
  texels_ = {.decoded = decodingOf(encoding), .width = top.width, .height = top.height, .levels = 1};
  levels_.reserve(top.pixels.size() * 4 / 3 + top.width + top.height);
  levels_.assign(top.pixels.begin(), top.pixels.end());
  for (int width = top.width, height = top.height; width > 1 || height > 1; ++texels_.levels) {
    const size_t above = texels_.starts[texels_.levels - 1];
    const glm::ivec2 half = glm::max(glm::ivec2(width, height) / 2, 1);
    const size_t start = texels_.starts[texels_.levels] = levels_.size();
    levels_.resize(start + static_cast<size_t>(half.x) * half.y);
    for (int y = 0; y < half.y; ++y) {
      const uint32_t* upper = &levels_[above + static_cast<size_t>(2 * y) * width];
      const uint32_t* lower = height > 1 ? upper + width : upper;
      for (int x = 0; x < half.x; ++x) {
        const int left = 2 * x;
        const int right = std::min(left + 1, width - 1);
        const std::array four{upper[left], upper[right], lower[left], lower[right]};
        levels_[start + static_cast<size_t>(y) * half.x + x] =
            encoding == Encoding::Srgb ? srgbMean(four, texels_.decoded) : plainMean(four);
      }
    }
    width = half.x;
    height = half.y;
  }
  texels_.data = levels_.data();
}

uint64_t Texture::key() const { return hashOf(std::as_bytes(std::span(levels_)), texels_.width); }

Raster<uint32_t> Texture::top() const {
  Raster<uint32_t> top(texels_.width, texels_.height);
  std::copy_n(levels_.begin(), top.pixels.size(), top.pixels.begin());
  return top;
}

std::string Texture::file() const {
  if (contains(Names{"png", "jpeg"}, formatOf(file_))) return file_;
  return isOpaque_ ? encodeJpeg(top()) : encodePng(top());
}

std::string Texture::webpFile() const { return formatOf(file_) == "webp" ? file_ : encodeWebp(top()); }

}  // namespace backlot::image
