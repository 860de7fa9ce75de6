#include "kit/recipe.h"

#include <fmt/core.h>

#include <algorithm>

#include "kit/axes.h"
#include "surface/grid.h"

namespace backlot::kit {
namespace {

Param readParam(const std::string& name, const Field& field) {
  field.allowOnly("default min max description");
  const float least = field["min"].number();
  const float most = field["max"].number();
  return {name, field["default"].numberIn(least, most), least, most};
}

std::string materialName(const Field& field, const Recipe& recipe) {
  const Names known = keysOf(recipe.materials);
  if (!contains(known, field.text())) field.failUnknown("material", field.text(), known);
  return field.text();
}

void readUse(const Field& field, const Recipe& recipe, Part& part) {
  part.use = field["use"].text();
  if (part.use.find('.') == std::string::npos) part.use = recipe.ref.substr(0, recipe.ref.rfind('.') + 1) + part.use;
  part.useParams = readNamedFormulas(field["params"]);
  for (const auto& [theirs, ours] : field["materials"].members()) {
    part.useMaterials.emplace_back(theirs, materialName(ours, recipe));
  }
}

Part readPart(const Field& field, const Recipe& recipe) {
  const std::string keys = fmt::format("{} shape material parts joint axis loose use", Copies::kKeys);
  Part part{.source = field};
  if (field["shape"]) {
    const ShapeKind kind = field["shape"].choice(shapeKinds());
    field.allowOnly(fmt::format("{} centred grainAxis {}", keys, kind.keys));
    if (field["use"]) field.fail(R"(has both a "shape" and a "use"; give one)");
    part.shape = kind.read(field);
    part.isBox = field["shape"].text() == "box";
    part.centred = field["centred"].flag();
    part.image = field["image"].text("");
    if (field["grainAxis"]) part.grainAxis = field["grainAxis"].choice(kAxes);
    for (const Field& slot : field["slots"].items()) part.slots.push_back(materialName(slot, recipe));
    part.lods = field["lods"].each([](const Field& lod) {
      lod.allowOnly("asset belowScreenHeight");
      return std::pair(lod["asset"].text(), lod["belowScreenHeight"].numberIn(0, 1));
    });
  } else if (field["use"]) {
    field.allowOnly(keys + " params materials");
    readUse(field, recipe, part);
  } else {
    field.allowOnly(keys);
    if (!field["parts"]) field.fail(R"(needs a "shape", a "use" or "parts")");
  }
  part.copies = Copies(field);
  part.joint = field["joint"] ? field["joint"].slug() : "";
  if (field["axis"] && !field["joint"]) field["axis"].fail(R"(is for a part with a "joint")");
  part.jointAxis = field["axis"].choice(kAxes, 1);
  part.isLoose = field["loose"].flag();
  for (const Field& name : field["material"].oneOrMore()) part.materials.push_back(materialName(name, recipe));
  part.parts = field["parts"].each([&](const Field& child) { return readPart(child, recipe); });
  return part;
}

SocketRecipe readSocket(const Field& field) {
  field.allowOnly(fmt::format(
      "{} kind role yawDeg radiusM sizeM approaches color intensity coneDeg aim softness flicker", Copies::kKeys));
  SocketRecipe socket{.copies = Copies(field),
                      .kind = field["kind"].choice(scene::kSocketKinds),
                      .role = field["role"].text(""),
                      .yawDeg = {field["yawDeg"], 0},
                      .radiusM = {field["radiusM"], 0},
                      .sizeM = {field["sizeM"], 0},
                      .approaches = field["approaches"].each([](const Field& at) { return Formulas<3>(at); }),
                      .intensity = {field["intensity"], 1},
                      .coneDeg = {field["coneDeg"], 0},
                      .aim = {field["aim"], 0}};
  socket.softness = field["softness"].numberIn(0, 1, scene::Light().softness);
  socket.flicker = field["flicker"].choice(kFlickers, Flicker::None);
  socket.color.color = {1, 0.68F, 0.4F};  // A filament's.
  if (field["color"]) socket.color = ColorRef(field["color"]);
  return socket;
}

Dressing readDressing(const Field& field) {
  field.allowOnly("on heightM against facing clearanceM cluster line over with inFront");
  Dressing place{.on = field["on"].choice(kMounts, Mount::Floor),
                 .heightM = field["heightM"].numberIn(0, 100, Dressing().heightM),
                 .against = field["against"].flag(),
                 .facing = field["facing"].choice(kFacings, Facing::Front),
                 .clearanceM = field["clearanceM"].numberIn(0, 10, 0),
                 .isLine = field["line"].flag(),
                 .over = field["over"].texts(),
                 .with = field["with"].texts(),
                 .inFront = field["inFront"].flag()};
  if (field["cluster"]) place.cluster = readCluster(field["cluster"]);
  return place;
}

}  // namespace

const Param* Recipe::param(std::string_view wanted) const {
  const auto found = std::ranges::find(params, wanted, &Param::name);
  return found == params.end() ? nullptr : &*found;
}

bool Recipe::answersTo(const std::string& word) const {
  return word == name || word == role || word == lastPart(ref) || contains(tags, word);
}

bool Recipe::answersToAny(const Names& words) const {
  return std::ranges::any_of(words, [&](const std::string& word) { return answersTo(word); });
}

Cluster readCluster(const Field& field) {
  field.allowOnly("min max radiusM yawJitterDeg");
  const int least = field["min"].wholeIn(1, 50);
  return {least, field["max"].wholeIn(least, 50), field["radiusM"].numberIn(0, 50),
          field["yawJitterDeg"].numberIn(0, 180, 180)};
}

Scope gridScope(Dice dice, bool* drewChance) {
  Scope scope(dice, drewChance);
  scope.set("PITCH", surface::kPitchM);
  scope.set("PILASTER_W", surface::kPilasterWidthM);
  scope.set("PILASTER_D", surface::kPilasterDepthM);
  return scope;
}

Recipe readRecipe(const Field& piece, const std::string& ref) {
  piece.allowOnly(
      "id name role tags description label params let materials parts sockets place openingM footprintM seeThroughToM "
      "madeOfLight takesPaint pilaster credits origin body fills");
  Recipe recipe{.source = piece,
                .ref = ref,
                .name = piece["name"].text(),
                .role = piece["role"].text("furniture"),
                .tags = piece["tags"].texts(),
                .label = piece["label"].text(""),
                .lets = readNamedFormulas(piece["let"]),
                .sockets = piece["sockets"].each(readSocket),
                .place = readDressing(piece["place"]),
                .madeOfLight = piece["madeOfLight"].flag(),
                .credits = scene::readCredits(piece["credits"])};
  for (const auto& [name, param] : piece["params"].members()) recipe.params.push_back(readParam(name, param));
  for (const auto& [name, material] : piece["materials"].members()) {
    recipe.materials.emplace_back(name, readMaterial(name, material));
  }
  for (const Field& name : piece["takesPaint"].items()) materialName(name, recipe);
  for (const Field& part : piece["parts"].items(1, 5000)) recipe.parts.push_back(readPart(part, recipe));
  recipe.pilaster = piece["pilaster"].each([&](const Field& part) { return readPart(part, recipe); });
  if (piece["openingM"]) recipe.openingM = Formulas<2>(piece["openingM"]);
  if (piece["footprintM"]) recipe.footprintM = Formulas<2>(piece["footprintM"]);
  if (piece["seeThroughToM"]) recipe.seeThroughToM = Formula(piece["seeThroughToM"]);
  if (recipe.role == "door" && !piece["place"]["heightM"]) recipe.place.heightM = 0;
  return recipe;
}

}  // namespace backlot::kit
