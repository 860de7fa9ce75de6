#include "set/set_scene.h"

#include <algorithm>

#include "kit/restyle.h"
#include "set/passing_view.h"
#include "set/pilasters.h"
#include "set/shell.h"
#include "set/sway.h"

namespace backlot::set {
namespace {

scene::Light portalOf(const Element& window, const kit::Piece& piece) {
  const Vec3 middle = transformPoint(window.frame(), {0, piece.openingM.y / 2, 0});
  return {.name = window.id + ".sky",
          .kind = scene::LightKind::Portal,
          .frame = lookingAt(middle, middle + heading(window.yawDeg)),
          .sizeM = piece.openingM * window.scale};
}

std::optional<kit::Burn> burnOf(const Element& element, const Preset& preset) {
  const auto found = std::ranges::find(preset.practicals, element.id, [](const auto& lamp) { return lamp.first; });
  return found == preset.practicals.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

const kit::Piece& wallPiece(const Placed& wall, const Set& set, PieceStore& store, bool hasPilasters) {
  kit::PieceSpec spec = wall.element.piece;
  spec.openings = openingsIn(wall.element, set, store);
  std::erase_if(spec.openings, [&](const Bounds& hole) { return !hole.meets(wall.piece->bounds); });
  if (!wall.recipe->pilaster.empty()) {
    std::vector<Placed> things;
    for (const Element& element : set.elements) {
      if (!element.isShell()) things.emplace_back(element, store);
    }
    spec.pilastersM = hasPilasters ? pilastersOf(wall, things) : std::vector<float>();
  }
  return store.piece(spec);
}

Dressed::Dressed(const Set& set, PieceStore& store, const Showing& showing)
    : set_(set), store_(store), showing_(showing) {
  std::vector<kit::PieceSpec> specs;
  for (const Element& element : set.elements) specs.push_back(element.piece);
  store.prepare(specs);
  unlit_.timeS = showing.timeS;
  unlit_.credits = set.credits;
  for (const Element& element : set.elements) {
    const Placed& placed = placed_.emplace_back(element, store);
    const kit::Piece& piece = element.isWall() ? wallPiece(placed, set, store, showing.pilasters) : *placed.piece;
    scene::Node node{.name = element.id,
                     .transform = placed.frame,
                     .piece = element.piece.ref,
                     .role = element.role,
                     .tint = element.tint.value_or(kit::Color(1))};
    const auto restyled =
        element.material ? std::optional(kit::restyled(piece, store.recipes().at(element.piece.ref), element.material))
                         : std::nullopt;
    nodes_[element.id] =
        kit::addUnlitPiece(unlit_, std::move(node), restyled ? *restyled : piece, set.palette, stagingOf({}).theme);
  }
}

kit::Staging Dressed::stagingOf(const Preset& preset) const {
  return {.pictures = &store_.pictures(),
          .theme = showing_.painted && set_.theme ? &*set_.theme : nullptr,
          .windMps = preset.lighting.amounts.windMps,
          .flickers = !showing_.isExport};
}

scene::Camera Dressed::cameraOf(const Shot& shot) const {
  scene::Camera camera{"shot." + shot.id, lookingAt(shot.fromM, shot.toM), shot.fovDeg, {}};
  camera.fStop = shot.lens.fStop;
  camera.focusM = shot.lens.focusM.value_or(glm::distance(shot.fromM, shot.toM));
  for (const std::string& id : shot.without) camera.unseen.push_back(nodeOf(id));
  return camera;
}

void Dressed::sway(scene::Scene& scene, const scene::Weather& weather) const {
  for (const Placed& placed : placed_) {
    const std::optional<Mat4> inWind = swayed(placed, set_.room, weather, scene.timeS);
    if (!inWind) continue;
    scene::Node& node = scene.nodes[nodeOf(placed.element.id)];
    std::tie(node.transform, node.moves) = std::pair(*inWind, true);
  }
}

void Dressed::lightLamps(scene::Scene& scene, const Preset& preset) const {
  for (const Placed& placed : placed_) {
    const Element& element = placed.element;
    if (!placed.piece->lamps.empty()) {
      const int node = nodeOf(element.id);
      kit::lightPiece(scene, node, scene.nodes[node].transform, *placed.piece, set_.palette, burnOf(element, preset),
                      stagingOf(preset));
    }
    if (set_.room.indoors && element.role == "window" && placed.piece->openingM.x > 0)
      scene.lights.push_back(portalOf(element, *placed.piece));
  }
}

void Dressed::light(scene::Scene& scene, const Preset& preset) const {
  lightLamps(scene, preset);
  if (!showing_.isExport) addPassingView(scene, set_, preset.lighting.timeOfDay, store_, stagingOf(preset));
  kit::addLighting(scene, preset.lighting, set_.room.indoors ? std::optional(set_.room.box()) : std::nullopt,
                   stagingOf(preset));
}

scene::Scene sceneOf(const Set& set, const Preset& preset, PieceStore& store, const Showing& showing) {
  const Dressed dressed(set, store, showing);
  scene::Scene scene = dressed.unlit();
  if (!showing.isExport) dressed.sway(scene, preset.lighting.amounts);
  dressed.light(scene, preset);
  for (const Shot& shot : set.shots) scene.cameras.push_back(dressed.cameraOf(shot));
  return scene;
}

}  // namespace backlot::set
