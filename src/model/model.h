// One thing as one mesh, with what it wears.
#pragma once

#include "geometry/face_tree.h"
#include "scene/scene.h"

namespace backlot::model {

struct Model {
  geometry::Mesh mesh;                     ///< It may have no normals.
  std::vector<scene::Material> materials;  ///< By slot.
  scene::Credits credits;
};

/// Every node's mesh, where it stands in the world. `source` names it in errors.
Model flattened(const scene::Scene& scene, const std::string& source);

/// Adds the faces of `more`, with its materials after those that `model` has.
void append(Model& model, const Model& more);

/// Without the materials that no face wears.
Model tidiedSlots(Model model);

/// What a point looks like.
struct Look {
  surface::Principled inputs;
  Vec3 normal;  ///< As its normal map bends it.
};

/// `widthM` is the side of the patch that it stands for.
Look lookAt(const Model& model, const geometry::Spot& spot, float widthM);

/// Whether what lies behind it shows, through glass or through holes in its picture.
bool isSheer(const scene::Material& material);

}  // namespace backlot::model
