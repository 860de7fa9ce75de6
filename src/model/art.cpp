#include "model/art.h"

#include <fmt/core.h>

#include <algorithm>

#include "image/codec.h"
#include "image/color.h"

namespace backlot::model {
namespace {

constexpr int kLongestPx = 4096;

}  // namespace

Artwork artworkOf(std::string_view bytes, const std::string& source, const Palette& palette, Warnings& warnings) {
  const image::Texture texture(std::string(bytes), source, image::Encoding::Srgb);
  const image::Texels& texels = texture.texels();
  const int level = std::max(texels.width, texels.height) > kLongestPx ? 1 : 0;
  image::Raster<uint32_t> pixels(std::max(texels.width >> level, 1), std::max(texels.height >> level, 1));
  std::copy_n(texels.data + texels.starts[level], pixels.pixels.size(), pixels.pixels.begin());
  if (level > 0) {
    warnings.push_back({"import.scaled_down", source,
                        fmt::format("{}: was scaled down to {} by {} pixels", source, pixels.width, pixels.height)});
  }
  glm::dvec4 sum(0);  // Of colours by their alpha, and of that.
  double onPalette = 0;
  for (uint32_t& texel : pixels.pixels) {
    Vec4 color = unpacked(texels, texel);
    if (!palette.empty()) {
      const auto [nearest, isSame] = palette.nearestTo(color);
      onPalette += isSame ? color.a : 0;
      color = {nearest, color.a};
      for (unsigned c = 0; c < 3; ++c)
        texel = (texel & ~(0xffU << 8 * c)) | roundToInt(image::srgbLevel(nearest[c])) << 8 * c;
    }
    sum += Vec4(Vec3(color) * color.a, color.a);
  }
  if (sum.a == 0) throw Error("picture.empty", source + ": every pixel of it is see-through");
  Artwork art{image::encodePng(pixels), {pixels.width, pixels.height}, Vec3(sum / sum.a), texture.isOpaque()};
  if (!palette.empty()) {
    art.mean = palette.nearestTo(art.mean).first;
    art.shareOnPalette = onPalette / sum.a;
  }
  return art;
}

Vec2 sizeOf(const Artwork& art, const Hanging& hanging) {
  constexpr float kClearM = 0.3F;  // Of skirtings and cornices.
  const Vec2 shape(ratio(art.sizePx.x, art.sizePx.y), 1);
  if (hanging.widthM && hanging.heightM) return {*hanging.widthM, *hanging.heightM};
  if (hanging.widthM) return shape * *hanging.widthM / shape.x;
  if (hanging.as != Mounting::Backdrop || hanging.heightM)
    return shape * hanging.heightM.value_or(hanging.as == Mounting::Card ? 1.6F : 0.8F);
  if (!hanging.roomM) return shape * 8.0F / shape.x;
  return shape * std::min((hanging.roomM->x - kClearM) / shape.x, hanging.roomM->y - kClearM);
}

FrozenPiece pieceOf(const Artwork& art, const Hanging& hanging, Identity identity) {
  const bool hangs = hanging.as == Mounting::Decal;
  identity.on = hangs ? "wall" : "floor";
  FrozenPiece piece(identity);
  const Vec2 size = sizeOf(art, hanging);
  if (smallest(Vec3(size, 1)) < 0.01F || largest(Vec3(size, 0)) > 100)
    throw Error("model.size", fmt::format("{}: comes to {:.3g} by {:.3g} m, and each side must be from 1 cm to 100 m",
                                          identity.source, size.x, size.y));
  const float boardM = hanging.as == Mounting::Card ? (art.isOpaque ? 0.015F : 0) : 0.02F;
  const float backM = hangs ? 0 : -boardM / 2;
  Json& parts = piece.recipe["parts"];
  if (boardM > 0) {
    piece.recipe["materials"]["board"] = {{"baseColor", piece.slotFor("board", art.mean)}, {"finish", "matte"}};
    parts.push_back({{"shape", "box"},
                     {"size", Json::array({scaled(size.x), scaled(size.y), toJson(boardM)})},
                     {"bevel", 0},
                     {"at", toJson(Vec3(0, 0, backM + boardM / 2))},
                     {"material", "board"}});
  }
  piece.recipe["materials"]["print"] = {{"finish", "matte"}};
  parts.push_back({{"shape", boardM > 0 ? "decal" : "picture"},
                   {"image", piece.freeze(art.png, "png")},
                   {"size", Json::array({scaled(size.x), scaled(size.y)})},
                   {"at", toJson(Vec3(0, 0, backM + boardM))},
                   {"material", "print"}});
  // With no depth at all, it would lie in the face of whatever it is stood against.
  if (boardM == 0) parts.back()["turn"] = Json::array({-0.3, 0, 0});
  if (hangs) piece.recipe["place"]["heightM"] = 1.5;
  if (hanging.as == Mounting::Backdrop) piece.recipe["place"]["against"] = true;
  piece.recipe["description"] = fmt::format("Brought in from {}: a {}, {:.2f} × {:.2f} m.", identity.source,
                                            nameIn(kMountings, hanging.as), size.x, size.y);
  return piece;
}

}  // namespace backlot::model
