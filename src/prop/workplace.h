// Lays out the sockets at which a prop is worked, each where its shape has the part that the use names.
#pragma once

#include "prop/ledges.h"
#include "prop/uses.h"
#include "scene/socket.h"

namespace backlot::prop {

/// The use's stations, then its places, then any grip that is not on the body. What has no such part is left out.
std::vector<scene::Socket> workplaceOf(const Survey& survey, std::vector<Ledge> ledges, const Use& use);

}  // namespace backlot::prop
