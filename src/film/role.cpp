#include "film/role.h"

#include <fmt/core.h>

#include "film/acts.h"
#include "film/drawn_roles.h"
#include "film/falls.h"
#include "film/mannequin.h"
#include "film/shape.h"
#include "kit/restyle.h"
#include "model/model_file.h"
#include "prop/package.h"

namespace backlot::film {
namespace {

void allow(const Field& node, std::string_view keys) { node.allowOnly(fmt::format("{} {}", kNodeKeys, keys)); }

Body elementBody(const Field& id, const Location& location) {
  Names known;
  for (const set::Element& element : location.set.elements) known.push_back(element.id);
  if (!contains(known, id.text())) id.failUnknown("element", id.text(), known);
  const std::vector<scene::Node>& nodes = location.dressed.unlit().nodes;
  Body body{location.dressed.nodeOf(id.text())};
  for (body.end = body.root + 1; body.end < std::ssize(nodes) && nodes[body.end].parent >= 0;) ++body.end;
  return body;
}

Role pieceRole(const Field& node, Workshop& workshop, const Reader& reader) {
  allow(node, "piece params variant label material materials joints strength color");
  const kit::Catalog& catalog = workshop.stock.sources.catalog();
  kit::PieceSpec spec{.ref = catalog.resolve(node["piece"]),
                      .label = node["label"].text(""),
                      .variant = node["variant"].wholeIn(0, 1'000'000, 0)};
  for (const auto& [name, value] : node["params"].members()) spec.params[name] = value.number();
  kit::requireParams(catalog.recipes().at(spec.ref), spec.params, node);
  kit::Piece piece = kit::buildPiece(spec, catalog.recipes(), workshop.stock.sources.assets());
  if (node["material"])
    piece = kit::restyled(std::move(piece), catalog.recipes().at(spec.ref), kit::readRestyling(node["material"]));
  kit::Palette palette = workshop.palette();
  catalog.completePalette(palette, spec.ref, Dice());

  Role role{.piece = std::make_shared<kit::Piece>(std::move(piece))};
  kit::addUnlitPiece(role.parts, {.piece = spec.ref, .role = catalog.recipes().at(spec.ref).role}, *role.piece,
                     palette);
  addMaterials(role, node["materials"], role.parts.materials, reader);
  addJoints(role, node["joints"], *role.piece, catalog.recipes().family(spec.ref), reader);
  if (role.piece->lamps.empty()) return role;
  role.sharesMaterials = false;
  role.acts[kShine].emplace_back(
      [palette, lamp = role.piece, dimmer = Dimmer(node, reader)](Take& take, const Body& body, const Now& now) {
        kit::lightPiece(take.scene, body.root, worldOf(take.scene, body.root), *lamp, palette, dimmer.at(now, {}),
                        take.staging);
      });
  return role;
}

scene::Scene sceneOfModel(const Path& path, std::optional<float> heightM, Stock& stock) {
  Warnings warnings;
  model::Model model = model::readModelFile(path, {}, warnings).model;
  for (Warning& warning : warnings) stock.warn(std::move(warning));
  if (model.mesh.normals.empty()) model.mesh = geometry::withNormals(model.mesh);
  if (heightM) {
    const geometry::Bounds bounds = geometry::boundsOf(model.mesh);
    const float scale = *heightM / std::max(bounds.size().y, 1e-6F);
    model.mesh = geometry::transformed(model.mesh, placement(-scale * bounds.base(), Vec3(0), Vec3(scale)));
  }
  scene::Scene scene{.materials = std::move(model.materials), .credits = model.credits};
  scene::Node& root =
      scene.nodes.emplace_back(scene::Node{.mesh = geometry::share(std::move(model.mesh)), .role = "model"});
  for (int slot = 0; slot < std::ssize(scene.materials); ++slot) root.materials.push_back(slot);
  return scene;
}

Role modelRole(const Field& node, Workshop& workshop, const Reader& reader) {
  allow(node, "model heightM materials");
  const Path path = pathIn(workshop.stock.sources.root / "assets", node["model"]);
  const auto heightM = node["heightM"] ? std::optional(node["heightM"].numberIn(1e-3F, 1e4F)) : std::nullopt;
  scene::Scene& read = workshop.stock.files[fmt::format("{} {}", heightM.value_or(0), path.string())];
  if (read.nodes.empty()) read = sceneOfModel(path, heightM, workshop.stock);
  Role role{.parts = read};
  addMaterials(role, node["materials"], role.parts.materials, reader);
  return role;
}

Role propRole(const Field& node, Workshop& workshop, const Reader& reader) {
  allow(node, "prop drop float materials");
  const Path path = pathIn(workshop.stock.sources.root, node["prop"]);
  scene::Scene& read = workshop.stock.files[path];
  if (read.nodes.empty()) read = prop::sceneOf(prop::readPackage(path));
  Role role{.parts = read};
  role.parts.nodes.front().name.clear();
  role.parts.nodes.front().role = "prop";
  addMaterials(role, node["materials"], role.parts.materials, reader);
  role.moves = node["drop"] || node["float"];
  if (role.moves) role.acts[kPose].push_back(workshop.falls.add(node, role.parts.nodes.front().body, reader.clock));
  return role;
}

/// Another set, as scenery with its lamps lit. The sky and the air stay the scene's.
Role setRole(const Field& node, Workshop& workshop, const Reader& /*reader*/) {
  allow(node, "set lighting without");
  const Location& other = *workshop.borrowed.emplace_back(workshop.stock.location(node["set"]));
  Role role{.parts = other.dressed.unlit()};
  other.dressed.lightLamps(role.parts, other.set.preset(node["lighting"].text("")));
  std::vector<scene::Node>& nodes = role.parts.nodes;
  for (const Field& id : node["without"].oneOrMore()) elementBody(id, other).hide(role.parts);
  for (scene::Node& part : nodes) {
    part.name.insert(0, ".");
    ++part.parent;
  }
  nodes.insert(nodes.begin(), {.role = "set"});
  std::erase_if(role.parts.lights, [](const scene::Light& light) { return light.kind == scene::LightKind::Portal; });
  role.acts[kShine].push_back(lightsAct(role.parts.lights));
  return role;
}

/// What stands on an element, and on that, goes with it.
Act carryAct(const set::Element& element, Workshop& workshop) {
  const Location& location = *workshop.location;
  Names carriers{element.id};
  std::vector<int> carried;
  for (size_t next = 0; next < carriers.size(); ++next) {
    for (const set::Element& other : location.set.elements) {
      if (other.on != carriers[next] || contains(carriers, other.id)) continue;
      carriers.push_back(other.id);
      workshop.scene.nodes[carried.emplace_back(location.dressed.nodeOf(other.id))].moves = true;
    }
  }
  return [carried, undone = inverseOf(element.frame())](Take& take, const Body& body, const Now& /*now*/) {
    const Mat4 moved = take.scene.nodes[body.root].transform * undone;
    for (const int node : carried) take.scene.nodes[node].transform = moved * take.scene.nodes[node].transform;
  };
}

Role elementRole(const Field& node, Workshop& workshop, const Reader& reader) {
  node.allowOnly("id note element at turn scale tint life materials joints strength color");
  if (workshop.location == nullptr) node["element"].fail("names an element, and the scene has no set");
  Location& location = *workshop.location;
  const Body body = elementBody(node["element"], location);
  const set::Element& element = *location.set.element(node["element"].text());
  Role role{.existing = body,
            .atM = element.originM,
            .turnDeg = {0, element.yawDeg, 0},
            .scale = Vec3(element.scale),
            .piece = std::make_shared<kit::Piece>(location.store.piece(element.piece))};
  const std::vector<int>& worn = workshop.scene.nodes[body.root].materials;
  addMaterials(role, node["materials"],
               std::span(workshop.scene.materials).subspan(worn.empty() ? 0 : worn.front(), worn.size()), reader);
  addJoints(role, node["joints"], *role.piece, location.set.recipes.family(element.piece.ref), reader);
  if (node["at"] || node["turn"] || node["scale"]) role.acts[kPose].push_back(carryAct(element, workshop));
  const Dimmer dimmer(node, reader);
  if (dimmer && role.piece->lamps.empty())
    node.fail(fmt::format(R"(has a "strength" or a "color", and {} is not a lamp; "tint" colours it)", element.id));
  if (role.piece->lamps.empty()) return role;
  role.acts[kPose].emplace_back([dimmer, id = element.id](Take& take, const Body& own, const Now& now) {
    auto& lamps = take.preset.practicals;
    auto lamp = std::ranges::find(lamps, id, [](const auto& one) { return one.first; });
    if (lamp == lamps.end()) lamp = lamps.emplace(lamp, id, kit::Burn{.strength = 0});
    lamp->second = take.scene.nodes[own.root].mesh ? dimmer.at(now, lamp->second) : kit::Burn{.strength = 0};
  });
  return role;
}

Role lightRole(const Field& node, Workshop& /*workshop*/, const Reader& reader) {
  using scene::Light;
  using scene::LightKind;
  struct Dial {
    float Light::*field;
    float most;
  };
  static constexpr std::array<Named<LightKind>, 3> kKinds{
      {{"point", LightKind::Point}, {"spot", LightKind::Spot}, {"sun", LightKind::Sun}}};
  static constexpr std::array<Named<Dial>, 5> kDials{{{"intensity", {&Light::intensity, 1e6F}},
                                                      {"radiusM", {&Light::radiusM, 100}},
                                                      {"rangeM", {&Light::rangeM, 1e4F}},
                                                      {"angleDeg", {&Light::angleDeg, 179}},
                                                      {"softness", {&Light::softness, 1}}}};
  allow(node, "light aim color intensity radiusM rangeM angleDeg softness shadows");
  const LightKind kind = node["light"].choice(kKinds);
  const Light plain{
      .kind = kind, .angleDeg = kind == LightKind::Spot ? 45.0F : 1.0F, .castsShadows = node["shadows"].flag(true)};
  std::array<Motion, kDials.size()> dials;
  for (size_t i = 0; i < dials.size(); ++i) dials[i] = motionIn(node, kDials[i].first, Sort::Number, reader);
  Role role{.parts = {.nodes = {{.role = "light"}}}};
  for (const auto& [name, dial] : kDials) {
    const bool isOfIt = kind == LightKind::Spot || name == (kind == LightKind::Sun ? "angleDeg" : "radiusM");
    if (isOfIt && name != "intensity" && name != "rangeM")
      role.channels.push_back({std::string(name), Sort::Number, Vec3(plain.*dial.field)});
  }
  role.acts[kShine].emplace_back(
      [=, aim = motionIn(node, "aim", Sort::Point, reader), color = motionIn(node, "color", Sort::Color, reader)](
          Take& take, const Body& body, const Now& now) {
        Light& light = take.scene.lights.emplace_back(plain);
        const Mat4 world = worldOf(take.scene, body.root);
        light.name = take.scene.nodes[body.root].name;
        light.frame = lookingAt(world[3], aim ? aim.at(now) : transformPoint(world, {0, -1, 0}));
        light.color = glm::max(color.at(now, light.color), 0.0F) * take.scene.nodes[body.root].tint;
        for (size_t i = 0; i < dials.size(); ++i) {
          float& value = light.*kDials[i].second.field;
          value = std::clamp(dials[i].number(now, value), 0.0F, kDials[i].second.most);
        }
        light.intensity *= kPi;  // As a piece's lamp: at 1, white a metre away is white.
      });
  return role;
}

}  // namespace

void Body::hide(scene::Scene& scene) const {
  for (scene::Node& node : nodesIn(scene)) {
    node.mesh = nullptr;
    node.layer = nullptr;
    node.lods.clear();
  }
}

Role readRole(const Field& node, Workshop& workshop, const Reader& reader) {
  using Read = Role (*)(const Field&, Workshop&, const Reader&);
  static constexpr std::array<Named<Read>, 19> kKinds{{{"surface", surfacedRole},
                                                       {"piece", pieceRole},
                                                       {"shape", shapeRole},
                                                       {"model", modelRole},
                                                       {"prop", propRole},
                                                       {"set", setRole},
                                                       {"element", elementRole},
                                                       {"light", lightRole},
                                                       {"mannequin", mannequinRole},
                                                       {"text", textRole},
                                                       {"headline", textRole},
                                                       {"html", htmlRole},
                                                       {"picture", pictureRole},
                                                       {"svg", svgRole},
                                                       {"photo", photoRole},
                                                       {"effect", effectRole},
                                                       {"sdf", solidRole},
                                                       {"pass", passRole},
                                                       {"pointer", pointerRole}}};
  for (const auto& [key, read] : kKinds) {
    if (node[key]) return read(node, workshop, reader);
  }
  allow(node, joined(keysOf(kKinds), " "));
  return {.parts = {.nodes = {{.role = "group"}}}};
}

}  // namespace backlot::film
