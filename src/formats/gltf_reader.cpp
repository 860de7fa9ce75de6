#include "formats/gltf_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <unordered_map>

#include "formats/gltf_accessor.h"
#include "formats/gltf_extras.h"
#include "formats/gltf_material_reader.h"
#include "formats/gltf_mesh_reader.h"
#include "formats/gltf_optics.h"
#include "formats/gltf_terms.h"
#include "formats/lamp_bodies.h"
#include "formats/mtl_reader.h"

namespace backlot::formats {
namespace {

constexpr size_t kMostNodes = 1'000'000;
constexpr size_t kMostParts = 16'000'000;  // Primitives and joints, counted again for each node that has them.

void checkExtensions(GltfFile& file) {
  constexpr std::array kKnown{kLights,
                              kInstancing,
                              kTextureTransform,
                              kWebp,
                              kDraco,
                              kMeshopt,
                              kKhronosMeshopt,
                              kLod,
                              kRigidBodies,
                              kImplicitShapes,
                              kOmiBody,
                              kOmiShape,
                              kClearcoat,
                              kDispersion,
                              kIor,
                              kEmissiveStrength,
                              kIridescence,
                              kSheen,
                              kSpecular,
                              kUnlit,
                              kVolume,
                              kSpecularGlossiness,
                              kTransmission,
                              "KHR_mesh_quantization"};
  for (const bool isRequired : {true, false}) {
    for (const Field& field : file.list(isRequired ? "extensionsRequired" : "extensionsUsed")) {
      const std::string name = field.text();
      if (std::find(kKnown.begin(), kKnown.end(), name) != kKnown.end()) continue;
      // Without one that only adds to a material, there is still a picture to draw.
      if (isRequired && !name.starts_with("KHR_materials_")) file.refuse(name);
      file.warn("gltf.extension", field, name + " is not drawn");
    }
  }
}

/// `turn` is a quaternion with w last.
Mat4 composed(Vec3 at, Vec4 turn, Vec3 scale) {
  const Mat4 turned = glm::mat4_cast(glm::normalize(glm::quat(turn.w, turn.x, turn.y, turn.z)));
  return {scale.x * turned[0], scale.y * turned[1], scale.z * turned[2], Vec4(at, 1)};
}

Mat4 transformOf(const Field& node) {
  if (!node["matrix"]) {
    return composed(numbersIn(node["translation"], Vec3(0)), numbersIn(node["rotation"], Vec4(0, 0, 0, 1)),
                    numbersIn(node["scale"], Vec3(1)));
  }
  const Mat4 m = numbersIn(node["matrix"], Mat4(1));
  return {Vec4(Vec3(m[0]), 0), Vec4(Vec3(m[1]), 0), Vec4(Vec3(m[2]), 0), Vec4(Vec3(m[3]), 1)};
}

/// The children of each node. An Error unless the nodes are trees.
std::vector<std::vector<int>> childrenOf(const std::vector<Field>& nodes, std::vector<int>& parents) {
  std::vector<std::vector<int>> children(nodes.size());
  parents.assign(nodes.size(), -1);
  for (int n = 0; n < std::ssize(nodes); ++n) {
    for (const Field& field : nodes[n]["children"].items()) {
      const int child = children[n].emplace_back(indexIn(field, nodes.size(), "nodes"));
      if (std::exchange(parents[child], n) >= 0) field.fail(fmt::format("gives node {} a second parent", child));
    }
  }
  std::vector<int> firstClimber(nodes.size(), -1);
  for (int n = 0; n < std::ssize(nodes); ++n) {
    int above = n;
    for (; above >= 0 && firstClimber[above] < 0; above = parents[above]) firstClimber[above] = n;
    if (above >= 0 && firstClimber[above] == n) nodes[above].fail("is its own descendant; nodes must form no cycle");
  }
  return children;
}

/// With no scene, every node that has no parent.
std::vector<int> rootsOf(GltfFile& file, const std::vector<int>& parents) {
  std::vector<int> roots;
  const Field chosen = file.root()["scene"];
  if (!chosen && file.list("scenes").empty()) {
    for (int n = 0; n < std::ssize(parents); ++n) {
      if (parents[n] < 0) roots.push_back(n);
    }
    return roots;
  }
  for (const Field& field : (chosen ? file.item("scenes", chosen) : file.list("scenes")[0])["nodes"].items()) {
    roots.push_back(indexIn(field, parents.size(), "nodes"));
    if (parents[roots.back()] >= 0) field.fail("names a node that has a parent; a scene lists only roots");
  }
  return roots;
}

/// A file that Backlot wrote has its sockets, and says for itself what casts a shadow.
bool isOurs(const GltfFile& file) {
  const Field generator = file.root()["asset"]["generator"];
  return generator.isText() && generator.text() == kGenerator;
}

/// Ours, or those that Sketchfab writes.
scene::Credits creditsOf(const GltfFile& file) {
  const Field asset = file.root()["asset"];
  if (isOurs(file)) return scene::readCredits(extra(asset, "credits"));
  const auto textOf = [](const Field& field) { return field.isText() ? field.text() : ""; };
  const scene::Credit credit{textOf(extra(asset, "title")),
                             textOf(extra(asset, "author") ? extra(asset, "author") : asset["copyright"]),
                             textOf(extra(asset, "license"))};
  return credit.author.empty() && credit.license.empty() ? scene::Credits() : scene::Credits{credit};
}

class Reader {
 public:
  Reader(GltfFile& file, const GltfOptions& options)
      : file_(file), options_(options), isOurs_(isOurs(file)), nodes_(file.list("nodes")), placed_(nodes_.size(), -1) {}

