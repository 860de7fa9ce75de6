#include "prop/collider.h"

#include <LinearMath/btConvexHullComputer.h>
#include <fmt/core.h>

#include <array>
#include <nlohmann/json.hpp>

namespace backlot::prop {
namespace {

constexpr std::array<Named<ColliderShape>, 4> kShapes{{{"box", ColliderShape::Box},
                                                       {"cylinder", ColliderShape::Cylinder},
                                                       {"sphere", ColliderShape::Sphere},
                                                       {"hull", ColliderShape::Hull}}};
constexpr float kFarthestM = 2000;  // Twice the longest prop.
constexpr float kThinnestM = 0.0005F;

Vec3 vec3In(const Field& field, float least, float most) {
  const std::vector<Field> numbers = field.items(3, 3);
  return {numbers[0].numberIn(least, most), numbers[1].numberIn(least, most), numbers[2].numberIn(least, most)};
}

geometry::Mesh skinOf(std::span<const Vec3> points) {
  btConvexHullComputer hull;
  hull.compute(&points.front().x, sizeof(Vec3), static_cast<int>(points.size()), 0, 0);
  geometry::Mesh mesh;
  for (int v = 0; v < hull.vertices.size(); ++v) mesh.positions.push_back(points[hull.original_vertex_index[v]]);
  for (int f = 0; f < hull.faces.size(); ++f) {
    const btConvexHullComputer::Edge* first = &hull.edges[hull.faces[f]];
    const int corner = first->getSourceVertex();
    for (const auto* edge = first->getNextEdgeOfFace(); edge->getTargetVertex() != corner;
         edge = edge->getNextEdgeOfFace())
      mesh.faces.push_back({{corner, edge->getSourceVertex(), edge->getTargetVertex()}});
  }
  return mesh;
}

}  // namespace

Mat3 turnOf(Vec3 rotationDeg) {
  const auto about = [&](Vec3 axis) { return Mat3(placement(Vec3(0), axis * rotationDeg)); };
  return about({1, 0, 0}) * about({0, 1, 0}) * about({0, 0, 1});
}

Vec3 rotationDegOf(const Mat3& turn) {
  const float level = std::hypot(turn[0].x, turn[1].x);
  const float y = std::atan2(turn[2].x, level);
  if (level < 1e-4F) return glm::degrees(Vec3(std::atan2(turn[1].z, turn[1].y), y, 0));
  return glm::degrees(Vec3(std::atan2(-turn[2].y, turn[2].z), y, std::atan2(-turn[1].x, turn[0].x)));
}

Collider hullOf(std::span<const Vec3> points) {
  geometry::Mesh mesh = skinOf(points);
  const float across = largest(geometry::boundsOf(mesh).size());
  if (mesh.faces.size() < 4 || std::abs(geometry::volumeOf(mesh)) < 1e-6F * across * across * across) {
    std::vector<Vec3> thick;
    for (const Vec3 point : mesh.positions) {
      for (const Vec3 way : {Vec3(1, 1, 1), Vec3(1, -1, -1), Vec3(-1, 1, -1), Vec3(-1, -1, 1)})
        thick.push_back(point + std::max(kThinnestM, 1e-3F * across) * way);
    }
    mesh = skinOf(thick);
  }
  const geometry::Bounds bounds = geometry::boundsOf(mesh);
  mesh = geometry::facingOut(geometry::transformed(mesh, placement(-bounds.middle())));
  return {ColliderShape::Hull, placement(bounds.middle()), bounds.size() / 2.0F, geometry::share(std::move(mesh))};
}

Collider readCollider(const Field& field) {
  field.allowOnly("shape centerM halfExtentsM rotationDeg pointsM massWeight");
  const ColliderShape shape = field["shape"].choice(kShapes);
  Mat4 frame(turnOf(field["rotationDeg"] ? vec3In(field["rotationDeg"], -360, 360) : Vec3(0)));
  frame[3] = Vec4(vec3In(field["centerM"], -kFarthestM, kFarthestM), 1);
  Collider collider{shape, frame};
  if (shape == ColliderShape::Hull) {
    std::vector<Vec3> points;
    for (const Field& point : field["pointsM"].items(4, kMostHullPoints))
      points.push_back(vec3In(point, -kFarthestM, kFarthestM));
    collider = moved(hullOf(points), frame);
  } else {
    const Vec3 half = collider.halfExtentsM = vec3In(field["halfExtentsM"], kThinnestM, kFarthestM);
    if (field["pointsM"]) field["pointsM"].fail("is for a hull");
    if (shape == ColliderShape::Cylinder && half.x != half.z)
      field["halfExtentsM"].fail("must be [radius, half the height, radius] for a cylinder");
    if (shape == ColliderShape::Sphere && half != Vec3(half.x))
      field["halfExtentsM"].fail("must be three equal radii for a sphere");
  }
  collider.massWeight = field["massWeight"].numberIn(0.001F, 1000, 1);
  return collider;
}

Json toJson(const Collider& collider) {
  using backlot::toJson;
  Json json{{"shape", nameIn(kShapes, collider.shape)},
            {"centerM", toJson(Vec3(collider.frame[3]))},
            {"halfExtentsM", toJson(glm::max(collider.halfExtentsM, kThinnestM))},
            {"rotationDeg", toJson(glm::round(100.0F * rotationDegOf(collider.frame)) / 100.0F)}};
  if (collider.massWeight != 1) json["massWeight"] = toJson(collider.massWeight);
  if (!collider.mesh) return json;
  // In order, so that reading and writing change nothing.
  for (const Vec3 point : collider.mesh->positions) json["pointsM"].push_back(toJson(point));
  std::sort(json["pointsM"].begin(), json["pointsM"].end());
  return json;
}

Collider moved(Collider collider, const Mat4& frame) {
  const float scale = glm::length(Vec3(frame[0]));
  collider.frame = frame * collider.frame * placement(Vec3(0), Vec3(0), Vec3(1 / scale));
  collider.halfExtentsM *= scale;
  if (collider.mesh && scale != 1)
    collider.mesh = geometry::share(geometry::transformed(*collider.mesh, placement(Vec3(0), Vec3(0), Vec3(scale))));
  return collider;
}

float distanceTo(const Collider& collider, Vec3 point) {
  const Vec3 p = localTo(collider, point);
  const Vec3 half = collider.halfExtentsM;
  if (collider.shape == ColliderShape::Sphere) return glm::length(p) - half.x;
  if (collider.mesh) {
    float most = -largest(half);
    for (const geometry::Face& face : collider.mesh->faces) {
      const Vec3 normal = unitOr(areaVector(*collider.mesh, face), Vec3(0));
      if (normal != Vec3(0)) most = std::max(most, glm::dot(normal, p - collider.mesh->positions[face.corners.x]));
    }
    return most;
  }
  const Vec3 past = collider.shape == ColliderShape::Box
                        ? glm::abs(p) - half
                        : Vec3(std::sqrt(p.x * p.x + p.z * p.z) - half.x, std::abs(p.y) - half.y, -half.x);
  return largest(past) <= 0 ? largest(past) : glm::length(glm::max(past, 0.0F));
}

float nearestOf(const Colliders& colliders, Vec3 point) {
  float least = std::numeric_limits<float>::max();
  for (const Collider& collider : colliders) least = std::min(least, distanceTo(collider, point));
  return least;
}

float volumeOf(const Collider& collider) {
  if (collider.mesh) return geometry::volumeOf(*collider.mesh);
  const float block = collider.halfExtentsM.x * collider.halfExtentsM.y * collider.halfExtentsM.z;
  return block * (collider.shape == ColliderShape::Box
                      ? 8
                      : (collider.shape == ColliderShape::Cylinder ? 2 * kPi : 4 * kPi / 3));
}

}  // namespace backlot::prop
