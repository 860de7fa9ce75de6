#include "set/set_scene.h"

#include <algorithm>

#include "kit/stage.h"
#include "set/shell.h"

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

scene::Scene sceneOf(const Set& set, const Preset& preset, PieceStore& store) {
  scene::Scene scene;
  std::map<std::string, int> nodes;
  for (const Element& element : set.elements) {
    kit::PieceSpec spec = element.piece;
    if (element.isWall()) spec.openings = openingsIn(element, set, store);
    const kit::Piece& piece = store.piece(spec);
    nodes[element.id] = kit::addPiece(
        scene, {.name = element.id, .transform = element.frame(), .piece = spec.ref, .role = element.role}, piece,
        set.palette, burnOf(element, preset));
    if (set.room.indoors && element.role == "window" && piece.openingM.x > 0)
      scene.lights.push_back(portalOf(element, piece));
  }
  kit::addLighting(scene, preset.lighting, set.room.indoors ? std::optional(set.room.box()) : std::nullopt);
  for (const Shot& shot : set.shots) {
    scene::Camera& camera =
        scene.cameras.emplace_back(scene::Camera{"shot." + shot.id, lookingAt(shot.fromM, shot.toM), shot.fovDeg, {}});
    for (const std::string& id : shot.without) camera.unseen.push_back(nodes.at(id));
  }
  return scene;
}

}  // namespace backlot::set
