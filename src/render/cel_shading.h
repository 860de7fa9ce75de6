// Exposes a frame in flat bands of light.
#pragma once

#include "render/cel_lighting.h"
#include "render/ink_edges.h"

namespace backlot::render {

/// `survey` is a thumbnail of the scene that sees only its soft light. With the mean of that in the shadows, a cel
/// picture is as bright as the real one, and its shadows take the colour of the place.
kernel::Cel celFor(const Take& take, const Take& survey, const scene::Bands& bands);

void traceCel(const Take& take, const CelLighting& lighting, Wave& wave);

/// One sample a pixel, unless the lens blurs.
Exposure exposeCel(const Take& take, const CelLighting& lighting, int samplesIfBlurred, Stopwatch& watch,
                   const Progress& progress);
/// Gives `samples` to each pixel that differs from a neighbour, or has a line through it, where a thin face may hide.
void refineCel(Exposure& exposure, const Take& take, const CelLighting& lighting, int samples,
               const std::vector<Dot>& dots, Stopwatch& watch);

}  // namespace backlot::render
