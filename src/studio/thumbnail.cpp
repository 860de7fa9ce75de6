// The small picture that stands for a piece, a set, a film or a prop.
#include "base/disk_cache.h"
#include "image/codec.h"
#include "kit/stage.h"
#include "scene/fingerprint.h"
#include "studio/views.h"
#include "tools/open_film.h"
#include "tools/open_package.h"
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
    kit::Palette palette = kit::readPalette(arguments["palette"]);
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

}  // namespace

Packet thumbnail(Context& context, const Field& arguments) {
  Packet packet;
  const tools::Subject subject = subjectFor(context, arguments, packet.data);
  const scene::Style style = subject.style.value_or(context.library.style(arguments["style"]));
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

}  // namespace backlot::studio