  scene::Scene read() {
    addNodes();
    addCameras();
    addLights();
    addMeshes();
    addMaterials();
    return std::move(scene_);
  }

 private:
  /// A node of the scene and the mesh that it has.
  struct Wearer {
    int node;
    int mesh;
  };

  void requireRoom(const Field& where, size_t nodes, size_t parts) {
    partCount_ += parts;
    if (scene_.nodes.size() + nodes <= kMostNodes && partCount_ <= kMostParts) return;
    throw Error("gltf.too_large", fmt::format("{}: takes the file past {} nodes or {} placed primitives; join some",
                                              where.where(), kMostNodes, kMostParts));
  }

  int add(scene::Node node, const Field& where) {
    const Mat4 world = node.parent < 0 ? node.transform : world_[node.parent] * node.transform;
    for (int c = 0; c < 4; ++c) {
      if (!glm::all(glm::lessThan(glm::abs(world[c]), Vec4(1e12F))))
        where.fail("its place or its scale in the world is not finite, or is far too large");
    }
    world_.push_back(world);
    scene_.nodes.push_back(std::move(node));
    return static_cast<int>(scene_.nodes.size()) - 1;
  }

  [[nodiscard]] int namedRoot() const {
    const auto found =
        std::ranges::find(nodes_, options_.root, [](const Field& node) { return node["name"].text(""); });
    if (found == nodes_.end()) file_.root()["nodes"].fail(fmt::format("has none named \"{}\"", options_.root));
    return static_cast<int>(found - nodes_.begin());
  }

  void addNodes() {
    requireRoom(file_.root()["nodes"], nodes_.size(), 0);
    std::vector<int> parents;
    const std::vector<std::vector<int>> children = childrenOf(nodes_, parents);
    std::vector<int> waiting = options_.root.empty() ? rootsOf(file_, parents) : std::vector{namedRoot()};
    std::reverse(waiting.begin(), waiting.end());
    while (!waiting.empty()) {
      const int n = waiting.back();
      waiting.pop_back();
      if (placed_[n] >= 0) continue;
      const Field& field = nodes_[n];
      scene::Node node;
      node.name = field["name"].text("");
      node.parent = parents[n] < 0 ? -1 : placed_[parents[n]];
      node.transform = transformOf(field);
      if (const Field piece = extra(field, "piece"); piece.isText()) node.piece = piece.text();
      if (const Field role = extra(field, "role"); role.isText()) node.role = role.text();
      if (isOurs_) node.sockets = extra(field, "sockets").each(scene::readSocket);
      placed_[n] = add(std::move(node), field);
      waiting.insert(waiting.end(), children[n].rbegin(), children[n].rend());
      shown_.push_back(n);
    }
    std::ranges::sort(shown_);
  }

