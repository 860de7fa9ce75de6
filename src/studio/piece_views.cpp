// The views of a recipe while it is being written.
#include "image/color.h"
#include "kit/stage.h"
#include "studio/views.h"
#include "tools/own_kit.h"

namespace backlot::studio {
namespace {

void nameInFull(Json& holder, const std::string& kit) {
  for (const char* list : {"parts", "pilaster"}) {
    if (!holder.contains(list)) continue;
    for (Json& part : holder[list]) {
      if (part.contains("use") && part["use"].get<std::string>().find('.') == std::string::npos)
        part["use"] = kit + "." + part["use"].get<std::string>();
      nameInFull(part, kit);
    }
  }
}

}  // namespace

Packet recipeView(Context& context, const Field& arguments) {
  const kit::Catalog& catalog = context.library.catalog();
  const kit::Recipe& recipe = catalog.recipes().at(arguments["piece"].text(), arguments["piece"]);
  const kit::Kit& home = catalog.kits().at(recipe.ref.substr(0, recipe.ref.rfind('.')));
  Packet packet;
  packet.data = {{"recipe", recipe.source.json()}, {"palette", Json::object()}};
  if (home.id == arguments["kit"].text()) return packet;
  nameInFull(packet.data["recipe"], home.id);
  kit::Palette palette;
  catalog.completePalette(palette, recipe.ref, Dice());
  for (const auto& [slot, color] : palette) {
    if (home.palette.contains(slot)) packet.data["palette"][slot] = image::formatColor(color);
  }
  return packet;
}

Packet pieceView(Context& context, const Field& arguments) {
  const std::string id = arguments["kit"].text();
  const project::Document* saved = tools::kitDocument(context.library, id);
  Json document = saved != nullptr ? saved->root.json()
                                   : Json{{"version", kFormatVersion}, {"id", id}, {"name", id}, {"shelf", "interior"}};
  for (const auto& [slot, colors] : arguments["palette"].members()) document["palette"][slot] = colors.json();
  kit::RecipeBook recipes = context.library.catalog().recipes();
  const Field written(arguments["recipe"].json(), "recipe");
  const std::string ref = id + "." + written["id"].slug();
  recipes.put(ref, written);
  const kit::Recipe& recipe = recipes.at(ref);

  // Its own kit's colours, and then those of the kits of whatever it uses.
  kit::Palette palette = kit::picked(kit::readPaletteRules(Field(document, id)["palette"]), Dice());
  const std::vector<const kit::Recipe*> family = recipes.family(ref);
  for (const kit::Recipe* used : std::span(family).subspan(1))
    context.library.catalog().completePalette(palette, used->ref, Dice());
  palette.merge(kit::picked(context.library.catalog().kit({"common", ""}).palette, Dice()));

  kit::PieceSpec spec{ref};
  for (const auto& [name, value] : arguments["params"].members()) spec.params[name] = value.number();
  std::vector<kit::Solid> solids;
  const kit::Piece piece = kit::buildPiece(spec, recipes, context.assets(), &solids);
  scene::Scene scene = kit::pieceScene(recipe, piece, palette);
  // A node for the solids of each part, named by its pointer, for the page to pick and to make glow.
  std::map<std::string, geometry::Mesh> parts;
  for (const kit::Solid& solid : solids) {
    if (const std::string where = solid.source.where(); where.starts_with("recipe: "))
      append(parts[where.substr(where.find('/'))], solid.mesh);
  }
  for (auto& [pointer, mesh] : parts)
    scene.nodes.push_back({.name = pointer, .mesh = geometry::share(std::move(mesh)), .role = "part"});

  Packet packet;
  packet.addScene(scene, arguments["had"]);
  packet.data.update({{"minM", backlot::toJson(piece.bounds.min)},
                      {"maxM", backlot::toJson(piece.bounds.max)},
                      {"triangles", piece.triangleCount()},
                      {"sockets", Json::array()}});
  for (const scene::Socket& socket : piece.sockets) packet.data["sockets"].push_back(scene::toJson(socket));
  return packet;
}

}  // namespace backlot::studio
