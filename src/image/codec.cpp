#include "image/codec.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <fmt/core.h>
#include <libdeflate.h>
#include <stb_image.h>
#include <webp/decode.h>
#include <webp/encode.h>

#include <algorithm>
#include <memory>

#include "base/error.h"
#include "base/noise.h"
#include "image/color.h"
#include "image/rows.h"

namespace {

/// stb's own deflate takes longer than a cel frame does to draw. stb frees the result.
unsigned char* deflated(unsigned char* data, int size, int* deflatedSize, int /*quality*/) {
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  const size_t room = libdeflate_zlib_compress_bound(compressor.get(), size);
  auto* out = static_cast<unsigned char*>(std::malloc(room));
  if (!compressor || out == nullptr) throw std::bad_alloc();
  *deflatedSize = static_cast<int>(libdeflate_zlib_compress(compressor.get(), data, size, out, room));
  return out;
}

}  // namespace

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBIW_ZLIB_COMPRESS deflated
#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, size)
#include <stb_image_write.h>
#include "image/sheet.h"

namespace backlot::image {
namespace {

constexpr int kLongestSide = 8192;  // A longer picture is halved as it is read.
constexpr int64_t kLongestStoredSide = 2L * kLongestSide;
constexpr int64_t kMostStoredPixels = kLongestStoredSide * kLongestSide;

void appendTo(void* text, void* data, int size) {
  static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
}

std::string pngOf(const void* bytes, int width, int height, int channels) {
  constexpr int kUpFilter = 2;
  [[maybe_unused]] static const int kFilter = stbi_write_force_png_filter = kUpFilter;
  std::string png;
  stbi_write_png_to_func(appendTo, &png, width, height, channels, bytes, width * channels);
  return png;
}

Error tooLarge(const std::string& source, const std::string& size) {
  return {"picture.too_large", fmt::format("{}: is {}; the limit is {} a side, and as many in all as {} by {}", source,
                                           size, kLongestStoredSide, kLongestStoredSide, kLongestSide)};
}

void requireSize(int64_t width, int64_t height, const std::string& source) {
  if (std::max(width, height) > kLongestStoredSide || width * height > kMostStoredPixels)
    throw tooLarge(source, fmt::format("{} by {} pixels", width, height));
}

Vec3 meanOf(Vec3 a, Vec3 b, Vec3 c, Vec3 d) { return (a + b + c + d) / 4.0F; }

uint32_t meanOf(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
  return texelOf((colorOf(a) + colorOf(b) + colorOf(c) + colorOf(d)) / 4.0F);
}

/// A copy of a decoder's pixels, at half the size when a side is too long.
template <class Pixel>
Raster<Pixel> kept(const Pixel* pixels, int width, int height) {
  if (std::max(width, height) <= kLongestSide) {
    Raster<Pixel> raster(width, height);
    std::copy_n(pixels, raster.pixels.size(), raster.pixels.begin());
    return raster;
  }
  const auto at = [&](int x, int y) { return pixels[std::min(y, height - 1) * width + std::min(x, width - 1)]; };
  return eachPixel<Pixel>((width + 1) / 2, (height + 1) / 2, [&](int x, int y) {
    return meanOf(at(2 * x, 2 * y), at(2 * x + 1, 2 * y), at(2 * x, 2 * y + 1), at(2 * x + 1, 2 * y + 1));
  });
}

/// `load` is one of stb_image's readers.
template <class Pixel, class Load>
Raster<Pixel> decodedByStb(std::string_view bytes, const std::string& source, Load load, int channels) {
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(bytes.size());
  int width = 0;
  int height = 0;
  if (stbi_info_from_memory(data, size, &width, &height, nullptr) != 0) requireSize(width, height, source);
  const std::unique_ptr<void, void (*)(void*)> decoded(load(data, size, &width, &height, nullptr, channels),
                                                       stbi_image_free);
  if (const char* why = decoded ? nullptr : stbi_failure_reason();
      why != nullptr && std::string_view(why) == "too large")
    throw tooLarge(source, "far too many pixels");
  if (!decoded || width < 1 || height < 1)
    throw Error("picture.invalid", fmt::format("{}: is not a readable PNG, JPEG or WebP", source));
  return kept(static_cast<const Pixel*>(decoded.get()), width, height);
}

Imf::FrameBuffer slicesOf(const Image& image, const Imath::Box2i& window) {
  Imf::FrameBuffer buffer;
  for (int c = 0; c < 3; ++c)
    buffer.insert(std::string(1, "RGB"[c]), Imf::Slice::Make(Imf::FLOAT, &image.pixels[0][c], window, sizeof(Vec3)));
  return buffer;
}

Image decodeExr(std::string_view bytes, const std::string& source) try {
  Imf::StdISStream stream;
  stream.str(std::string(bytes));
  Imf::InputFile file(stream);
  const Imath::Box2i window = file.header().dataWindow();
  requireSize(int64_t{window.max.x} - window.min.x + 1, int64_t{window.max.y} - window.min.y + 1, source);
  Image image(window.size().x + 1, window.size().y + 1);
  if (file.header().channels().findChannel("G") == nullptr)
    throw Error("picture.invalid", fmt::format("{}: has no R, G and B channels", source));
  file.setFrameBuffer(slicesOf(image, window));
  file.readPixels(window.min.y, window.max.y);
  return kept(image.pixels.data(), image.width, image.height);
} catch (const Iex::BaseExc&) {
  throw Error("picture.invalid", fmt::format("{}: is not a readable OpenEXR", source));
}

glm::u8vec3 dithered(Vec3 levels, int x, int y, float dither) {
  return glm::clamp(levels + 0.5F + 0.98F * dither * (cellNoise(x, y) - 0.5F), 0.0F, 255.0F);
}

Shown shownOf(const Image& image, float dither) {
  return eachPixel<glm::u8vec3>(image.width, image.height, [&](int x, int y) {
    const Vec3 light = image.at(x, y);
    return dithered({srgbLevel(light.r), srgbLevel(light.g), srgbLevel(light.b)}, x, y, dither);
  });
}

}  // namespace

Shown quantized(const Image& encoded, float dither, const Picture& spared) {
  return eachPixel<glm::u8vec3>(encoded.width, encoded.height, [&](int x, int y) {
    return dithered(255.0F * encoded.at(x, y), x, y, dither * (spared.width > 0 ? 1 - spared.at(x, y).a : 1));
  });
}

std::string encodePng(const Shown& shown) { return pngOf(shown.pixels.data(), shown.width, shown.height, 3); }
std::string encodePng(const Image& image, float dither) { return encodePng(shownOf(image, dither)); }

std::string encodeJpeg(const Shown& shown) {
  constexpr int kQuality = 85;
  std::string jpeg;
  stbi_write_jpg_to_func(appendTo, &jpeg, shown.width, shown.height, 3, shown.pixels.data(), kQuality);
  return jpeg;
}

std::string encodeJpeg(const Image& image) { return encodeJpeg(shownOf(image, 0)); }

std::string encodePng(const Raster<uint32_t>& texels) {
  return pngOf(texels.pixels.data(), texels.width, texels.height, 4);
}

std::string encodeJpeg(const Raster<uint32_t>& texels) {
  constexpr int kQuality = 92;  // Above 90, stb keeps colour at full resolution.
  std::string jpeg;
  stbi_write_jpg_to_func(appendTo, &jpeg, texels.width, texels.height, 4, texels.pixels.data(), kQuality);
  return jpeg;
}

std::string encodeWebp(const Raster<uint32_t>& texels) {
  constexpr float kQuality = 88;
  uint8_t* bytes = nullptr;
  const size_t size = WebPEncodeRGBA(reinterpret_cast<const uint8_t*>(texels.pixels.data()), texels.width,
                                     texels.height, 4 * texels.width, kQuality, &bytes);
  const std::unique_ptr<void, void (*)(void*)> owner(bytes, WebPFree);
  if (size == 0) throw std::bad_alloc();
  return {reinterpret_cast<const char*>(bytes), size};
}

std::string formatOf(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return "png";
  if (bytes.starts_with("\xFF\xD8")) return "jpeg";
  return bytes.starts_with("RIFF") && bytes.size() > 12 && bytes.substr(8, 4) == "WEBP" ? "webp" : "";
}

std::string encodeExr(const Image& image) {
  Imf::Header header(image.width, image.height);
  for (const char* name : {"R", "G", "B"}) header.channels().insert(name, Imf::Channel(Imf::FLOAT));
  Imf::StdOSStream stream;
  {
    Imf::OutputFile file(stream, header);  // It writes its table of lines as it closes.
    file.setFrameBuffer(slicesOf(image, header.dataWindow()));
    file.writePixels(image.height);
  }
  return stream.str();
}

Raster<uint32_t> decodeTexels(std::string_view bytes, const std::string& source) {
  const auto* data = reinterpret_cast<const uint8_t*>(bytes.data());
  int width = 0;
  int height = 0;
  if (WebPGetInfo(data, bytes.size(), &width, &height) != 0) {
    requireSize(width, height, source);
    Raster<uint32_t> texels(width, height);
    auto* out = reinterpret_cast<uint8_t*>(texels.pixels.data());
    if (WebPDecodeRGBAInto(data, bytes.size(), out, 4 * texels.pixels.size(), 4 * width) != nullptr)
      return kept(texels.pixels.data(), width, height);
  }
  return decodedByStb<uint32_t>(bytes, source, stbi_load_from_memory, 4);
}

Image decodeImage(std::string_view bytes, const std::string& source) {
  constexpr float kBrightest = 1e9F;  // Past any sun.
  if (const bool isExr = bytes.starts_with("v/1\x01"); isExr || bytes.starts_with("#?")) {
    Image image = isExr ? decodeExr(bytes, source) : decodedByStb<Vec3>(bytes, source, stbi_loadf_from_memory, 3);
    for (Vec3& pixel : image.pixels) {
      for (int c = 0; c < 3; ++c) pixel[c] = pixel[c] > 0 ? std::min(pixel[c], kBrightest) : 0;
    }
    return image;
  }
  const Raster<uint32_t> texels = decodeTexels(bytes, source);
  return eachPixel<Vec3>(texels.width, texels.height, [&](int x, int y) { return decoded(colorOf(texels.at(x, y))); });
}

}  // namespace backlot::image
