// Which of its levels of detail each node shows to a camera.
#pragma once

#include <vector>

#include "scene/scene.h"

namespace backlot::scene {

/// One choice of levels, and its share of the frame.
struct Detail {
  std::vector<int> levels;  ///< By node.
  float share = 1;
};

/// The share of the frame's height that the ball round `bounds` takes, seen from `from`.
float screenHeightOf(const geometry::Bounds& bounds, const Mat4& world, const Camera& camera, Vec3 from);

/// What the camera chose along its trail, newest first: one choice, or up to three while levels cross over.
std::vector<Detail> detailsFor(const Scene& scene, const Camera& camera);

Scene withDetail(Scene scene, const Detail& detail);

}  // namespace backlot::scene
