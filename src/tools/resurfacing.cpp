#include "tools/resurfacing.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"

namespace backlot::tools {
namespace {

bool isPartOf(const std::string& surface, const set::Element& element) {
  if (surface == "floor") return element.id == set::kGroundId;
  return element.isShell() && element.on == (surface == "walls" ? "wall" : "ceiling");
}

/// It keeps the size that the old one had.
kit::Values sizesFor(const kit::Recipe& recipe, const kit::Values& old, Vec3 roomM) {
  kit::Values params;
  for (const auto& [name, usualM] : {std::pair("w", roomM.x), {"h", roomM.y}, {"d", roomM.z}}) {
    if (const kit::Param* param = recipe.param(name))
      params[name] = std::clamp(old.contains(name) ? old.at(name) : usualM, param->least, param->most);
  }
  return params;
}

}  // namespace

std::string surfaceOf(const kit::Recipe& recipe) {
  if (recipe.role != "shell" || recipe.param("w") == nullptr) return "";
  if (recipe.place.on == kit::Mount::Ceiling) return "ceiling";
  if (recipe.param("d") != nullptr) return "floor";
  return recipe.param("h") != nullptr ? "walls" : "";
}

set::Set resurfaced(set::Set set, const Field& piece, const kit::Catalog& catalog) {
  const kit::Recipe& recipe = catalog.recipes().at(catalog.resolve(piece));
  const std::string surface = surfaceOf(recipe);
  if (surface.empty()) piece.fail(recipe.ref + " is no wall, floor or ceiling");
  if (set.element(set::kGroundId) == nullptr)
    throw Error("set.no_surface", set.id + " is laid from a plan, whose theme paints it; lay it again with another");
  int changed = 0;
  for (set::Element& element : set.elements) {
    if (!isPartOf(surface, element)) continue;
    element.piece.ref = recipe.ref;
    element.piece.params = sizesFor(recipe, element.piece.params, set.room.sizeM);
    ++changed;
  }
  if (changed == 0) throw Error("set.no_surface", fmt::format("{} has no {} to change", set.id, surface));
  set.recipes.copyFrom(catalog.recipes(), recipe.ref);
  catalog.completePalette(set.palette, recipe.ref, Dice(set.seed)["palette"]);
  return set;
}

}  // namespace backlot::tools
