// The node that is a mannequin: it does as its company has planned, and looks, speaks and holds things meanwhile.
#pragma once

#include "film/role.h"

namespace backlot::film {

Role mannequinRole(const Field& node, Workshop& workshop, const Reader& reader);

}  // namespace backlot::film
