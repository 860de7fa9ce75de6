// The tools that make a depth map, for a film's photo in depth.
#include <fmt/core.h>

#include <algorithm>

#include "artwork/depth_marks.h"
#include "image/codec.h"
#include "render/sighting.h"
#include "render/take.h"
#include "tools/pictures.h"
#include "tools/subject.h"
#include "tools/tool_lists.h"

namespace backlot::tools {
namespace {

constexpr float kNearestM = 1e-3F;
constexpr float kFarthestM = 1e5F;
constexpr Argument kOutArgument{"out", Type::Text,
                                "A grey .png in which white is near, or an .exr of metres; renders/NAME_depth.png in "
                                "the project by default"};

struct Range {
  float nearM = kFarthestM;
  float farM = 0;
};

/// The sky is taken to be twice as far as anything else.
Range rangeOf(const image::Raster<float>& depthsM, const Field& arguments) {
  Range all;
  for (const float depthM : depthsM.pixels) {
    if (depthM > 0) all = {std::min(all.nearM, depthM), std::max(all.farM, depthM)};
  }
  if (all.farM == 0) throw Error("depth.empty", "the camera sees nothing but the sky, which has no depth");
  if (std::ranges::count(depthsM.pixels, 0.0F) > 0) all.farM *= 2;
  const Range range{arguments["near"].numberIn(kNearestM, kFarthestM, std::max(all.nearM, kNearestM)),
                    arguments["far"].numberIn(kNearestM, kFarthestM, std::clamp(all.farM, kNearestM, kFarthestM))};
  if (range.farM < range.nearM)
    arguments[arguments["far"] ? "far" : "near"].fail(
        fmt::format("leaves the far end, {:.3g} m, nearer than the near end, {:.3g} m", range.farM, range.nearM));
  return range;
}

/// As a photo in depth reads it: one over the depth, from black at the far end to white at the near.
std::string greyPng(const image::Raster<float>& depthsM, Range range) {
  image::Print grey(depthsM.width, depthsM.height);
  std::ranges::transform(depthsM.pixels, grey.pixels.begin(), [&](float depthM) {
    const float pastNear = (1 / range.nearM - 1 / depthM) / std::max(1 / range.nearM - 1 / range.farM, 1e-6F);
    return image::texelOf({Vec3(depthM > 0 ? 1 - pastNear : 0), 1});
  });
  return image::encodePng(grey);
}

std::string metresExr(const image::Raster<float>& depthsM) {
  image::Image metres(depthsM.width, depthsM.height);
  std::ranges::transform(depthsM.pixels, metres.pixels.begin(), [](float depthM) { return Vec3(depthM); });
  return image::encodeExr(metres);
}

Path pathFor(const Context& context, const Field& arguments, const std::string& name) {
  return outputPath(arguments["out"], {"png", "exr"},
                    context.project.root() / "renders" / (slugOf(name) + "_depth.png"));
}

/// `widthM` is that of the picture at the near end.
void answerWith(Answer& answer, const Path& path, const image::Raster<float>& depthsM, Range range, float widthM) {
  answer.change.output(path, extensionOf(path) == "exr" ? metresExr(depthsM) : greyPng(depthsM, range));
  const Json node{
      {"widthM", toJson(widthM)}, {"fromM", toJson(range.nearM)}, {"deepM", toJson(range.farM - range.nearM)}};
  answer.data = {{"picture", path.string()},     {"width", depthsM.width},     {"height", depthsM.height},
                 {"nearM", toJson(range.nearM)}, {"farM", toJson(range.farM)}, {"node", node}};
  answer.summary = fmt::format("Wrote depths from {:.3g} to {:.3g} m to {}\nFor a photo's node, at true size: {}",
                               range.nearM, range.farM, path.string(), node.dump());
}

Answer renderDepth(Context& context, const Field& arguments) {
  Answer answer;
  const Subject subject = subjectOf(context, arguments, answer.warnings);
  const Path path = pathFor(context, arguments, subject.name);
  const render::Settings settings = settingsOf(arguments, subject.usual);
  const glm::ivec2 size(settings.width, settings.height);
  const image::Raster<float> depthsM = render::depthsSeen(subject.scene, subject.camera, size);
  const Range range = rangeOf(depthsM, arguments);
  answerWith(answer, path, depthsM, range,
             render::lensOf(subject.camera, size).pixelAt(range.nearM) * static_cast<float>(size.x));
  answer.data["shot"] = subject.shot;
  return answer;
}

artwork::DepthMark readMark(const Field& field) {
  field.allowOnly("at distanceM note");
  artwork::DepthMark mark{.distanceM = field["distanceM"].numberIn(kNearestM, kFarthestM)};
  const std::vector<Field> items = field["at"].items(1, 200);
  for (const Field& point : items[0].isList() ? items : std::vector{field["at"]}) {
    const std::vector<Field> shares = point.items(2, 2);
    const float across = shares[0].numberIn(0, 1);
    mark.line.emplace_back(across, shares[1].numberIn(0, 1));
  }
  return mark;
}

Answer markDepth(Context& context, const Field& arguments) {
  constexpr size_t kMostMarks = 100;
  const Path photo = arguments["photo"].text();
  const Path path = pathFor(context, arguments, photo.stem());
  std::vector<artwork::DepthMark> marks;
  for (const Field& mark : arguments["marks"].items(2, kMostMarks)) marks.push_back(readMark(mark));
  const image::Print texels = image::decodeTexels(readFile(photo), photo);
  const image::Raster<float> depthsM = artwork::depthsFrom(texels, marks);
  const Range range = rangeOf(depthsM, {});
  const float fovDeg = arguments["fov"].numberIn(1, 150, 40);
  Answer answer;
  answerWith(answer, path, depthsM, range,
             2 * std::tan(glm::radians(fovDeg / 2)) * range.nearM * ratio(texels.width, texels.height));
  return answer;
}

std::vector<Argument> renderArguments() {
  std::vector<Argument> arguments = subjectArguments();
  const Names ofLight{"lighting", "fadeTo", "fade", "hour", "environment", "painted", "fStop", "focus"};
  std::erase_if(arguments, [&](const Argument& one) { return contains(ofLight, std::string(one.name)); });
  arguments.insert(arguments.begin() + 1, kOutArgument);
  arguments.insert(arguments.end(),
                   {kSizeArgument,
                    {"near", Type::Number, "The depth in metres that is white; the nearest by default"},
                    {"far", Type::Number, "The depth that is black; the farthest by default"}});
  return arguments;
}

}  // namespace

std::vector<Tool> depthTools() {
  return {
      {"render_depth", "Render the depth map of a shot of a set, a moment of a film, or a glTF file", renderArguments(),
       renderDepth, Effect::Renders},
      {"mark_depth",
       "Make a photograph's depth map from marks that say how far off its things are. It guesses nothing else",
       {{"photo", Type::Text, "The path of a .png, .jpg or .webp", true},
        {"marks", Type::List,
         R"(Each is {"at": [x, y], "distanceM": 3}, in shares of the photo from its top left; "at" may be a line of such points)",
         true},
        kOutArgument,
        {"fov", Type::Number, "Its field of view in degrees, from top to bottom, for the node's width; 40 by default"}},
       markDepth,
       Effect::Renders}};
}

}  // namespace backlot::tools
