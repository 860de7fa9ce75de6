#include "formats/glb_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <map>
#include <tuple>

#include "base/error.h"
#include "base/parallel.h"
#include "formats/gltf_extras.h"
#include "formats/gltf_material.h"
#include "formats/gltf_optics.h"
#include "formats/gltf_physics.h"
#include "formats/gltf_primitive.h"
#include "formats/gltf_terms.h"
#include "geometry/topology.h"
#include "image/codec.h"

namespace backlot::formats {
namespace {

/// A transform as glTF can state it: it moves, turns and scales, and cannot shear.
struct Stance {
  Mat4 frame{1};
  Vec3 scale{1};
  std::optional<Mat4> shear;  ///< What is left, which must be done first.
};

Stance stanceOf(const Mat4& transform) {
  constexpr float kRounding = 1e-4F;
  Stance stance{rigid(transform)};
  Mat3 rest = glm::transpose(Mat3(stance.frame)) * Mat3(transform);
  stance.scale = {rest[0].x, rest[1].y, rest[2].z};
  if (smallest(glm::abs(stance.scale)) == 0) return stance;
  for (int c = 0; c < 3; ++c) rest[c] /= stance.scale;
  for (int c = 0; c < 3; ++c) {
    if (largest(glm::abs(rest[c] - Mat3(1)[c])) > kRounding) stance.shear = Mat4(rest);
  }
  return stance;
}

Json nodeAt(const std::string& name, const Stance& stance) {
  const glm::quat turn = glm::normalize(glm::quat_cast(Mat3(stance.frame)));
  Json node{{"name", name}, {"translation", exact(Vec3(stance.frame[3]))}};
  if (turn != glm::quat(1, 0, 0, 0)) node["rotation"] = exact(Vec4(turn.x, turn.y, turn.z, turn.w));
  if (!(glm::distance(stance.scale, Vec3(1)) < 1e-5F)) node["scale"] = exact(stance.scale);
  return node;
}

class Writer {
 public:
  Writer(const scene::Scene& scene, const GlbOptions& options)
      : scene_(scene), options_(options), world_(scene::worldTransforms(scene)), builder_(options.isCompressed) {}

  std::string write() {
    bakeMaterials();
    addImages();
    for (size_t n = 0; n < scene_.nodes.size(); ++n) addNode(scene_.nodes[n], world_[n]);
    // These come after, so that the scene's nodes keep their numbers.
    for (int n = 0; n < std::ssize(scene_.nodes); ++n) {
      if (!scene_.nodes[n].lods.empty()) addLods(n);
      if (scene_.nodes[n].body) addBody(n);
    }
    for (const scene::Camera& camera : scene_.cameras) addCamera(camera);
    for (const scene::Light& light : scene_.lights) {
      if (light.kind != scene::LightKind::Portal) addLight(light);
    }
    Json root{{"asset", {{"version", "2.0"}, {"generator", kGenerator}}}};
    if (!scene_.credits.empty()) {
      root["asset"]["copyright"] = scene::lineOf(scene_.credits);
      root["asset"]["extras"]["credits"] = scene::toJson(scene_.credits);
    }
    physics_.addTo(root);
    Json whole = roots_.empty() ? Json::object() : Json{{"nodes", roots_}};
    addExtras(scene_, whole);
    root["scene"] = builder_.add("scenes", whole);
    if (!lights_.empty()) root["extensions"][kLights]["lights"] = lights_;
    return builder_.finish(std::move(root));
  }

 private:
  using Slots = std::map<int, std::vector<geometry::Face>>;

  const Slots& slotsOf(const geometry::KeyedMesh& mesh) {
    const auto [found, isNew] = slots_.try_emplace(mesh.key);
    if (isNew) {
      for (const geometry::Face& face : mesh.faces) found->second[face.slot].push_back(face);
    }
    return found->second;
  }

  /// Only those that some face wears.
  void bakeMaterials() {
    std::vector<const scene::Material*> worn;
    for (const scene::Node& node : scene_.nodes) {
      if (!node.mesh) continue;
      for (const scene::Lod& lod : node.lods.empty() ? std::vector{scene::Lod{node.mesh}} : node.lods) {
        for (const auto& [slot, faces] : slotsOf(*lod.mesh)) {
          const int material = node.materials[slot];
          if (bakedPlaces_.try_emplace(material, worn.size()).second) worn.push_back(&scene_.materials[material]);
        }
      }
    }
    baked_ = bakeGrains(worn);
  }

