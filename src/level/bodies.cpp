#include "level/bodies.h"

#include <algorithm>

#include "base/parallel.h"
#include "geometry/simplifier.h"
#include "geometry/topology.h"
#include "level/boxes.h"
#include "prop/definition.h"
#include "set/set_scene.h"
#include "set/walk_map.h"

namespace backlot::level {
namespace {

using geometry::Bounds;

scene::Collider boxOf(const Bounds& box) {
  constexpr float kThinnestM = 0.002F;
  return {scene::ColliderShape::Box, placement(box.middle()), glm::max(box.size() / 2.0F, kThinnestM)};
}

geometry::Mesh solidOf(const kit::Piece& piece) {
  geometry::Mesh whole;
  for (const kit::Limb& limb : piece.limbs) {
    const auto isSolid = [&](uint32_t f) {
      const scene::Material& finish = piece.materials[limb.mesh->faces[f].slot].finish;
      return !finish.isBeam && finish.inputs.backlight == 0;  // Light and leaves stop nobody.
    };
    geometry::append(whole, geometry::bare(geometry::facesWhere(*limb.mesh, isSolid)), piece.frameOf(limb));
  }
  return whole;
}

/// A slab, such as a wall or a floor, or blocks, such as stairs.
bool isBlocky(const kit::Piece& piece, const kit::Recipe& recipe) {
  constexpr float kSlabM = 0.8F;
  Vec2 areas(0);  // Square to an axis, and in all.
  for (const geometry::Face& face : piece.limbs.front().mesh->faces) {
    const Vec3 area = areaVector(*piece.limbs.front().mesh, face);
    areas += glm::length(area) * Vec2(largest(glm::abs(area)) > 0.9999F * glm::length(area) ? 1 : 0, 1);
  }
  const bool isSlab = smallest(piece.bounds.size()) < kSlabM;
  return (isSlab && areas.x > 0.6F * areas.y) || (recipe.answersTo("stairs") && areas.x > 0.9F * areas.y);
}

scene::Body surfaceOf(geometry::Mesh mesh, size_t mostTriangles) {
  if (mesh.faces.size() > mostTriangles) {
    geometry::Simplifier simplifier(mesh);
    simplifier.reduceTo(mostTriangles);
    mesh = geometry::bare(simplifier.mesh());
  }
  const Vec3 half = geometry::boundsOf(mesh).size() / 2.0F;
  return {{{scene::ColliderShape::Surface, Mat4(1), half, geometry::share(std::move(mesh))}}};
}

struct Wanted {
  const kit::Recipe* recipe;
  const kit::Piece* piece;
  float paramScale = 1;
  bool isShell = false;
  bool isFarOff = false;  ///< Scenery that nobody can get to.
  bool isPassed = false;  ///< It is walked or swum through.
};

scene::Body bodyOf(const Wanted& wanted) {
  const auto& [recipe, piece, paramScale, isShell, isFarOff, isPassed] = wanted;
  if (const Field body = recipe->source["body"]) return prop::readBody(body, paramScale);
  if (isPassed || piece->cover.empty()) return {.colliders = {boxOf(piece->bounds)}, .isTrigger = true};
  if (isFarOff) return {{boxOf(piece->bounds)}};
  // A tree is its trunk.
  if (recipe->role == "nature" && piece->leafTriangles > 0 && recipe->footprintM) return {{boxOf(piece->footprint)}};
  if ((isShell && !isBlocky(*piece, *recipe)) || recipe->role == "building") {
    geometry::Mesh solid = solidOf(*piece);
    if (!solid.faces.empty()) return surfaceOf(std::move(solid), 30'000);
  }
  const float slackM = std::clamp(0.02F * glm::length(piece->bounds.size()), 0.01F, 0.025F);
  scene::Body body;
  for (const Bounds& box : joinedBoxes(piece->cover, slackM, isShell ? 128 : prop::kMostColliders))
    body.colliders.push_back(boxOf(box));
  return body;
}

Wanted wantedFor(const kit::Recipe& recipe, const kit::PieceSpec& spec, const kit::Piece& piece) {
  const kit::Param* scale = recipe.param("scale");
  const float paramScale =
      spec.params.contains("scale") ? spec.params.at("scale") : (scale != nullptr ? scale->fallback : 1);
  return {&recipe, &piece, paramScale, recipe.role == "shell"};
}

}  // namespace

void addBodies(scene::Scene& scene, const set::Set& set, set::PieceStore& store) {
  std::map<std::string, scene::Node*> nodes;
  for (scene::Node& node : scene.nodes) nodes.emplace(node.name, &node);
  std::map<std::tuple<const kit::Piece*, bool, bool, bool>, size_t> places;
  std::vector<Wanted> wanted;
  std::vector<size_t> chosen;
  for (const set::Element& element : set.elements) {
    const set::Placed placed(element, store);
    Wanted one = wantedFor(*placed.recipe, element.piece,
                           element.isWall() ? set::wallPiece(placed, set, store, false) : *placed.piece);
    one.isShell = element.isShell() && placed.recipe->role != "nature";
    one.isFarOff = element.isShell() && set.room.indoors && !placed.box.meets(set.room.box().grown(Vec3(1)));
    const bool isWater = element.isShell() && element.id != set::kGroundId &&
                         placed.recipe->answersToAny({"water", "sea", "lake", "river"});
    one.isPassed =
        isWater || element.on == "air" ||
        (set::isWadedThrough(placed) && !placed.recipe->answersToAny({"rock", "boulder", "stone", "log", "stump"}));
    const auto [found, isNew] = places.try_emplace({one.piece, one.isShell, one.isFarOff, one.isPassed}, wanted.size());
    if (isNew) wanted.push_back(one);
    chosen.push_back(found->second);
  }
  std::vector<std::shared_ptr<const scene::Body>> bodies(wanted.size());
  inParallel(wanted.size(), [&](int i) { bodies[i] = std::make_shared<scene::Body>(bodyOf(wanted[i])); });
  for (size_t e = 0; e < chosen.size(); ++e) {
    const set::Element& element = set.elements[e];
    scene::Node& node = *nodes.at(element.id);
    node.body = bodies[chosen[e]];
    if (!node.body->physics.isDynamic) continue;
    scene::Body own = *node.body;
    own.physics.isDynamic = element.on != "wall" && element.on != "ceiling";  // Or it would fall.
    const float bulk = element.scale * element.scale * element.scale;
    own.physics.massKg *= bulk;
    own.balance.inertiaKgM2 *= bulk * square(element.scale);
    node.body = std::make_shared<scene::Body>(std::move(own));
  }
}

void addBody(scene::Scene& scene, const kit::Recipe& recipe, const kit::PieceSpec& spec, const kit::Piece& piece) {
  scene.nodes.front().body = std::make_shared<scene::Body>(bodyOf(wantedFor(recipe, spec, piece)));
}

geometry::Mesh obstaclesOf(const scene::Scene& scene) {
  const std::vector<Mat4> world = scene::worldTransforms(scene);
  geometry::Mesh all;
  for (size_t n = 0; n < scene.nodes.size(); ++n) {
    const std::shared_ptr<const scene::Body>& body = scene.nodes[n].body;
    if (!body || body->isTrigger) continue;
    for (const scene::Collider& collider : body->colliders) {
      const geometry::Mesh skin = scene::meshOf(collider);
      geometry::append(all, {.positions = skin.positions, .faces = skin.faces}, world[n]);
    }
  }
  return all;
}

}  // namespace backlot::level
