// A picture made ready to be worn by a surface.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "image/image.h"
#include "image/texels.h"

namespace backlot::image {

/// Colours are stored in sRGB; normals, roughness and the like as they are.
enum class Encoding { Srgb, Linear };

class Texture {
 public:
  Texture(const Picture& picture, Encoding encoding);
  Texture(Raster<uint32_t> texels, Encoding encoding) { build(std::move(texels), encoding); }
  /// From the bytes of a PNG, a JPEG or a WebP. `source` names it in errors.
  Texture(std::string file, const std::string& source, Encoding encoding);
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;
  ~Texture() = default;

  [[nodiscard]] const Texels& texels() const { return texels_; }
  [[nodiscard]] Vec4 mean() const { return unpacked(texels_, levels_.back()); }
  [[nodiscard]] bool isOpaque() const { return isOpaque_; }
  /// A hash of its content.
  [[nodiscard]] uint64_t key() const;
  /// A PNG or a JPEG of it: the very bytes that it was read from, if they were one.
  [[nodiscard]] std::string file() const;
  /// The same for a WebP.
  [[nodiscard]] std::string webpFile() const;

 private:
  void build(Raster<uint32_t> top, Encoding encoding);
  [[nodiscard]] Raster<uint32_t> top() const;

  std::string file_;
  std::vector<uint32_t> levels_;
  Texels texels_;
  bool isOpaque_ = true;
};

using SharedTexture = std::shared_ptr<const Texture>;

}  // namespace backlot::image
