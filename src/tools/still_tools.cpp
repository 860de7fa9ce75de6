// The tools that render one frame.
#include <fmt/core.h>

#include "image/codec.h"
#include "render/rendering.h"
#include "tools/open_film.h"
#include "tools/pictures.h"
#include "tools/subject.h"
#include "tools/tool_lists.h"

namespace backlot::tools {
namespace {

std::vector<Argument> stillArguments() {
  std::vector<Argument> arguments = subjectArguments();
  arguments.insert(
      arguments.end(),
      {kStyleArgument,
       kSizeArgument,
       kSamplesArgument,
       {"bounces", Type::Whole, "Bounces after the first surface; 4 by default"},
       {"seed", Type::Whole, "Another seed gives other noise"},
       {"noDenoise", Type::Flag, "Leave the noise in"},
       {"shadows", Type::Switch, "Whether lights cast shadows; on by default"},
       {"reflections", Type::Switch, "Whether a gloss shows the scene, or the sky alone; on by default"},
       {"bounceLight", Type::Switch, "Whether surfaces light each other; on by default"},
       {"ao", Type::Switch, "Whether nearby things keep ambient light off, and cel has contact shade; on by default"},
       {"transform", Type::Text, "How light is shown: agx, neutral (Khronos PBR Neutral) or standard"},
       {"exposure", Type::Number, "Multiplies the light. This and the next five are the style's by default"},
       {"contrast", Type::Number, "From 0.5 to 3"},
       {"saturation", Type::Number, "From 0 to 3"},
       {"bloom", Type::Number, "The share of light that the lens spreads, from 0 to 1"},
       {"vignette", Type::Number, "The share of light that the corners lose, from 0 to 1"},
       {"dither", Type::Number, "Noise against banding, in 8-bit levels"}});
  return arguments;
}

render::Settings stillSettingsOf(const Field& arguments, const render::Settings& usual) {
  render::Settings settings = render::withRendering(settingsOf(arguments, usual), arguments);
  settings.seed = arguments["seed"].wholeIn(0, std::numeric_limits<int>::max(), 0);
  settings.denoise = !arguments["noDenoise"].flag();
  return settings;
}

struct Still {
  Answer answer;
  std::string file;
  std::vector<render::Stage> stages;
};

Still shoot(Context& context, const Field& arguments, bool isLinear) {
  render::Stopwatch watch;
  Still still;
  const Subject subject = subjectOf(context, arguments, still.answer.warnings);
  const render::Settings settings = stillSettingsOf(arguments, subject.usual);
  scene::Style style = subject.style ? *subject.style : context.library.style(arguments["style"]);
  style.view = scene::readView(arguments, style.view);
  watch.lap("scene");

  render::Frame frame = render::Renderer().render(subject.scene, subject.camera, style, settings, context.progress);
  watch.lap(frame.stages);
  std::ranges::move(frame.warnings, std::back_inserter(still.answer.warnings));
  const std::string_view denoiser = frame.denoiser;
  render::Latent latent = render::latentOf(std::move(frame), subject.scene, subject.camera, style);
  if (isLinear) {
    still.file = image::encodeExr(render::unfinished(std::move(latent)));
  } else {
    const image::Shown shown = render::finished(std::move(latent));
    watch.lap("view");
    still.file = image::encodePng(shown);
  }
  watch.lap("encode");

  still.answer.data = {
      {"shot", subject.shot}, {"width", settings.width}, {"height", settings.height}, {"denoiser", denoiser}};
  still.answer.summary = fmt::format("the {} of {}", subject.shot, subject.name);
  still.stages = watch.stages();
  return still;
}

Answer renderStill(Context& context, const Field& arguments) {
  std::string file = Path(arguments["set"].text()).filename().string();
  if (file.starts_with("film.") && namesAFilm(context, file)) file.erase(0, file.find('.') + 1);
  const Path usual = context.project.root() / "renders" / (slugOf(file.substr(0, file.find('.'))) + ".png");
  const Path path = outputPath(arguments["out"], {"png", "exr"}, usual);
  Still still = shoot(context, arguments, extensionOf(path) == "exr");
  still.answer.change.output(path, std::move(still.file));
  still.answer.data["picture"] = path.string();
  still.answer.summary = fmt::format("Rendered {} to {}", still.answer.summary, path.string());
  return std::move(still.answer);
}

Answer profile(Context& context, const Field& arguments) {
  Still still = shoot(context, arguments, false);
  Answer& answer = still.answer;
  double total = 0;
  for (const render::Stage& stage : still.stages) total += stage.seconds;
  answer.data["seconds"] = toJson(static_cast<float>(total));
  answer.summary = fmt::format("{:.3f} s for {}", total, answer.summary);
  for (const render::Stage& stage : still.stages) {
    answer.data["stages"].push_back({{"stage", stage.name}, {"seconds", toJson(static_cast<float>(stage.seconds))}});
    answer.summary +=
        fmt::format("\n  {:<10} {:7.3f} s {:3.0f}%", stage.name, stage.seconds, 100 * stage.seconds / total);
  }
  return std::move(answer);
}

}  // namespace

std::vector<Tool> stillTools() {
  std::vector<Argument> withOut = stillArguments();
  withOut.insert(
      withOut.begin() + 1,
      {"out", Type::Text, "A .png as seen, or an .exr of linear light; renders/SET.png in the project by default"});
  return {{"render_still", "Render one shot of a set, one moment of a film, or a glTF file", withOut, renderStill,
           Effect::Renders},
          {"profile_still", "Time each stage of a render, and keep no picture", stillArguments(), profile}};
}

}  // namespace backlot::tools