  /// The node's name, or else its camera's or its light's, or else one that is made up.
  [[nodiscard]] std::string nameOf(int n, const Field& data, std::string_view kind, size_t earlier) const {
    const std::string& name = scene_.nodes[placed_[n]].name;
    return name.empty() ? data["name"].text(fmt::format("{}_{}", kind, earlier + 1)) : name;
  }

  void addCameras() {
    std::vector<std::pair<int, int>> order;
    for (const int n : shown_) {
      if (const Field index = nodes_[n]["camera"])
        order.emplace_back(indexIn(index, file_.list("cameras").size(), "cameras"), n);
    }
    std::ranges::sort(order);
    for (const auto& [index, n] : order) {
      const Field& data = file_.list("cameras")[index];
      scene::Camera camera = readCamera(data, nodes_[n]);
      camera.name = nameOf(n, data, "camera", scene_.cameras.size());
      camera.frame = rigid(world_[placed_[n]]);
      for (const Field& name : extra(nodes_[n], "without").oneOrMore()) {
        const std::vector<int>& named = nodesNamed(name.text());
        if (named.empty()) file_.warn("gltf.no_node", name, fmt::format("no node is named \"{}\"", name.text()));
        requireRoom(name, 0, named.size());
        camera.unseen.insert(camera.unseen.end(), named.begin(), named.end());
      }
      scene_.cameras.push_back(std::move(camera));
    }
  }

  const std::vector<int>& nodesNamed(const std::string& name) {
    if (byName_.empty()) {
      for (const int n : shown_) byName_[scene_.nodes[placed_[n]].name].push_back(placed_[n]);
    }
    return byName_[name];
  }

  void addLights() {
    const std::vector<Field> lights = file_.root()["extensions"][kLights]["lights"].items();
    for (const int n : shown_) {
      const Field use = nodes_[n]["extensions"][kLights];
      if (!use) continue;
      const Field& data = lights[indexIn(use["light"], lights.size(), "lights")];
      scene::Light light = readLight(data, nodes_[n]);
      light.name = nameOf(n, data, "light", scene_.lights.size());
      light.frame = rigid(world_[placed_[n]]);
      scene_.lights.push_back(std::move(light));
    }
  }

  /// A skin is placed by its joints alone, so they undo its node's transform.
  Pose poseOf(int n, const Field& mesh) {
    Pose pose;
    const Field weights = nodes_[n]["weights"] ? nodes_[n]["weights"] : mesh["weights"];
    pose.weights = weights.each([](const Field& weight) { return weight.number(); });
    if (!nodes_[n]["skin"]) return pose;
    const Field& skin = file_.item("skins", nodes_[n]["skin"]);
    const std::vector<Field> joints = skin["joints"].items();
    requireRoom(skin, 0, joints.size());
    const Field bound = skin["inverseBindMatrices"];
    pose.joints = bound ? readAccessor<Mat4>(file_, bound) : std::vector(joints.size(), Mat4(1));
    if (pose.joints.size() < joints.size()) bound.fail("has fewer matrices than the skin has joints");
    pose.joints.resize(joints.size());
    const Mat4 undo = inverseOf(world_[placed_[n]]);
    for (size_t j = 0; j < joints.size(); ++j) {
      const int joint = placed_[indexIn(joints[j], nodes_.size(), "nodes")];
      if (joint < 0) joints[j].fail("names a node that is not in the scene");
      pose.joints[j] = undo * world_[joint] * pose.joints[j];
    }
    return pose;
  }

  /// A scale of 0 is how glTF hides a thing, and such a transform has no inverse to trace rays with.
  [[nodiscard]] bool isFlattened(int node) const { return std::abs(glm::determinant(Mat3(world_[node]))) < 1e-30F; }

