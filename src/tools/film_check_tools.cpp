// The tools that examine a film and keep no picture: its gates, where its time goes, and what stands where.
#include <fmt/core.h>

#include <numeric>

#include "film/rig.h"
#include "reel/layer_gates.h"
#include "render/sighting.h"
#include "render/soundness.h"
#include "tools/open_film.h"
#include "tools/tool_lists.h"

namespace backlot::tools {
namespace {

constexpr float kTrialShare = 0.125F;  // Of the timeline's size.

/// A few, spread over the film, each with the frame after it.
std::vector<int> trialFramesOf(const film::Sequence& sequence) {
  constexpr size_t kMostShots = 4;
  std::vector<int> frames;
  for (size_t i = 0, count = std::min(sequence.shots.size(), kMostShots); i < count; ++i) {
    const film::Shot& shot = sequence.shots[i * sequence.shots.size() / count];
    frames.insert(frames.end(), {(shot.first + shot.end - 1) / 2,
                                 std::min((shot.first + shot.end + 1) / 2, sequence.frameCount() - 1)});
  }
  return frames;
}

/// Each frame is drawn forwards, and then backwards from a film that is read anew.
void requireAnyOrder(Context& context, const Field& arguments, OpenFilm& open) {
  const std::vector<int> frames = trialFramesOf(open.film.sequence());
  const auto digestOfLight = [&](OpenFilm& one, int frame) {
    render::Latent latent = one.printer.latentOf(frame);
    const image::Image light = latent.light;
    if (!std::ranges::all_of(light.pixels, [](Vec3 pixel) { return std::isfinite(luminance(pixel)); }))
      throw Error("render.not_a_number", fmt::format("frame {} has a pixel that is infinite or not a number", frame));
    return digestOf({reinterpret_cast<const char*>(light.pixels.data()), light.pixels.size() * sizeof(Vec3)}) +
           digestOf(image::encodePng(render::finished(std::move(latent))));
  };
  Names forwards;
  for (const int frame : frames) forwards.push_back(digestOfLight(open, frame));
  OpenFilm again(context, arguments, kTrialShare);
  for (size_t i = frames.size(); i-- > 0;) {
    if (digestOfLight(again, frames[i]) != forwards[i])
      throw Error(
          "film.not_pure",
          fmt::format("frame {} differs when it is reached from another side, which is a fault in Backlot", frames[i]));
  }
}

Answer checkFilm(Context& context, const Field& arguments) {
  std::ignore = filmDocument(context, arguments["film"]);
  Answer answer{{{"gates", Json::array()}}};
  std::optional<OpenFilm> open;
  reel::LayerGates layers;
  const auto gate = [&](const char* name, const std::function<std::string()>& test) {
    if (answer.failedGate) return;
    Json& verdict = answer.data["gates"].emplace_back(Json{{"gate", name}, {"passed", true}});
    try {
      verdict["message"] = test();
      answer.summary += fmt::format("ok  {:<8} {}\n", name, verdict["message"].get<std::string>());
    } catch (const Error& error) {
      verdict.update({{"passed", false}, {"message", error.what()}});
      answer.failedGate = error;
    }
  };
  gate("reads", [&] {
    film::Film& film = open.emplace(context, arguments, kTrialShare).film;
    for (const film::Shot& shot : film.sequence().shots) std::ignore = film.at(shot, shot.span.atS);
    return fmt::format("{} in {}; every cue, set and file that it names is there",
                       counted(film.sequence().shots.size(), "shot"), counted(film.sequence().scenes.size(), "scene"));
  });
  gate("numbers", [&] {
    film::Film& film = open.value().film;
    for (int frame = 0; frame < film.sequence().frameCount(); ++frame) {
      context.progress("Checking", ratio(frame, film.sequence().frameCount()));
      try {
        const film::Moment moment = film.at(film.timeline().timeOf(frame));
        render::requireSound(moment.scene, moment.camera, {});
        layers.note(moment.scene, frame);
      } catch (const Error& error) {
        throw Error(error.code(), fmt::format("frame {}: {}", frame, error.what()));
      }
    }
    return fmt::format("no value is infinite or not a number in {}", counted(film.sequence().frameCount(), "frame"));
  });
  gate("padding", [&] { return layers.requirePadding(); });
  gate("captures", [&] { return layers.requireFewCaptures(); });
  gate("order", [&] {
    requireAnyOrder(context, arguments, open.value());
    return fmt::format("{} have the same bytes forwards and backwards",
                       counted(trialFramesOf(open.value().film.sequence()).size(), "frame"));
  });
  if (!open) return answer;
  answer.warnings = open->warnings();
  std::ranges::copy(open->film.pacing(), std::back_inserter(answer.warnings));
  for (const film::Cue& cue : open->film.timing().cues)
    answer.data["cues"].push_back({{"id", cue.id},
                                   {"atS", cue.atS},
                                   {"untilS", cue.untilS},
                                   {"read", open->film.timing().cuesRead.contains(cue.id)}});
  return answer;
}

/// One frame is drawn first and not counted, since it builds what the rest share. The rest follow it round its shot.
Answer profileFilm(Context& context, const Field& arguments) {
  constexpr int kScenes = 200;
  OpenFilm open(context, arguments);
  const film::Timeline& timeline = open.film.timeline();
  const int first = open.frameAt(arguments["time"]);
  const film::Shot& shot = open.film.sequence().shotAt(timeline.timeOf(first));
  const int count = arguments["count"].wholeIn(1, 1000, open.quality.isMaster ? 1 : 8);
  render::Stopwatch opening;
  std::ignore = open.printer.latentOf(first);
  opening.lap("first");
  for (int i = 0; i < kScenes; ++i)
    std::ignore = open.film.at(shot, glm::mix(shot.span.atS, shot.span.untilS, 1.0 * i / kScenes));
  opening.lap("scenes");

  open.printer.watch = {};
  int alike = 0;
  for (int i = 1; i <= count; ++i) {
    const int frame = shot.first + (first - shot.first + i) % (shot.end - shot.first);
    context.progress("Timing", ratio(i - 1, count));
    alike += open.printer.forgetIfKnown(frame) ? 1 : 0;
    open.printer.watch.lap("key");
    std::ignore = render::finished(open.printer.latentOf(frame), open.printer.watch);
  }
  const std::vector<render::Stage>& stages = open.printer.watch.stages();
  const double total = std::accumulate(stages.begin(), stages.end(), 0.0,
                                       [](double sum, const render::Stage& stage) { return sum + stage.seconds; });
  const double sceneMs = 1000 * opening.stages()[1].seconds / kScenes;
  Answer answer{
      {{"film", open.name},
       {"frame", first},
       {"firstFrameS", toJson(static_cast<float>(opening.stages()[0].seconds))},
       {"sceneMs", toJson(static_cast<float>(sceneMs))},
       {"seconds", toJson(static_cast<float>(total / count))},
       {"frames", count},
       {"drawnAgain", alike}},
      fmt::format(
          "{:.3f} s a frame from frame {} of {}, after {:.2f} s for the first; a Scene is worked out in {:.2f} ms",
          total / count, first, open.name, opening.stages()[0].seconds, sceneMs),
      open.warnings()};
  size_t widest = 0;
  for (const render::Stage& stage : stages) widest = std::max(widest, stage.name.size());
  for (const render::Stage& stage : stages) {
    answer.data["stages"].push_back(
        {{"stage", stage.name}, {"seconds", toJson(static_cast<float>(stage.seconds / count))}});
    answer.summary += fmt::format("\n  {:<{}} {:7.3f} s {:3.0f}%", stage.name, widest, stage.seconds / count,
                                  100 * stage.seconds / total);
  }
  if (alike > 0)
    answer.summary += fmt::format("\n{} of {} had the light of one before, and a render would not draw that again",
                                  alike, counted(count, "frame"));
  return answer;
}

/// What is seen of one thing, in pixels of the survey.
struct Seen {
  int node = 0;
  int pixels = 0;
  geometry::Bounds box;
};

/// Largest first. A limb counts toward the thing that it is part of.
std::vector<Seen> thingsSeen(const film::Moment& moment, const image::Raster<int>& nodes) {
  std::map<int, Seen> seen;
  for (int y = 0; y < nodes.height; ++y) {
    for (int x = 0; x < nodes.width; ++x) {
      if (nodes.at(x, y) < 0) continue;
      Seen& thing = seen[film::ownerOf(moment.scene, nodes.at(x, y))];
      ++thing.pixels;
      thing.box.add({{x, y, 0}, {x + 1, y + 1, 0}});
    }
  }
  std::vector<Seen> things;
  things.reserve(seen.size());
  for (const auto& [node, thing] : seen) things.push_back({node, thing.pixels, thing.box});
  std::ranges::stable_sort(things, {}, [](const Seen& thing) { return -thing.pixels; });
  return things;
}

Answer inspectFilm(Context& context, const Field& arguments) {
  constexpr float kSurveyRows = 360;
  OpenFilm open(context, arguments, 1);
  const film::Timeline& timeline = open.film.timeline();
  const int frame = open.frameAt(arguments["time"]);
  const film::Moment moment = open.film.at(timeline.timeOf(frame));
  const scene::Camera& camera = moment.camera;
  const std::string shot = open.film.sequence().nameOf(open.film.sequence().shotAt(timeline.timeOf(frame)));
  Answer answer{
      {{"film", open.name},
       {"frame", frame},
       {"timeS", timeline.timeOf(frame)},
       {"shot", shot},
       {"width", timeline.size.x},
       {"height", timeline.size.y},
       {"camera",
        {{"fromM", toJson(Vec3(camera.frame[3]))},
         {"toward", toJson(-Vec3(camera.frame[2]))},
         {"focalMm", toJson(film::focalMmOf(camera.fovDeg))},
         {"fStop", toJson(camera.fStop)},
         {"focusM", toJson(camera.focusM)}}},
       {"things", Json::array()},
       {"lights", Json::array()}},
      fmt::format("Frame {} of {} is in {}, through {:.0f} mm from ({:.2f}, {:.2f}, {:.2f})", frame, open.name, shot,
                  film::focalMmOf(camera.fovDeg), camera.frame[3].x, camera.frame[3].y, camera.frame[3].z)};
  const float scale = std::max(static_cast<float>(timeline.size.y) / kSurveyRows, 1.0F);
  const image::Raster<int> nodes =
      render::nodesSeen(moment.scene, camera, glm::max(glm::ivec2(glm::round(Vec2(timeline.size) / scale)), 1));
  const std::vector<Seen> things = thingsSeen(moment, nodes);
  const size_t most = arguments["most"].wholeIn(1, 100'000, 40);
  for (const Seen& thing : std::span(things).first(std::min(things.size(), most))) {
    const scene::Node& node = moment.scene.nodes[thing.node];
    const Vec3 at = film::worldOf(moment.scene, thing.node)[3];
    const glm::ivec4 box(glm::round(scale * Vec4(Vec2(thing.box.min), Vec2(thing.box.max))));
    const float share = ratio(thing.pixels, nodes.width * nodes.height);
    answer.data["things"].push_back({{"id", node.name},
                                     {"piece", node.piece},
                                     {"role", node.role},
                                     {"positionM", toJson(at)},
                                     {"share", toJson(share)},
                                     {"boxPx", {box.x, box.y, box.z, box.w}},
                                     {"distanceM", toJson(glm::distance(at, Vec3(camera.frame[3])))}});
    answer.summary += fmt::format("\n  {:<28} {:5.1f}%  x {:>4}-{:<4} y {:>4}-{:<4} at ({:.2f}, {:.2f}, {:.2f})",
                                  node.name, 100 * share, box.x, box.z, box.y, box.w, at.x, at.y, at.z);
  }
  answer.data["thingsSeen"] = things.size();
  if (things.size() > most) answer.summary += fmt::format("\n  and {} smaller", things.size() - most);
  for (const scene::Light& light : moment.scene.lights) {
    if (light.kind != scene::LightKind::Portal)
      answer.data["lights"].push_back({{"id", light.name},
                                       {"positionM", toJson(Vec3(light.frame[3]))},
                                       {"intensity", toJson(light.intensity / kPi)}});
  }
  answer.warnings = open.warnings();
  return answer;
}

}  // namespace

std::vector<Tool> filmCheckTools() {
  const Argument time{"time", Type::Text, R"(Seconds, "bar 3 beat 2" or a cue; 0 by default)"};
  return {
      {"check_film",
       "Hold a film to its gates: all that it names exists, no value is NaN, layers have room and are not captured for "
       "nothing, and frames are the same in any order",
       printingArguments(), checkFilm},
      {"profile_film", "Time each stage and shader pass of a film's frames, with no cache",
       printingArguments({time, {"count", Type::Whole, "Frames to time; 8 of a draft or 1 of a master by default"}}),
       profileFilm},
      {"inspect_film",
       "Say what stands where in one frame of a film",
       {kFilmArgument,
        time,
        kTimelineArgument,
        {"most", Type::Whole, "How many things to list, largest first; 40 by default"}},
       inspectFilm}};
}

}  // namespace backlot::tools
