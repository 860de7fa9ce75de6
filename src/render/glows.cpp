#include "render/glows.h"

#include <algorithm>

namespace backlot::render {
namespace {

constexpr size_t kMostTriangles = 8000;

/// The mean over a face, as the surfaces themselves give it.
Vec3 emissionOf(const Surfaces& surfaces, int node, uint32_t face, const kernel::Light& triangle) {
  const scene::Material& material = surfaces.materialAt({0, node, face});
  const bool isEven = material.maps.empty() && !material.print;
  const int count = isEven ? 1 : 16;
  Vec3 sum(0);
  for (int i = 0; i < count; ++i) {
    Vec2 weights = (Vec2(i, i * 7 % count) + 0.5F) / static_cast<float>(count);
    weights -= std::min(weights.x, weights.y) / 2;
    const Vec3 point = triangle.position + weights.x * triangle.sideU + weights.y * triangle.sideV;
    kernel::Surface surface;
    surfaces.evaluate({point, -triangle.direction}, {0, node, face, weights}, {std::sqrt(triangle.area) / 3}, surface);
    sum += surface.emission() * surface.inputs.alpha;
  }
  return sum / static_cast<float>(count);
}

Glow glowOf(const scene::Scene& scene, const Surfaces& surfaces, int node, size_t slot, const Mat4& transform) {
  const geometry::Mesh& mesh = *scene.nodes[node].mesh;
  const Mat3 forNormals = normalMatrixOf(transform);
  const auto& layer = scene.nodes[node].layer;
  Glow glow{node};
  Vec4 areas(0);
  for (uint32_t f = 0; f < mesh.faces.size() && glow.faces.size() <= kMostTriangles; ++f) {
    if (mesh.faces[f].slot != slot) continue;
    const auto corner = [&](int i) { return transformPoint(transform, mesh.positions[mesh.faces[f].corners[i]]); };
    kernel::Light light{.kind = kernel::LightKind::Triangle,
                        .position = corner(0),
                        .direction = unitOr(forNormals * areaVector(mesh, mesh.faces[f]), {0, 1, 0}),
                        .sideU = corner(1) - corner(0),
                        .sideV = corner(2) - corner(0)};
    light.area = glm::length(glm::cross(light.sideU, light.sideV)) / 2;
    light.strength = emissionOf(surfaces, node, f, light) * (layer ? layer->lightShare() : 1);
    areas += light.area * Vec4(light.direction, 1);
    if (!(luminance(light.strength) * light.area > 1e-12F)) continue;
    glow.power += luminance(light.strength) * light.area;
    glow.faces.push_back(f);
    glow.triangles.push_back(light);
  }
  // The areas of a closed solid's faces cancel, and it shines only outward.
  const bool isClosed = glm::length(Vec3(areas)) < 0.01F * areas.w;
  for (kernel::Light& light : glow.triangles) light.cosOuter = isClosed ? 0 : -2;
  return glow;
}

}  // namespace

std::vector<Glow> glowsOf(const scene::Scene& scene, const Surfaces& surfaces) {
  const std::vector<Mat4> transforms = worldTransforms(scene);
  std::vector<Glow> glows;
  size_t examined = 0;
  for (size_t n = 0; n < scene.nodes.size() && examined < 20 * kMostTriangles; ++n) {
    const scene::Node& node = scene.nodes[n];
    for (size_t slot = 0; node.mesh && slot < node.materials.size(); ++slot) {
      const scene::Material& material = scene.materials[node.materials[slot]];
      if (material.isLampFace || material.isBeam || material.shader ||
          largest(material.inputs.emissionColor) * material.inputs.emissionStrength == 0)
        continue;
      Glow glow = glowOf(scene, surfaces, static_cast<int>(n), slot, transforms[n]);
      examined += glow.faces.size();
      const auto isInside = [&](const kernel::Light& light) {
        return !scene.air.room || scene.air.room->grown(Vec3(1)).holds(light.position);
      };
      if (std::ranges::any_of(glow.triangles, isInside)) glows.push_back(std::move(glow));
    }
  }
  std::ranges::stable_sort(glows, {},
                           [](const Glow& glow) { return -glow.power / static_cast<float>(glow.faces.size()); });
  size_t triangles = 0;
  glows.erase(
      std::ranges::find_if(glows, [&](const Glow& glow) { return (triangles += glow.faces.size()) > kMostTriangles; }),
      glows.end());
  return glows;
}

kernel::Light lampFor(const Glow& glow) {
  kernel::Light lamp{.castsShadows = false};
  const auto middleOf = [](const kernel::Light& triangle) {
    return triangle.position + (triangle.sideU + triangle.sideV) / 3.0F;
  };
  for (const kernel::Light& triangle : glow.triangles) {
    lamp.position += middleOf(triangle) * (luminance(triangle.strength) * triangle.area / glow.power);
    lamp.strength += triangle.strength * (triangle.area * (triangle.cosOuter < -1 ? 0.5F : 0.25F));
  }
  for (const kernel::Light& triangle : glow.triangles)
    lamp.radius = std::max(lamp.radius, glm::distance(lamp.position, triangle.position));
  return lamp;
}

}  // namespace backlot::render
