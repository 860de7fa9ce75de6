// Exposes a frame in flat bands of light.
#pragma once

#include "render/kernel/cel.h"
#include "render/wavefront.h"

namespace backlot::render {

/// `survey` is a thumbnail of the scene that sees only its soft light. With the mean of that in the shadows, a cel
/// picture is as bright as the real one, and its shadows take the colour of the place.
kernel::Cel celFor(const Take& take, const Take& survey, const scene::Bands& bands);

/// Each pixel is shaded at its middle, and those on an edge at `samples` points.
Exposure exposeCel(const Take& take, const kernel::Cel& cel, const std::vector<kernel::Light>& lamps, int samples,
                   Stopwatch& watch, const Progress& progress);

}  // namespace backlot::render
