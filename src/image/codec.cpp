#include "image/codec.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <fmt/core.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include <memory>

#include "base/error.h"
#include "base/noise.h"
#include "image/color.h"

namespace backlot::image {
namespace {

constexpr int kLongestSide = 8192;

/// `rounding` in [0, 1) is added before the fraction is dropped.
uint8_t quantised(float value, float rounding) {
  return static_cast<uint8_t>(glm::clamp(255 * value + rounding, 0.0F, 255.0F));
}

std::string pngOf(const std::vector<uint8_t>& bytes, int width, int height, int channels) {
  std::string png;
  const auto append = [](void* out, void* data, int size) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
  };
  stbi_write_png_to_func(append, &png, width, height, channels, bytes.data(), width * channels);
  return png;
}

}  // namespace

std::string encodePng(const Image& image) {
  std::vector<uint8_t> bytes;
  bytes.reserve(image.pixels.size() * 3);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const float dither = 0.1F + 0.8F * cellNoise(x, y);
      for (int c = 0; c < 3; ++c) bytes.push_back(quantised(linearToSrgb(image.at(x, y)[c]), dither));
    }
  }
  return pngOf(bytes, image.width, image.height, 3);
}

std::string encodePng(const Picture& picture) {
  std::vector<uint8_t> bytes;
  bytes.reserve(picture.pixels.size() * 4);
  for (const Vec4 pixel : picture.pixels) {
    for (int c = 0; c < 4; ++c) bytes.push_back(quantised(c < 3 ? linearToSrgb(pixel[c]) : pixel.a, 0.5F));
  }
  return pngOf(bytes, picture.width, picture.height, 4);
}

std::string encodeExr(const Image& image) {
  Imf::Header header(image.width, image.height);
  Imf::FrameBuffer buffer;
  for (int c = 0; c < 3; ++c) {
    const std::string name(1, "RGB"[c]);
    header.channels().insert(name, Imf::Channel(Imf::FLOAT));
    buffer.insert(name, Imf::Slice::Make(Imf::FLOAT, &image.pixels[0][c], header.dataWindow(), sizeof(Vec3)));
  }
  Imf::StdOSStream stream;
  {
    Imf::OutputFile file(stream, header);  // It writes its table of lines as it closes.
    file.setFrameBuffer(buffer);
    file.writePixels(image.height);
  }
  return stream.str();
}

Picture decodePicture(std::string_view bytes, const std::string& source) {
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(bytes.size());
  int width = 0;
  int height = 0;
  if (stbi_info_from_memory(data, size, &width, &height, nullptr) != 0 && std::max(width, height) > kLongestSide) {
    throw Error("picture.too_large",
                fmt::format("{}: is {} by {} pixels; the limit is {} a side", source, width, height, kLongestSide));
  }
  const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
      stbi_load_from_memory(data, size, &width, &height, nullptr, 4), stbi_image_free);
  if (!decoded) throw Error("picture.invalid", fmt::format("{}: is not a readable PNG or JPEG", source));
  Picture picture(width, height);
  const stbi_uc* next = decoded.get();
  for (Vec4& pixel : picture.pixels) {
    for (int c = 0; c < 3; ++c) pixel[c] = srgbToLinear(ratio(*next++, 255));
    pixel.a = ratio(*next++, 255);
  }
  return picture;
}

}  // namespace backlot::image
