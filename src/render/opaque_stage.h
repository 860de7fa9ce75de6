// Runs a scene's passes of the opaque stage over an exposure, and lights the surfaces that they draw.
#pragma once

#include "render/stopwatch.h"
#include "render/wavefront.h"

namespace backlot::render {

/// As passes read them. A pixel on an edge is taken to be its larger part.
image::Picture surfacesOf(const Exposure& exposure);

/// Gives the distance of each surface that they have drawn, or nothing if there is none. Without `softensEdges`, what
/// they make of depth is jagged.
image::Raster<float> runOpaqueStage(Exposure& exposure, const scene::Scene& scene, const scene::Camera& camera,
                                    const Take& take, const Tracing& tracing, bool softensEdges,
                                    const Progress& progress, Stopwatch& watch);

}  // namespace backlot::render
