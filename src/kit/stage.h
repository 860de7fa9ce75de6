// Puts pieces and lighting into a Scene.
#pragma once

#include <optional>

#include "kit/look.h"
#include "kit/pictures.h"
#include "kit/piece.h"
#include "kit/theme.h"
#include "scene/scene.h"

namespace backlot::kit {

/// What every piece and light of one scene shares. The time is the scene's own.
struct Staging {
  Pictures* pictures = nullptr;  ///< Without them, a look that names a picture is an Error.
  const Theme* theme = nullptr;  ///< Without one, painted surfaces have their plain colours.
  float windMps = 0;
  bool flickers = false;
};

/// Adds the piece under `node`, which gives its name and place, with its lamps burning if `burn` is given.
/// Returns the node's index.
int addPiece(scene::Scene& scene, scene::Node node, const Piece& piece, const Palette& palette,
             const std::optional<Burn>& burn, const Staging& staging = {});

/// The two halves of that. `lightPiece` is given the node's index and its place in the world.
int addUnlitPiece(scene::Scene& scene, scene::Node node, const Piece& piece, const Palette& palette,
                  const Theme* theme = nullptr);
void lightPiece(scene::Scene& scene, int node, const Mat4& world, const Piece& piece, const Palette& palette,
                const std::optional<Burn>& burn, const Staging& staging);

/// Sets the sky, the air and the three washes. In a `room`, the fill and the rim shine as if its walls were not there.
void addLighting(scene::Scene& scene, const Lighting& lighting, const std::optional<geometry::Bounds>& room,
                 const Staging& staging = {});

/// One piece alone with its lamps lit, and a camera that frames it from the front and a little to one side.
scene::Scene pieceScene(const Recipe& recipe, const Piece& piece, const Palette& palette);

}  // namespace backlot::kit
