#include "prop/package.h"

#include <fmt/core.h>

#include <algorithm>

#include "formats/glb_writer.h"
#include "formats/gltf_reader.h"
#include "prop/lamp.h"
#include "prop/unreal.h"

namespace backlot::prop {

Outputs readOutputs(const Field& field, Outputs base) {
  return {field["compress"].flag(base.isCompressed), field["unreal"].flag(base.hasUnreal),
          field["lodFiles"].flag(base.hasLodFiles)};
}

bool isAPackage(const Path& folder) {
  std::error_code ignored;
  return std::filesystem::exists(folder / kDefinitionFile, ignored);
}

Package readPackage(const Path& folder) {
  const Field document = Field::load(folder / kDefinitionFile);
  const Field preparation = Field::load(folder / kPreparationFile);
  preparation.requireVersion();
  Package package;
  package.definition = readDefinition(document);
  package.preparation = preparation.json();
  const Path path = folder / kModelFile;
  const std::string bytes = readFile(path);
  for (const LodEntry& lod : package.definition.lods) {
    Warnings warnings;
    const model::Model& model = package.lods.emplace_back(
        model::flattened(formats::readGltf(bytes, path, filesBeside(folder), warnings, {true, lod.node}), path));
    // Saving what could not all be read would lose the rest.
    if (!warnings.empty()) throw Error("prop.damaged", warnings.front().message);
    if (std::ssize(model.mesh.faces) != lod.triangles) {
      throw Error("prop.damaged",
                  fmt::format("{}: {} has {} triangles, and {} says {}; prepare it again", path.string(), lod.node,
                              model.mesh.faces.size(), kDefinitionFile, lod.triangles));
    }
  }
  return package;
}

scene::Scene sceneOf(const Package& package) {
  const Definition& definition = package.definition;
  scene::Scene scene;
  scene.credits = definition.credits;
  scene::Node& node = scene.nodes.emplace_back();
  node.name = definition.id;
  node.sockets = definition.sockets;
  node.body = std::make_shared<scene::Body>(bodyOf(definition.colliders, definition.physics));
  for (size_t level = 0; level < package.lods.size(); ++level) {
    model::Model lod = withLampGlass(package.lods[level], definition.sockets);
    for (geometry::Face& face : lod.mesh.faces) face.slot += scene.materials.size();
    scene.materials.insert(scene.materials.end(), lod.materials.begin(), lod.materials.end());
    node.lods.push_back({geometry::share(std::move(lod.mesh)), definition.lods[level].minScreenHeight});
  }
  node.mesh = node.lods.front().mesh;
  for (int m = 0; m < std::ssize(scene.materials); ++m) node.materials.push_back(m);
  return scene;
}

std::map<std::string, std::string> filesOf(const Package& package) {
  const Outputs outputs = readOutputs(Field(package.preparation, kPreparationFile)["options"]);
  const formats::GlbOptions options{.isCompressed = outputs.isCompressed, .isOneProp = true};
  const scene::Scene scene = sceneOf(package);
  std::map<std::string, std::string> files;
  files[kDefinitionFile] = formatJson(toJson(package.definition));
  files[kPreparationFile] = formatJson(package.preparation);
  files[kModelFile] = formats::writeGlb(scene, options);
  if (outputs.hasUnreal) files["unreal.glb"] = formats::writeGlb(forUnreal(scene));
  for (size_t level = 0; outputs.hasLodFiles && level < package.lods.size(); ++level) {
    scene::Scene alone = scene;
    scene::Node& node = alone.nodes.front();
    node.name += fmt::format("_LOD{}", level);
    node.mesh = std::exchange(node.lods, {})[level].mesh;
    if (level > 0) node.body = nullptr;
    files[fmt::format("lod{}.glb", level)] = formats::writeGlb(alone, options);
  }
  return files;
}

model::FrozenPiece pieceOf(const Package& package, const model::Identity& identity) {
  const Definition& definition = package.definition;
  std::vector<model::Level> levels;
  for (size_t level = 0; level < package.lods.size(); ++level)
    levels.push_back({withLampGlass(package.lods[level], definition.sockets), definition.lods[level].minScreenHeight});
  model::FrozenPiece piece = model::pieceOf(levels, identity);
  for (const scene::Socket& socket : definition.sockets) piece.recipe["sockets"].push_back(model::socketRecipe(socket));
  const Json whole = toJson(definition);
  piece.recipe["body"] = {{"colliders", whole["colliders"]}, {"physics", whole["physics"]}};
  return piece;
}

}  // namespace backlot::prop
