#include "render/hierarchies.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "base/error.h"
#include "render/embree.h"

namespace backlot::render {
namespace {

Hierarchies::Faces shadowOf(const scene::Material& material) {
  if (material.body == scene::Body::Beam || material.translucency >= 1) return Hierarchies::kAll;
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
  return {ray.origin.x, ray.origin.y, ray.origin.z, from, ray.direction.x, ray.direction.y, ray.direction.z, 0,
          ray.length,   ~0U,          0,            0};
}

}  // namespace

Hierarchies::Hierarchies() {
  RTCDevice device = rtcNewDevice(nullptr);
  if (device == nullptr) throw Error("render.no_device", "Embree cannot run on this processor");
  device_ = {device, rtcReleaseDevice};
}

Hierarchies::Handle Hierarchies::newTree() const { return {rtcNewScene(device_.get()), rtcReleaseScene}; }

Hierarchies::Shape Hierarchies::build(const geometry::Mesh& mesh, const std::vector<Faces>& slots) const {
  Shape shape;
  std::array<std::vector<glm::uvec3>, kFaceSets> triangles;
  for (uint32_t f = 0; f < mesh.faces.size(); ++f) {
    const Faces set = slots[mesh.faces[f].slot];
    triangles[kAll].push_back(mesh.faces[f].corners);
    if (set != kAll) triangles[set].push_back(mesh.faces[f].corners);
    if (set == kSheer) shape.sheerFaces.push_back(f);
  }
  for (const Faces set : {kAll, kOpaque, kSheer}) {
    if (triangles[set].empty()) continue;
    if (set != kAll && triangles[set].size() == mesh.faces.size()) {
      shape.trees[set] = shape.trees[kAll];
      continue;
    }
    RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
    fill(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.positions);
    fill(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, triangles[set]);
    shape.trees[set] = newTree();
    attach(shape.trees[set].get(), geometry, 0);
    rtcCommitScene(shape.trees[set].get());
  }
  return shape;
}

void Hierarchies::update(const scene::Scene& scene, const std::vector<Mat4>& transforms) {
  std::map<ShapeKey, Shape> old = std::exchange(shapes_, {});
  std::vector<std::pair<std::pair<const ShapeKey, Shape>*, const geometry::Mesh*>> unbuilt;
  nodeShapes_.assign(scene.nodes.size(), nullptr);
  for (size_t n = 0; n < scene.nodes.size(); ++n) {
    const scene::Node& node = scene.nodes[n];
    if (!node.mesh) continue;
    ShapeKey key{node.mesh->key, {}};
    for (const int material : node.materials) key.second.push_back(shadowOf(scene.materials[material]));
    shapes_.insert(old.extract(key));
    const auto [entry, isNew] = shapes_.try_emplace(key);
    if (isNew) unbuilt.emplace_back(&*entry, node.mesh.get());
    nodeShapes_[n] = &entry->second;
  }
  tbb::parallel_for(size_t{0}, unbuilt.size(), [&](size_t i) {
    const auto [entry, mesh] = unbuilt[i];
    entry->second = build(*mesh, entry->first.second);
  });

  for (const Faces set : {kAll, kOpaque, kSheer}) {
    tops_[set] = nullptr;
    for (unsigned n = 0; n < nodeShapes_.size(); ++n) {
      if (nodeShapes_[n] == nullptr || !nodeShapes_[n]->trees[set]) continue;
      if (!tops_[set]) tops_[set] = newTree();
      RTCGeometry instance = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE);
      rtcSetGeometryInstancedScene(instance, nodeShapes_[n]->trees[set].get());
      rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, &transforms[n]);
      attach(tops_[set].get(), instance, n);
    }
    if (tops_[set]) rtcCommitScene(tops_[set].get());
  }
}

kernel::Hit Hierarchies::nearest(Faces faces, const kernel::Ray& ray, float from) const {
  if (!tops_[faces]) return {};
  RTCRayHit query{embreeRay(ray, from), {}};
  query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
  intersectOne(tops_[faces].get(), query);
  if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return {};
  const unsigned node = query.hit.instID[0];
  const uint32_t face = faces == kSheer ? nodeShapes_[node]->sheerFaces[query.hit.primID] : query.hit.primID;
  return {query.ray.tfar, static_cast<int>(node), face, {query.hit.u, query.hit.v}};
}

bool Hierarchies::isBlocked(const kernel::Ray& ray) const {
  if (!tops_[kOpaque]) return false;
  RTCRay query = embreeRay(ray, 0);
  occludeOne(tops_[kOpaque].get(), query);
  return query.tfar < 0;
}

}  // namespace backlot::render
