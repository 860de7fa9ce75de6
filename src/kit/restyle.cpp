#include "kit/restyle.h"

#include <algorithm>

#include "image/color.h"

namespace backlot::kit {
namespace {

ColorRef* baseColorOf(MaterialRecipe& material) {
  const auto found =
      std::ranges::find(material.colors, &surface::Principled::baseColor, [](const auto& one) { return one.first; });
  return found == material.colors.end() ? nullptr : &found->second;
}

/// By slot. Leaves and what glows keep their colours.
std::vector<float> paintableAreasOf(const Piece& piece) {
  std::vector<float> areas(piece.materials.size());
  for (const Limb& limb : piece.limbs) {
    for (const geometry::Face& face : limb.mesh->faces)
      areas[face.slot] += glm::length(geometry::areaVector(*limb.mesh, face));
  }
  for (size_t slot = 0; slot < areas.size(); ++slot) {
    const surface::Principled& inputs = piece.materials[slot].finish.inputs;
    if (inputs.emissionStrength > 0 || inputs.backlight > 0) areas[slot] = 0;
    if (inputs.transmissionWeight > 0) areas[slot] /= 100;
  }
  return areas;
}

}  // namespace

Field readRestyling(const Field& material) {
  material.allowOnly("baseColor finish grain grainScale roughness metallic");
  if (material["baseColor"]) image::readColor(material["baseColor"]);
  if (material) readMaterial("restyled", material);
  return material;
}

Piece restyled(Piece piece, const Field& material) {
  MaterialRecipe given = readMaterial("restyled", material);
  const bool isAStuff = material["finish"] || material["grain"];
  const std::vector<float> areas = paintableAreasOf(piece);
  const auto isOfItsGrain = [&](const MaterialRecipe& one) {
    return material["grain"] && one.finish.grain.pattern.at == given.finish.grain.pattern.at;
  };
  const bool hasItsGrain = std::ranges::any_of(piece.materials, isOfItsGrain);
  const size_t largest = std::ranges::max_element(areas) - areas.begin();
  const ColorRef* main = baseColorOf(piece.materials[largest]);
  const std::string mainSlot = main == nullptr ? "" : main->slot;

  for (size_t slot = 0; slot < areas.size(); ++slot) {
    MaterialRecipe& own = piece.materials[slot];
    ColorRef* color = baseColorOf(own);
    const bool isOfTheMain = slot == largest || (color != nullptr && !mainSlot.empty() && color->slot == mainSlot);
    if (areas[slot] == 0 || !(hasItsGrain ? isOfItsGrain(own) : isOfTheMain)) continue;
    MaterialRecipe worn = isAStuff ? given : own;
    const ColorRef* wanted = baseColorOf(given) != nullptr ? baseColorOf(given) : color;
    std::erase_if(worn.colors, [](const auto& one) { return one.first == &surface::Principled::baseColor; });
    if (wanted != nullptr) worn.colors.emplace_back(&surface::Principled::baseColor, *wanted);
    worn.finish.name = own.finish.name;
    worn.shade = own.shade;
    own = std::move(worn);
  }
  return piece;
}

}  // namespace backlot::kit
