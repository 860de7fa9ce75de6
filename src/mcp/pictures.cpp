#include "mcp/pictures.h"

#include <glib.h>

#include <nlohmann/json.hpp>

#include "base/files.h"
#include "image/codec.h"
#include "image/rows.h"

namespace backlot::mcp {
namespace {

image::Image halved(const image::Image& picture) {
  return image::eachPixel<Vec3>((picture.width + 1) / 2, (picture.height + 1) / 2, [&](int x, int y) {
    return picture.sample(Vec2(2 * x + 1, 2 * y + 1) / Vec2(picture.width, picture.height));
  });
}

Json blockOf(const Path& path) {
  constexpr size_t kMostPngBytes = 150'000;
  constexpr int kLongestSide = 2000;
  std::string bytes = readFile(path);
  if (bytes.size() > kMostPngBytes) {
    image::Image picture = image::decodeImage(bytes, path);
    while (std::max(picture.width, picture.height) > kLongestSide) picture = halved(picture);
    bytes = image::encodeJpeg(picture);
  }
  const std::unique_ptr<gchar, void (*)(gpointer)> text(
      g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size()), g_free);
  return {{"type", "image"}, {"data", text.get()}, {"mimeType", "image/" + image::formatOf(bytes)}};
}

}  // namespace

Json picturesIn(const Json& envelope) {
  constexpr size_t kMostPictures = 12;
  Json blocks = Json::array();
  const auto add = [&](const Json& holder) {
    const Json path = holder.is_object() ? holder.value("picture", Json()) : Json();
    if (path.is_string() && Path(path.get<std::string>()).extension() == ".png" && blocks.size() < kMostPictures)
      blocks.push_back(blockOf(path.get<std::string>()));
  };
  const Json data = envelope.value("data", Json::object());
  add(data);
  for (const Json& member : data) {
    for (size_t i = 0; member.is_array() && i < member.size(); ++i) add(member[i]);
  }
  return blocks;
}

}  // namespace backlot::mcp
