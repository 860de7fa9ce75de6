// The tool that turns a set or a piece into a model.
#include <fmt/core.h>

#include "formats/glb_writer.h"
#include "kit/stage.h"
#include "level/bodies.h"
#include "tools/open_set.h"
#include "tools/pictures.h"
#include "tools/subject.h"
#include "tools/tool_lists.h"

namespace backlot::tools {
namespace {

scene::Scene pieceScene(Context& context, const Field& arguments) {
  const kit::Catalog& catalog = context.library.catalog();
  const kit::PieceSpec spec = specOf(catalog, catalog.resolve(arguments["what"]), arguments["params"]);
  const kit::Recipe& recipe = catalog.recipes().at(spec.ref);
  kit::Palette palette;
  catalog.completePalette(palette, spec.ref, Dice());
  const kit::Piece& piece = context.library.store().piece(spec);
  scene::Scene scene = kit::pieceScene(recipe, piece, palette);
  if (arguments["colliders"].flag(true)) level::addBody(scene, recipe, spec, piece);
  return scene;
}

Answer exportGlb(Context& context, const Field& arguments) {
  const Path path = outputPath(arguments["out"], {"glb"});
  const std::string what = arguments["what"].text();
  const bool isPiece =
      what.starts_with("kit.") || (!context.project.has(project::kSet, what) && context.library.catalog().find(what));
  Answer answer;
  for (const std::string& name : isPiece ? Names{"lighting", "painted", "pilaster"} : Names{"params"}) {
    if (arguments[name])
      answer.warnings.push_back(
          {"export.unused", name,
           fmt::format("{} is for a {}, so it changes nothing in {}", name, isPiece ? "set" : "piece", what)});
  }
  const scene::Scene scene =
      isPiece ? pieceScene(context, arguments)
              : sceneOf(openSet(context, arguments["what"], answer.warnings).set, context, arguments, true);
  std::string bytes = formats::writeGlb(scene, {.isCompressed = arguments["compress"].flag()});
  answer.data = {{"glb", path.string()}, {"bytes", bytes.size()}, {"credits", scene::toJson(scene.credits)}};
  answer.summary = fmt::format("Exported {} to {} ({} kB)", what, path.string(), (bytes.size() + 999) / 1000);
  answer.change.output(path, std::move(bytes));
  return answer;
}

}  // namespace

std::vector<Tool> exportTools() {
  return {
      {"export_glb",
       "Write a set or a piece as binary glTF, with its cameras, lights, colliders, sockets and credits",
       {{"what", Type::Text, "A set's name or a piece's ref", true},
        {"out", Type::Text, "The .glb to write", true},
        kLightingArgument,
        kPaintedArgument,
        kPilasterArgument,
        {"colliders", Type::Switch, "Whether it has colliders, and a node for each socket; on by default"},
        {"compress", Type::Flag, "Write it with meshopt and WebP"},
        {"params", Type::Object, "Values for a piece's params"}},
       exportGlb,
       Effect::Renders},
  };
}

}  // namespace backlot::tools
