// Closed solids that start as a box. Each stands on the origin, `size` across.
#pragma once

#include "base/dice.h"
#include "geometry/mesh.h"

namespace backlot::geometry {

/// `taper` scales the top's width and depth.
Mesh box(Vec3 size, float bevel, Vec2 taper = Vec2(1));

struct Cushion {
  Vec3 size;
  float puff = 0.25F;    ///< The share of its thickness by which its two broad faces dome.
  float pinch = 0;       ///< 0 is a boxed seat, 1 a pillow that closes to a seam.
  glm::ivec2 pleats{1};  ///< How many swells the broad faces have along each of their axes.
};
Mesh cushion(const Cushion& shape);

struct Rock {
  Vec3 size;
  float rough = 0.5F;  ///< How lumpy, 0 to 1.
  int cleaves = 10;    ///< How many flat faces are struck off it.
  int detail = 6;      ///< Quads along each edge of the box that it starts as.
};
Mesh rock(const Rock& shape, Dice dice);

}  // namespace backlot::geometry
