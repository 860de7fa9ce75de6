#include "formats/gltf_physics.h"

#include <glm/gtc/quaternion.hpp>

#include "formats/gltf_primitive.h"
#include "formats/gltf_terms.h"

namespace backlot::formats {
namespace {

using scene::ColliderShape;

Json shapeNamed(const std::string& type, const Json& measures) { return {{"type", type}, {type, measures}}; }

Json implicitShape(const scene::Collider& collider) {
  const Vec3 half = collider.halfExtentsM;
  if (collider.shape == ColliderShape::Box) return shapeNamed("box", {{"size", exact(2.0F * half)}});
  if (collider.shape == ColliderShape::Sphere) return shapeNamed("sphere", {{"radius", exact(half.x)}});
  return shapeNamed("cylinder",
                    {{"height", exact(2 * half.y)}, {"radiusBottom", exact(half.x)}, {"radiusTop", exact(half.x)}});
}

}  // namespace

int GltfPhysics::List::share(const Json& item) {
  const auto [found, isNew] = places.try_emplace(item.dump(), items.size());
  if (isNew) items.push_back(item);
  return found->second;
}

Json GltfPhysics::ofBody(const scene::Body& body, const std::vector<int>& colliders) {
  Json extensions;
  if (body.isTrigger) {
    for (const char* name : {kRigidBodies, kOmiBody}) extensions[name]["trigger"]["nodes"] = colliders;
  } else if (!body.physics.isDynamic) {
    // To Khronos, a collider with no motion above it is static.
    extensions[kOmiBody]["motion"]["type"] = "static";
  } else {
    const glm::quat turn = glm::normalize(glm::quat_cast(body.balance.axes));
    const Json motion{{"mass", exact(body.physics.massKg)},
                      {"centerOfMass", exact(body.balance.centerM)},
                      {"inertiaDiagonal", exact(body.balance.inertiaKgM2)},
                      {"inertiaOrientation", exact(Vec4(turn.x, turn.y, turn.z, turn.w))}};
    extensions[kRigidBodies]["motion"] = motion;
    extensions[kOmiBody]["motion"] = motion;
    extensions[kOmiBody]["motion"]["type"] = "dynamic";
  }
  return extensions;
}

std::pair<int, int> GltfPhysics::meshOf(const geometry::KeyedMesh& mesh) {
  const auto [found, isNew] = meshes_.try_emplace(mesh.key);
  if (isNew) {
    const int index =
        builder_.add("meshes", {{"name", "collider"}, {"primitives", {addBarePrimitive(builder_, mesh)}}});
    found->second = {index, builder_.add("nodes", {{"name", "collider_mesh"}, {"mesh", index}})};
  }
  return found->second;
}

Json GltfPhysics::ofCollider(const scene::Collider& collider, const scene::Body& body) {
  Json khronos;
  Json omi;
  if (collider.mesh) {
    const bool isHull = collider.shape == ColliderShape::Hull;
    const auto [mesh, node] = meshOf(*collider.mesh);
    khronos["geometry"] = {{"node", node}, {"convexHull", isHull}};
    omi["shape"] = omiShapes_.share(shapeNamed(isHull ? "convex" : "trimesh", {{"mesh", mesh}}));
  } else {
    Json shape = implicitShape(collider);
    khronos["geometry"]["shape"] = khronosShapes_.share(shape);
    // Godot reads this, and neither of the radii that the specification has.
    if (collider.shape == ColliderShape::Cylinder) shape["cylinder"]["radius"] = exact(collider.halfExtentsM.x);
    omi["shape"] = omiShapes_.share(shape);
  }
  if (!body.isTrigger) {
    const Json friction = exact(body.physics.friction);
    khronos["physicsMaterial"] = omi["physicsMaterial"] =
        materials_.share({{"staticFriction", friction},
                          {"dynamicFriction", friction},
                          {"restitution", exact(body.physics.restitution)}});
  }
  const char* use = body.isTrigger ? "trigger" : "collider";
  Json extensions;
  extensions[kRigidBodies][use] = std::move(khronos);
  extensions[kOmiBody][use] = std::move(omi);
  return extensions;
}

void GltfPhysics::addTo(Json& root) const {
  const auto add = [&](const char* extension, const char* key, const List& list) {
    if (!list.items.empty()) root["extensions"][extension][key] = list.items;
  };
  add(kImplicitShapes, "shapes", khronosShapes_);
  add(kRigidBodies, "physicsMaterials", materials_);
  add(kOmiShape, "shapes", omiShapes_);
  add(kOmiBody, "physicsMaterials", materials_);
}

}  // namespace backlot::formats
