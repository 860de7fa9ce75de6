#include "scene/layer.h"

#include <algorithm>

namespace backlot::scene {

const geometry::SharedMesh& unitSquare() {
  static const geometry::SharedMesh kSquare =
      geometry::share({.positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}},
                       .normals = std::vector<Vec3>(4, {0, 0, 1}),
                       .uvs = {{0, 0}, {1, 0}, {1, 1}, {0, 1}},
                       .faces = {{{0, 1, 2}}, {{0, 2, 3}}}});
  return kSquare;
}

bool Screen::readsSurfaces() const {
  return std::ranges::any_of(
      passes, [](const Pass& pass) { return pass.stage == PassStage::Opaque || pass.shader->reads(kSurfacesBuffer); });
}

}  // namespace backlot::scene
