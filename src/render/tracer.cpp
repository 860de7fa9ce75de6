#include "render/tracer.h"

#include <algorithm>

namespace backlot::render {
namespace {

using kernel::Hit;
using kernel::Ray;
using kernel::Surface;

float justPast(const Hit& hit) { return hit.distance * 1.00001F + 1e-5F; }

template <class Value>
Value blend(const std::vector<Value>& values, glm::uvec3 corners, Vec2 weights) {
  return values[corners.x] * (1 - weights.x - weights.y) + values[corners.y] * weights.x +
         values[corners.z] * weights.y;
}

kernel::Body bodyOf(const scene::Material& material) {
  if (material.body == scene::Body::Solid) return kernel::Body::Solid;
  return material.body == scene::Body::Pane ? kernel::Body::Pane : kernel::Body::Beam;
}

}  // namespace

Tracer::Tracer(const scene::Scene& scene, const scene::Camera& camera, Hierarchies& hierarchies)
    : scene_(scene), hierarchies_(hierarchies), instances_(scene.nodes.size()) {
  const std::vector<Mat4> transforms = worldTransforms(scene);
  std::vector<bool> isUnseen(scene.nodes.size());
  for (const int node : camera.unseen) isUnseen[node] = true;
  for (size_t n = 0; n < scene.nodes.size(); ++n) {
    const scene::Node& node = scene.nodes[n];
    Instance& instance = instances_[n];
    instance.mesh = node.mesh.get();
    instance.materials = node.materials.data();
    instance.transform = transforms[n];
    instance.forNormals = normalMatrixOf(transforms[n]);
    if (node.parent >= 0 && isUnseen[node.parent]) isUnseen[n] = true;
    for (const int index : node.materials) {
      const scene::Material& material = scene.materials[index];
      instance.hasPictures |= material.picture != nullptr;
      if (material.body != scene::Body::Beam) continue;
      const geometry::Bounds bounds = boundsOf(*node.mesh);
      instance.foot = bounds.min.y;
      instance.head = bounds.max.y + 1e-3F;
    }
  }
  hierarchies.update(scene, transforms, isUnseen);
}

const scene::Material& Tracer::materialAt(const Hit& hit) const {
  const Instance& instance = instances_[hit.node];
  return scene_.materials[instance.materials[instance.mesh->faces[hit.face].slot]];
}

Vec4 Tracer::pictureAt(const Hit& hit) const {
  const Instance& instance = instances_[hit.node];
  if (!instance.hasPictures || instance.mesh->uvs.empty() || !materialAt(hit).picture) return Vec4(1);
  return materialAt(hit).picture->sample(
      blend(instance.mesh->uvs, instance.mesh->faces[hit.face].corners, hit.weights));
}

Hit Tracer::intersect(const Ray& ray, bool fromCamera) const {
  Hit hit = hierarchies_.nearest(Hierarchies::kSurfaces, ray, 0, fromCamera);
  while (hit.node >= 0 && pictureAt(hit).a < 0.5F)
    hit = hierarchies_.nearest(Hierarchies::kSurfaces, ray, justPast(hit), fromCamera);
  return hit;
}

Hit Tracer::nextBeam(const Ray& ray, const Hit& after) const {
  return hierarchies_.nearest(Hierarchies::kBeams, ray, after.node < 0 ? 0 : justPast(after), true);
}

Vec3 Tracer::occluded(const Ray& ray) const {
  if (ray.length <= 0) return Vec3(1);
  if (hierarchies_.isBlocked(ray)) return Vec3(0);
  Vec3 passed(1);
  for (Hit hit = hierarchies_.nearest(Hierarchies::kSheer, ray, 0); hit.node >= 0 && largest(passed) > 0;
       hit = hierarchies_.nearest(Hierarchies::kSheer, ray, justPast(hit))) {
    if (pictureAt(hit).a < 0.5F) continue;
    const scene::Material& material = materialAt(hit);
    // A shade is a thin solid, so a ray meets two of its faces.
    passed *=
        material.body == scene::Body::Pane ? material.baseColor : glm::sqrt(material.translucency * material.baseColor);
  }
  return passed;
}

Surface Tracer::shapeAt(const Ray& ray, const Hit& hit) const {
  if (hit.node < 0) return {};
  const Instance& instance = instances_[hit.node];
  const geometry::Face& face = instance.mesh->faces[hit.face];
  Surface surface{.body = bodyOf(materialAt(hit)), .distance = hit.distance, .backlight = materialAt(hit).backlight};
  surface.position = transformPoint(instance.transform, blend(instance.mesh->positions, face.corners, hit.weights));
  surface.faceNormal = unitOr(instance.forNormals * areaVector(*instance.mesh, face), -ray.direction);
  surface.normal =
      unitOr(instance.forNormals * blend(instance.mesh->normals, face.corners, hit.weights), surface.faceNormal);
  if (glm::dot(surface.faceNormal, ray.direction) > 0) surface.faceNormal = -surface.faceNormal;
  if (glm::dot(surface.normal, surface.faceNormal) < 0) surface.normal = -surface.normal;
  return surface;
}

Surface Tracer::surfaceAt(const Ray& ray, const Hit& hit) const {
  Surface surface = shapeAt(ray, hit);
  if (hit.node < 0) return surface;
  const Instance& instance = instances_[hit.node];
  const geometry::Face& face = instance.mesh->faces[hit.face];
  const scene::Material& material = materialAt(hit);
  const surface::Site site{blend(instance.mesh->positions, face.corners, hit.weights), areaVector(*instance.mesh, face),
                           face.grainAxis, ratio(face.lot, 255)};
  const surface::Paint paint = grained({material.baseColor, material.roughness}, material.grain, site);
  const Vec3 picture = pictureAt(hit);

  surface.isLampFace = material.isLampFace;
  surface.color = paint.color * picture;
  surface.emission =
      material.emissionColor * picture * (material.emissionStrength * (1 + material.grain.vary * (2 * site.lot - 1)));
  if (material.body == scene::Body::Beam)
    surface.emission *= glm::smoothstep(instance.foot, instance.head, site.position.y);
  surface.metallic = material.metallic;
  surface.roughness = paint.roughness;
  return surface;
}

}  // namespace backlot::render
