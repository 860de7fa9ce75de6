#include "set/set_scene.h"

#include "kit/restyle.h"

#include <algorithm>

#include "kit/stage.h"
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

scene::Scene sceneOf(const Set& set, const Preset& preset, PieceStore& store, const Showing& showing) {
  scene::Scene scene;
  scene.timeS = showing.timeS;
  scene.credits = set.credits;
  const scene::Weather& weather = preset.lighting.amounts;
  const kit::Staging staging{.pictures = &store.pictures(),
                             .theme = showing.painted && set.theme ? &*set.theme : nullptr,
                             .windMps = weather.windMps,
                             .flickers = !showing.isExport};
  std::map<std::string, int> nodes;
  for (const Element& element : set.elements) {
    const Placed placed(element, store);
    const kit::Piece& piece = element.isWall() ? wallPiece(placed, set, store, showing.pilasters) : *placed.piece;
    const std::optional<Mat4> inWind =
        showing.isExport ? std::nullopt : swayed(placed, set.room, weather, showing.timeS);
    scene::Node node{.name = element.id,
                     .transform = inWind.value_or(placed.frame),
                     .piece = element.piece.ref,
                     .role = element.role,
                     .tint = element.tint.value_or(kit::Color(1)),
                     .moves = inWind.has_value()};
    const auto restyled = element.material ? std::optional(kit::restyled(piece, element.material)) : std::nullopt;
    nodes[element.id] = kit::addPiece(scene, std::move(node), restyled ? *restyled : piece, set.palette,
                                      burnOf(element, preset), staging);
    if (set.room.indoors && element.role == "window" && piece.openingM.x > 0)
      scene.lights.push_back(portalOf(element, piece));
  }
  if (!showing.isExport) addPassingView(scene, set, preset.lighting.timeOfDay, store, staging);
  kit::addLighting(scene, preset.lighting, set.room.indoors ? std::optional(set.room.box()) : std::nullopt, staging);
  for (const Shot& shot : set.shots) {
    scene::Camera& camera =
        scene.cameras.emplace_back(scene::Camera{"shot." + shot.id, lookingAt(shot.fromM, shot.toM), shot.fovDeg, {}});
    camera.fStop = shot.lens.fStop;
    camera.focusM = shot.lens.focusM.value_or(glm::distance(shot.fromM, shot.toM));
    for (const std::string& id : shot.without) camera.unseen.push_back(nodes.at(id));
  }
  return scene;
}

}  // namespace backlot::set