  void addImages() {
    std::vector<const image::Texture*> textures;
    for (const BakedMaterial& baked : baked_) {
      for (const scene::Map& map : baked.material.maps) {
        if (images_.try_emplace(map.texture.get()).second) textures.push_back(map.texture.get());
      }
    }
    std::vector<std::string> files(textures.size());
    inParallel(files.size(),
               [&](int t) { files[t] = options_.isCompressed ? textures[t]->webpFile() : textures[t]->file(); });
    for (size_t t = 0; t < files.size(); ++t) {
      const std::string type = "image/" + image::formatOf(files[t]);
      const int view = builder_.shareView(files[t]);
      images_[textures[t]] = builder_.share("images", {{"bufferView", view}, {"mimeType", type}});
    }
  }

  int textureOf(const scene::Map& map) {
    constexpr int kLinear = 9729;
    constexpr int kTrilinear = 9987;
    const int sampler = builder_.share("samplers", {{"magFilter", kLinear},
                                                    {"minFilter", kTrilinear},
                                                    {"wrapS", kWraps.at(static_cast<size_t>(map.wrapU))},
                                                    {"wrapT", kWraps.at(static_cast<size_t>(map.wrapV))}});
    Json texture{{"sampler", sampler}};
    (options_.isCompressed ? texture["extensions"][kWebp] : texture)["source"] = images_.at(map.texture.get());
    return builder_.share("textures", std::move(texture));
  }

  int materialOf(size_t baked, Vec3 tint) {
    const auto [found, isNew] = materials_.try_emplace({baked, std::bit_cast<std::array<uint32_t, 3>>(tint)});
    if (!isNew) return found->second;
    scene::Material material = baked_[baked].material;
    material.inputs.baseColor *= tint;
    Json json = gltfMaterial(material, [&](const scene::Map& map) { return textureOf(map); });
    return found->second = builder_.share("materials", std::move(json));
  }

  int meshOf(const scene::Node& node, const geometry::KeyedMesh& mesh, const Mat4& world) try {
    Json json{{"name", lastPart(node.piece.empty() ? node.name : node.piece)}, {"primitives", Json::array()}};
    Json& primitives = json["primitives"];
    for (const auto& [slot, faces] : slotsOf(mesh)) {
      const size_t baked = bakedPlaces_.at(node.materials[slot]);
      const Dressing& dressing = baked_[baked].dressing;
      Json& primitive = primitives_[{mesh.key, slot, baked}];
      if (primitive.is_null() || dressing.projection != scene::Projection::Uv)
        primitive = addPrimitive(builder_, mesh, faces, dressing, world);
      primitives.emplace_back(primitive)["material"] = materialOf(baked, node.tint);
    }
    // The first node to wear a mesh names it.
    const auto [found, isNew] = meshes_.try_emplace(primitives.dump());
    if (isNew) found->second = builder_.add("meshes", std::move(json));
    return found->second;
  } catch (const Error& error) {
    throw Error(error.code(), fmt::format("{}: {}", node.name, error.what()));
  }

  /// A shear is worked into the node's mesh, and handed on to its children.
  void addNode(const scene::Node& node, const Mat4& world) {
    const auto handed = shears_.find(node.parent);
    const Stance stance = stanceOf(handed == shears_.end() ? node.transform : handed->second * node.transform);
    Json json = nodeAt(node.name, stance);
    if (node.mesh && !node.mesh->faces.empty() && node.lods.empty()) {
      json["mesh"] = stance.shear ? meshOf(node, *geometry::share(geometry::transformed(*node.mesh, *stance.shear)),
                                           world * inverseOf(*stance.shear))
                                  : meshOf(node, *node.mesh, world);
    }
    if (!node.piece.empty()) json["extras"] = {{"piece", node.piece}, {"role", node.role}};
    for (const scene::Socket& socket : node.sockets) json["extras"]["sockets"].push_back(scene::toJson(socket));
    const int index = builder_.add("nodes", std::move(json));
    if (stance.shear) shears_[index] = *stance.shear;
    (node.parent < 0 ? roots_ : builder_.at("nodes", node.parent)["children"]).push_back(index);
  }

  [[nodiscard]] std::string partName(int owner, const std::string& part) const {
    return options_.isOneProp ? part : scene_.nodes[owner].name + "." + part;
  }

  int addChild(int parent, Json node) {
    const int index = builder_.add("nodes", std::move(node));
    builder_.at("nodes", parent)["children"].push_back(index);
    return index;
  }

