#include "geometry/samples.h"

#include <algorithm>

namespace backlot::geometry {

float areaOf(const Mesh& mesh) {
  double twice = 0;
  for (const Face& face : mesh.faces) twice += glm::length(areaVector(mesh, face));
  return static_cast<float>(twice / 2);
}

std::vector<Spot> samplesOf(const Mesh& mesh, size_t count) {
  // Steps of the R2 sequence (Roberts, 2018).
  const glm::dvec2 stride(0.7548776662466927, 0.5698402909980532);
  const double step = 2 * static_cast<double>(areaOf(mesh)) / static_cast<double>(count);
  std::vector<Spot> spots;
  double owed = step / 2;
  for (uint32_t f = 0; f < mesh.faces.size() && step > 0; ++f) {
    for (owed += glm::length(areaVector(mesh, mesh.faces[f])); owed >= step; owed -= step) {
      Vec2 weights = glm::fract(0.5 + stride * static_cast<double>(spots.size() + 1));
      if (weights.x + weights.y > 1) weights = 1.0F - weights;
      spots.push_back({valueAt(mesh.positions, mesh.faces[f], weights), f, weights});
    }
  }
  return spots;
}

bool isExposed(const Spot& spot, const Mesh& mesh, const FaceTree& tree, float liftM) {
  static const std::vector<Vec3> kWays = directions(14);
  const Vec3 normal = unitOr(areaVector(mesh, mesh.faces[spot.face]), {0, 1, 0});
  const auto escapes = [&](Vec3 way) {
    return !tree.hit(spot.point + std::copysign(liftM, glm::dot(way, normal)) * normal, way);
  };
  return escapes(normal) || std::ranges::any_of(kWays, escapes);
}

std::vector<Vec3> directions(int count) {
  constexpr float kGoldenDeg = 137.50776F;
  std::vector<Vec3> ways;
  ways.reserve(count);
  for (int i = 0; i < count; ++i) {
    const float y = 1 - ratio(2 * i + 1, count);
    ways.push_back(std::sqrt(1 - y * y) * heading(kGoldenDeg * static_cast<float>(i)) + Vec3(0, y, 0));
  }
  return ways;
}

}  // namespace backlot::geometry
