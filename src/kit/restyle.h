// A piece in another colour or stuff: a red sofa, a walnut desk.
#pragma once

#include "kit/piece.h"
#include "kit/recipe.h"

namespace backlot::kit {

/// Checks a material for `restyled`, and hands it back. It may be absent.
Field readRestyling(const Field& material);

/// With only a `baseColor`, the material colours what the recipe says takes paint, or else the piece's largest surface
/// and those of that colour. With a `finish` or a `grain` too, it replaces the materials of its own grain or, when the
/// piece has none, those same ones.
Piece restyled(Piece piece, const Recipe& recipe, const Field& material);

}  // namespace backlot::kit
