// A package's prop.json: what a game needs to know beside the meshes. docs/props.md describes it.
#pragma once

#include "prop/collider.h"
#include "scene/credit.h"
#include "scene/socket.h"

namespace backlot::prop {

constexpr size_t kMostLods = 5;
constexpr size_t kMostSockets = 32;
constexpr size_t kMostApproaches = 8;

struct LodEntry {
  std::string node;
  int triangles = 0;
  float minScreenHeight = 0;
};

struct Definition {
  std::string id;
  std::string name;
  bool isPrepared = false;  ///< Someone has reviewed it. Until then it is a draft.
  scene::Credits credits;
  Vec3 sizeM{0};
  std::vector<LodEntry> lods;
  Colliders colliders;
  std::vector<scene::Socket> sockets;
  scene::Physics physics;
};

/// An Error unless it keeps to every limit.
Definition readDefinition(const Field& document);
/// With the volume, the centre of mass and the inertia worked out.
Json toJson(const Definition& definition);

/// With the colliders, sockets, physics, stage and thresholds that `tuning` gives. Nothing else can change.
Definition tuned(const Definition& definition, const Field& tuning);

/// From `colliders` and `physics`, at that scale.
scene::Body readBody(const Field& field, float scale = 1);
scene::Body bodyOf(const Colliders& colliders, const scene::Physics& physics);

/// Why the two cannot both be, with `spareM` between them. Empty when they can.
std::string crowdingOf(const scene::Socket& a, const scene::Socket& b, float spareM = 0);

}  // namespace backlot::prop
