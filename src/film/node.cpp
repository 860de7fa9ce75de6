#include "film/node.h"

#include <fmt/core.h>

#include <algorithm>

namespace backlot::film {
namespace {

constexpr int kMostCopies = 10'000;
constexpr size_t kMostNodes = 100'000;

int parentOf(const Field& on, const scene::Scene& scene) {
  if (!on) return -1;
  const auto found = std::ranges::find(scene.nodes, on.text(), &scene::Node::name);
  if (found != scene.nodes.end()) return static_cast<int>(found - scene.nodes.begin());
  Names known;
  for (const scene::Node& node : scene.nodes) known.push_back(node.name);
  on.failUnknown("element or earlier node", on.text(), known);
}

/// Its materials are those of the scene from `firstMaterial` on.
Body addParts(scene::Scene& scene, const scene::Scene& parts, const std::string& name, int parent, int firstMaterial) {
  const auto root = static_cast<int>(scene.nodes.size());
  for (scene::Node node : parts.nodes) {
    node.name.insert(0, name);
    node.parent = node.parent < 0 ? parent : root + node.parent;
    for (int& material : node.materials) material += firstMaterial;
    scene.nodes.push_back(std::move(node));
  }
  return {root, static_cast<int>(scene.nodes.size())};
}

}  // namespace

Node::Placing::Placing(const Field& field, const Reader& reader)
    : at(motionIn(field, "at", Sort::Point, reader)),
      turn(motionIn(field, "turn", Sort::Triple, reader)),
      scale(motionIn(field, "scale", Sort::Triple, reader)),
      tint(motionIn(field, "tint", Sort::Color, reader)) {}

Node::Node(const Field& field, Workshop& workshop, const Reader& reader)
    : id_(field["id"].slug()), hasLife_(field["life"]) {
  const Field life = field["life"];
  life.allowOnly("at seconds until every times");
  life_ = reader.clock.span(life, {0, kLongestFilmS});
  if (life["every"]) repeat_ = readRepeat(life, reader.clock);
  if (life["every"] && !(life_.seconds() <= repeat_.everyS)) life_.untilS = life_.atS + repeat_.everyS;
  const Reader own{
      reader.clock.within({life_.atS, std::max(std::min(life_.untilS, reader.clock.lengthS()), life_.atS)}),
      reader.dice};
  placing_ = {field, own};
  role_ = readRole(field, workshop, own);

  Names ids;
  readCopies(field["copies"], own, ids);
  scene::Scene& scene = workshop.scene;
  if (scene.nodes.size() + copies_.size() * role_.parts.nodes.size() > kMostNodes)
    field.fail(fmt::format("brings the scene to more than {} parts, which is the limit", kMostNodes));
  if (!role_.existing && std::ranges::count(scene.nodes, id_, &scene::Node::name) > 0)
    field["id"].fail("is that of one of the set's elements; give the node another");
  const int parent = parentOf(field["on"], scene);
  const auto firstMaterial = static_cast<int>(scene.materials.size());
  scene::addCredits(scene.credits, role_.parts.credits);
  for (size_t i = 0; i < copies_.size(); ++i) {
    const bool addsMaterials = i == 0 || !role_.sharesMaterials;
    const int materials = addsMaterials ? static_cast<int>(scene.materials.size()) : firstMaterial;
    if (addsMaterials) std::ranges::copy(role_.parts.materials, std::back_inserter(scene.materials));
    Copy& copy = copies_[i];
    copy.body = role_.existing ? *role_.existing : addParts(scene, role_.parts, ids[i], parent, materials);
    copy.body.startS = life_.atS + copy.lagS;
    scene.nodes[copy.body.root].moves |= role_.moves || hasLife_ || placing_.changes() || copy.own.changes();
  }
  role_.parts = {};
}

void Node::readCopies(const Field& field, const Reader& reader, Names& ids) {
  if (!field) {
    copies_.push_back({.scope = Scope(reader.dice)});
    ids.push_back(id_);
    return;
  }
  field.allowOnly("count staggerS let each");
  Names own;
  for (int i = 0, count = field["count"].wholeIn(0, kMostCopies, 0); i < count; ++i) own.push_back(std::to_string(i));
  for (const auto& [id, copy] : field["each"].members()) {
    if (id.empty() || id != slugOf(id)) copy.fail("is not an id; use lower-case letters, digits and underscores");
    if (own.size() > kMostCopies) field.fail(fmt::format("makes more than {} copies, which is the limit", kMostCopies));
    if (!contains(own, id)) own.push_back(id);
  }
  const NamedFormulas lets = readNamedFormulas(field["let"]);
  const double staggerS = reader.clock.length(field["staggerS"], 0, 0);
  for (const std::string& id : own) {
    const Field each = field["each"][id];
    each.allowOnly("at turn scale tint hidden note");
    const auto index = static_cast<float>(copies_.size());
    Copy copy{{}, Scope(reader.dice[id]), index * staggerS, {each, reader[id]}, each["hidden"].flag()};
    copy.scope.set("i", index);
    copy.scope.set("n", static_cast<float>(own.size()));
    for (const auto& [name, formula] : lets) copy.scope.set(name, formula(copy.scope));
    copies_.push_back(std::move(copy));
    ids.push_back(id_ + "." + id);
  }
}

std::vector<Body> Node::bodies() const {
  std::vector<Body> all;
  for (const Copy& copy : copies_) all.push_back(copy.body);
  return all;
}

void Node::place(const Copy& copy, Take& take, const Now& now) const {
  constexpr float kLeastScale = 1e-4F;  // A thing with no size has no normals.
  const auto valueOf = [&](Motion Placing::*motion, Vec3 own) {
    return (copy.own.*motion).at(now, (placing_.*motion).at(now, own));
  };
  std::vector<scene::Node>& nodes = take.scene.nodes;
  if (!role_.existing) take.things.placed = copy.body.root;
  if (!role_.existing || placing_.at || placing_.turn || placing_.scale) {
    const Vec3 scale = valueOf(&Placing::scale, role_.scale);
    nodes[copy.body.root].transform =
        placement(valueOf(&Placing::at, role_.atM), valueOf(&Placing::turn, role_.turnDeg),
                  glm::mix(scale, Vec3(kLeastScale), glm::lessThan(glm::abs(scale), Vec3(kLeastScale))));
  }
  if (!placing_.tint && !copy.own.tint) return;
  const Vec3 tint = glm::max(valueOf(&Placing::tint, nodes[copy.body.root].tint), 0.0F);
  for (scene::Node& node : copy.body.nodesIn(take.scene)) node.tint = tint;
}

void Node::play(Phase phase, Take& take, double timeS) const {
  if (phase != kPose && role_.acts[phase].empty()) return;
  for (const Copy& copy : copies_) {
    const double ownS = repeat_.timeAt(timeS - copy.lagS);
    const Now now{std::max(ownS - life_.atS, 0.0), &copy.scope, &take.things};
    // With no life of its own, a copy that lags waits where it starts.
    const bool isThere = !copy.isHidden && ownS < life_.untilS && (ownS >= life_.atS || !hasLife_);
    if (phase == kPose) place(copy, take, now);
    if (phase == kPose && !isThere) copy.body.hide(take.scene);
    if (phase != kPose && !isThere) continue;
    for (const Act& act : role_.acts[phase]) act(take, copy.body, now);
  }
}

}  // namespace backlot::film
