#include "prop/unreal.h"

#include <fmt/core.h>

namespace backlot::prop {

scene::Scene forUnreal(scene::Scene prop) {
  constexpr int kSides = 16;
  const scene::Node whole = prop.nodes.front();
  const std::string name = "SM_" + whole.name;
  prop.nodes = {{.name = name, .mesh = whole.mesh, .materials = whole.materials}};
  const auto plain = static_cast<int>(prop.materials.size());
  prop.materials.push_back({.name = "collision"});
  for (size_t c = 0; c < whole.body->colliders.size(); ++c) {
    const scene::Collider& collider = whole.body->colliders[c];
    const bool isBox = collider.shape == scene::ColliderShape::Box;
    const char* prefix = isBox ? "UBX" : (collider.shape == scene::ColliderShape::Sphere ? "USP" : "UCX");
    prop.nodes.push_back({.name = fmt::format("{}_{}_{:02}", prefix, name, c),
                          .mesh = geometry::share(geometry::withNormals(scene::meshOf(collider, kSides), 20)),
                          .materials = {plain}});
  }
  const Names names = scene::namesOf(whole.sockets);
  for (size_t s = 0; s < names.size(); ++s) {
    prop.nodes.push_back({.name = "SOCKET_" + names[s],
                          .parent = 0,
                          .transform = placement(whole.sockets[s].positionM, {0, whole.sockets[s].yawDeg, 0})});
  }
  return prop;
}

}  // namespace backlot::prop
