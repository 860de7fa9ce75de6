#include "formats/glb_writer.h"

#include <bit>
#include <glm/gtc/quaternion.hpp>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <span>

#include "base/hash.h"
#include "formats/gltf_material.h"
#include "image/codec.h"

namespace backlot::formats {
namespace {

static_assert(std::endian::native == std::endian::little,
              "glTF's numbers are little-endian, and are copied as they lie");

// OpenGL's numbers, as the glTF specification lists them.
constexpr int kUnsignedShort = 5123;
constexpr int kUnsignedInt = 5125;
constexpr int kFloat = 5126;
constexpr int kVertexBuffer = 34962;
constexpr int kIndexBuffer = 34963;

constexpr float kLumensPerWatt = 683;

template <class Value>
std::string_view bytesOf(const std::vector<Value>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

void padToFour(std::string& bytes, char with) { bytes.resize((bytes.size() + 3) / 4 * 4, with); }

Json exact(Vec3 v) { return {v.x, v.y, v.z}; }

/// Frames here are turned, moved and scaled evenly, never sheared.
Json nodeAt(const std::string& name, const Mat4& frame) {
  const float scale = glm::length(Vec3(frame[0]));
  const glm::quat turn = glm::normalize(glm::quat_cast(Mat3(frame) / scale));
  Json node{{"name", name}, {"translation", toJson(Vec3(frame[3]))}, {"rotation", {turn.x, turn.y, turn.z, turn.w}}};
  if (std::abs(scale - 1) > 1e-4F) node["scale"] = toJson(Vec3(scale));
  return node;
}

Json lightJson(const scene::Light& light) {
  using scene::LightKind;
  const float peak = std::max(largest(light.color), 1e-6F);
  Json json{{"name", light.name},
            {"type", light.kind == LightKind::Sun ? "directional" : (light.kind == LightKind::Spot ? "spot" : "point")},
            {"color", toJson(light.color / peak)},
            {"intensity", toJson(light.intensity * peak * kLumensPerWatt)}};
  if (light.kind != LightKind::Sun && light.rangeM > 0) json["range"] = toJson(light.rangeM);
  if (light.kind == LightKind::Spot) {
    const float outer = glm::radians(light.angleDeg) / 2;
    json["spot"] = {{"innerConeAngle", outer * std::min(1 - light.softness, 0.999F)}, {"outerConeAngle", outer}};
  }
  return json;
}

class Writer {
 public:
  explicit Writer(const scene::Scene& scene) : scene_(scene) {}

  std::string write() {
    for (const scene::Node& node : scene_.nodes) addNode(node);
    for (const scene::Camera& camera : scene_.cameras) addCamera(camera);
    for (const scene::Light& light : scene_.lights) {
      if (light.kind != scene::LightKind::Portal) addLight(light);
    }
    padToFour(buffer_, '\0');
    root_["scene"] = 0;
    root_["scenes"] = Json::array({roots_.empty() ? Json::object() : Json{{"nodes", roots_}}});
    if (!buffer_.empty()) root_["buffers"] = Json::array({{{"byteLength", buffer_.size()}}});
    if (!extensions_.empty()) root_["extensionsUsed"] = extensions_;
    return container();
  }

 private:
  int add(const char* list, Json item) {
    root_[list].push_back(std::move(item));
    return static_cast<int>(root_[list].size()) - 1;
  }

  int addView(std::string_view bytes, std::optional<int> target) {
    padToFour(buffer_, '\0');
    Json view{{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}};
    if (target) view["target"] = *target;
    buffer_ += bytes;
    return add("bufferViews", std::move(view));
  }

  template <class Value>
  int addAccessor(const std::vector<Value>& values, const char* type, int component) {
    const int view = addView(bytesOf(values), component == kFloat ? kVertexBuffer : kIndexBuffer);
    return add("accessors",
               {{"bufferView", view}, {"componentType", component}, {"count", values.size()}, {"type", type}});
  }

  /// A primitive for each slot that has faces, with only the vertices that those use, and no material yet.
  std::map<int, Json> addPrimitives(const geometry::Mesh& mesh) {
    std::map<int, std::vector<uint32_t>> corners;
    for (const geometry::Face& face : mesh.faces) {
      corners[face.slot].insert(corners[face.slot].end(), {face.corners.x, face.corners.y, face.corners.z});
    }
    std::map<int, Json> primitives;
    for (auto& [slot, indices] : corners) primitives[slot] = addPrimitive(mesh, std::move(indices));
    return primitives;
  }

  Json addPrimitive(const geometry::Mesh& whole, std::vector<uint32_t> indices) {
    constexpr uint32_t kUnused = ~0U;
    geometry::Mesh mesh;
    geometry::Bounds bounds;
    std::vector<uint32_t> renamed(whole.positions.size(), kUnused);
    for (uint32_t& index : indices) {
      if (renamed[index] == kUnused) {
        renamed[index] = mesh.positions.size();
        bounds.add(mesh.positions.emplace_back(whole.positions[index]));
        mesh.normals.push_back(unitOr(whole.normals[index], {0, 1, 0}));
        if (!whole.uvs.empty()) mesh.uvs.push_back(whole.uvs[index]);
      }
      index = renamed[index];
    }
    Json attributes{{"POSITION", addAccessor(mesh.positions, "VEC3", kFloat)}};
    root_["accessors"].back().update({{"min", exact(bounds.min)}, {"max", exact(bounds.max)}});
    attributes["NORMAL"] = addAccessor(mesh.normals, "VEC3", kFloat);
    if (!mesh.uvs.empty()) attributes["TEXCOORD_0"] = addAccessor(mesh.uvs, "VEC2", kFloat);
    return {
        {"attributes", attributes},
        {"indices", mesh.positions.size() < 0xffff
                        ? addAccessor(std::vector<uint16_t>(indices.begin(), indices.end()), "SCALAR", kUnsignedShort)
                        : addAccessor(indices, "SCALAR", kUnsignedInt)}};
  }

  int textureOf(const image::Picture& picture) {
    const auto [found, isNew] = textures_.try_emplace(hashOf(bytesOf(picture.pixels), picture.width));
    if (isNew) {
      const int image =
          add("images", {{"bufferView", addView(image::encodePng(picture), {})}, {"mimeType", "image/png"}});
      found->second = add("textures", {{"source", image}});
    }
    return found->second;
  }

  /// The index in `list` of an item equal to this one, which is added if there is none.
  int shared(const char* list, Json item) {
    const auto [found, isNew] = shared_.try_emplace(list + item.dump());
    if (isNew) found->second = add(list, std::move(item));
    return found->second;
  }

  int materialOf(const scene::Material& material) {
    Json json = gltfMaterial(material, material.picture ? std::optional(textureOf(*material.picture)) : std::nullopt);
    const Json extensions = json.value("extensions", Json::object());
    for (const auto& extension : extensions.items()) extensions_.insert(extension.key());
    return shared("materials", std::move(json));
  }

  int meshOf(const scene::Node& node) {
    if (!primitives_.contains(node.mesh->key)) primitives_[node.mesh->key] = addPrimitives(*node.mesh);
    Json mesh{{"name", node.piece.empty() ? lastPart(node.name) : lastPart(node.piece)}};
    for (auto [slot, primitive] : primitives_.at(node.mesh->key)) {
      primitive["material"] = materialOf(scene_.materials[node.materials[slot]]);
      mesh["primitives"].push_back(std::move(primitive));
    }
    return shared("meshes", std::move(mesh));
  }

  void addNode(const scene::Node& node) {
    Json json = nodeAt(node.name, node.transform);
    if (node.mesh && !node.mesh->faces.empty()) json["mesh"] = meshOf(node);
    if (!node.piece.empty()) json["extras"] = {{"piece", node.piece}, {"role", node.role}};
    for (const scene::Socket& socket : node.sockets) json["extras"]["sockets"].push_back(scene::toJson(socket));
    const int index = add("nodes", std::move(json));
    (node.parent < 0 ? roots_ : root_["nodes"][node.parent]["children"]).push_back(index);
  }

  void addCamera(const scene::Camera& camera) {
    Json node = nodeAt(camera.name, camera.frame);
    node["camera"] =
        add("cameras", {{"name", camera.name},
                        {"type", "perspective"},
                        {"perspective", {{"yfov", glm::radians(camera.fovDeg)}, {"znear", 0.05}, {"zfar", 5000}}}});
    for (const int unseen : camera.unseen) node["extras"]["without"].push_back(scene_.nodes[unseen].name);
    roots_.push_back(add("nodes", std::move(node)));
  }

  void addLight(const scene::Light& light) {
    constexpr const char* kExtension = "KHR_lights_punctual";
    extensions_.insert(kExtension);
    Json node = nodeAt(light.name, light.frame);
    Json& lights = root_["extensions"][kExtension]["lights"];
    node["extensions"][kExtension]["light"] = lights.size();
    lights.push_back(lightJson(light));
    roots_.push_back(add("nodes", std::move(node)));
  }

  [[nodiscard]] std::string container() const {
    constexpr uint32_t kHeaderBytes = 12;
    std::string text = root_.dump();
    padToFour(text, ' ');
    const auto number = [](size_t value) { return std::string(bytesOf(std::vector{static_cast<uint32_t>(value)})); };
    std::string chunks = number(text.size()) + "JSON" + text;
    if (!buffer_.empty()) chunks += number(buffer_.size()) + std::string("BIN\0", 4) + buffer_;
    return "glTF" + number(2) + number(kHeaderBytes + chunks.size()) + chunks;
  }

  const scene::Scene& scene_;
  Json root_{{"asset", {{"version", "2.0"}, {"generator", "Backlot"}}}};
  Json roots_ = Json::array();
  std::string buffer_;
  std::set<std::string> extensions_;
  std::map<uint64_t, std::map<int, Json>> primitives_;  ///< By a mesh's key.
  std::map<uint64_t, int> textures_;
  std::map<std::string, int> shared_;
};

}  // namespace

std::string writeGlb(const scene::Scene& scene) { return Writer(scene).write(); }

}  // namespace backlot::formats
