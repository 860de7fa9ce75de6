#include "prop/aisle.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"

namespace backlot::prop {

void shift(geometry::Mesh& mesh, AisleShift by, const std::string& what) {
  const auto cut = std::ranges::count_if(mesh.faces, [&](const geometry::Face& face) {
    const geometry::Bounds bounds = boundsOf(mesh, face);
    return bounds.min.z < by.planeZ && bounds.max.z >= by.planeZ;
  });
  const geometry::Bounds bounds = boundsOf(mesh);
  if (cut > 0 || by.planeZ <= bounds.min.z || by.planeZ > bounds.max.z) {
    throw Error(
        "prop.aisle",
        fmt::format("the plane z = {} {} of {}; give one that lies in the gap, which `prop measure --map` shows",
                    by.planeZ, cut > 0 ? "cuts " + counted(cut, "triangle") : "misses all", what));
  }
  for (Vec3& position : mesh.positions) position.z -= position.z < by.planeZ ? by.byM : 0;
}

void shift(Package& package, AisleShift by) {
  Definition& definition = package.definition;
  Vec2 aisle(-1e9F, 1e9F);  // From the face of the rear piece to the back of the front one.
  for (const Vec3 p : package.lods.front().mesh.positions)
    aisle = p.z < by.planeZ ? Vec2(std::max(aisle.x, p.z), aisle.y) : Vec2(aisle.x, std::min(aisle.y, p.z));
  for (size_t level = 0; level < package.lods.size(); ++level)
    shift(package.lods[level].mesh, by, definition.lods[level].node);
  if (aisle.y - aisle.x + by.byM <= 0)
    throw Error("prop.aisle", fmt::format("the aisle is {:.3f} m wide, so it cannot be narrowed by {} m",
                                          aisle.y - aisle.x, -by.byM));

  for (Collider& collider : definition.colliders) {
    const geometry::Bounds bounds = boundsOf(scene::meshOf(collider));
    if (bounds.min.z < aisle.x && bounds.max.z > aisle.y)
      throw Error("prop.aisle", "a collider reaches across the aisle; give each piece its own first");
    if (collider.frame[3].z < by.planeZ) collider.frame[3].z -= by.byM;
  }
  const auto moveStanding = [&](Vec3& feet) {
    feet.z -= feet.z < aisle.x ? by.byM : (feet.z < aisle.y ? by.byM / 2 : 0);
  };
  for (scene::Socket& socket : definition.sockets) {
    if (socket.kind == scene::SocketKind::Use) moveStanding(socket.positionM);
    if (socket.kind != scene::SocketKind::Use && socket.positionM.z < by.planeZ) socket.positionM.z -= by.byM;
    std::ranges::for_each(socket.approaches, moveStanding);
  }
  definition.sizeM.z += by.byM;
  package.preparation["aisleShifts"].push_back(
      {{"plane", backlot::toJson(by.planeZ)}, {"dz", backlot::toJson(by.byM)}});
}

std::vector<AisleShift> aisleShiftsIn(const Field& preparation) {
  return preparation["aisleShifts"].each([](const Field& one) {
    return AisleShift{one["plane"].number(), one["dz"].number()};
  });
}

}  // namespace backlot::prop
