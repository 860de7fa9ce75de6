#include "film/things.h"

namespace backlot::film {

namespace {

bool isALimb(const scene::Node& node) { return node.parent >= 0 && node.role.empty(); }

/// A layer on the screen that is tipped has perspective in its frame.
Vec3 pointIn(const Mat4& frame, Vec3 point) {
  const Vec4 moved = frame * Vec4(point, 1);
  return Vec3(moved) / moved.w;
}

}  // namespace

Directory directoryOf(const scene::Scene& scene, const set::Set* set) {
  std::map<uint64_t, geometry::Bounds> ofMeshes;
  std::vector<geometry::Bounds> bounds(scene.nodes.size());
  Directory directory;
  for (auto n = static_cast<int>(scene.nodes.size()) - 1; n >= 0; --n) {
    const scene::Node& node = scene.nodes[n];
    const bool isInASet = node.parent >= 0 && scene.nodes[node.parent].role == "set";
    if (node.mesh) {
      const auto [known, isNew] = ofMeshes.try_emplace(node.mesh->key);
      if (isNew) known->second = geometry::boundsOf(*node.mesh);
      bounds[n].add(known->second);
    }
    if ((isALimb(node) || isInASet) && !bounds[n].empty())
      bounds[node.parent].add(bounds[n].transformed(node.transform));
    directory[node.name] = {{n, bounds[n].empty() ? geometry::Bounds{Vec3(0), Vec3(0)} : bounds[n], node.mesh}};
    const Names names = scene::namesOf(node.sockets);
    for (size_t s = 0; s < names.size(); ++s)
      directory[node.name + "." + names[s]] = {{n, {node.sockets[s].positionM, node.sockets[s].positionM}}};
  }
  for (const set::Mark& mark : set == nullptr ? std::span<const set::Mark>() : set->marks) {
    const int owner = mark.element.empty() ? -1 : directory.at(mark.element).front().node;
    directory.try_emplace(mark.id, std::vector{Thing{owner, {mark.positionM, mark.positionM}}});
  }
  return directory;
}

int ownerOf(const scene::Scene& scene, int node) {
  return isALimb(scene.nodes[node]) ? ownerOf(scene, scene.nodes[node].parent) : node;
}

Mat4 worldOf(const scene::Scene& scene, int node) {
  return node < 0 ? Mat4(1) : worldOf(scene, scene.nodes[node].parent) * scene.nodes[node].transform;
}

const std::vector<Thing>& Things::named(const std::string& name, const Field& asker) const {
  const auto found = directory_.find(name);
  if (found == directory_.end()) asker.failUnknown("thing", name, keysOf(directory_));
  if (found->second.back().node >= placed) asker.fail("names \"" + name + "\", which must then be listed before it");
  return found->second;
}

geometry::Bounds Things::boundsOf(const Thing& thing) const {
  const geometry::SharedMesh& mesh = thing.mesh ? scene_.nodes[thing.node].mesh : thing.mesh;
  return mesh && mesh != thing.mesh && !mesh->faces.empty() ? geometry::boundsOf(*mesh) : thing.bounds;
}

std::vector<Vec3> Things::cornersOf(const std::string& name, const Field& asker) const {
  std::vector<Vec3> corners;
  for (const Thing& thing : named(name, asker)) {
    const Mat4 world = worldOf(scene_, thing.node);
    const geometry::Bounds bounds = boundsOf(thing);
    for (unsigned corner = 0; corner < 8; ++corner) corners.push_back(pointIn(world, bounds.corner(corner)));
  }
  return corners;
}

Vec3 Things::middleOf(const std::string& name, const Field& asker) const {
  geometry::Bounds middles;
  for (const Thing& thing : named(name, asker))
    middles.add(pointIn(worldOf(scene_, thing.node), boundsOf(thing).middle()));
  return middles.middle();
}

}  // namespace backlot::film
