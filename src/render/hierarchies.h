// Embree's bounding hierarchies over a scene, kept from frame to frame for meshes that do not change.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <vector>

#include "render/kernel/types.h"
#include "scene/scene.h"

struct RTCDeviceTy;
struct RTCSceneTy;

namespace backlot::render {

/// Which faces a ray meets. These are the bits of Embree's masks.
enum Sight : unsigned {
  kAll = 1,
  kCamera = 2,       ///< Not those that the frame's camera looks through.
  kFirstCamera = 4,  ///< Nor those that the scene's first camera does.
  kOpaque = 8,       ///< Those that let no light by.
  kGraphics = 16,    ///< The layers that a camera's rays pass by, to be put over the frame later.
};

class Hierarchies {
 public:
  /// Sheer faces are among the surfaces too. Shafts of light are not.
  enum Faces { kSurfaces, kSheer, kBeams, kFaceSets };
  /// The tree of the merged meshes, then that of the instances. Either may be null.
  using Trees = std::array<RTCSceneTy*, 2>;

  Hierarchies();

  /// A `thorough` build takes three times as long, and rays cross it a tenth sooner.
  void update(const scene::Scene& scene, const scene::Camera& camera, bool thorough);

  [[nodiscard]] Trees trees(Faces faces) const {
    return {members_.front().shape->trees[faces].get(), tops_[faces].get()};
  }

  /// From Embree's numbers for a hit; `instance` is ~0 among the merged meshes.
  void identify(kernel::Hit& hit, unsigned instance, unsigned geometry, unsigned primitive) const {
    const Member& member = members_[instance == ~0U ? 0 : instance];
    const Patch& patch = member.shape->patches[geometry];
    hit.node = member.nodes[patch.part];
    hit.face = patch.faces.empty() ? primitive : patch.faces[primitive];
  }

 private:
  /// What a face does to a shadow ray.
  enum class Body : uint8_t { Solid, Sheer, Shadowless, Beam };
  using Handle = std::shared_ptr<RTCSceneTy>;
  struct Part {
    const geometry::KeyedMesh* mesh;
    std::vector<Body> slots;
    Mat4 transform;
    unsigned sights;
  };
  /// A part's faces of one body: a geometry to Embree.
  struct Patch {
    int part;
    std::vector<uint32_t> faces;  ///< Empty when it has them all.
  };
  struct Shape {
    std::array<Handle, kFaceSets> trees;
    std::vector<Patch> patches;
  };
  struct Member {
    const Shape* shape;
    Mat4 transform;
    unsigned sights;
    std::vector<int> nodes;  ///< By part.
  };

  static Body bodyOf(const scene::Material& material);
  [[nodiscard]] Handle newTree() const;
  void addPatch(Shape& shape, const Part& part, int index, Body body) const;
  [[nodiscard]] Shape build(const std::vector<Part>& parts, bool thorough) const;
  [[nodiscard]] Handle topOf(Faces set) const;

  std::shared_ptr<RTCDeviceTy> device_;
  std::map<uint64_t, Shape> shapes_;  ///< By a hash of their parts.
  /// The first is many nodes merged into one tree, which rays cross faster than they do instances. The rest are
  /// instances.
  std::vector<Member> members_;
  std::array<Handle, kFaceSets> tops_;  ///< Of the instances.
};

}  // namespace backlot::render
