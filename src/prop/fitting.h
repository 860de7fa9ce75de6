// As few boxes, cylinders and spheres as will stand for a mesh.
#pragma once

#include "prop/collider.h"

namespace backlot::prop {

struct FitHints {
  Colliders parts;          ///< Shapes that it is known to be made of.
  bool isOneBlock = false;  ///< Its name says that nothing is meant to get into it, as into a crate.
};

/// How well colliders stand for a mesh.
struct Fit {
  float cover = 0;      ///< The share of its surface within 2% of its diagonal of a collider.
  float tightness = 0;  ///< The share of their outer skin within 4% of its diagonal of it.
};

Colliders fitted(const geometry::Mesh& mesh, const FitHints& hints = {});

Fit fitOf(const Colliders& colliders, const geometry::Mesh& mesh);

}  // namespace backlot::prop
