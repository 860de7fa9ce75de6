// Decodes the pictures that a glTF file's materials wear.
#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "formats/gltf_file.h"
#include "scene/material.h"

namespace backlot::formats {

/// One mention of a texture in a material.
struct TextureUse {
  Field info;
  scene::Input input = scene::Input::BaseColor;
  image::Encoding encoding = image::Encoding::Linear;

  [[nodiscard]] int uvSet() const;
};

class TextureReader {
 public:
  /// Decodes each image of `uses` once for each encoding, on every thread. One that cannot be read is a warning.
  TextureReader(GltfFile& file, const std::vector<TextureUse>& uses);

  /// Nothing when its image could not be read.
  [[nodiscard]] std::optional<scene::Map> mapOf(const TextureUse& use) const;

 private:
  using Key = std::pair<int, image::Encoding>;  ///< An image's index, and how it is read.

  /// The images that could serve, the better first.
  [[nodiscard]] std::vector<Key> choicesFor(const TextureUse& use) const;
  void decode(const std::vector<Key>& keys);

  GltfFile& file_;
  std::map<Key, image::SharedTexture> textures_;  ///< Null for those that failed.
};

}  // namespace backlot::formats
