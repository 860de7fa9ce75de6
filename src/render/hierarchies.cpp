#include "render/hierarchies.h"

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "base/parallel.h"
#include "render/embree.h"
#include "render/material_outputs.h"

namespace backlot::render {
namespace {

constexpr unsigned kEverySight = kAll | kCamera | kFirstCamera | kOpaque;

template <class Item>
Item* newBuffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, size_t count) {
  void* buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(Item), count);
  if (buffer == nullptr) throw std::bad_alloc();
  return static_cast<Item*>(buffer);
}

std::vector<unsigned> sightsOf(const scene::Scene& scene, const scene::Camera& camera) {
  std::vector<unsigned> sights(scene.nodes.size(), kEverySight);
  for (const int node : camera.unseen) sights[node] &= ~kCamera;
  for (const int node : (scene.cameras.empty() ? camera : scene.cameras.front()).unseen) sights[node] &= ~kFirstCamera;
  for (size_t n = 0; n < sights.size(); ++n) {
    if (scene.nodes[n].parent >= 0) sights[n] &= sights[scene.nodes[n].parent];
    if (isAGraphic(scene.nodes[n])) sights[n] = kAll | ((sights[n] & kCamera) != 0 ? kGraphics : 0U);
  }
  return sights;
}

/// The nodes to merge, and those to leave as instances: what moves, and the copies that would cost most to merge.
std::pair<std::vector<int>, std::vector<int>> splitByWeight(const scene::Scene& scene) {
  constexpr size_t kMostCopiedTriangles = 250'000;
  std::map<uint64_t, size_t> copied;
  std::vector<bool> moves(scene.nodes.size());
  std::vector<int> nodes;
  for (size_t n = 0; n < scene.nodes.size(); ++n) {
    const scene::Node& node = scene.nodes[n];
    moves[n] = node.moves || (node.parent >= 0 && moves[node.parent]);
    if (!node.mesh || node.mesh->faces.empty()) continue;
    nodes.push_back(static_cast<int>(n));
    const auto [entry, isFirst] = copied.try_emplace(node.mesh->key, 0);
    if (!isFirst) entry->second += node.mesh->faces.size();
  }
  const auto keyOf = [&](int n) { return scene.nodes[n].mesh->key; };
  std::ranges::stable_sort(nodes, {},
                           [&](int n) { return std::tuple(static_cast<bool>(moves[n]), copied[keyOf(n)], keyOf(n)); });
  size_t triangles = 0;
  const auto heavy = std::ranges::find_if(nodes, [&](int n) {
    return moves[n] || (triangles += std::exchange(copied[keyOf(n)], 0)) > kMostCopiedTriangles;
  });
  return {{nodes.begin(), heavy}, {heavy, nodes.end()}};
}

}  // namespace

Hierarchies::Hierarchies() {
  RTCDevice device = rtcNewDevice(nullptr);
  if (device == nullptr) throw Error("render.no_device", "Embree cannot run on this processor");
  device_ = {device, rtcReleaseDevice};
  if (rtcGetDeviceProperty(device, RTC_DEVICE_PROPERTY_RAY_MASK_SUPPORTED) == 0)
    throw Error("render.no_device", "this Embree was built without ray masks (EMBREE_RAY_MASK), which Backlot needs");
}

Hierarchies::Body Hierarchies::bodyOf(const scene::Material& material) {
  if (material.isBeam) return Body::Beam;
  if (material.translucency >= 1) return Body::Shadowless;
  const bool isSheer = material.inputs.transmissionWeight > 0 || material.translucency > 0 ||
                       material.alphaMode != scene::AlphaMode::Opaque ||
                       (material.shader && setsTransmission(*material.shader));
  return isSheer ? Body::Sheer : Body::Solid;
}

Hierarchies::Handle Hierarchies::newTree() const { return {rtcNewScene(device_.get()), rtcReleaseScene}; }

