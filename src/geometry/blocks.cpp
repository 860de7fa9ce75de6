#include "geometry/blocks.h"

#include <algorithm>

#include "base/noise.h"
#include "geometry/skin.h"

namespace backlot::geometry {
namespace {

/// Cuts from `-half` to `half`: `rounding` steps over each bevel, spaced for equal angles, and `flat` steps between.
std::vector<float> bevelCuts(float half, float bevel, int rounding, int flat) {
  std::vector<float> cuts = evenCuts(half - bevel, flat);
  for (int step = 1; step <= rounding; ++step) {
    const float cut = half - bevel + bevel * std::tan(kPi / 4 * ratio(step, rounding));
    cuts.insert(cuts.begin(), -cut);
    cuts.push_back(cut);
  }
  return cuts;
}

/// A box about the origin with rounded edges and exact normals.
Mesh roundedBox(Vec3 half, float bevel, int rounding, glm::ivec3 flat) {
  Mesh mesh = lattice({bevelCuts(half.x, bevel, rounding, flat.x), bevelCuts(half.y, bevel, rounding, flat.y),
                       bevelCuts(half.z, bevel, rounding, flat.z)});
  for (Vec3& position : mesh.positions) {
    const Vec3 core = glm::clamp(position, bevel - half, half - bevel);
    mesh.normals.push_back(unitOr(position - core, {0, 1, 0}));
    position = core + bevel * mesh.normals.back();
  }
  return mesh;
}

Mesh sharpBox(Vec3 half) {
  static const Mesh kCube = withNormals(lattice({evenCuts(1, 1), evenCuts(1, 1), evenCuts(1, 1)}));
  Mesh mesh = kCube;
  for (Vec3& position : mesh.positions) position *= half;
  return mesh;
}

/// Stretches the points to fill `size` exactly, standing on the origin.
void fit(Mesh& mesh, Vec3 size) {
  const Bounds bounds = boundsOf(mesh);
  for (Vec3& position : mesh.positions) position = (position - bounds.base()) * size / bounds.size();
}

Vec3 anyDirection(Dice dice) { return unitOr({dice[0].spread(1), dice[1].spread(1), dice[2].spread(1)}, {0, 1, 0}); }

}  // namespace

Mesh box(Vec3 size, float bevel, Vec2 taper) {
  const Vec3 half = size / 2.0F;
  bevel = std::min(bevel, 0.98F * smallest(half));
  const int rounding = std::clamp(ceilToInt(bevel / 0.018F), 1, 3);
  Mesh mesh = bevel > 1e-4F ? roundedBox(half, bevel, rounding, glm::ivec3(1)) : sharpBox(half);
  const Vec2 slope = (taper - 1.0F) / size.y;
  for (size_t i = 0; i < mesh.positions.size(); ++i) {
    Vec3& p = mesh.positions[i];
    Vec3& n = mesh.normals[i];
    p.y += half.y;
    const Vec2 scale = glm::max(1.0F + slope * p.y, 1e-3F);
    const Vec2 across = Vec2(n.x, n.z) / scale;
    n = glm::normalize(Vec3(across.x, n.y - glm::dot(across, slope * Vec2(p.x, p.z)), across.y));
    p *= Vec3(scale.x, 1, scale.y);
  }
  return mesh;
}

Mesh cushion(const Cushion& shape) {
  const Vec3 half = shape.size / 2.0F;
  const int thin = largestAxis(-Vec3(half.x + 1e-6F, half.y, half.z));
  const int u = thin == 0 ? 2 : 0;
  const int v = thin == 1 ? 2 : 1;
  glm::ivec3 steps(1);
  steps[u] = 6 * shape.pleats.x;
  steps[v] = 6 * shape.pleats.y;
  const float bevel = std::min(0.7F * half[thin], 0.06F);
  Mesh mesh = roundedBox(half, bevel, 2, steps);

  // 1 along the middle of a swell, falling to 0 at the seams between swells.
  const auto swell = [&](const Vec3& p, int axis, int count) {
    if (count == 1) return 1 - std::pow(std::abs(p[axis] / half[axis]), 2.6F);
    const float along = glm::clamp(p[axis] / (half[axis] - bevel), -1.0F, 1.0F) / 2 + 0.5F;
    return std::pow(std::abs(std::sin(kPi * along * static_cast<float>(count))), 0.6F);
  };
  for (Vec3& p : mesh.positions) {
    const Vec2 across = glm::abs(Vec2(p[u] / half[u], p[v] / half[v]));
    const float alongU = std::max(swell(p, u, shape.pleats.x), 0.0F);
    const float alongV = std::max(swell(p, v, shape.pleats.y), 0.0F);
    // Pleats both ways are buttoned: the cloth is held down only where the seams cross.
    const bool buttoned = shape.pleats.x > 1 && shape.pleats.y > 1;
    const float dome = buttoned ? std::hypot(alongU, alongV) / std::numbers::sqrt2_v<float> : alongU * alongV;
    const Vec2 fullness = glm::max(1.0F - across * across, 0.0F);
    p[thin] *=
        glm::mix(1 - shape.puff * (1 - dome), 0.1F + 0.9F * std::pow(fullness.x * fullness.y, 0.42F), shape.pinch);
    p[u] *= 1 - 0.07F * shape.pinch * fullness.y;
    p[v] *= 1 - 0.07F * shape.pinch * fullness.x;
  }
  fit(mesh, shape.size);
  return withNormals(mesh, 100);
}

Mesh rock(const Rock& shape, Dice dice) {
  const std::vector<float> cuts = evenCuts(1, shape.detail);
  Mesh mesh = lattice({cuts, cuts, cuts});
  const Vec3 offset = 40.0F * anyDirection(dice["lumps"]);
  for (Vec3& p : mesh.positions) p = glm::normalize(glm::tan(p * (kPi / 4)));
  std::vector<Vec3> planes;  // Each is its normal over its distance from the middle.
  planes.reserve(shape.cleaves);
  for (int i = 0; i < shape.cleaves; ++i)
    planes.push_back(anyDirection(dice["cleave"][i]) / dice["depth"][i].between(0.5F, 0.8F));
  for (Vec3& p : mesh.positions) {
    // A high norm is a maximum with worn edges, which a coarse mesh can follow without going ragged.
    float sum = 1;
    for (const Vec3 plane : planes) sum += square(square(square(square(std::max(glm::dot(p, plane), 0.0F)))));
    p /= std::pow(sum, 1.0F / 16);
  }
  const float lumps = shape.rough * (shape.cleaves > 0 ? 0.25F : 0.55F);
  for (Vec3& p : mesh.positions) {
    p *= 1 + lumps * fractalNoise(2.0F * p + offset, 3);
    if (p.y < -0.5F) p.y = -0.5F + 0.3F * (p.y + 0.5F);  // It has settled on a broad underside.
  }
  fit(mesh, shape.size);
  return withNormals(mesh, 100);
}

}  // namespace backlot::geometry
