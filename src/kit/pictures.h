// A project's pictures, each decoded once.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <tuple>

#include "base/assets.h"
#include "scene/scene.h"

namespace backlot::kit {

/// Not for use from two threads at once.
class Pictures {
 public:
  explicit Pictures(AssetSource assets = {}) : assets_(std::move(assets)) {}

  /// Encoded as that input needs. A roughness picture is grey, and leaves `metallic` alone unless it is packed.
  image::SharedTexture texture(const std::string& asset, scene::Input input = scene::Input::BaseColor,
                               bool isPacked = false);
  /// Null for no name.
  scene::Panorama panorama(const std::string& asset);
  /// What `make` gives, which is asked again only when the key has not been seen lately.
  scene::Gobo gobo(const std::string& key, const std::function<scene::Gobo()>& make);

 private:
  [[nodiscard]] std::string bytesOf(const std::string& asset) const;

  AssetSource assets_;
  std::map<std::tuple<std::string, scene::Input, bool>, image::SharedTexture> textures_;
  std::map<std::string, scene::Panorama> panoramas_;
  std::map<std::string, scene::Gobo> gobos_;
};

}  // namespace backlot::kit
