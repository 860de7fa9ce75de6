#include "kit/pictures.h"

#include <algorithm>

#include "base/error.h"
#include "image/codec.h"

namespace backlot::kit {
namespace {

using image::Encoding;
using scene::Input;

image::SharedTexture decoded(std::string bytes, const std::string& asset, Input input, bool isPacked) {
  if (input != Input::MetallicRoughness || isPacked) {
    return std::make_shared<image::Texture>(std::move(bytes), asset,
                                            input == Input::BaseColor ? Encoding::Srgb : Encoding::Linear);
  }
  // Blue multiplies `metallic`.
  image::Raster<uint32_t> texels = image::decodeTexels(bytes, asset);
  for (uint32_t& texel : texels.pixels) texel |= 0xffff00ffU;
  return std::make_shared<image::Texture>(image::encodePng(texels), asset, Encoding::Linear);
}

}  // namespace

std::string Pictures::bytesOf(const std::string& asset) const {
  if (!assets_) throw Error("asset.not_found", "the picture \"" + asset + "\" can be shown only in a project's set");
  return assets_(asset);
}

image::SharedTexture Pictures::texture(const std::string& asset, Input input, bool isPacked) {
  if (input == Input::Emission) input = Input::BaseColor;
  image::SharedTexture& kept = textures_[{asset, input, isPacked && input == Input::MetallicRoughness}];
  if (!kept) kept = decoded(bytesOf(asset), asset, input, isPacked);
  return kept;
}

scene::Panorama Pictures::panorama(const std::string& asset) {
  if (asset.empty()) return nullptr;
  scene::Panorama& kept = panoramas_[asset];
  if (!kept) kept = std::make_shared<image::Image>(image::decodeImage(bytesOf(asset), asset));
  return kept;
}

scene::Gobo Pictures::gobo(const std::string& key, const std::function<scene::Gobo()>& make) {
  constexpr size_t kMostKept = 32;  // One that moves is another for each frame.
  if (const auto found = gobos_.find(key); found != gobos_.end()) return found->second;
  if (gobos_.size() >= kMostKept) gobos_.clear();
  return gobos_.emplace(key, make()).first->second;
}

}  // namespace backlot::kit
