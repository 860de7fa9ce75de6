// Gives every element of a set a body, which makes its scene a level that can be played.
#pragma once

#include "scene/scene.h"
#include "set/piece_store.h"
#include "set/set.h"

namespace backlot::level {

/// `scene` is the set's own. A package keeps its own. Any other piece gets static boxes round its parts, and what
/// is neither flat nor a thing, such as the ground or a vault, its own triangles.
void addBodies(scene::Scene& scene, const set::Set& set, set::PieceStore& store);

/// The same for the one piece that is the scene's first node.
void addBody(scene::Scene& scene, const kit::Recipe& recipe, const kit::PieceSpec& spec, const kit::Piece& piece);

/// The skins of all that stops a walker, in the world.
geometry::Mesh obstaclesOf(const scene::Scene& scene);

}  // namespace backlot::level
