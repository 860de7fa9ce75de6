// A scene as rays meet it.
#pragma once

#include <vector>

#include "render/hierarchies.h"

namespace backlot::render {

class Tracer {
 public:
  /// Brings `hierarchies` up to date with `scene`. Both must outlive the tracer.
  Tracer(const scene::Scene& scene, const scene::Camera& camera, Hierarchies& hierarchies);

  /// A ray straight `fromCamera` passes through what the camera leaves out.
  [[nodiscard]] kernel::Hit intersect(const kernel::Ray& ray, bool fromCamera) const;

  /// The share of each colour that gets to the end of the ray.
  [[nodiscard]] Vec3 occluded(const kernel::Ray& ray) const;

  /// The first face of a shaft of light that lies beyond `after`, and before the end of the ray.
  [[nodiscard]] kernel::Hit nextBeam(const kernel::Ray& ray, const kernel::Hit& after) const;
  /// The body, place and normals at a hit, without the cost of its colour.
  [[nodiscard]] kernel::Surface shapeAt(const kernel::Ray& ray, const kernel::Hit& hit) const;
  [[nodiscard]] kernel::Surface surfaceAt(const kernel::Ray& ray, const kernel::Hit& hit) const;

 private:
  struct Instance {
    const geometry::Mesh* mesh = nullptr;
    const int* materials = nullptr;
    Mat4 transform{1};
    Mat3 forNormals{1};
    float foot = 0;  ///< With `head`, the heights between which a beam fades in.
    float head = 1;

    bool hasPictures = false;
  };

  [[nodiscard]] const scene::Material& materialAt(const kernel::Hit& hit) const;
  [[nodiscard]] Vec4 pictureAt(const kernel::Hit& hit) const;

  const scene::Scene& scene_;
  const Hierarchies& hierarchies_;
  std::vector<Instance> instances_;
};

}  // namespace backlot::render
