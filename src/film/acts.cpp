#include "film/acts.h"

#include <nlohmann/json.hpp>
#include <set>

#include "kit/inputs.h"

namespace backlot::film {
namespace {

using Change = std::function<void(scene::Material&, const Now&)>;

Change changeOf(const std::string& key, const Field& value, const Reader& reader) {
  for (const auto& [name, range] : kit::kNumberInputs) {
    if (name != key) continue;
    return [motion = Motion(value, Sort::Number, reader), range = range](scene::Material& material, const Now& now) {
      float& input = material.inputs.*range.input;
      input = std::clamp(motion.number(now, input), range.least, range.most);
      if (range.input == &surface::Principled::alpha) material.alphaMode = scene::AlphaMode::Blend;
    };
  }
  for (const auto& [name, input] : kit::kColorInputs) {
    if (name != key) continue;
    return [motion = Motion(value, Sort::Color, reader), input = input](scene::Material& material, const Now& now) {
      material.inputs.*input = glm::clamp(motion.at(now, material.inputs.*input), 0.0F, 1.0F);
    };
  }
  Names known = keysOf(kit::kColorInputs);
  std::ranges::copy(keysOf(kit::kNumberInputs), std::back_inserter(known));
  value.failUnknown("input", key, known);
}

std::optional<int> axisOf(const std::string& joint, const std::vector<kit::Part>& parts) {
  for (const kit::Part& part : parts) {
    if (part.joint == joint) return part.jointAxis;
    if (const std::optional<int> axis = axisOf(joint, part.parts)) return axis;
  }
  return std::nullopt;
}

/// Each is for the material of that name, or for all as `*`.
void addChanges(Role& role, std::vector<std::pair<std::string, Change>> changes) {
  if (changes.empty()) return;
  role.sharesMaterials = false;
  role.acts[kPose].emplace_back([changes = std::move(changes)](Take& take, const Body& body, const Now& now) {
    std::set<int> worn;
    for (const scene::Node& node : body.nodesIn(take.scene)) worn.insert(node.materials.begin(), node.materials.end());
    for (const auto& [name, change] : changes) {
      for (const int index : worn) {
        if (name == "*" || take.scene.materials[index].name == name) change(take.scene.materials[index], now);
      }
    }
  });
}

/// One for each input, in the object at `path`.
void addChannels(Role& role, std::string path, const surface::Principled& inputs) {
  role.moreChannels.emplace_back([path = std::move(path), inputs] {
    std::vector<Channel> all;
    all.reserve(kit::kColorInputs.size() + kit::kNumberInputs.size());
    for (const auto& [key, input] : kit::kColorInputs)
      all.push_back({path + "/" + std::string(key), Sort::Color, inputs.*input, true});
    for (const auto& [key, range] : kit::kNumberInputs)
      all.push_back({path + "/" + std::string(key), Sort::Number, Vec3(inputs.*range.input), true});
    return all;
  });
}

}  // namespace

void addMaterials(Role& role, const Field& field, std::span<const scene::Material> worn, const Reader& reader) {
  Names known;
  if (!worn.empty()) addChannels(role, "materials/*", worn.front().inputs);
  for (const scene::Material& material : worn) {
    // A model's names may have slashes in them, which a pointer escapes.
    addChannels(role, "materials" + (Json::json_pointer() / known.emplace_back(material.name)).to_string(),
                material.inputs);
  }
  std::vector<std::pair<std::string, Change>> changes;
  for (const auto& [name, inputs] : field.members()) {
    if (name != "*" && !contains(known, name)) field.failUnknown("material", name, known);
    for (const auto& [key, value] : inputs.members())
      changes.emplace_back(name, changeOf(key, value, reader[name][key]));
  }
  addChanges(role, std::move(changes));
}

void addMaterial(Role& role, const Field& field, const Reader& reader) {
  if (!role.parts.materials.empty()) addChannels(role, "material", role.parts.materials.front().inputs);
  std::vector<std::pair<std::string, Change>> changes;
  for (const auto& [key, value] : field.members()) {
    if (isAMovingInput(key, value)) changes.emplace_back("*", changeOf(key, value, reader["*"][key]));
  }
  addChanges(role, std::move(changes));
}

bool isAMovingInput(const std::string& key, const Field& value) {
  const bool isANumber = contains(keysOf(kit::kNumberInputs), key);
  return (isANumber && value.isText()) ||
         ((isANumber || contains(keysOf(kit::kColorInputs), key)) && (value.isObject() || value.isList()));
}

void addJoints(Role& role, const Field& field, const kit::Piece& piece, const std::vector<const kit::Recipe*>& recipes,
               const Reader& reader, int skipped) {
  struct Hinge {
    int node;
    Vec3 axes;  ///< 1 for each that it turns about.
    Motion turnDeg;
  };
  std::vector<Hinge> hinges;
  Names known;
  for (const kit::Limb& limb : std::span(piece.limbs).subspan(1)) {
    known.push_back(limb.joint);
    const bool isABall = sortOf(field[limb.joint]) != Sort::Number;
    const Sort sort = isABall ? Sort::Triple : Sort::Number;
    role.channels.push_back({"joints/" + limb.joint, sort, Vec3(0), true});
    if (!field[limb.joint]) continue;
    int axis = 1;
    for (const kit::Recipe* recipe : recipes) axis = axisOf(limb.joint, recipe->parts).value_or(axis);
    hinges.push_back({skipped + static_cast<int>(known.size()), isABall ? Vec3(1) : Mat3(1)[axis],
                      motionIn(field, limb.joint, sort, reader)});
  }
  for (const auto& [name, turn] : field.members()) {
    if (!contains(known, name)) field.failUnknown("joint", name, known);
  }
  if (hinges.empty()) return;
  role.moves = true;
  role.acts[kPose].emplace_back([hinges = std::move(hinges)](Take& take, const Body& body, const Now& now) {
    for (const Hinge& hinge : hinges)
      take.scene.nodes[body.root + hinge.node].transform *= placement(Vec3(0), hinge.axes * hinge.turnDeg.at(now));
  });
}

kit::Burn Dimmer::at(const Now& now, kit::Burn burn) const {
  burn.strength = std::max(strength_.number(now, burn.strength), 0.0F);
  if (color_) burn.color = glm::max(color_.at(now, burn.color.value_or(Vec3(1))), 0.0F);
  return burn;
}

Act lightsAct(std::vector<scene::Light> lights) {
  return [lights = std::move(lights)](Take& take, const Body& body, const Now& /*now*/) {
    const Mat4 world = worldOf(take.scene, body.root);
    for (scene::Light light : lights) {
      light.name.insert(0, take.scene.nodes[body.root].name + ".");
      light.frame = world * light.frame;
      take.scene.lights.push_back(std::move(light));
    }
  };
}

}  // namespace backlot::film
