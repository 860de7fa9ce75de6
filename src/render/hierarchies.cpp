#include "render/hierarchies.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "render/embree.h"

namespace backlot::render {
namespace {

Hierarchies::Faces setOf(const scene::Material& material) {
  if (material.body == scene::Body::Beam) return Hierarchies::kBeams;
  if (material.translucency >= 1) return Hierarchies::kSurfaces;
  const bool sheer = material.body == scene::Body::Pane || material.translucency > 0 || material.picture;
  return sheer ? Hierarchies::kSheer : Hierarchies::kOpaque;
}

void attach(RTCScene tree, RTCGeometry geometry, unsigned id) {
  rtcCommitGeometry(geometry);
  rtcAttachGeometryByID(tree, geometry, id);
  rtcReleaseGeometry(geometry);
}

template <class Item>
void fill(RTCGeometry geometry, RTCBufferType type, RTCFormat format, const std::vector<Item>& items) {
  void* buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(Item), items.size());
  if (buffer == nullptr) throw std::bad_alloc();
  std::ranges::copy(items, static_cast<Item*>(buffer));
}

RTCRay embreeRay(const kernel::Ray& ray, float from) {
  return {ray.origin.x,
          ray.origin.y,
          ray.origin.z,
          from,
          ray.direction.x,
          ray.direction.y,
          ray.direction.z,
          0,
          ray.length,
          ~0U,
          0,
          0};
}

/// The nodes to merge, and those to leave as instances. Meshes that cost least to copy are merged first,
/// and what the camera looks through never is, so that its rays can pass that by.
std::pair<std::vector<int>, std::vector<int>> splitByWeight(const scene::Scene& scene,
                                                            const std::vector<bool>& isUnseen) {
  constexpr size_t kMostMergedTriangles = 1'200'000;  // About 250 MB of trees.
  std::map<uint64_t, size_t> copied;
  std::vector<int> nodes;
  for (size_t n = 0; n < scene.nodes.size(); ++n) {
    if (!scene.nodes[n].mesh) continue;
    nodes.push_back(static_cast<int>(n));
    copied[scene.nodes[n].mesh->key] += scene.nodes[n].mesh->faces.size();
  }
  std::ranges::stable_sort(nodes, {}, [&](int n) {
    return std::tuple(static_cast<bool>(isUnseen[n]), copied[scene.nodes[n].mesh->key], scene.nodes[n].mesh->key);
  });
  size_t triangles = 0;
  const auto heavy = std::ranges::find_if(nodes, [&](int n) {
    return isUnseen[n] || (triangles += scene.nodes[n].mesh->faces.size()) > kMostMergedTriangles;
  });
  return {{nodes.begin(), heavy}, {heavy, nodes.end()}};
}

}  // namespace

Hierarchies::Hierarchies() {
  RTCDevice device = rtcNewDevice(nullptr);
  if (device == nullptr) throw Error("render.no_device", "Embree cannot run on this processor");
  device_ = {device, rtcReleaseDevice};
}

Hierarchies::Handle Hierarchies::newTree() const { return {rtcNewScene(device_.get()), rtcReleaseScene}; }

Hierarchies::Shape Hierarchies::build(const std::vector<Part>& parts) const {
  Shape shape;
  for (const Part& part : parts) {
    const geometry::Mesh& mesh = *part.mesh;
    auto& faces = shape.faces.emplace_back();
    for (uint32_t f = 0; f < mesh.faces.size(); ++f) {
      const Faces set = part.slots[mesh.faces[f].slot];
      faces[set].push_back(f);
      if (set == kOpaque || set == kSheer) faces[kSurfaces].push_back(f);
    }
    std::vector<Vec3> positions = mesh.positions;
    for (Vec3& position : positions) position = transformPoint(part.transform, position);
    for (const Faces set : {kSurfaces, kOpaque, kSheer, kBeams}) {
      if (faces[set].empty()) continue;
      std::vector<glm::uvec3> triangles(faces[set].size());
      std::ranges::transform(faces[set], triangles.begin(), [&](uint32_t f) { return mesh.faces[f].corners; });
      if (!shape.trees[set]) shape.trees[set] = newTree();
      RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
      fill(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, positions);
      fill(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, triangles);
      attach(shape.trees[set].get(), geometry, shape.faces.size() - 1);
    }
  }
  for (const Handle& tree : shape.trees) {
    if (!tree) continue;
    rtcSetSceneBuildQuality(tree.get(), RTC_BUILD_QUALITY_HIGH);  // Splits the long, thin faces of curtains and walls.
    rtcCommitScene(tree.get());
  }
  return shape;
}

