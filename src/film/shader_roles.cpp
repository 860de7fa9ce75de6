// The nodes that a shader draws: effect planes, solids, passes, and surfaces over other nodes.
#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <regex>

#include "film/drawn_roles.h"
#include "film/flat.h"
#include "film/shading.h"

namespace backlot::film {
namespace {

using scene::PassStage;
using shader::Use;

Role withChannels(Role role, const Shading& shading) {
  std::ranges::copy(shading.channels, std::back_inserter(role.channels));
  return role;
}

/// Puts the shader on each of the node's materials, or on those that are named.
void wear(Role& role, const Shading& shading, Names only = {}) {
  const bool cutsOut = shading.plain.cutsOut();
  role.sharesMaterials = false;
  role.acts[kShine].emplace_back([=, only = std::move(only)](Take& take, const Body& body, const Now& now) {
    const shader::SharedShader shader = shading.at(take, body, now);
    for (const scene::Node& node : body.nodesIn(take.scene)) {
      for (const int index : node.materials) {
        scene::Material& material = take.scene.materials[index];
        if (!only.empty() && !contains(only, material.name)) continue;
        material.shader = shader;
        if (cutsOut) material.alphaMode = scene::AlphaMode::Blend;
      }
    }
  });
}

Field without(const Field& node, std::initializer_list<const char*> keys, const Json& more = Json::object()) {
  Json json = node.json();
  for (const char* key : keys) json.erase(key);
  json.update(more);
  return {std::move(json), node.where()};
}

}  // namespace

Role effectRole(const Field& node, Workshop& workshop, const Reader& reader) {
  Flat flat(node, workshop, reader, "effect params textures sizePx opaque", {});
  Shading shading(node, shaderNamed(node["effect"], workshop.stock.sources), Use::Effect, true, workshop.stock, reader);
  const Vec2 size = readSizePx(node["sizePx"], workshop.stock.screen.sizePx);
  shading.plain.set("iResolution", {size.x, size.y, 1});
  flat.add("effect", [=, isOpaque = node["opaque"].flag()](const Take& take, const Body& body, const Now& now) {
    return Flat::Look{{.effect = shading.at(take, body, now), .isOpaque = isOpaque}, {Vec2(0), size}};
  });
  if (node["padPx"] || node["resolution"])
    node.fail(
        R"(is an effect, which is drawn at each pixel and has no "padPx" or "resolution"; give it a larger "sizePx")");
  return withChannels(std::move(flat).finish({size}), shading);
}

/// It is read as a box of its bounds, for its material and for what frames it or walks round it.
Role solidRole(const Field& node, Workshop& workshop, const Reader& reader) {
  node.allowOnly(fmt::format("{} sdf params textures sizeM cells material", kNodeKeys));
  const Field given = node["sizeM"];
  const Vec3 sizeM = given.isList() ? given.vec3() : Vec3(given.number(1));
  if (smallest(sizeM) < 1e-3F || largest(sizeM) > 1e4F) given.fail("must be from 0.001 to 10000 each way");
  const shader::Source source = shaderNamed(node["sdf"], workshop.stock.sources);
  const Shading distance(node, source, Use::Distance, false, workshop.stock, reader, true);
  const Shading skin(node, source, Use::SolidSkin, false, workshop.stock, reader);
  Role role =
      readRole(without(node, {"sdf", "params", "textures", "sizeM", "cells"}, {{"shape", "box"}, {"size", {1, 1, 1}}}),
               workshop, reader);
  role.piece = nullptr;
  role.channels.clear();
  scene::Node& root = role.parts.nodes.front();
  geometry::Mesh box = *root.mesh;
  const geometry::Bounds bounds = geometry::boundsOf(box);
  const Vec3 scale = sizeM / bounds.size();
  root.mesh = geometry::share(geometry::transformed(box, placement(-scale * bounds.middle(), Vec3(0), scale)));
  root.role = "solid";
  role.moves = true;
  wear(role, skin);
  role.acts[kShine].emplace_back(
      [=, cells = node["cells"].wholeIn(8, 320, scene::Solid().cells)](Take& take, const Body& body, const Now& now) {
        take.scene.nodes[body.root].solid =
            std::make_shared<scene::Solid>(scene::Solid{distance.at(take, body, now), cells});
      });
  return withChannels(std::move(role), skin);
}

Role passRole(const Field& node, Workshop& workshop, const Reader& reader) {
  static constexpr std::array<Named<PassStage>, 3> kStages{
      {{"opaque", PassStage::Opaque}, {"light", PassStage::Light}, {"seen", PassStage::Seen}}};
  node.allowOnly("id note at turn scale life on pass stage params textures opacity into resolution");
  const shader::Source source = shaderNamed(node["pass"], workshop.stock.sources);
  std::smatch pragma;
  const Field own = std::regex_search(source.text, pragma, std::regex(R"(#pragma stage\((\w{1,20})\))"))
                        ? Field(pragma.str(1), source.name + ": #pragma stage")
                        : Field();
  const scene::Pass plain{.name = node["id"].text(),
                          .stage = (node["stage"] ? node["stage"] : own).choice(kStages, PassStage::Seen),
                          .into = node["into"] ? node["into"].slug() : "",
                          .scale = node["resolution"].numberIn(1e-3F, 1, 1)};
  if (contains(keysOf(scene::kFinishes), plain.name))
    node["id"].fail("is that of one of the engine's own steps; give the pass another");
  if (node["resolution"] && !node["into"]) node["resolution"].fail(R"(is for a pass that draws "into" a buffer)");
  const Shading shading(node, source, Use::Pass, plain.stage == PassStage::Seen, workshop.stock, reader);
  Role role{.parts = {.nodes = {{.role = "pass"}}}};
  role.channels = {{"opacity", Sort::Number, Vec3(1)}};
  role.acts[kShine].emplace_back(
      [=, opacity = motionIn(node, "opacity", Sort::Number, reader)](Take& take, const Body& body, const Now& now) {
        scene::Pass pass = plain;
        pass.shader = shading.at(take, body, now);
        pass.opacity = saturate(opacity.number(take.held(now), 1));
        if (pass.opacity > 0) take.scene.screen.passes.push_back(std::move(pass));
      });
  return withChannels(std::move(role), shading);
}

Role surfacedRole(const Field& node, Workshop& workshop, const Reader& reader) {
  const Shading shading(node, shaderNamed(node["surface"], workshop.stock.sources), Use::Surface, false, workshop.stock,
                        reader, static_cast<bool>(node["piece"]));
  Json rest = Json::object();
  for (const auto& [name, value] : node["params"].members()) {
    if (!shading.hasParam(name)) rest["params"][name] = value.json();
  }
  Role role = readRole(without(node, {"surface", "surfaceOn", "params", "textures"}, rest), workshop, reader);
  const scene::Scene& holder = role.existing ? workshop.scene : role.parts;
  Names worn;
  for (const scene::Node& one : role.existing ? role.existing->nodesIn(workshop.scene) : std::span(role.parts.nodes)) {
    for (const int index : one.mesh ? one.materials : std::vector<int>()) worn.push_back(holder.materials[index].name);
  }
  if (worn.empty()) node["surface"].fail("is for a node that has a mesh");
  for (const Field& name : node["surfaceOn"].oneOrMore()) {
    if (!contains(worn, name.text())) name.failUnknown("material", name.text(), worn);
  }
  wear(role, shading, node["surfaceOn"].texts());
  return withChannels(std::move(role), shading);
}

}  // namespace backlot::film
