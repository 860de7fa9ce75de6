// What a scene is like at the point where a ray meets it.
#pragma once

#include <array>
#include <set>
#include <vector>

#include "render/kernel/types.h"
#include "render/recoloring.h"
#include "scene/scene.h"
#include "shader/machine.h"

namespace backlot::render {

/// How closely a ray looks.
struct Focus {
  float widthM = 0;       ///< Of the patch that it stands for.
  bool isCoarse = false;  ///< It follows a rough bounce, so only the colour matters.
};

/// One of no mesh, at the end of a ray. `normal` points out of it.
kernel::Surface surfaceAt(const kernel::Ray& ray, Vec3 normal, const surface::Principled& inputs);

class Surfaces {
 public:
  /// `scene` must outlive it.
  Surfaces(const scene::Scene& scene, const scene::Coloring& coloring);

  /// Writes over all of `surface`, as it is before any shader.
  void evaluate(const kernel::Ray& ray, const kernel::Hit& hit, Focus focus, kernel::Surface& surface) const;

  struct Meeting {
    kernel::Hit hit;
    Vec3 direction;
    float widthM;
    kernel::Surface* surface;  ///< As `evaluate` left it.
  };
  [[nodiscard]] bool hasShaderAt(const kernel::Hit& hit) const {
    return !skins_.empty() && hit.node >= 0 && materialAt(hit).shader;
  }
  /// Those of one shader are run together.
  void runShaders(std::span<Meeting> meetings) const;

  /// In the world, from the face's first corner to the other two.
  [[nodiscard]] std::array<Vec3, 2> sidesAt(const kernel::Hit& hit) const;
  /// On either side.
  [[nodiscard]] Vec3 faceNormalAt(const kernel::Hit& hit) const;
  /// Smooth, on either side.
  [[nodiscard]] Vec3 normalAt(const kernel::Hit& hit) const;
  /// The smooth normals of the face's three corners, on the side that `front` points to.
  [[nodiscard]] Mat3 cornerNormalsAt(const kernel::Hit& hit, Vec3 front) const;
  /// In radians a metre.
  [[nodiscard]] float curvatureAt(const kernel::Hit& hit) const;
  [[nodiscard]] float alphaAt(const kernel::Hit& hit) const;

  /// Whether a shader decides, point by point, how much of the face is glass.
  [[nodiscard]] bool glassVariesAt(const kernel::Hit& hit) const {
    return !glaziers_.empty() && glaziers_.contains(materialAt(hit).shader.get());
  }
  /// Whether it is glass that lets detail be seen through.
  [[nodiscard]] bool isClearAt(const kernel::Hit& hit) const;

  /// The share of a shadow ray's light that gets past a sheer face, `sinceLastM` after the one before.
  [[nodiscard]] Vec3 passing(const kernel::Ray& ray, const kernel::Hit& hit, float sinceLastM) const;

  [[nodiscard]] const scene::Material& materialAt(const kernel::Hit& hit) const {
    const Instance& instance = instances_[hit.node];
    return scene_.materials[instance.materials[instance.mesh->faces[hit.face].slot]];
  }

  /// Says that a glowing face is the world's light of this index.
  void markLight(int node, uint32_t face, int light);

 private:
  struct Instance {
    const geometry::Mesh* mesh = nullptr;
    const int* materials = nullptr;
    Vec3 origin{0};
    Mat3 linear{1};
    Mat3 forNormals{1};
    float scale = 1;
    Vec3 tint{1};
    bool isBackground = false;
    Vec2 beamHeights{0, 1};   ///< Between which a beam fades in.
    std::vector<int> lights;  ///< By face, or empty.
  };

  /// After its shader, as it is seen head on.
  [[nodiscard]] surface::Principled shadedAt(const kernel::Hit& hit) const;
  void runShader(const kernel::Hit& hit, Vec3 direction, kernel::Surface& surface) const;
  void paint(const kernel::Hit& hit, Vec3 area, Focus focus, kernel::Surface& surface) const;
  void wearPrint(const kernel::Hit& hit, Focus focus, surface::Principled& inputs) const;
  void wearMaps(const kernel::Hit& hit, Vec3 area, Focus focus, kernel::Surface& surface) const;

  const scene::Scene& scene_;
  Recoloring recoloring_;
  std::vector<Instance> instances_;
  std::map<const shader::Shader*, shader::Machines> skins_;
  std::set<const shader::Shader*> glaziers_;  ///< Those that set the transmission.
};

}  // namespace backlot::render
