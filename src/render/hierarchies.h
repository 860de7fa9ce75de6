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
  /// Which faces a ray is tested against. Opaque and sheer faces are among the surfaces; shafts of light are not.
  enum Faces { kSurfaces, kOpaque, kSheer, kBeams, kFaceSets };

  Hierarchies();

  /// `isUnseen` says, by node, what the camera looks through.
  void update(const scene::Scene& scene, const std::vector<Mat4>& transforms, const std::vector<bool>& isUnseen);

  /// The nearest hit that is at least `from` along the ray.
  [[nodiscard]] kernel::Hit nearest(Faces faces, const kernel::Ray& ray, float from, bool fromCamera = false) const;
  [[nodiscard]] bool isBlocked(const kernel::Ray& ray) const;

 private:
  using Handle = std::shared_ptr<RTCSceneTy>;
  struct Part {
    const geometry::KeyedMesh* mesh;
    std::vector<Faces> slots;
    Mat4 transform;
  };
  struct Shape {
    std::array<Handle, kFaceSets> trees;
    /// For each part and set of faces, the mesh's own number for each face.
    std::vector<std::array<std::vector<uint32_t>, kFaceSets>> faces;
  };
  struct Member {
    const Shape* shape;
    Mat4 transform;
    std::vector<int> nodes;  ///< By part.
  };

  [[nodiscard]] Handle newTree() const;
  [[nodiscard]] Shape build(const std::vector<Part>& parts) const;
  [[nodiscard]] Handle topOf(Faces set, const std::vector<bool>& leftOut) const;

  std::shared_ptr<RTCDeviceTy> device_;
  std::map<uint64_t, Shape> shapes_;  ///< By a hash of their parts.
  /// The first is many nodes merged into one tree, which rays cross faster than they do instances. The rest are
  /// instances.
  std::vector<Member> members_;
  std::array<Handle, kFaceSets> tops_;      ///< Of the instances.
  std::array<Handle, kFaceSets> seenTops_;  ///< Of those that the camera sees.
};

}  // namespace backlot::render
