// The tools that make a piece of a model or a picture.
#include <fmt/core.h>

#include "model/art.h"
#include "model/framing.h"
#include "model/importing.h"
#include "tools/bringing.h"
#include "tools/naming.h"
#include "tools/open_set.h"
#include "tools/pictures.h"
#include "tools/tool_lists.h"

namespace backlot::tools {
namespace {

/// Every set's colours and the style's, when the style has any.
model::Palette paletteFor(Context& context, const Field& arguments) {
  std::vector<image::Color> colors = context.library.style(arguments["style"]).coloring.palette;
  if (colors.empty()) return {};
  for (const project::Document& set : context.project.all(project::kSet)) {
    for (const auto& [slot, color] : kit::readPalette(set.root["palette"])) colors.push_back(color);
  }
  return model::Palette(std::move(colors));
}

model::Identity identityOf(Context& context, const Field& arguments, const char* role, const scene::Credits& own,
                           Warnings& warnings) {
  const Path path = arguments["file"].text();
  const std::string title = model::titleOf(path);
  return identityFor(context, arguments,
                     {.id = idFor(title, "piece"),
                      .name = model::nameFrom(title),
                      .role = role,
                      .source = path.filename(),
                      .credits = creditsFor(title, arguments, own)},
                     warnings);
}

void requireALicense(const Context& context, const Field& arguments) {
  context.project.requireExists();
  if (!arguments["license"])
    throw Error("import.no_license",
                fmt::format("{}: needs its licence; give --license, such as CC0-1.0, CC-BY-4.0 or \"own work\"",
                            arguments["file"].text()));
}

Answer importModel(Context& context, const Field& arguments) {
  requireALicense(context, arguments);
  const Path path = arguments["file"].text();
  const model::Framing framing = model::readFraming(arguments);
  const model::Palette palette = paletteFor(context, arguments);
  Warnings warnings;
  model::ModelFile file = readModel(path, arguments, warnings);
  const model::Identity identity = identityOf(context, arguments, "furniture", file.model.credits, warnings);
  model::Framed framed = model::framed(std::move(file.model), framing, path, warnings);
  model::Imported result = model::imported(std::move(framed.model), identity, palette, warnings);
  result.piece.recipe["origin"]["options"] = model::toJson(framing);
  result.piece.freezeSources(file.files);

  Answer answer = keepPiece(context, arguments, result.piece, std::move(warnings));
  answer.data.update({{"triangles", result.triangles}, {"sizeM", toJson(result.sizeM)}, {"units", framed.units}});
  for (size_t p = 0; p < result.parts.size(); ++p) {
    const model::Part& part = result.parts[p];
    Json& json = answer.data["parts"].emplace_back(Json{{"name", part.name},
                                                        {"color", image::formatColor(part.color)},
                                                        {"finish", part.finish},
                                                        {"areaM2", toJson(part.areaM2)}});
    if (!result.snappedTo.empty()) json["snappedTo"] = image::formatColor(result.snappedTo[p]);
  }
  if (result.shareOnPalette) answer.data["shareOnPalette"] = toJson(*result.shareOnPalette);
  return answer;
}

/// What the camera sees beyond the set, in every one of its presets.
Answer surround(Context& context, const Field& arguments, OpenSet open, const model::Artwork& art,
                model::FrozenPiece frozen, Warnings warnings) {
  constexpr int kLeastWidthPx = 2048;
  if (art.sizePx.x < kLeastWidthPx) {
    warnings.push_back(
        {"import.small", arguments["file"].text(),
         fmt::format("a backdrop {} pixels wide will be soft; {} or more is better", art.sizePx.x, kLeastWidthPx)});
  }
  const std::string asset = frozen.freeze(art.png, "png");
  for (set::Preset& preset : open.set.presets) {
    preset.lighting.sky.backdrop = image::Color(1);
    preset.lighting.backdropPicture = asset;
  }
  scene::addCredits(open.set.credits, scene::readCredits(Field(frozen.recipe["credits"], "credits")));
  const Json document = set::toJson(open.set);
  Answer answer{{{"set", open.set.id}, {"backdrop", asset}, {"hash", project::hashOnceWritten(document)}},
                fmt::format("{} is now the backdrop of {}", arguments["file"].text(), open.set.id),
                std::move(warnings)};
  for (const auto& [name, bytes] : frozen.assets) answer.change.store(context.project.root() / "assets" / name, bytes);
  answer.change.revise(open.document, document);
  return answer;
}

Answer importArt(Context& context, const Field& arguments) {
  requireALicense(context, arguments);
  const Path path = arguments["file"].text();
  model::Hanging hanging{arguments["as"].choice(model::kMountings, model::Mounting::Card)};
  if (arguments["width"]) hanging.widthM = arguments["width"].numberIn(0.01F, 100);
  if (arguments["height"]) hanging.heightM = arguments["height"].numberIn(0.01F, 100);
  if (arguments["set"] && hanging.as != model::Mounting::Backdrop) arguments["set"].fail("is for a backdrop");
  Warnings warnings;
  const std::map<std::string, std::string> files{{path.filename(), readFile(path)}};
  const model::Artwork art = model::artworkOf(files.begin()->second, path, paletteFor(context, arguments), warnings);
  const model::Identity identity = identityOf(context, arguments, "dressing", {}, warnings);
  if (arguments["set"]) {
    OpenSet open = openSet(context, arguments["set"], warnings, art.isAPanorama() ? arguments["hash"] : Field());
    hanging.roomM = open.set.room.sizeM;
    model::FrozenPiece frozen(identity);
    frozen.freezeSources(files);
    if (art.isAPanorama())
      return surround(context, arguments, std::move(open), art, std::move(frozen), std::move(warnings));
  }
  model::FrozenPiece piece = model::pieceOf(art, hanging, identity);
  piece.freezeSources(files);
  Answer answer = keepPiece(context, arguments, piece, std::move(warnings));
  answer.data["sizeM"] = toJson(Vec3(model::sizeOf(art, hanging), 0));
  if (art.shareOnPalette) answer.data["shareOnPalette"] = toJson(*art.shareOnPalette);
  return answer;
}

std::vector<Argument> sharedArguments() {
  return joinedArguments(
      {{{"file", Type::Text, "The file to bring in", true},
        {"license", Type::Text, "Its licence, which is required and goes into every export's credits"},
        kAuthorArgument,
        {"style", Type::Text, "Snap its colours to this style's palette and those of the project's sets"}},
       pieceArguments()});
}

std::vector<Argument> modelArguments() {
  return joinedArguments({sharedArguments(),
                          framingArguments(),
                          {{"on", Type::Text, "Where it goes: floor (the default), surface, wall or ceiling"}}});
}

std::vector<Argument> artArguments() {
  return joinedArguments({sharedArguments(),
                          {{"as", Type::Text, "For a picture: card (the default), decal or backdrop"},
                           {"width", Type::Number, "A picture's width in metres"},
                           {"height", Type::Number, "Its height in metres"},
                           {"set", Type::Text, "The set that a backdrop is for. A 2:1 panorama then surrounds it"}}});
}

Answer importFile(Context& context, const Field& arguments) {
  const Path path = arguments["file"].text();
  const bool isArt = contains(Names{"png", "jpg", "jpeg", "webp"}, extensionOf(path));
  if (!isArt && !model::isAModelFile(path))
    throw Error("model.format", path.string() + ": is not a .gltf, .glb, .obj, .png, .jpg or .webp; export it as one");
  const std::vector<Argument> known = isArt ? artArguments() : modelArguments();
  for (const auto& [name, value] : arguments.members()) {
    if (std::ranges::count(known, name, &Argument::name) == 0)
      value.fail(isArt ? "is for a model, not a picture" : "is for a picture, not a model");
  }
  return (isArt ? importArt : importModel)(context, arguments);
}

}  // namespace

std::vector<Tool> importTools() {
  return {{"import_model", "Make a piece of a glTF, GLB or OBJ model", modelArguments(), importModel, Effect::Edits},
          {"import_art", "Make a card, a decal or a backdrop of a PNG, JPEG or WebP", artArguments(), importArt,
           Effect::Edits},
          {"import_file", "Bring a model or a picture into the project, as a piece",
           joinedArguments({modelArguments(), artArguments()}), importFile, Effect::Edits}};
}

}  // namespace backlot::tools
