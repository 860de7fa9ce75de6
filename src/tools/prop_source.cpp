#include "tools/prop_source.h"

#include "base/hash.h"
#include "geometry/topology.h"
#include "kit/stage.h"
#include "prop/wrapping.h"
#include "tools/bringing.h"
#include "tools/naming.h"
#include "tools/subject.h"

namespace backlot::tools {
namespace {

prop::Source fileSource(const Path& path, const model::Framing& framing, const Field& arguments, const Path& folder,
                        Warnings& warnings) {
  model::ModelFile file = readModel(path, arguments, warnings);
  Json origin{
      {"file", std::filesystem::proximate(std::filesystem::absolute(path), std::filesystem::absolute(folder)).string()},
      {"hash", digestOf(file.files.at(path.filename()))}};
  model::Framed framed = model::framed(std::move(file.model), framing, path, warnings, model::kLongestPropM);
  return {.origin = std::move(origin), .model = std::move(framed.model)};
}

prop::Source pieceSource(Context& context, const Origin& origin, model::Framing framing, Warnings& warnings) {
  constexpr size_t kMostParts = 200;
  const kit::Catalog& catalog = context.library.catalog();
  const kit::PieceSpec spec = specOf(catalog, origin.piece, origin.params);
  const kit::Recipe& recipe = catalog.recipes().at(spec.ref);
  std::vector<kit::Solid> solids;
  const kit::Piece piece = kit::buildPiece(spec, catalog.recipes(), context.project.assets(), &solids);
  kit::Palette palette;
  catalog.completePalette(palette, spec.ref, Dice());
  model::Model whole = model::flattened(kit::pieceScene(recipe, piece, palette), spec.ref);
  whole.mesh =
      geometry::facesWhere(whole.mesh, [&](uint32_t f) { return !whole.materials[whole.mesh.faces[f].slot].isBeam; });
  if (whole.credits.empty() && recipe.source.where().starts_with(project::libraryFolder().string()))
    whole.credits = {{recipe.name, "Backlot", "CC0-1.0"}};
  if (framing.units == "auto") framing.units = "m";
  model::Framed framed = model::framed(std::move(whole), framing, spec.ref, warnings, model::kLongestPropM);

  prop::Source source{.model = std::move(framed.model), .isARecipe = !recipe.source["origin"]};
  source.origin = {{"piece", spec.ref}};
  if (origin.params) source.origin["params"] = origin.params.json();
  // The place to stand that any import has says nothing of what it is.
  if (source.isARecipe || recipe.source["body"]) {
    for (const scene::Socket& socket : piece.sockets) source.sockets.push_back(scene::moved(socket, framed.transform));
  }
  std::ranges::stable_sort(solids, std::greater(),
                           [](const kit::Solid& one) { return glm::length(one.bounds.size()); });
  for (const kit::Solid& solid : std::span(solids).first(source.isARecipe ? std::min(solids.size(), kMostParts) : 0))
    source.parts.push_back(prop::moved(prop::wrappedPart(solid.mesh), framed.transform));
  return source;
}

}  // namespace

Origin originOf(Context& context, const Field& source, const Field& params) {
  const std::string text = source.text();
  std::error_code ignored;
  const bool isAFile = model::isAModelFile(text) || text.find('/') != std::string::npos ||
                       std::filesystem::is_regular_file(text, ignored);
  if (isAFile && params) params.fail("is for a piece, not a file");
  if (isAFile) return {text};
  return {"", context.library.catalog().resolve(source), params};
}

Origin originIn(const Path& folder, const Field& preparation) {
  const Field source = preparation["source"];
  if (source["piece"]) return {"", source["piece"].text(), source["params"]};
  return {std::filesystem::proximate(folder / source["file"].text())};
}

std::string idOf(const Origin& origin) {
  return origin.piece.empty() ? idFor(model::titleOf(origin.file), "prop") : lastPart(origin.piece);
}

std::string nameOf(Context& context, const Origin& origin) {
  return origin.piece.empty() ? model::nameFrom(model::titleOf(origin.file))
                              : context.library.catalog().recipes().at(origin.piece).name;
}

prop::Source sourceOf(Context& context, const Origin& origin, const model::Framing& framing, const Field& arguments,
                      const Path& folder, Warnings& warnings) {
  prop::Source source = origin.piece.empty() ? fileSource(origin.file, framing, arguments, folder, warnings)
                                             : pieceSource(context, origin, framing, warnings);
  source.id = idOf(origin);
  source.name = arguments["name"].text(nameOf(context, origin));
  source.use = useFor(context, source.name);
  if (source.isARecipe) {
    const kit::Recipe& recipe = context.library.catalog().recipes().at(origin.piece);
    source.use.role = recipe.role;
    source.use.on = nameIn(kit::kMounts, recipe.place.on);
  }
  return source;
}

}  // namespace backlot::tools
