// Proposes a prop's sockets from its shape and what it is for.
#pragma once

#include "model/model.h"
#include "prop/survey.h"
#include "prop/uses.h"

namespace backlot::prop {

using Sockets = std::vector<scene::Socket>;

/// When its name said nothing: a seat, a bed, shelves, a table or a thing to carry, as it looks.
Use guessedUse(const geometry::Mesh& mesh, const Survey& survey);

Sockets proposedSockets(const model::Model& model, const Survey& survey, const Use& use);

/// A recipe's own, with what its type has and they lack. One with no role takes that of the proposal in its place.
/// A recipe that is stood at or sat on in some other way is not of that type, and gains nothing.
Sockets completed(Sockets own, const Sockets& proposed);

/// As a package may have them: each with somewhere to stand, none crowding another, and no more than the limit.
Sockets fitForAPackage(const Sockets& sockets, const geometry::Bounds& bounds, bool isOnAWall = false);

}  // namespace backlot::prop
