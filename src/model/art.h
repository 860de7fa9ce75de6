// A picture made into a piece.
#pragma once

#include <optional>

#include "base/error.h"
#include "model/frozen_piece.h"
#include "model/palette.h"

namespace backlot::model {

struct Artwork {
  std::string png;  ///< In sRGB, at most 4096 pixels a side.
  glm::ivec2 sizePx{0};
  image::Color mean{0};
  bool isOpaque = true;
  std::optional<float> shareOnPalette;

  [[nodiscard]] bool isAPanorama() const { return std::abs(ratio(sizePx.x, 2 * sizePx.y) - 1) <= 0.01F; }
};

/// With a palette, each pixel takes the nearest of its colours. `source` names it.
Artwork artworkOf(std::string_view bytes, const std::string& source, const Palette& palette, Warnings& warnings);

enum class Mounting { Card, Decal, Backdrop };
inline constexpr std::array<Named<Mounting>, 3> kMountings{
    {{"card", Mounting::Card}, {"decal", Mounting::Decal}, {"backdrop", Mounting::Backdrop}}};

struct Hanging {
  Mounting as = Mounting::Card;
  std::optional<float> widthM;  ///< With only one of these, the picture keeps its shape.
  std::optional<float> heightM;
  std::optional<Vec3> roomM;  ///< The set that a backdrop is to fill.
};

Vec2 sizeOf(const Artwork& art, const Hanging& hanging);

FrozenPiece pieceOf(const Artwork& art, const Hanging& hanging, Identity identity);

}  // namespace backlot::model
