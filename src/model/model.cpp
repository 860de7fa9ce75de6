#include "model/model.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "scene/maps.h"

namespace backlot::model {
namespace {

constexpr size_t kMostTriangles = 10'000'000;
constexpr size_t kMostSlots = 4096;

}  // namespace

Model flattened(const scene::Scene& scene, const std::string& source) {
  size_t triangles = 0;
  for (const scene::Node& node : scene.nodes) triangles += node.mesh ? node.mesh->faces.size() : 0;
  if (triangles == 0) throw Error("model.empty", source + ": has no triangles; points and lines cannot be brought in");
  if (triangles > kMostTriangles || scene.materials.size() > kMostSlots) {
    throw Error("model.too_large", fmt::format("{}: has {} triangles and {} materials; the limits are {} and {}",
                                               source, triangles, scene.materials.size(), kMostTriangles, kMostSlots));
  }
  Model model{.materials = scene.materials, .credits = scene.credits};
  const std::vector<Mat4> world = scene::worldTransforms(scene);
  for (size_t n = 0; n < scene.nodes.size(); ++n) {
    const scene::Node& node = scene.nodes[n];
    if (!node.mesh) continue;
    const auto first = std::ssize(model.mesh.faces);
    geometry::append(model.mesh, *node.mesh, world[n]);
    for (auto face = model.mesh.faces.begin() + first; face != model.mesh.faces.end(); ++face)
      face->slot = node.materials[face->slot];
  }
  return tidiedSlots(std::move(model));
}

void append(Model& model, const Model& more) {
  const size_t first = model.mesh.faces.size();
  geometry::append(model.mesh, more.mesh);
  for (size_t f = first; f < model.mesh.faces.size(); ++f) model.mesh.faces[f].slot += model.materials.size();
  model.materials.insert(model.materials.end(), more.materials.begin(), more.materials.end());
}

Model tidiedSlots(Model model) {
  std::vector<int> renamed(model.materials.size(), -1);
  std::vector<scene::Material> worn;
  for (geometry::Face& face : model.mesh.faces) {
    if (renamed[face.slot] < 0) {
      renamed[face.slot] = static_cast<int>(worn.size());
      worn.push_back(std::move(model.materials[face.slot]));
    }
    face.slot = renamed[face.slot];
  }
  model.materials = std::move(worn);
  return model;
}

Look lookAt(const Model& model, const geometry::Spot& spot, float widthM) {
  const geometry::Mesh& mesh = model.mesh;
  const geometry::Face& face = mesh.faces[spot.face];
  const scene::Material& material = model.materials[face.slot];
  const Vec3 area = geometry::areaVector(mesh, face);
  Look look{material.inputs, unitOr(area, {0, 1, 0})};
  if (!mesh.normals.empty()) look.normal = unitOr(geometry::valueAt(mesh.normals, face, spot.weights), look.normal);
  if (material.grain.pattern.at != nullptr || material.grain.vary > 0) {
    const surface::Tone tone = grained({look.inputs.baseColor, look.inputs.roughness}, material.grain,
                                       {spot.point, area, face.grainAxis, ratio(face.lot, 255), widthM});
    look.inputs.baseColor = tone.color;
    look.inputs.roughness = tone.roughness;
  }
  if (!mesh.colors.empty())
    scene::multiply(look.inputs, scene::Input::BaseColor, geometry::valueAt(mesh.colors, face, spot.weights));

  scene::Mapping mapping;
  if (!mesh.uvs.empty() && !material.maps.empty()) {
    mapping.uv = geometry::valueAt(mesh.uvs, face, spot.weights);
    const auto [first, second] = mapping.uvSides = scene::sidesOf(mesh.uvs, face.corners);
    mapping.spread =
        widthM * std::sqrt(std::abs(first.x * second.y - first.y * second.x) / (glm::length(area) + 1e-20F));
  }
  for (const scene::Map& map : material.maps) {
    if (map.input != scene::Input::Normal) {
      scene::multiply(look.inputs, map.input, scene::lookUp(map, mapping.uv, mapping.spread));
    } else {
      look.normal = scene::bentNormal(map, mapping, scene::sidesOf(mesh.positions, face.corners), look.normal,
                                      material.normalStrength);
    }
  }
  return look;
}

bool isSheer(const scene::Material& material) {
  if (material.inputs.transmissionWeight > 0) return true;
  const auto hasHoles = [](const scene::Map& map) {
    return map.input == scene::Input::BaseColor && !map.texture->isOpaque();
  };
  return material.alphaMode != scene::AlphaMode::Opaque &&
         (material.inputs.alpha < 1 || std::ranges::any_of(material.maps, hasHoles));
}

}  // namespace backlot::model
