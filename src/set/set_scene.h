// Set to Scene.
#pragma once

#include "scene/scene.h"
#include "set/placed.h"

namespace backlot::set {

struct Showing {
  float timeS = 0;
  bool painted = true;  ///< Otherwise painted surfaces have their plain colours.
  bool pilasters = true;
  bool isExport = false;  ///< Nothing sways, flickers or goes past.
};

/// A wall is built again, with its openings cut and its pilasters among the things.
const kit::Piece& wallPiece(const Placed& wall, const Set& set, PieceStore& store, bool hasPilasters);

/// One root node for each element and one camera for each shot, in the set's order, with doorways and windows cut.
/// The nodes of a passing view come after the elements'.
scene::Scene sceneOf(const Set& set, const Preset& preset, PieceStore& store, const Showing& showing = {});

}  // namespace backlot::set
