#include "kit/texturing.h"

#include <unordered_map>

#include "surface/grid.h"

namespace backlot::kit {

using scene::Input;

MaterialRecipe withMaps(MaterialRecipe recipe, const std::string& image, Pictures& pictures) {
  scene::Material& finish = recipe.finish;
  const Mat3 scaling(recipe.uvScale.x, 0, 0, 0, recipe.uvScale.y, 0, 0, 0, 1);
  for (const auto& [input, asset] : recipe.textures) {
    if (image.empty() || (input != Input::BaseColor && input != Input::Emission))
      finish.maps.push_back(
          {input, pictures.texture(asset, input, recipe.hasMetalMap), scaling, recipe.wraps[0], recipe.wraps[1]});
  }
  if (image.empty()) return recipe;
  for (const Input input : {Input::BaseColor, Input::Emission})
    finish.maps.push_back({input, pictures.texture(image), Mat3(1), image::Wrap::Clamp, image::Wrap::Clamp});
  finish.inputs.baseColor = Color(1);
  finish.alphaMode = scene::AlphaMode::Mask;
  recipe.painted.reset();
  return recipe;
}

scene::Material wearing(scene::Material material, PaintedAs as, const Theme& theme) {
  const Coat coat = coatOf(theme, as);
  surface::Principled& inputs = material.inputs;
  if (!coat.isTinted) inputs.baseColor = Color(1);
  if (as == PaintedAs::Pilaster) inputs.baseColor *= surface::kPilasterShade;
  inputs.roughness = coat.roughness;
  material.grain = {};
  material.projection = as == PaintedAs::Pilaster ? scene::Projection::Pilaster : scene::Projection::Grid;
  material.maps = {{Input::BaseColor, coat.color}};
  if (coat.glow) {
    material.maps.push_back({Input::Emission, coat.glow});
    inputs.emissionColor = Color(1);
    inputs.emissionStrength = coat.glowStrength;
  }
  return material;
}

geometry::Mesh withBoxUvs(const geometry::Mesh& mesh) {
  geometry::Mesh result;
  std::unordered_map<uint64_t, uint32_t> copies;  // A corner has one for each side that its faces turn to.
  for (geometry::Face face : mesh.faces) {
    const Vec3 normal = geometry::areaVector(mesh, face);
    const int axis = largestAxis(glm::abs(normal));
    const int side = 2 * axis + (normal[axis] < 0 ? 1 : 0);
    for (int corner = 0; corner < 3; ++corner) {
      const uint32_t vertex = face.corners[corner];
      const auto [copy, isNew] = copies.try_emplace(uint64_t{vertex} * 6 + side, result.positions.size());
      face.corners[corner] = copy->second;
      if (!isNew) continue;
      result.positions.push_back(mesh.positions[vertex]);
      result.normals.push_back(mesh.normals[vertex]);
      if (!mesh.colors.empty()) result.colors.push_back(mesh.colors[vertex]);
      result.uvs.push_back(surface::gridUv(surface::kPitchM * mesh.positions[vertex], normal));
    }
    result.faces.push_back(face);
  }
  return result;
}

}  // namespace backlot::kit
