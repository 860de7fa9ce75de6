#include "scene/body.h"

#include "geometry/blocks.h"
#include "geometry/lathe.h"

namespace backlot::scene {

geometry::Mesh meshOf(const Collider& collider, int sides) {
  if (collider.mesh) return geometry::transformed(*collider.mesh, collider.frame);
  const Vec3 half = collider.halfExtentsM;
  const Mat4 centred = collider.frame * placement({0, -half.y, 0});
  if (collider.shape == ColliderShape::Box) return geometry::transformed(geometry::box(2.0F * half, 0), centred);
  const geometry::Loop section = collider.shape == ColliderShape::Sphere
                                     ? geometry::capsuleSection(half.x, 2 * half.x, sides)
                                     : geometry::cylinderSection(half.x, half.x, 2 * half.y, 0);
  return geometry::transformed(geometry::lathe(section, {.sides = sides}), centred);
}

}  // namespace backlot::scene
