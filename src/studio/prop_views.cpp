// The views of a prop while it is being tuned.
#include "base/hash.h"
#include "studio/views.h"
#include "tools/open_package.h"
#include "tools/prop_showing.h"

namespace backlot::studio {
namespace {

/// Under a node of that name.
void append(scene::Scene& into, const scene::Scene& more, const std::string& name, size_t firstNode = 0) {
  const auto root = static_cast<int>(into.nodes.size());
  into.nodes.push_back({.name = name});
  for (scene::Node node : std::span(more.nodes).subspan(firstNode)) {
    node.parent = node.parent < 0 ? root : root + 1 + node.parent - static_cast<int>(firstNode);
    for (int& material : node.materials) material += static_cast<int>(into.materials.size());
    into.nodes.push_back(std::move(node));
  }
  into.materials.insert(into.materials.end(), more.materials.begin(), more.materials.end());
}

}  // namespace

Packet propView(Context& context, const Field& arguments) {
  const Path folder = tools::packageFolder(arguments["package"]);
  const std::string bytes = tools::definitionBytes(folder);
  const prop::Package package = prop::readPackage(folder);
  Packet packet;
  packet.data = {
      {"hash", digestOf(bytes)}, {"saved", prop::toJson(package.definition)}, {"preparation", package.preparation}};
  prop::Definition definition = package.definition;
  try {
    if (arguments["tuning"]) definition = prop::tuned(definition, arguments["tuning"]);
  } catch (const Error& error) {
    packet.data["fault"] = error.what();
  }
  packet.data["physics"] = prop::toJson(definition)["physics"];

  scene::Scene scene;
  for (size_t level = 0; level < package.lods.size(); ++level)
    append(scene, tools::sceneOf(package.lods[level]), definition.lods[level].node);
  if (const auto source = arguments["source"].flag() ? tools::sourceIfAny(context, folder, package) : std::nullopt) {
    append(scene, tools::sceneOf(*source), "source");
    packet.data["sourceTriangles"] = source->mesh.faces.size();
  }
  if (arguments["mannequin"].flag()) {
    scene::Scene fitted = tools::sceneOf(package.lods.front());
    packet.data["fit"] = tools::addFitMannequins(fitted, definition.sockets, context.library.store()).verdict;
    append(scene, fitted, "mannequins", 1);
  }
  packet.addScene(scene, arguments["had"]);
  return packet;
}

Packet floatView(Context& /*context*/, const Field& arguments) {
  const prop::Definition saved =
      prop::readDefinition(Field::load(tools::packageFolder(arguments["package"]) / prop::kDefinitionFile));
  const prop::Definition definition = arguments["tuning"] ? prop::tuned(saved, arguments["tuning"]) : saved;
  const prop::Floating result =
      prop::floated(prop::bodyOf(definition.colliders, definition.physics), tools::tankOf(arguments));
  Packet packet;
  packet.data = {{"floats", result.floats},
                 {"aground", result.isAground},
                 {"submergedFraction", result.submergedFraction},
                 {"tiltDeg", result.tiltDeg},
                 {"mostLoadKg", result.mostLoadKg},
                 {"waterHeightM", result.waterHeightM},
                 {"stepsASecond", prop::kStepsASecond}};
  packet.data["poses"] =
      packet.add({reinterpret_cast<const char*>(result.poses.data()), result.poses.size() * sizeof(Mat4)});
  return packet;
}

}  // namespace backlot::studio
