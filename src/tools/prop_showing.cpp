#include "tools/prop_showing.h"

#include "geometry/topology.h"
#include "kit/stage.h"
#include "prop/aisle.h"
#include "set/layout.h"
#include "set/mannequin.h"
#include "tools/prop_source.h"

namespace backlot::tools {

using scene::Socket;

scene::Scene sceneOf(const model::Model& model) {
  scene::Scene scene{.materials = model.materials};
  scene::Node& node = scene.nodes.emplace_back();
  node.mesh = geometry::share(
      model.mesh.normals.empty() ? geometry::smoothed(model.mesh, 40, geometry::Weighting::ByAngle) : model.mesh);
  for (int m = 0; m < std::ssize(scene.materials); ++m) node.materials.push_back(m);
  return scene;
}

std::optional<model::Model> sourceIfAny(Context& context, const Path& folder, const prop::Package& package) try {
  const Field preparation(package.preparation, prop::kPreparationFile);
  Warnings ignored;
  model::Model model =
      sourceOf(context, originIn(folder, preparation), model::readFraming(preparation["options"]), {}, folder, ignored)
          .model;
  for (const prop::AisleShift by : prop::aisleShiftsIn(preparation)) prop::shift(model.mesh, by, "the source");
  return model;
} catch (const Error&) {
  return std::nullopt;
}

Fitting addFitMannequins(scene::Scene& scene, const std::vector<Socket>& sockets, set::PieceStore& figures) {
  constexpr float kElbowRoomM = 0.5F;
  std::vector<Socket> taken;
  for (const Socket& socket : sockets) {
    const auto isInTheWay = [&](const Socket& other) {
      return other.kind != socket.kind || socket.kind == scene::SocketKind::Use ||
             glm::distance(other.positionM, socket.positionM) < kElbowRoomM;
    };
    if (set::isForAPerson(socket) && std::ranges::none_of(taken, isInTheWay)) taken.push_back(socket);
  }
  const bool isForScale = taken.empty();
  if (isForScale) taken.push_back({scene::SocketKind::Use, "", {scene::boundsOf(scene).min.x - 0.45F, 0, 0}});
  const kit::Piece owner{.limbs = {{.mesh = scene.nodes.front().mesh}}};
  std::string clash;
  for (const Socket& socket : taken) {
    const set::Fit fit = set::fitAt(socket, &owner, figures);
    if (clash.empty()) clash = fit.clash;
    kit::addPiece(scene, {.name = "mannequin", .transform = fit.frame}, *fit.figure,
                  {{"mannequin", {0.25F, 0.42F, 0.62F}}}, std::nullopt);
  }
  if (isForScale) return {"beside someone 1.75 m tall"};
  return {clash.empty() ? "the mannequin fits" : "the mannequin's " + clash + " is in it",
          taken.front().kind == scene::SocketKind::Use};
}

}  // namespace backlot::tools