  /// What casts no shadow is a child of its own.
  Json lodNode(int owner, size_t level) {
    const scene::Node& node = scene_.nodes[owner];
    const geometry::Mesh& mesh = *node.lods[level].mesh;
    Json json{{"name", partName(owner, fmt::format("LOD{}", level))}};
    for (const bool isSheer : {false, true}) {
      const geometry::SharedMesh part = geometry::share(geometry::facesWhere(mesh, [&](uint32_t f) {
        return (scene_.materials[node.materials[mesh.faces[f].slot]].translucency >= 1) == isSheer;
      }));
      if (part->faces.empty()) continue;
      const int index = meshOf(node, *part, world_[owner]);
      if (!isSheer) json["mesh"] = index;
      if (isSheer)
        json["children"].push_back(
            builder_.add("nodes", {{"name", json["name"].get<std::string>() + ".noshadow"}, {"mesh", index}}));
    }
    return json;
  }

  /// Only the finest is in the scene.
  void addLods(int owner) {
    const std::vector<scene::Lod>& lods = scene_.nodes[owner].lods;
    Json finest = lodNode(owner, 0);
    for (size_t level = 0; level < lods.size(); ++level) {
      if (level > 0) finest["extensions"][kLod]["ids"].push_back(builder_.add("nodes", lodNode(owner, level)));
      finest["extras"]["MSFT_screencoverage"].push_back(exact(lods[level].minScreenHeight));
    }
    addChild(owner, std::move(finest));
  }

  /// Its colliders and its sockets are children of the body itself, as Godot needs.
  void addBody(int owner) {
    const scene::Node& node = scene_.nodes[owner];
    const std::vector<scene::Collider>& colliders = node.body->colliders;
    std::vector<int> children;
    for (size_t c = 0; c < colliders.size(); ++c) {
      Json child = nodeAt(partName(owner, fmt::format("collider_{}", c + 1)), {colliders[c].frame});
      child["extensions"] = physics_.ofCollider(colliders[c], *node.body);
      children.push_back(addChild(owner, std::move(child)));
    }
    builder_.at("nodes", owner)["extensions"] = GltfPhysics::ofBody(*node.body, children);
    const Names names = scene::namesOf(node.sockets);
    for (size_t s = 0; s < names.size(); ++s) {
      const scene::Socket& socket = node.sockets[s];
      Json child = nodeAt(partName(owner, names[s]), {placement(socket.positionM, {0, socket.yawDeg, 0})});
      child["extras"]["socket"] = scene::toJson(socket);
      addChild(owner, std::move(child));
    }
  }

  void addCamera(const scene::Camera& camera) {
    Json node = nodeAt(camera.name, {rigid(camera.frame)});
    node["camera"] = builder_.add("cameras", gltfCamera(camera));
    for (const int unseen : camera.unseen) node["extras"]["without"].push_back(scene_.nodes[unseen].name);
    roots_.push_back(builder_.add("nodes", std::move(node)));
  }

  void addLight(const scene::Light& light) {
    Json node = nodeAt(light.name, {rigid(light.frame)});
    node["extensions"][kLights]["light"] = lights_.size();
    requireFinite(lights_.emplace_back(gltfLight(light)), "lights");
    roots_.push_back(builder_.add("nodes", std::move(node)));
  }

  const scene::Scene& scene_;
  GlbOptions options_;
  std::vector<Mat4> world_;
  GltfBuilder builder_;
  GltfPhysics physics_{builder_};
  Json roots_ = Json::array();
  Json lights_ = Json::array();
  std::vector<BakedMaterial> baked_;
  std::map<int, size_t> bakedPlaces_;  ///< Where each of the scene's materials is in `baked_`.
  std::map<const image::Texture*, int> images_;
  std::map<std::pair<size_t, std::array<uint32_t, 3>>, int> materials_;  ///< By a baked material and a tint's bits.
  std::map<uint64_t, Slots> slots_;                                      ///< By a mesh's key.
  std::map<std::tuple<uint64_t, int, size_t>, Json> primitives_;         ///< By that, a slot and a baked material.
  std::map<std::string, int> meshes_;                                    ///< By their primitives.
  std::map<int, Mat4> shears_;                                           ///< By node.
};

}  // namespace

std::string writeGlb(const scene::Scene& scene, const GlbOptions& options) { return Writer(scene, options).write(); }

}  // namespace backlot::formats
