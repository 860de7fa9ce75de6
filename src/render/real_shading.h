// Exposes a frame by tracing paths.
#pragma once

#include "render/wavefront.h"

namespace backlot::render {

void traceReal(const Take& take, Wave& wave);

/// `samples` for every pixel.
Exposure exposeReal(const Take& take, int samples, Stopwatch& watch, const Progress& progress);

/// Half of `meanSamples` for every pixel, and the other half where those disagree most.
Exposure exposeRealAdaptively(const Take& take, int meanSamples, Stopwatch& watch, const Progress& progress);

}  // namespace backlot::render
