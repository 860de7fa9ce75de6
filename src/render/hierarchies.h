// Embree's bounding hierarchies over a scene, kept from frame to frame for meshes that do not change.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "render/kernel/types.h"
#include "scene/scene.h"

struct RTCDeviceTy;
struct RTCSceneTy;

namespace backlot::render {

class Hierarchies {
 public:
  /// Which faces a ray is tested against.
  enum Faces { kAll, kOpaque, kSheer, kFaceSets };

  Hierarchies();

  void update(const scene::Scene& scene, const std::vector<Mat4>& transforms);

  /// The nearest hit that is at least `from` along the ray.
  [[nodiscard]] kernel::Hit nearest(Faces faces, const kernel::Ray& ray, float from) const;
  [[nodiscard]] bool isBlocked(const kernel::Ray& ray) const;

 private:
  using Handle = std::shared_ptr<RTCSceneTy>;

  struct Shape {
    std::array<Handle, kFaceSets> trees;  ///< Null where it has no such faces.
    std::vector<uint32_t> sheerFaces;     ///< For each face of the sheer tree, its index in the mesh.
  };
  /// A mesh's key, and for each of its slots which of the sets of shadowing faces it is in.
  using ShapeKey = std::pair<uint64_t, std::vector<Faces>>;

  [[nodiscard]] Handle newTree() const;
  [[nodiscard]] Shape build(const geometry::Mesh& mesh, const std::vector<Faces>& slots) const;

  std::shared_ptr<RTCDeviceTy> device_;
  std::map<ShapeKey, Shape> shapes_;
  std::vector<const Shape*> nodeShapes_;
  std::array<Handle, kFaceSets> tops_;
};

}  // namespace backlot::render
