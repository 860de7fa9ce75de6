// What a thing is to a physics engine.
#pragma once

#include <vector>

#include "geometry/mesh.h"

namespace backlot::scene {

/// A cylinder lies along its own Y. A surface is open triangles, for what never moves.
enum class ColliderShape { Box, Cylinder, Sphere, Hull, Surface };

struct Collider {
  ColliderShape shape = ColliderShape::Box;
  Mat4 frame{1};  ///< Rigid, in its body's frame.
  /// A cylinder's are its radius, half its height and its radius; a sphere's are all its radius.
  Vec3 halfExtentsM{0};
  geometry::SharedMesh mesh;  ///< Of a hull or a surface, in `frame`.
  float massWeight = 1;       ///< How dense it is beside the others.
};

/// How a body's mass lies.
struct Balance {
  Vec3 centerM{0};
  Vec3 inertiaKgM2{0};  ///< About the columns of `axes`.
  Mat3 axes{1};
};

struct Physics {
  bool isDynamic = false;
  float massKg = 1;
  float friction = 0.6F;
  float restitution = 0.1F;
  float displacementScale = 1;  ///< The share of the colliders' volume that keeps water out.
};

struct Body {
  std::vector<Collider> colliders;
  Physics physics;
  Balance balance;
  bool isTrigger = false;  ///< It is felt and stops nothing, as long grass is.
};

/// The collider's skin, facing out, in its body's frame. `sides` is for what is round.
geometry::Mesh meshOf(const Collider& collider, int sides = 24);

}  // namespace backlot::scene
