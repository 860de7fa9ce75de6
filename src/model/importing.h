// A framed model made into a piece.
#pragma once

#include <optional>

#include "base/error.h"
#include "model/frozen_piece.h"
#include "model/parts.h"

namespace backlot::model {

struct Imported {
  FrozenPiece piece;
  std::vector<Part> parts;              ///< As they came.
  std::vector<image::Color> snappedTo;  ///< By part, when there was a palette.
  std::optional<float> shareOnPalette;
  size_t triangles = 0;
  Vec3 sizeM{0};
};

/// With a palette, its parts are flat colours from that. Without one, they keep their pictures.
Imported imported(Model model, const Identity& identity, const Palette& palette, Warnings& warnings);

}  // namespace backlot::model
