// The node that is one of a recipe's shapes, built anew whenever its measures change.
#pragma once

#include "film/role.h"

namespace backlot::film {

Role shapeRole(const Field& node, Workshop& workshop, const Reader& reader);

}  // namespace backlot::film