  void addMeshes() {
    MeshReader reader(file_);
    std::map<std::pair<int, int>, int> known;  // By the file's mesh and the node that poses it, if one does.
    std::vector<int> firstUsers;
    for (const int n : shown_) {
      const Field& node = nodes_[n];
      if (!node["mesh"]) continue;
      const int index = indexIn(node["mesh"], file_.list("meshes").size(), "meshes");
      if (isFlattened(placed_[n])) continue;
      const auto [found, isNew] = known.try_emplace({index, node["skin"] || node["weights"] ? n : -1}, known.size());
      if (isNew) {
        reader.announce(file_.list("meshes")[index]);
        firstUsers.push_back(n);
      }
      if (const Field instances = node["extensions"][kInstancing]["attributes"]) {
        addInstances(instances, {placed_[n], found->second});
      } else {
        wearers_.push_back({placed_[n], found->second});
      }
    }
    for (const int n : firstUsers) {
      const Field& mesh = file_.item("meshes", nodes_[n]["mesh"]);
      meshes_.push_back(reader.read(mesh, options_.isAModel ? Pose() : poseOf(n, mesh)));
    }
  }

  void addInstances(const Field& attributes, Wearer parent) {
    const auto members = attributes.members();
    const size_t count = members.empty() ? 1 : countOf(file_, members.front().second);
    requireRoom(attributes, count, 0);
    const auto read = [&]<class Value>(std::string_view name, Value fallback) {
      return attributes[name] ? readAccessor<Value>(file_, attributes[name], count) : std::vector(count, fallback);
    };
    const std::vector<Vec3> places = read("TRANSLATION", Vec3(0));
    const std::vector<Vec4> turns = read("ROTATION", Vec4(0, 0, 0, 1));
    const std::vector<Vec3> scales = read("SCALE", Vec3(1));
    const std::string name = scene_.nodes[parent.node].name;
    for (size_t i = 0; i < count; ++i) {
      const int node = add({name, parent.node, composed(places[i], turns[i], scales[i])}, attributes);
      if (!isFlattened(node)) wearers_.push_back({node, parent.mesh});
    }
  }

  void addMaterials() {
    for (const Wearer& wearer : wearers_) requireRoom(file_.root()["nodes"], 0, meshes_[wearer.mesh].slots.size());
    std::map<int, int> renamed;
    std::vector<Field> used;
    for (const GltfMesh& mesh : meshes_) {
      for (const MeshSlot& slot : mesh.slots) {
        if (!renamed.try_emplace(slot.material, used.size()).second) continue;
        used.push_back(slot.material < 0 ? Field() : file_.list("materials")[slot.material]);
      }
    }
    scene_.materials = readMaterials(file_, used);
    if (options_.isAModel && renamed.contains(-1)) scene_.materials[renamed.at(-1)] = plainGrey();
    LampBodies lamps(scene_);
    for (const Wearer& wearer : wearers_) {
      scene::Node& node = scene_.nodes[wearer.node];
      node.mesh = meshes_[wearer.mesh].mesh;
      for (const MeshSlot& slot : meshes_[wearer.mesh].slots) {
        const geometry::Bounds bounds = slot.bounds.transformed(world_[wearer.node]);
        const int material = renamed.at(slot.material);
        node.materials.push_back(isOurs_ ? material : lamps.materialFor(node, material, bounds));
      }
    }
  }

  GltfFile& file_;
  const GltfOptions& options_;
  bool isOurs_;
  const std::vector<Field>& nodes_;
  std::vector<int> placed_;  ///< Where each of the file's nodes is in the scene, or -1.
  std::vector<int> shown_;   ///< The file's nodes that are in the scene, in the file's order.
  scene::Scene scene_;
  std::vector<Mat4> world_;  ///< For each of the scene's nodes.
  std::unordered_map<std::string, std::vector<int>> byName_;
  std::vector<GltfMesh> meshes_;
  std::vector<Wearer> wearers_;
  size_t partCount_ = 0;
};

}  // namespace

scene::Scene readGltf(std::string_view bytes, const std::string& source, const AssetSource& beside, Warnings& warnings,
                      const GltfOptions& options) {
  GltfFile file(bytes, source, beside, warnings, options.isAModel);
  checkExtensions(file);
  scene::Scene scene = Reader(file, options).read();
  scene.credits = creditsOf(file);
  if (isOurs(file) && file.root()["scene"]) readExtras(file.item("scenes", file.root()["scene"]), scene);
  return scene;
}

}  // namespace backlot::formats
