#include "prop/definition.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "prop/mass.h"

namespace backlot::prop {
namespace {

using backlot::toJson;
using scene::Socket;

constexpr std::array<Named<bool>, 2> kStages{{{"draft", false}, {"prepared", true}}};
constexpr std::array<Named<bool>, 2> kMotions{{{"static", false}, {"dynamic", true}}};

scene::Physics readPhysics(const Field& field) {
  // The last four are worked out again at every save.
  field.allowOnly(
      "motion massKg friction restitution displacementScale volumeM3 centerOfMassM inertiaKgM2 inertiaRotationDeg");
  const scene::Physics usual;
  return {field["motion"].choice(kMotions, usual.isDynamic), field["massKg"].numberIn(kLeastMassKg, kMostMassKg),
          field["friction"].numberIn(0, 2, usual.friction), field["restitution"].numberIn(0, 1, usual.restitution),
          field["displacementScale"].numberIn(0, 10, usual.displacementScale)};
}

Colliders readColliders(const Field& list) {
  (void)list.items(1, kMostColliders);
  return list.each(readCollider);
}

std::vector<LodEntry> readLods(const Field& list) {
  std::vector<LodEntry> lods;
  for (const Field& field : list.items(1, kMostLods)) {
    field.allowOnly("node triangles minScreenHeight");
    const LodEntry lod{field["node"].text(), field["triangles"].wholeIn(1, 10'000'000),
                       field["minScreenHeight"].numberIn(0, 1)};
    if (!lods.empty() && lod.minScreenHeight >= lods.back().minScreenHeight)
      field["minScreenHeight"].fail(fmt::format("must be less than the one before, {}", lods.back().minScreenHeight));
    lods.push_back(lod);
  }
  return lods;
}

std::vector<Socket> readSockets(const Field& list) {
  std::vector<Socket> sockets;
  for (const Field& field : list ? list.items(0, kMostSockets) : std::vector<Field>()) {
    const Socket socket = scene::readSocket(field);
    if (socket.role != slugOf(socket.role))
      field["role"].fail("must be one word of lower-case letters, digits and underscores");
    if (socket.approaches.size() > kMostApproaches ||
        (socket.approaches.empty() && socket.kind != scene::SocketKind::Grip))
      field["approaches"].fail("must list 1 to 8 places to stand; only a grip may have none");
    for (size_t other = 0; other < sockets.size(); ++other) {
      if (const std::string why = crowdingOf(socket, sockets[other]); !why.empty())
        field.fail(fmt::format("{} socket {}", why, other));
    }
    sockets.push_back(socket);
  }
  return sockets;
}

/// To four figures, however small.
Json figures(float number) { return Json::parse(fmt::format("{:.4g}", number)); }

}  // namespace

std::string crowdingOf(const Socket& a, const Socket& b, float spareM) {
  constexpr float kTwoChairsM = 0.7F;
  constexpr float kOneLevelM = 0.02F;
  const Vec3 off = b.positionM - a.positionM;
  if (!a.isSurface() || !b.isSurface() || std::abs(off.y) > kOneLevelM + spareM) return "";
  const bool isOneSide = glm::dot(heading(a.yawDeg), heading(b.yawDeg)) > 0.99F;
  if (a.role == "setting" && b.role == "setting" && isOneSide && glm::length(off) < kTwoChairsM + spareM)
    return "leaves under 0.7 m for two chairs, from";
  const auto radiusOf = [](const Socket& one) {
    return one.sizeM.x > 0 ? std::min(one.sizeM.x, one.sizeM.y) / 2 : one.radiusM;
  };
  return glm::length(off) < radiusOf(a) + radiusOf(b) + spareM ? "overlaps" : "";
}

Definition readDefinition(const Field& document) {
  if (document["version"]) document.requireVersion();
  document.allowOnly("$schema version id name stage credits sizeM lods colliders sockets physics");
  Definition definition;
  definition.id = document["id"] ? document["id"].slug() : "prop";
  definition.name = document["name"].text(definition.id);
  definition.isPrepared = document["stage"].choice(kStages, false);
  definition.credits = scene::readCredits(document["credits"]);
  if (document["sizeM"]) definition.sizeM = document["sizeM"].vec3();
  definition.lods = readLods(document["lods"]);
  definition.colliders = readColliders(document["colliders"]);
  definition.sockets = readSockets(document["sockets"]);
  definition.physics = readPhysics(document["physics"]);
  return definition;
}

Json toJson(const Definition& definition) {
  Json json{{"version", kFormatVersion},
            {"id", definition.id},
            {"name", definition.name},
            {"stage", nameIn(kStages, definition.isPrepared)},
            {"credits", scene::toJson(definition.credits)},
            {"sizeM", toJson(definition.sizeM)}};
  for (const char* list : {"lods", "colliders", "sockets"}) json[list] = Json::array();
  for (const LodEntry& lod : definition.lods)
    json["lods"].push_back(
        {{"node", lod.node}, {"triangles", lod.triangles}, {"minScreenHeight", toJson(lod.minScreenHeight)}});
  for (const Collider& collider : definition.colliders) json["colliders"].push_back(toJson(collider));
  for (const Socket& socket : definition.sockets) json["sockets"].push_back(scene::toJson(socket));

  const scene::Physics& physics = definition.physics;
  const std::vector<Parcel> parcels = parcelsOf(definition.colliders);
  const scene::Balance balance = balanceOf(parcels, physics.massKg);
  const Vec3 inertia = balance.inertiaKgM2;
  json["physics"] = {{"motion", nameIn(kMotions, physics.isDynamic)},
                     {"massKg", toJson(physics.massKg)},
                     {"friction", toJson(physics.friction)},
                     {"restitution", toJson(physics.restitution)},
                     {"displacementScale", toJson(physics.displacementScale)},
                     {"volumeM3", figures(volumeOf(parcels))},
                     {"centerOfMassM", toJson(balance.centerM)},
                     {"inertiaKgM2", Json::array({figures(inertia.x), figures(inertia.y), figures(inertia.z)})},
                     {"inertiaRotationDeg", toJson(rotationDegOf(balance.axes))}};
  return json;
}

Definition tuned(const Definition& definition, const Field& tuning) {
  // A whole prop.json may be sent back, and what cannot change is then passed over.
  tuning.allowOnly("colliders sockets physics stage lods $schema version id name credits sizeM");
  Json json = toJson(definition);
  for (const char* key : {"colliders", "sockets", "stage"}) {
    if (tuning[key]) json[key] = tuning[key].json();
  }
  for (const auto& [key, value] : tuning["physics"].members()) json["physics"][key] = value.json();
  const size_t levels = definition.lods.size();
  for (size_t level = 0; tuning["lods"] && level < levels; ++level) {
    const Field lod = tuning["lods"].items(levels, levels)[level];
    json["lods"][level]["minScreenHeight"] = (lod.isObject() ? lod["minScreenHeight"] : lod).json();
  }
  return readDefinition({std::move(json), "the tuning"});
}

scene::Body bodyOf(const Colliders& colliders, const scene::Physics& physics) {
  return {colliders, physics, balanceOf(parcelsOf(colliders), physics.massKg)};
}

scene::Body readBody(const Field& field, float scale) {
  field.allowOnly("colliders physics");
  Colliders colliders = readColliders(field["colliders"]);
  for (Collider& collider : colliders) collider = moved(collider, placement(Vec3(0), Vec3(0), Vec3(scale)));
  scene::Physics physics = readPhysics(field["physics"]);
  physics.massKg *= scale * scale * scale;
  return bodyOf(colliders, physics);
}

}  // namespace backlot::prop
