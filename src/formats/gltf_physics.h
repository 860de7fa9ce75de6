// A body in the words of KHR_physics_rigid_bodies and of OMI_physics_body, both at once.
#pragma once

#include "formats/gltf_builder.h"
#include "scene/body.h"

namespace backlot::formats {

class GltfPhysics {
 public:
  explicit GltfPhysics(GltfBuilder& builder) : builder_(builder) {}

  /// The `extensions` of the node that is the body, whose colliders are those nodes.
  static Json ofBody(const scene::Body& body, const std::vector<int>& colliders);
  /// Those of a child of it that stands in the collider's frame.
  Json ofCollider(const scene::Collider& collider, const scene::Body& body);
  /// Adds the shapes and materials that were named.
  void addTo(Json& root) const;

 private:
  /// Keeps one of each.
  struct List {
    int share(const Json& item);

    Json items = Json::array();
    std::map<std::string, int> places;
  };

  /// A mesh of positions alone, and a node outside the scene that has it.
  std::pair<int, int> meshOf(const geometry::KeyedMesh& mesh);

  GltfBuilder& builder_;
  List khronosShapes_;
  List omiShapes_;
  List materials_;
  std::map<uint64_t, std::pair<int, int>> meshes_;
};

}  // namespace backlot::formats
