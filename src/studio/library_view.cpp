// The view of what there is to choose from.
#include "image/color.h"
#include "studio/views.h"
#include "tools/resurfacing.h"

namespace backlot::studio {

Packet libraryView(Context& context, const Field& /*arguments*/) {
  const kit::Catalog& catalog = context.library.catalog();
  Packet packet;
  Json& data = packet.data;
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
      const bool isASurface = entry.role == "shell" && !tools::surfaceOf(catalog.recipes().at(entry.ref)).empty();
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
