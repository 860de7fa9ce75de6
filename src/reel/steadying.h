// Calms a denoiser's flicker, by averaging each point of the scene with itself in the frames before and after.
#pragma once

#include <map>

#include "render/renderer.h"

namespace backlot::reel {

/// A frame as it was drawn.
struct Negative {
  render::Frame frame;
  scene::Camera camera;
  float exposure = 1;
  Names names;  ///< With their places in the world, of its nodes.
  std::vector<Mat4> places;
};

/// Each frame must have its guides. Neighbours are by how far away in time they are, from -1 to 1, where they have no
/// weight. What differs by more than noise does is left as it is, and so is a change of light over a broad part of the
/// frame.
image::Image steadied(const Negative& own, const std::map<float, const Negative*>& neighbours);

}  // namespace backlot::reel
