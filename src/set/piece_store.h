// Pieces, each built once however many elements wear it.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "geometry/top_view.h"
#include "kit/pictures.h"
#include "kit/piece.h"

namespace backlot::set {

class PieceStore {
 public:
  /// `recipes` must outlive the store.
  PieceStore(const kit::RecipeBook& recipes, AssetSource assets)
      : recipes_(recipes), assets_(std::move(assets)), pictures_(assets_) {}

  [[nodiscard]] const kit::RecipeBook& recipes() const { return recipes_; }
  /// The answer lives as long as the store.
  const kit::Piece& piece(const kit::PieceSpec& spec);
  /// Builds these on every thread, for `piece` to find. One that cannot be built is left for `piece` to fail on.
  void prepare(const std::vector<kit::PieceSpec>& specs);
  /// How many variants of the piece are used: few of a heavy one, since each is another mesh (as each label is anyway),
  /// and one when all would be alike.
  int variantsOf(kit::PieceSpec spec);
  int drawVariant(const kit::PieceSpec& spec, Dice dice) { return dice.whole(0, variantsOf(spec) - 1); }
  const geometry::TopView& topView(const kit::Piece& piece);
  /// Those that lighting names.
  kit::Pictures& pictures() { return pictures_; }

 private:
  const kit::RecipeBook& recipes_;
  AssetSource assets_;
  kit::Pictures pictures_;
  std::map<std::string, kit::Piece> pieces_;
  std::map<const kit::Piece*, geometry::TopView> topViews_;
};

}  // namespace backlot::set
