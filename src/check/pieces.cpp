#include "check/pieces.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "check/built.h"

namespace backlot::check {
namespace {

/// The defaults, each param alone at either end, and all of them at either end.
std::vector<kit::Values> extremesOf(const kit::Recipe& recipe) {
  std::vector<kit::Values> choices{{}};
  for (const auto end : {&kit::Param::least, &kit::Param::most}) {
    kit::Values all;
    for (const kit::Param& param : recipe.params) {
      if (param.*end == param.fallback) continue;
      choices.push_back({{param.name, param.*end}});
      all[param.name] = param.*end;
    }
    if (all.size() > 1) choices.push_back(all);
  }
  return choices;
}

std::string textOf(const kit::Values& params) {
  Names each;
  for (const auto& [name, value] : params) each.push_back(fmt::format("{} = {}", name, value));
  return each.empty() ? "" : " (with " + joined(each) + ")";
}

void gatherDrawn(const std::vector<kit::Part>& parts, const Names& inherited, std::set<std::string>& drawn) {
  for (const kit::Part& part : parts) {
    const Names& own = part.materials.empty() ? inherited : part.materials;
    if (part.shape || !part.use.empty()) drawn.insert(own.begin(), own.end());
    drawn.insert(part.slots.begin(), part.slots.end());
    for (const auto& [theirs, ours] : part.useMaterials) drawn.insert(ours);
    gatherDrawn(part.parts, own, drawn);
  }
}

void findUnusedMaterials(const kit::Recipe& recipe, Faults& faults) {
  std::set<std::string> drawn;
  gatherDrawn(recipe.parts, {}, drawn);
  gatherDrawn(recipe.pilaster, {}, drawn);
  for (const std::string& name : keysOf(recipe.materials)) {
    if (!drawn.contains(name))
      faults.push_back({"library.unused_material", recipe.source["materials"][name].where(), "is on no part"});
  }
}

Faults faultsWith(kit::Values params, const kit::Recipe& recipe, set::PieceStore& store, const AssetSource& assets) {
  std::vector<kit::Solid> solids;
  const kit::Piece piece = kit::buildPiece({recipe.ref, params}, store.recipes(), assets, &solids);
  const bool isDefault = params.empty();
  for (const kit::Param& param : recipe.params) params.emplace(param.name, param.fallback);
  const Built built{recipe, params, piece, solids};
  Faults faults;
  findAdrift(built, faults);
  if (isDefault) findFlushFaces(built, faults);
  findOverreach(built, faults);
  findBadSpots(built, faults);
  findBadSeats(built, store, faults);
  return faults;
}

}  // namespace

Warnings faultsOfPiece(const std::string& ref, const kit::Catalog& catalog, const AssetSource& assets) {
  Warnings warnings;
  std::set<std::pair<std::string_view, std::string>> seen;
  const auto report = [&](const Faults& faults, const kit::Values& params) {
    for (const Fault& fault : faults) {
      if (!seen.emplace(fault.code, fault.where).second) continue;
      const std::string cause = fault.where.empty() ? fault.what : fault.where + ": " + fault.what;
      warnings.push_back({std::string(fault.code), ref, fmt::format("{}{}: {}", lastPart(ref), textOf(params), cause)});
    }
  };
  kit::Values params;
  try {
    Faults faults;
    for (const kit::Recipe* recipe : catalog.recipes().family(ref)) {
      if (recipe->ref == ref || recipe->role == "part") findUnusedMaterials(*recipe, faults);
    }
    report(faults, params);
    kit::Palette palette;
    catalog.completePalette(palette, ref, Dice());
    const kit::Recipe& recipe = catalog.recipes().at(ref);
    set::PieceStore store(catalog.recipes(), assets);
    for (const kit::Values& choice : extremesOf(recipe)) {
      params = choice;
      report(faultsWith(params, recipe, store, assets), params);
    }
  } catch (const Error& error) {
    report({{"library.not_built", "", error.what()}}, params);
  }
  return warnings;
}

}  // namespace backlot::check
