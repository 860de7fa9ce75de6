// The tables that the kernel reads, worked out once.
#pragma once

#include "render/kernel/world.h"

namespace backlot::render {

const kernel::Tables& tables();

}  // namespace backlot::render
