// Finds the silhouettes and creases in a frame, to a small part of a pixel.
#pragma once

#include <vector>

#include "render/exposure.h"
#include "render/take.h"

namespace backlot::render {

/// A point on a line.
struct Dot {
  Vec2 at;
  float distanceM;
  float weight;  ///< 1 for a silhouette, and less for a crease, a leaf, a flame or what is behind glass.
};

/// They are at most half a pixel apart along a line. Where `glassBends`, what is behind solid glass has none.
std::vector<Dot> edgesOf(const Take& take, const image::Raster<Depth>& depth, float creaseDeg, bool glassBends);

/// What glows, leaves and glass take a lighter line.
float inkWeightOf(const scene::Material& material);

}  // namespace backlot::render
