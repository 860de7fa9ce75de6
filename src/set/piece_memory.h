// Lets a process that lives long build each piece once, however many sets it opens.
#pragma once

#include "kit/piece.h"

namespace backlot::set {

/// While one lives, `builtPiece` remembers, on every thread. No result changes.
class PieceMemory {
 public:
  PieceMemory();
  PieceMemory(const PieceMemory&) = delete;
  PieceMemory& operator=(const PieceMemory&) = delete;
  ~PieceMemory();
};

/// As kit::buildPiece. `key` names the spec.
kit::Piece builtPiece(const kit::PieceSpec& spec, const std::string& key, const kit::RecipeBook& recipes,
                      const AssetSource& assets);

}  // namespace backlot::set
