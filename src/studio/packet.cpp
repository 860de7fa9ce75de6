#include "studio/packet.h"

#include <fmt/core.h>

#include <set>

#include "tools/envelope.h"

namespace backlot::studio {
namespace {

template <class Item>
std::string_view bytesOf(const std::vector<Item>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
}

Json matrixOf(const Mat4& matrix) {
  Json numbers = Json::array();
  for (int i = 0; i < 16; ++i) numbers.push_back(backlot::toJson(matrix[i / 4][i % 4]));
  return numbers;
}

std::string keyOf(uint64_t hash) { return fmt::format("{:x}", hash); }

/// As far as a plain viewport can show it. A picture that is not laid by the mesh's own UVs gives its mean.
Json materialOf(const scene::Material& material, Vec3 tint, bool hasUvs,
                std::map<std::string, const image::Texture*>& pictures) {
  const surface::Principled& inputs = material.inputs;
  Vec3 color = inputs.baseColor * tint;
  Vec3 glow = inputs.emissionColor * inputs.emissionStrength;
  Json json{{"roughness", backlot::toJson(inputs.roughness)},
            {"alpha", backlot::toJson(material.isBeam ? 0 : inputs.alpha * (1 - 0.8F * inputs.transmissionWeight))},
            {"cutoff", material.alphaMode == scene::AlphaMode::Opaque ? 0 : material.alphaCutoff}};
  for (const scene::Map& map : material.maps) {
    const bool isLaid = hasUvs && material.projection == scene::Projection::Uv;
    if (isLaid && (map.input == scene::Input::BaseColor || map.input == scene::Input::Normal)) {
      const Mat3& m = map.transform;
      pictures[keyOf(map.texture->key())] = map.texture.get();
      json[map.input == scene::Input::Normal ? "normalMap" : "map"] = {
          {"picture", keyOf(map.texture->key())},
          {"transform", {m[0][0], m[1][0], m[2][0], m[0][1], m[1][1], m[2][1]}}};
    } else if (map.input == scene::Input::BaseColor || map.input == scene::Input::Emission) {
      (map.input == scene::Input::Emission ? glow : color) *= Vec3(map.texture->mean());
    }
  }
  json.update({{"color", backlot::toJson(color)}, {"glow", backlot::toJson(glow)}});
  return json;
}

}  // namespace

Json Packet::add(std::string_view bytes) {
  bytes_.resize((bytes_.size() + 3) / 4 * 4);
  bytes_ += bytes;
  return {bytes_.size() - bytes.size(), bytes.size()};
}

Json Packet::meshOf(const geometry::Mesh& mesh) {
  std::map<int, std::vector<glm::uvec3>> bySlot;
  for (const geometry::Face& face : mesh.faces) bySlot[face.slot].push_back(face.corners);
  std::vector<glm::uvec3> corners;
  Json groups = Json::array();
  for (const auto& [slot, faces] : bySlot) {
    groups.push_back({3 * corners.size(), 3 * faces.size(), slot});
    corners.insert(corners.end(), faces.begin(), faces.end());
  }
  return {{"position", add(bytesOf(mesh.positions))},
          {"normal", add(bytesOf(mesh.normals))},
          {"uv", add(bytesOf(mesh.uvs))},
          {"color", add(bytesOf(mesh.colors))},
          {"index", add(bytesOf(corners))},
          {"groups", std::move(groups)}};
}

void Packet::addScene(const scene::Scene& scene, const Field& had) {
  const Names hadKeys = had.texts();
  std::set<std::string> sent(hadKeys.begin(), hadKeys.end());
  Json json{
      {"nodes", Json::array()}, {"materials", Json::array()}, {"meshes", Json::array()}, {"pictures", Json::array()}};
  std::map<std::string, const image::Texture*> pictures;
  std::map<std::string, size_t> materials;
  for (const scene::Node& node : scene.nodes) {
    Json& one = json["nodes"].emplace_back(
        Json{{"name", node.name}, {"parent", node.parent}, {"role", node.role}, {"matrix", matrixOf(node.transform)}});
    if (!node.mesh || node.mesh->faces.empty()) continue;
    const std::string key = one["mesh"] = keyOf(node.mesh->key);
    if (sent.insert(key).second) json["meshes"].emplace_back(meshOf(*node.mesh))["key"] = key;
    for (const int index : node.materials) {
      Json material = materialOf(scene.materials[index], node.tint, !node.mesh->uvs.empty(), pictures);
      material["hasColors"] = !node.mesh->colors.empty();
      const auto [known, isNew] = materials.try_emplace(material.dump(), materials.size());
      if (isNew) json["materials"].push_back(std::move(material));
      one["materials"].push_back(known->second);
    }
  }
  for (const auto& [key, picture] : pictures) {
    if (!sent.contains(key)) json["pictures"].push_back({{"key", key}, {"file", add(picture->file())}});
  }
  data["scene"] = std::move(json);
}

std::string Packet::sealed() const {
  std::string envelope = tools::lineOf({{"ok", true}, {"data", data}});
  envelope.resize((envelope.size() + 3) / 4 * 4, ' ');
  return std::string(bytesOf(std::vector{static_cast<uint32_t>(envelope.size())})) + envelope + bytes_;
}

Json toJson(const scene::Camera& camera) {
  return {{"from", backlot::toJson(Vec3(camera.frame[3]))},
          {"to", backlot::toJson(transformPoint(camera.frame, {0, 0, -camera.focusM}))},
          {"fovDeg", camera.fovDeg},
          {"matrix", matrixOf(camera.frame)},
          {"unseen", camera.unseen}};
}

}  // namespace backlot::studio