void Hierarchies::update(const scene::Scene& scene, const std::vector<Mat4>& transforms,
                         const std::vector<bool>& isUnseen) {
  std::map<uint64_t, Shape> old = std::exchange(shapes_, {});
  std::vector<std::pair<Shape*, std::vector<Part>>> unbuilt;
  const auto addMember = [&](std::vector<int> nodes, bool isMerged) {
    std::vector<Part> parts;
    uint64_t key = 0;
    for (const int n : nodes) {
      Part& part = parts.emplace_back(Part{scene.nodes[n].mesh.get(), {}, isMerged ? transforms[n] : Mat4(1)});
      for (const int material : scene.nodes[n].materials) part.slots.push_back(setOf(scene.materials[material]));
      key = hashOf(std::as_bytes(std::span(part.slots)),
                   hashOf(std::as_bytes(std::span(&part.transform, 1)), key) ^ part.mesh->key);
    }
    shapes_.insert(old.extract(key));
    const auto [entry, isNew] = shapes_.try_emplace(key);
    if (isNew) unbuilt.emplace_back(&entry->second, std::move(parts));
    members_.push_back({&entry->second, isMerged ? Mat4(1) : transforms[nodes.front()], std::move(nodes)});
  };
  members_.clear();
  auto [merged, instanced] = splitByWeight(scene, isUnseen);
  addMember(std::move(merged), true);
  for (const int node : instanced) addMember({node}, false);
  old.clear();
  tbb::parallel_for(size_t{0}, unbuilt.size(), [&](size_t i) { *unbuilt[i].first = build(unbuilt[i].second); });
  for (const Faces set : {kSurfaces, kOpaque, kSheer, kBeams})
    tops_[set] = topOf(set, std::vector<bool>(isUnseen.size()));
  for (const Faces set : {kSurfaces, kBeams}) seenTops_[set] = topOf(set, isUnseen);
}

Hierarchies::Handle Hierarchies::topOf(Faces set, const std::vector<bool>& leftOut) const {
  Handle top;
  for (unsigned m = 1; m < members_.size(); ++m) {
    if (!members_[m].shape->trees[set] || leftOut[members_[m].nodes.front()]) continue;
    if (!top) top = newTree();
    RTCGeometry instance = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(instance, members_[m].shape->trees[set].get());
    rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, &members_[m].transform);
    attach(top.get(), instance, m);
  }
  if (top) rtcCommitScene(top.get());
  return top;
}

kernel::Hit Hierarchies::nearest(Faces faces, const kernel::Ray& ray, float from, bool fromCamera) const {
  RTCRayHit query{embreeRay(ray, from), {}};
  query.hit.geomID = query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
  for (RTCScene tree : {members_.front().shape->trees[faces].get(), (fromCamera ? seenTops_ : tops_)[faces].get()}) {
    if (tree != nullptr) intersectOne(tree, query);
  }
  if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return {};
  const Member& member = members_[query.hit.instID[0] == RTC_INVALID_GEOMETRY_ID ? 0 : query.hit.instID[0]];
  const uint32_t face = member.shape->faces[query.hit.geomID][faces][query.hit.primID];
  return {query.ray.tfar, member.nodes[query.hit.geomID], face, {query.hit.u, query.hit.v}};
}

bool Hierarchies::isBlocked(const kernel::Ray& ray) const {
  RTCRay query = embreeRay(ray, 0);
  for (RTCScene tree : {members_.front().shape->trees[kOpaque].get(), tops_[kOpaque].get()}) {
    if (tree != nullptr && query.tfar >= 0) occludeOne(tree, query);
  }
  return query.tfar < 0;
}

}  // namespace backlot::render
