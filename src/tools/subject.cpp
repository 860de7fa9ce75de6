#include "tools/subject.h"

#include <fmt/core.h>

#include "formats/gltf_reader.h"
#include "image/codec.h"
#include "kit/stage.h"
#include "level/bodies.h"
#include "set/cutaway.h"
#include "set/mannequin.h"
#include "set/presets.h"
#include "set/set_scene.h"
#include "tools/open_film.h"
#include "tools/open_set.h"
#include "tools/pictures.h"

namespace backlot::tools {
namespace {

scene::Camera cameraRound(const geometry::Bounds& bounds) {
  constexpr float kFovDeg = 30;
  const float distance = std::max(glm::length(bounds.size()), 1e-3F) / (2 * std::sin(glm::radians(kFovDeg / 2)));
  return {.name = "overview",
          .frame = lookingAt(bounds.middle() + distance * glm::normalize(Vec3(0.55F, 0.36F, 1)), bounds.middle()),
          .fovDeg = kFovDeg,
          .focusM = distance};
}

const scene::Camera& cameraNamed(const scene::Scene& scene, const Field& name) {
  Names known;
  for (const scene::Camera& camera : scene.cameras) {
    if (!name || camera.name == name.text() || camera.name == "shot." + name.text()) return camera;
    known.push_back(camera.name);
  }
  name.failUnknown("camera", name.text(), known);
}

bool givesLight(const scene::Scene& scene) {
  const auto glows = [](const scene::Material& material) {
    return material.inputs.emissionStrength * largest(material.inputs.emissionColor) > 1;
  };
  // A model with no camera is a thing and not a scene, however its screen or its bulb may glow.
  return !scene.lights.empty() || scene.sky.picture ||
         (!scene.cameras.empty() && std::ranges::any_of(scene.materials, glows));
}

Subject gltfSubject(Context& context, const Field& arguments, Warnings& warnings) {
  const Path path = arguments["set"].text();
  for (const char* name :
       {"fadeTo", "fade", "hour", "painted", "pilaster", "mannequins", "marks", "from", "to", "fov"}) {
    if (arguments[name]) arguments[name].fail("is for a set, not a glTF file");
  }
  Subject subject{.name = path.stem().string()};
  scene::Scene& scene = subject.scene;
  const Names allowed = arguments["allow"].texts();
  scene = formats::readGltf(readFile(path), path.string(),
                            filesBeside(path.parent_path(), {allowed.begin(), allowed.end()}), warnings);
  scene.timeS = timeOf(arguments);
  const geometry::Bounds bounds = scene::boundsOf(scene);
  if (bounds.empty()) throw Error("gltf.empty", fmt::format("{}: its scene has no triangles to draw", path.string()));

  const bool isUnlit = !givesLight(scene) && !arguments["environment"];
  if (isUnlit && !arguments["lighting"])
    warnings.push_back(
        {"gltf.no_lights", path.string(), fmt::format("{} has no lights, so it is lit as in a studio", path.string())});
  if (isUnlit || arguments["lighting"]) {
    const Field look = arguments["lighting"] ? arguments["lighting"] : Field("studio", "");
    kit::Pictures pictures(context.assets());
    kit::addLighting(scene, context.library.catalog().look(look).lighting, {}, {.pictures = &pictures});
  }
  if (scene.cameras.empty()) {
    warnings.push_back({"gltf.no_camera", path.string(),
                        fmt::format("{} has no camera, so one is set up to show all of it", path.string())});
    scene.cameras.push_back(cameraRound(bounds));
  }
  subject.camera = cameraNamed(scene, arguments["shot"]);
  subject.shot = subject.camera.name;
  return subject;
}

/// One instant, with the shutter closed.
Subject filmSubject(Context& context, const Field& arguments, Warnings& warnings) {
  for (const char* name : {"shot", "lighting", "fadeTo", "fade", "hour", "painted", "pilaster", "mannequins", "marks",
                           "from", "to", "fov"}) {
    if (arguments[name]) arguments[name].fail("is for a set; a film says that itself, at each time");
  }
  const project::Document document = filmDocument(context, arguments["set"]);
  film::Film film(document.root, arguments["timeline"], sourcesOf(context));
  const render::Settings size =
      settingsOf(arguments, {.width = film.timeline().size.x, .height = film.timeline().size.y});
  film.resize({size.width, size.height});
  const double timeS = timeIn(film, arguments["time"]);
  film::Moment moment = film.at(timeS);
  scene::Style style = context.library.style(arguments["style"] ? arguments["style"] : film.timeline().style);
  style.view = film.viewAt(timeS, style.view);
  std::ranges::copy(film.warnings(), std::back_inserter(warnings));
  const std::string name = document.path.stem().stem();
  const film::Shot& shot = film.sequence().shotAt(timeS);
  return {name,  film.sequence().nameOf(shot),       std::move(moment.scene), std::move(moment.camera),
          style, reel::renderingOf(film, shot, size)};
}

Subject setSubject(Context& context, const Field& arguments, Warnings& warnings) {
  const set::Set set = openSet(context, arguments["set"], warnings).set;
  Subject subject{.name = set.id, .shot = set.shot(arguments["shot"].text("")).id};
  subject.scene = sceneOf(set, context, arguments, false);
  subject.camera = cameraOf(subject.scene, set, subject.shot);
  if (arguments["from"] || arguments["to"] || arguments["fov"]) {
    const set::Shot& shot = set.shot(subject.shot);
    const Vec3 from = arguments["from"] ? arguments["from"].vec3() : shot.fromM;
    const Vec3 to = arguments["to"] ? arguments["to"].vec3() : shot.toM;
    if (from == to) arguments.fail("has the camera stand at the very point that it looks at");
    set::PieceStore store(set.recipes, context.assets());
    subject.camera =
        set::cameraAt(from, to, arguments["fov"].numberIn(1, 150, shot.fovDeg), subject.scene, set::Layout(set, store));
    subject.shot = subject.camera.name;
  }
  if (arguments["mannequins"].flag() || arguments["marks"]) {
    set::PieceStore store(set.recipes, context.assets());
    const Names marks =
        arguments["marks"] ? arguments["marks"].texts() : set::marksIn(set.shot(arguments["shot"].text("")), set);
    set::addMannequins(subject.scene, set, marks, store, context.library.store());
  }
  return subject;
}

}  // namespace

std::vector<Argument> subjectArguments() {
  return {
      {"set", Type::Text, "A set's or a film's name, or the path of its file or of a .glb or .gltf", true},
      {"shot", Type::Text, "One of the set's shots or the file's cameras; the first by default"},
      {"from", Type::List, "[x, y, z] for a set's camera to stand at. From outside a room it sees in"},
      {"to", Type::List, "[x, y, z] for it to look at"},
      {"fov", Type::Number, "Its field of view in degrees, from top to bottom"},
      {"lighting", Type::Text, "One of the set's presets, its current one by default; for a glTF file, a look to add"},
      {"fadeTo", Type::Text, "Another preset, that the lighting is on its way to"},
      {"fade", Type::Number, "How far on its way, from 0 to 1; 0.5 by default"},
      {"hour", Type::Number, "The time of day, from 0 to 24, that the sun and the sky follow"},
      {"time", Type::Number, "The moment, in seconds"},
      kTimelineArgument,
      kProposalArgument,
      {"environment", Type::Text, "A 360-degree .hdr, .exr, .png, .jpg or .webp to be the sky"},
      {"mannequins", Type::Flag,
       "Pose a mannequin at each mark that the shot is of; in a wide, at those of the singles"},
      {"marks", Type::Texts, "Pose mannequins at these marks"},
      kPaintedArgument,
      kPilasterArgument,
      {"allow", Type::Texts, "Folders beside its own in which a glTF file may name files"},
      {"fStop", Type::Number, "The aperture of a full-frame lens; at 0 everything is sharp"},
      {"focus", Type::Number, "The distance that is sharp, in metres"}};
}

kit::PieceSpec specOf(const kit::Catalog& catalog, const std::string& ref, const Field& params) {
  kit::PieceSpec spec{ref};
  for (const auto& [name, value] : params.members()) spec.params[name] = value.number();
  kit::requireParams(catalog.recipes().at(ref), spec.params,
                     params ? Field({{"params", params.json()}}, "arguments") : Field());
  return spec;
}

scene::Scene sceneOf(const set::Set& set, const Context& context, const Field& arguments, bool isExport) {
  set::Preset preset = set.preset(arguments["lighting"].text(""));
  if (arguments["fade"] && !arguments["fadeTo"]) arguments["fade"].fail("needs fadeTo, the preset to fade to");
  if (arguments["fadeTo"])
    preset = set::faded(preset, set.preset(arguments["fadeTo"].text()), arguments["fade"].numberIn(0, 1, 0.5F));
  if (arguments["hour"]) preset = set::atHour(set, std::move(preset), arguments["hour"].numberIn(0, 24));
  set::PieceStore store(set.recipes, context.assets());
  scene::Scene scene =
      set::sceneOf(set, preset, store,
                   {timeOf(arguments), arguments["painted"].flag(true), arguments["pilaster"].flag(true), isExport});
  if (isExport && arguments["colliders"].flag(true)) level::addBodies(scene, set, store);
  return scene;
}

Subject subjectOf(Context& context, const Field& arguments, Warnings& warnings) {
  const bool isGltf = contains(Names{"glb", "gltf"}, extensionOf(arguments["set"].text()));
  const bool isFilm = !isGltf && namesAFilm(context, arguments["set"].text());
  if (!isFilm && arguments["timeline"]) arguments["timeline"].fail("is for a film");
  Subject subject = (isGltf ? gltfSubject : (isFilm ? filmSubject : setSubject))(context, arguments, warnings);
  if (const Field file = arguments["environment"]) {
    subject.scene.sky = {};
    subject.scene.sky.picture = std::make_shared<image::Image>(image::decodeImage(readFile(file.text()), file.text()));
  }
  scene::Camera& camera = subject.camera;
  if (arguments["fStop"]) camera.fStop = arguments["fStop"].number() == 0 ? 0 : arguments["fStop"].numberIn(0.1F, 64);
  if (arguments["focus"]) camera.focusM = arguments["focus"].numberIn(0.01F, 1e4F);
  return subject;
}

}  // namespace backlot::tools
