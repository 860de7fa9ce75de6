#include "set/piece_store.h"

#include <fmt/ranges.h>

namespace backlot::set {
namespace {

std::string keyOf(const kit::PieceSpec& spec) {
  std::string key =
      fmt::format("{} {} {} {} {}", spec.ref, spec.variant, spec.params, spec.poseDeg, hashOf(spec.label));
  for (const geometry::Bounds& hole : spec.openings) {
    key += fmt::format(" {} {} {} {}", hole.min.x, hole.min.y, hole.max.x, hole.max.y);
  }
  if (spec.pilastersM) key += fmt::format(" {}", *spec.pilastersM);
  return key;
}

}  // namespace

const kit::Piece& PieceStore::piece(const kit::PieceSpec& spec) {
  const std::string key = keyOf(spec);
  const auto found = pieces_.find(key);
  return found != pieces_.end() ? found->second
                                : pieces_.emplace(key, kit::buildPiece(spec, recipes_, assets_)).first->second;
}

int PieceStore::drawVariant(kit::PieceSpec spec, Dice dice) {
  constexpr size_t kHeavyTriangles = 15'000;
  spec.variant = 0;
  const kit::Piece& first = piece(spec);
  return first.isSeeded ? dice.whole(0, first.triangleCount() > kHeavyTriangles && spec.label.empty() ? 1 : 5) : 0;
}

const geometry::TopView& PieceStore::topView(const kit::Piece& piece) {
  return topViews_.try_emplace(&piece, piece.limbs.front().mesh).first->second;
}

}  // namespace backlot::set