void Hierarchies::addPatch(Shape& shape, const Part& part, int index, Body body) const {
  const geometry::Mesh& mesh = *part.mesh;
  std::vector<uint32_t> faces;
  for (uint32_t f = 0; f < mesh.faces.size(); ++f) {
    if (part.slots[mesh.faces[f].slot] == body) faces.push_back(f);
  }
  if (faces.empty()) return;
  RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
  std::ranges::transform(mesh.positions,
                         newBuffer<Vec3>(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.positions.size()),
                         [&](Vec3 position) { return transformPoint(part.transform, position); });
  std::ranges::transform(faces, newBuffer<glm::uvec3>(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, faces.size()),
                         [&](uint32_t f) { return mesh.faces[f].corners; });
  rtcSetGeometryMask(geometry, body == Body::Solid ? part.sights : part.sights & ~kOpaque);
  rtcCommitGeometry(geometry);
  const auto attachTo = [&](Faces set) {
    if (!shape.trees[set]) shape.trees[set] = newTree();
    rtcAttachGeometryByID(shape.trees[set].get(), geometry, shape.patches.size());
  };
  attachTo(body == Body::Beam ? kBeams : kSurfaces);
  if (body == Body::Sheer) attachTo(kSheer);
  rtcReleaseGeometry(geometry);
  shape.patches.push_back({index, faces.size() == mesh.faces.size() ? std::vector<uint32_t>() : std::move(faces)});
}

Hierarchies::Shape Hierarchies::build(const std::vector<Part>& parts, bool thorough) const {
  Shape shape;
  for (size_t i = 0; i < parts.size(); ++i) {
    for (const Body body : {Body::Solid, Body::Sheer, Body::Shadowless, Body::Beam}) {
      if (std::ranges::count(parts[i].slots, body) > 0) addPatch(shape, parts[i], static_cast<int>(i), body);
    }
  }
  for (const Handle& tree : shape.trees) {
    if (!tree) continue;
    // High quality splits the long, thin faces of curtains and walls.
    rtcSetSceneBuildQuality(tree.get(), thorough ? RTC_BUILD_QUALITY_HIGH : RTC_BUILD_QUALITY_MEDIUM);
    rtcCommitScene(tree.get());
  }
  return shape;
}

void Hierarchies::update(const scene::Scene& scene, const scene::Camera& camera, bool thorough) {
  const std::vector<Mat4> transforms = worldTransforms(scene);
  const std::vector<unsigned> sights = sightsOf(scene, camera);
  std::map<uint64_t, Shape> old = std::exchange(shapes_, {});
  std::vector<std::pair<Shape*, std::vector<Part>>> unbuilt;
  const auto addMember = [&](std::vector<int> nodes, bool isMerged) {
    std::vector<Part> parts;
    uint64_t key = thorough ? 1 : 0;
    for (const int n : nodes) {
      Part& part = parts.emplace_back(isMerged ? Part{scene.nodes[n].mesh.get(), {}, transforms[n], sights[n]}
                                               : Part{scene.nodes[n].mesh.get(), {}, Mat4(1), kEverySight | kGraphics});
      for (const int material : scene.nodes[n].materials) part.slots.push_back(bodyOf(scene.materials[material]));
      key = hashOf(std::as_bytes(std::span(part.slots)),
                   hashOf(std::as_bytes(std::span(&part.transform, 1)), key + part.sights) ^ part.mesh->key);
    }
    shapes_.insert(old.extract(key));
    const auto [entry, isNew] = shapes_.try_emplace(key);
    if (isNew) unbuilt.emplace_back(&entry->second, std::move(parts));
    Member& member = members_.emplace_back(Member{&entry->second, Mat4(1), kEverySight, std::move(nodes)});
    if (!isMerged)
      std::tie(member.transform, member.sights) = std::pair(transforms[member.nodes[0]], sights[member.nodes[0]]);
  };
  members_.clear();
  auto [merged, instanced] = splitByWeight(scene);
  addMember(std::move(merged), true);
  for (const int node : instanced) addMember({node}, false);
  old.clear();
  inParallel(unbuilt.size(), [&](int i) { *unbuilt[i].first = build(unbuilt[i].second, thorough); });
  for (const Faces set : {kSurfaces, kSheer, kBeams}) tops_[set] = topOf(set);
}

Hierarchies::Handle Hierarchies::topOf(Faces set) const {
  Handle top;
  for (unsigned m = 1; m < members_.size(); ++m) {
    if (!members_[m].shape->trees[set]) continue;
    if (!top) top = newTree();
    RTCGeometry instance = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(instance, members_[m].shape->trees[set].get());
    rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, &members_[m].transform);
    rtcSetGeometryMask(instance, members_[m].sights);
    rtcCommitGeometry(instance);
    rtcAttachGeometryByID(top.get(), instance, m);
    rtcReleaseGeometry(instance);
  }
  if (top) rtcCommitScene(top.get());
  return top;
}

}  // namespace backlot::render
