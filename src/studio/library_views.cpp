// The views of what there is to choose from.
#include <fmt/core.h>

#include "base/disk_cache.h"
#include "image/codec.h"
#include "image/color.h"
#include "kit/stage.h"
#include "scene/fingerprint.h"
#include "studio/views.h"
#include "tools/open_film.h"
#include "tools/open_package.h"
#include "tools/open_set.h"
#include "tools/pictures.h"
#include "tools/subject.h"

namespace backlot::studio {
namespace {

tools::Subject portraitOf(scene::Scene scene, bool hasAFloor, Context& context) {
  const geometry::Bounds bounds = scene::boundsOf(scene);
  const Vec3 from = bounds.middle() + 2.2F * glm::length(bounds.size()) * glm::normalize(Vec3(0.55F, 0.36F, 1));
  const scene::Camera camera =
      scene.cameras.empty() ? scene::Camera{"", lookingAt(from, bounds.middle()), 24} : scene.cameras.front();
  kit::addLighting(scene, context.library.catalog().look({"studio", "a thumbnail"}).lighting, {});
  if (hasAFloor) tools::addStudioFloor(scene, bounds);
  return {
      .scene = std::move(scene), .camera = camera, .usual = {.width = 160, .height = 160, .samples = 4, .bounces = 2}};
}

tools::Subject subjectFor(Context& context, const Field& arguments, Json& facts) {
  if (arguments["piece"] || arguments["recipe"]) {
    const Field alone({{"version", kFormatVersion},
                       {"id", "kit.starter"},
                       {"name", "starter"},
                       {"shelf", "interior"},
                       {"pieces", Json::array({arguments["recipe"] ? arguments["recipe"].json() : Json()})}},
                      "recipe");
    const auto own =
        arguments["recipe"]
            ? std::make_unique<kit::Catalog>(std::vector{context.library.catalog().kit({"common", ""}).source, alone})
            : nullptr;
    const kit::Catalog& catalog = own ? *own : context.library.catalog();
    const kit::Recipe& recipe =
        catalog.recipes().at(catalog.resolve(own ? arguments["recipe"]["id"] : arguments["piece"]));
    const kit::Piece piece = kit::buildPiece({recipe.ref}, catalog.recipes(), context.assets());
    kit::Palette palette;
    catalog.completePalette(palette, recipe.ref, Dice());
    facts["sizeM"] = backlot::toJson(piece.bounds.size());
    return portraitOf(kit::pieceScene(recipe, piece, palette), recipe.place.on != kit::Mount::Ceiling, context);
  }
  Warnings ignored;
  Json name{{"set", arguments["set"].text("")}};
  if (const Field film = arguments["film"]) {
    // Not at its start, which may be black.
    const double seconds =
        film::Film(tools::filmDocument(context, film).root, {}, tools::sourcesOf(context)).sequence().seconds();
    name = {{"set", "film." + film.text()}, {"time", std::min(seconds / 8, 5.0)}};
  }
  tools::Subject subject =
      arguments["prop"]
          ? portraitOf(prop::sceneOf(prop::readPackage(tools::packageFolder(arguments["prop"]))), true, context)
          : tools::subjectOf(context, {name, "a thumbnail"}, ignored);
  subject.usual = {.width = 416, .height = 234, .samples = 4, .bounces = 3};
  return subject;
}

/// "walls", "floor" or "ceiling" for a piece that is made to a room's size, and else nothing.
std::string surfaceOf(const kit::Recipe& recipe) {
  if (recipe.role != "shell" || recipe.param("w") == nullptr) return "";
  if (recipe.place.on == kit::Mount::Ceiling) return "ceiling";
  if (recipe.param("d") != nullptr) return "floor";
  return recipe.param("h") != nullptr ? "walls" : "";
}

/// It keeps the size that the old one had.
Json sizesFor(const kit::Recipe& recipe, const set::Element& old, Vec3 roomM) {
  Json params = Json::object();
  for (const auto& [name, usualM] : {std::pair("w", roomM.x), {"h", roomM.y}, {"d", roomM.z}}) {
    const auto had = old.piece.params.find(name);
    if (const kit::Param* param = recipe.param(name))
      params[name] =
          backlot::toJson(std::clamp(had == old.piece.params.end() ? usualM : had->second, param->least, param->most));
  }
  return params;
}

/// The patch that makes a set's walls, floor or ceiling of the piece, with the recipes and colours that it lacks.
Json resurfacing(Context& context, const Field& arguments) {
  const kit::Catalog& catalog = context.library.catalog();
  const kit::Recipe& recipe = catalog.recipes().at(catalog.resolve(arguments["piece"]));
  const std::string surface = surfaceOf(recipe);
  if (surface.empty()) arguments["piece"].fail("is no wall, floor or ceiling");
  Warnings ignored;
  const set::Set set = tools::openSet(context, arguments["set"], ignored).set;
  Json patch = Json::array();
  const auto put = [&](const std::string& path, const Json& value) {
    patch.push_back({{"op", "add"}, {"path", path}, {"value", value}});
  };
  for (size_t i = 0; i < set.elements.size(); ++i) {
    const set::Element& old = set.elements[i];
    const bool isOfIt = surface == "floor" ? old.id == set::kGroundId
                                           : old.isShell() && old.on == (surface == "walls" ? "wall" : "ceiling");
    if (!isOfIt) continue;
    put(fmt::format("/elements/{}/piece", i), recipe.ref);
    put(fmt::format("/elements/{}/params", i), sizesFor(recipe, old, set.room.sizeM));
  }
  if (patch.empty()) throw Error("set.no_surface", fmt::format("{} has no {} to change", set.id, surface));
  for (const kit::Recipe* one : catalog.recipes().family(recipe.ref)) {
    if (!set.recipes.has(one->ref)) put("/pieces/" + one->ref, one->source.json());
  }
  kit::Palette palette = set.palette;
  catalog.completePalette(palette, recipe.ref, Dice(set.seed)["palette"]);
  put("/palette", kit::toJson(palette));
  return patch;
}

}  // namespace

Packet thumbnail(Context& context, const Field& arguments) {
  Packet packet;
  const tools::Subject subject = subjectFor(context, arguments, packet.data);
  const scene::Style style = subject.style.value_or(context.library.style({}));
  scene::Fingerprint fingerprint;
  fingerprint.add(subject.scene);
  fingerprint.addFinish(subject.scene);
  fingerprint.add(subject.camera);
  fingerprint.add(style);
  const std::string key = fingerprint.take();
  const DiskCache cache(context.project.root() / ".cache" / "thumbnails");
  std::optional<std::string> picture = cache.read(key);
  if (!picture) {
    render::Frame frame =
        render::Renderer().render(subject.scene, subject.camera, style, subject.usual, context.progress);
    picture =
        image::encodeJpeg(render::finished(render::latentOf(std::move(frame), subject.scene, subject.camera, style)));
    cache.write(key, *picture);
    if (!arguments["piece"]) cache.prune(uintmax_t{100} << 20U);
  }
  packet.data["picture"] = packet.add(*picture);
  return packet;
}

Packet libraryView(Context& context, const Field& arguments) {
  const kit::Catalog& catalog = context.library.catalog();
  Packet packet;
  Json& data = packet.data;
  if (arguments["set"]) {
    data["patch"] = resurfacing(context, arguments);
    return packet;
  }
  for (const project::Document& document : context.library.kitDocuments()) {
    const kit::Kit& kit = catalog.kits().at(document.root["id"].text());
    if (kit.source.where() != document.root.where()) continue;  // The project hides it.
    Json& json = data["kits"].emplace_back(Json{{"id", kit.id},
                                                {"name", kit.name},
                                                {"shelf", kit.shelf},
                                                {"isOwn", !document.isShipped},
                                                {"hash", document.hash},
                                                {"pieces", Json::array()},
                                                {"palette", Json::object()}});
    for (const kit::Entry& entry : kit.pieces) {
      // Of the shell, only what a room is enclosed with can be chosen.
      const bool isASurface = entry.role == "shell" && !surfaceOf(catalog.recipes().at(entry.ref)).empty();
      json["pieces"].push_back(
          {{"ref", entry.ref}, {"name", entry.name}, {"role", isASurface ? "surface" : entry.role}});
    }
    for (const auto& [slot, color] : kit::picked(kit.palette, Dice()))
      json["palette"][slot] = image::formatColor(color);
  }
  for (const auto& [id, look] : catalog.looks())
    data["looks"].push_back(
        {{"id", id},
         {"name", look.lighting.name},
         {"colors",
          {image::formatColor(look.lighting.sky.zenith), image::formatColor(look.lighting.key.color),
           image::formatColor(look.lighting.fill.color)}}});
  for (const words::Pattern& pattern : context.library.vocabulary().patterns()) {
    if (!pattern.isPlain) data["patterns"].push_back(pattern.id);
  }
  for (const project::Document& style : context.project.all(project::kStyle))
    data["styles"].push_back(style.path.stem().stem());
  data["pictures"] = Json::array();
  for (const char* extension : {".png", ".jpg", ".jpeg", ".webp"}) {
    for (const Path& path : filesIn(context.project.root() / "assets", extension))
      data["pictures"].push_back(path.filename());
  }
  data["kitSchema"] = project::schemaOf("kit").root["definitions"].json();
  data["starters"] = Field::load(project::libraryFolder() / "starters.json").json();
  return packet;
}

}  // namespace backlot::studio
