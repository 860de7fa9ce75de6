// Reads the strokes of a painting, and works out every copy of each.
#pragma once

#include <vector>

#include "base/field.h"
#include "surface/painting.h"

namespace backlot::surface {

/// The strokes of `list`, which may name the `colors` and the `motifs` of `theme`.
std::vector<Stroke> readStrokes(const Field& list, const Field& theme);

/// From `#rrggbb`, or the name of one of the `colors` of `theme`.
image::Color readNamedColor(const Field& field, const Field& theme);

}  // namespace backlot::surface
