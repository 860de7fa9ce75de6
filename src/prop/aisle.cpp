#include "prop/aisle.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "prop/sides.h"

namespace backlot::prop {
namespace {

/// Exact for a quarter turn.
Vec3 frontOf(AisleShift by) { return std::fmod(by.yawDeg, 90.0F) == 0 ? sideOf(by.yawDeg) : heading(by.yawDeg); }

/// From the face of the rear piece to the back of the front one.
Vec2 aisleIn(const geometry::Mesh& mesh, AisleShift by) {
  const Vec3 front = frontOf(by);
  Vec2 aisle(-1e9F, 1e9F);
  for (const Vec3 position : mesh.positions) {
    const float z = glm::dot(position, front);
    aisle = z < by.planeZ ? Vec2(std::max(aisle.x, z), aisle.y) : Vec2(aisle.x, std::min(aisle.y, z));
  }
  return aisle;
}

}  // namespace

AisleShift moved(AisleShift by, const Mat4& frame) {
  const Vec3 front = transformDirection(frame, frontOf(by));
  return {glm::dot(transformPoint(frame, by.planeZ * frontOf(by)), glm::normalize(front)), by.byM * glm::length(front),
          std::round(1000 * yawOf(front)) / 1000};
}

void shift(geometry::Mesh& mesh, AisleShift by, const std::string& what) {
  const Vec3 front = frontOf(by);
  const auto isBehind = [&](Vec3 position) { return glm::dot(position, front) < by.planeZ; };
  const auto cut = std::ranges::count_if(mesh.faces, [&](const geometry::Face& face) {
    const auto isCornerBehind = [&](int corner) { return isBehind(mesh.positions[face.corners[corner]]); };
    return isCornerBehind(0) != isCornerBehind(1) || isCornerBehind(0) != isCornerBehind(2);
  });
  if (cut > 0 || std::ranges::none_of(mesh.positions, isBehind) || std::ranges::all_of(mesh.positions, isBehind)) {
    throw Error(
        "prop.aisle",
        fmt::format("the plane z = {} {} of {}; give one that lies in the gap, which `prop measure --map` shows",
                    by.planeZ, cut > 0 ? "cuts " + counted(cut, "triangle") : "misses all", what));
  }
  for (Vec3& position : mesh.positions) position -= (isBehind(position) ? by.byM : 0) * front;
}

void shift(Colliders& colliders, std::vector<scene::Socket>& sockets, const geometry::Mesh& mesh, AisleShift by) {
  const Vec3 front = frontOf(by);
  const Vec2 aisle = aisleIn(mesh, by);
  const auto stepOf = [&](Vec3 point) { return (glm::dot(point, front) < by.planeZ ? by.byM : 0) * front; };
  const auto moveStanding = [&](Vec3& feet) {
    const float z = glm::dot(feet, front);
    feet -= (z < aisle.x ? by.byM : (z < aisle.y ? by.byM / 2 : 0)) * front;
  };
  for (Collider& collider : colliders) collider.frame[3] -= Vec4(stepOf(Vec3(collider.frame[3])), 0);
  for (scene::Socket& socket : sockets) {
    if (socket.kind == scene::SocketKind::Use) moveStanding(socket.positionM);
    if (socket.kind != scene::SocketKind::Use) socket.positionM -= stepOf(socket.positionM);
    std::ranges::for_each(socket.approaches, moveStanding);
  }
}

void shift(Package& package, AisleShift by) {
  Definition& definition = package.definition;
  const geometry::Mesh before = package.lods.front().mesh;
  const Vec2 aisle = aisleIn(before, by);
  for (size_t level = 0; level < package.lods.size(); ++level)
    shift(package.lods[level].mesh, by, definition.lods[level].node);
  if (aisle.y - aisle.x + by.byM <= 0)
    throw Error("prop.aisle", fmt::format("the aisle is {:.3f} m wide, so it cannot be narrowed by {} m",
                                          aisle.y - aisle.x, -by.byM));

  for (const Collider& collider : definition.colliders) {
    const geometry::Bounds bounds =
        boundsOf(scene::meshOf(collider)).transformed(placement(Vec3(0), {0, -by.yawDeg, 0}));
    if (bounds.min.z < aisle.x && bounds.max.z > aisle.y)
      throw Error("prop.aisle", "a collider reaches across the aisle; give each piece its own first");
  }
  shift(definition.colliders, definition.sockets, before, by);
  definition.sizeM += by.byM * glm::abs(frontOf(by));
  package.preparation["aisleShifts"].push_back(toJson(by));
}

Json toJson(AisleShift by) {
  Json json{{"plane", backlot::toJson(by.planeZ)}, {"dz", backlot::toJson(by.byM)}};
  if (by.yawDeg != 0) json["yaw"] = backlot::toJson(by.yawDeg);
  return json;
}

std::vector<AisleShift> aisleShiftsIn(const Field& preparation) {
  return preparation["aisleShifts"].each([](const Field& one) {
    return AisleShift{one["plane"].number(), one["dz"].number(), one["yaw"].number(0)};
  });
}

}  // namespace backlot::prop
