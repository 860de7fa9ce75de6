// The tools that turn a set or a piece into a picture or a model.
#include <fmt/core.h>

#include "formats/glb_writer.h"
#include "image/codec.h"
#include "kit/stage.h"
#include "set/set_scene.h"
#include "tools/open_set.h"
#include "tools/pictures.h"
#include "tools/tool_lists.h"

namespace backlot::tools {
namespace {

constexpr Argument kLightingArgument{"lighting", Type::Text, "One of the set's presets; its current one by default"};

scene::Scene sceneOf(const set::Set& set, const Context& context, const Field& arguments) {
  set::PieceStore store(set.recipes, context.project.assets());
  return set::sceneOf(set, set.preset(arguments["lighting"].text("")), store);
}

Answer renderStill(Context& context, const Field& arguments) {
  constexpr int kMostBounces = 64;
  Answer answer;
  const OpenSet open = openSet(context, arguments["set"], answer.warnings);
  const Path path =
      outputPath(arguments["out"], {"png", "exr"}, context.project.root() / "renders" / (open.set.id + ".png"));
  const scene::Style style = context.library.style(arguments["style"]);
  render::Settings settings = settingsOf(arguments);
  settings.bounces = arguments["bounces"].wholeIn(0, kMostBounces, settings.bounces);
  settings.seed = arguments["seed"].wholeIn(0, std::numeric_limits<int>::max(), 0);
  settings.denoise = !arguments["noDenoise"].flag();

  scene::Scene scene = sceneOf(open.set, context, arguments);
  scene.timeS = arguments["time"].number(0);
  const std::string shot = open.set.shot(arguments["shot"].text("")).id;
  const render::Frame frame =
      render::Renderer().render(scene, cameraOf(scene, open.set, shot), style, settings, context.progress);
  answer.change.output(path, extensionOf(path) == "exr" ? image::encodeExr(frame.light)
                                                        : image::encodePng(render::developed(frame, scene, style)));
  answer.data = {{"picture", path.string()},
                 {"shot", shot},
                 {"width", settings.width},
                 {"height", settings.height},
                 {"denoiser", frame.denoiser}};
  answer.summary = fmt::format("Rendered the {} of {} to {}", shot, open.set.id, path.string());
  return answer;
}

scene::Scene pieceScene(Context& context, const Field& arguments) {
  const kit::Catalog& catalog = context.library.catalog();
  kit::PieceSpec spec{catalog.resolve(arguments["what"])};
  for (const auto& [name, value] : arguments["params"].members()) spec.params[name] = value.number();
  const kit::Recipe& recipe = catalog.recipes().at(spec.ref);
  kit::requireParams(recipe, spec.params, arguments);
  kit::Palette palette;
  catalog.completePalette(palette, spec.ref, Dice());
  return kit::pieceScene(recipe, context.library.store().piece(spec), palette);
}

Answer exportGlb(Context& context, const Field& arguments) {
  const Path path = outputPath(arguments["out"], {"glb"});
  const std::string what = arguments["what"].text();
  const bool isPiece =
      what.starts_with("kit.") || (!context.project.has(project::kSet, what) && context.library.catalog().find(what));
  Answer answer;
  const scene::Scene scene =
      isPiece ? pieceScene(context, arguments)
              : sceneOf(openSet(context, arguments["what"], answer.warnings).set, context, arguments);
  std::string bytes = formats::writeGlb(scene);
  answer.data = {{"glb", path.string()}, {"bytes", bytes.size()}};
  answer.summary = fmt::format("Exported {} to {} ({} kB)", what, path.string(), (bytes.size() + 999) / 1000);
  answer.change.output(path, std::move(bytes));
  return answer;
}

}  // namespace

std::vector<Tool> outputTools() {
  return {
      {"render_still",
       "Render one shot of a set",
       {kSetArgument,
        {"out", Type::Text, "A .png as seen, or an .exr of linear light; renders/SET.png in the project by default"},
        {"shot", Type::Text, "One of the set's shots; its first by default"},
        kLightingArgument,
        kStyleArgument,
        kSizeArgument,
        kSamplesArgument,
        {"bounces", Type::Whole, "Bounces after the first surface; 4 by default"},
        {"seed", Type::Whole, "Another seed gives other noise"},
        {"time", Type::Number, "The moment, in seconds"},
        {"noDenoise", Type::Flag, "Leave the noise in"}},
       renderStill},
      {"export_glb",
       "Write a set or a piece as binary glTF, with its cameras, lights and sockets",
       {{"what", Type::Text, "A set's name or a piece's ref", true},
        {"out", Type::Text, "The .glb to write", true},
        kLightingArgument,
        {"params", Type::Object, "Values for a piece's params"}},
       exportGlb},
  };
}

}  // namespace backlot::tools
