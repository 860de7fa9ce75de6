// The soft shade of a cel picture where things meet.
#pragma once

#include "render/exposure.h"
#include "render/take.h"

namespace backlot::render {

/// It takes away up to `fill`, the soft light, and so leaves alone what glows.
void addContactShade(Exposure& exposure, const Take& take, Vec3 fill);

}  // namespace backlot::render
