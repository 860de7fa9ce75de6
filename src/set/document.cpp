#include "set/document.h"

#include "kit/restyle.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace backlot::set {
namespace {

using backlot::toJson;

kit::Values readValues(const Field& field) {
  kit::Values values;
  for (const auto& [name, value] : field.members()) values[name] = value.number();
  return values;
}

/// The ids that other parts of a set can refer to.
struct Known {
  std::string_view what;
  Names ids;
  Warnings& warnings;

  /// An absent field refers to nothing, which is fine.
  [[nodiscard]] bool has(const Field& id) const {
    if (!id || contains(ids, id.text())) return true;
    if (std::ranges::count(warnings, id.text(), &Warning::subject) == 0) {
      warnings.push_back(
          {"set.dangling", id.text(),
           fmt::format("{}: no {} \"{}\", so what refers to it is left out", id.where(), what, id.text())});
    }
    return false;
  }

  [[nodiscard]] Names among(const Field& list) const {
    Names kept;
    for (const Field& id : list.items()) {
      if (has(id)) kept.push_back(id.text());
    }
    return kept;
  }
};

Vec3 readPoint(const Field& field) {
  const Vec3 point = field.vec3();
  if (largest(glm::abs(point)) > 1e4F) field.fail("is more than 10 km from the set");
  return point;
}

Element readElement(const Field& field, const kit::RecipeBook& recipes, const Known& elements) {
  field.allowOnly("id piece role on with originM yawDeg scale params poseDeg label variant tint material pinned");
  const kit::Recipe& recipe = recipes.at(field["piece"].text(), field["piece"]);
  kit::PieceSpec piece{recipe.ref, readValues(field["params"]), readValues(field["poseDeg"]), field["label"].text(""),
                       field["variant"].wholeIn(0, 1'000'000, 0)};
  Element element{.id = field["id"].slug(),
                  .piece = std::move(piece),
                  .role = field["role"].text(recipe.role),
                  .on = field["on"].text("floor"),
                  .with = elements.has(field["with"]) ? field["with"].text("") : "",
                  .originM = readPoint(field["originM"]),
                  .yawDeg = field["yawDeg"].number(0),
                  .scale = field["scale"].numberIn(0.01F, 100, 1)};
  if (field["tint"]) element.tint = image::readColor(field["tint"]);
  element.material = kit::readRestyling(field["material"]);
  element.isPinned = field["pinned"].flag();
  kit::requireParams(recipe, element.piece.params, field);
  return element;
}

Mark readMark(const Field& field) {
  field.allowOnly("id element kind positionM yawDeg");
  return {field["id"].slug(), field["element"].text(""), field["kind"].choice(scene::kSocketKinds, Mark().kind),
          readPoint(field["positionM"]), field["yawDeg"].number(0)};
}

Shot readShot(const Field& field, const Known& elements, const Known& marks) {
  field.allowOnly("id fromM toM fovDeg fStop focusM marks without");
  if (field["fromM"].vec3() == field["toM"].vec3())
    field["toM"].fail("is where the camera stands; it must look somewhere");
  return {field["id"].slug(),
          readPoint(field["fromM"]),
          readPoint(field["toM"]),
          field["fovDeg"].numberIn(1, 150, Shot().fovDeg),
          marks.among(field["marks"]),
          elements.among(field["without"]),
          readLens(field)};
}

Preset readPreset(const Field& field, const Known& elements) {
  field.allowOnly(kit::kLightingKeys);
  Preset preset{kit::readLighting(field), {}};
  for (const Field& lamp : field["practicals"].items()) {
    lamp.allowOnly(fmt::format("element {}", kit::kBurnKeys));
    if (elements.has(lamp["element"])) preset.practicals.emplace_back(lamp["element"].text(), kit::readBurn(lamp));
  }
  return preset;
}

void readTravel(const Field& document, Set& set, Warnings& warnings) {
  for (const auto& [ref, field] : document["views"].members()) {
    const kit::View view = kit::readView(field, ref.substr(0, ref.rfind('.')));
    for (const kit::ViewRow& row : view.rows) (void)set.recipes.at(row.piece, row.source["piece"]);
    set.views.insert_or_assign(view.id(), view);
  }
  const Field passing = document["passing"];
  if (!passing) return;
  if (set.views.empty()) passing.fail(R"(needs the set's "views"; build the set from a brief that has "passing")");
  set.passing = readPassing(passing, set.views, warnings);
  set.passing->hull = readHull(passing["hull"], Scope());
}

Json valuesJson(const kit::Values& values) {
  Json json = Json::object();
  for (const auto& [name, value] : values) json[name] = toJson(value);
  return json;
}

/// Leaves out whatever is empty.
Json tidied(Json object) {
  for (auto entry = object.begin(); entry != object.end();) {
    const bool isEmpty = entry->is_string() ? entry->get_ref<const std::string&>().empty() : entry->empty();
    entry = isEmpty ? object.erase(entry) : std::next(entry);
  }
  return object;
}

Json shotJson(const Shot& shot) {
  return tidied({{"id", shot.id},
                 {"fromM", toJson(shot.fromM)},
                 {"toM", toJson(shot.toM)},
                 {"fovDeg", toJson(shot.fovDeg)},
                 {"fStop", shot.lens.fStop > 0 ? toJson(shot.lens.fStop) : Json()},
                 {"focusM", shot.lens.focusM ? toJson(*shot.lens.focusM) : Json()},
                 {"marks", shot.marks},
                 {"without", shot.without}});
}

}  // namespace

Set readSet(const Field& document, Warnings& warnings) {
  document.requireVersion();
  document.allowOnly(
      "$schema version id name words seed kind pattern indoors sizeM palette elements marks shots lighting presets "
      "passing views pieces theme brief credits");
  Set set{.id = document["id"].slug(),
          .name = document["name"].text(""),
          .words = document["words"].text(""),
          .brief = document["brief"],
          .seed = document["seed"].wholeIn(0, std::numeric_limits<int>::max(), 0),
          .kind = document["kind"].text(""),
          .pattern = document["pattern"].text(""),
          .room = {document["sizeM"].vec3(), document["indoors"].flag(true)},
          .palette = kit::readPalette(document["palette"])};
  for (const Field& side : document["sizeM"].items()) (void)side.numberIn(Room::kShortestSideM, Room::kLongestSideM);
  for (const auto& [ref, recipe] : document["pieces"].members()) set.recipes.put(ref, recipe);
  if (document["theme"]) set.theme = kit::skimTheme(document["theme"]);
  set.credits = scene::readCredits(document["credits"]);
  readTravel(document, set, warnings);

  const std::vector<Field> lines = document["elements"].items(0, Set::kMostElements);
  const Known elements{"element", idsOf(document["elements"]), warnings};
  for (const Field& line : lines) set.elements.push_back(readElement(line, set.recipes, elements));

  const Known marks{"mark", idsOf(document["marks"]), warnings};
  for (const Field& mark : document["marks"].items()) {
    if (elements.has(mark["element"])) set.marks.push_back(readMark(mark));
  }
  idsOf(document["shots"]);
  set.shots = document["shots"].each([&](const Field& shot) { return readShot(shot, elements, marks); });
  for (Shot& shot : set.shots) {
    std::erase_if(shot.marks, [&](const std::string& id) { return std::ranges::count(set.marks, id, &Mark::id) == 0; });
  }

  for (const Field& preset : document["presets"].items(1, 200)) set.presets.push_back(readPreset(preset, elements));
  const Names presets = idsOf(document["presets"]);
  set.lighting = document["lighting"].text(presets.front());
  if (!contains(presets, set.lighting)) document["lighting"].failUnknown("preset", set.lighting, presets);
  return set;
}

Json toJson(const Element& element) {
  return tidied({{"id", element.id},
                 {"piece", element.piece.ref},
                 {"role", element.role},
                 {"on", element.on},
                 {"with", element.with},
                 {"originM", toJson(element.originM)},
                 {"yawDeg", toJson(element.yawDeg)},
                 {"scale", element.scale == 1 ? Json() : toJson(element.scale)},
                 {"tint", element.tint ? image::formatColor(*element.tint) : ""},
                 {"material", element.material ? element.material.json() : Json()},
                 {"pinned", element.isPinned ? Json(true) : Json()},
                 {"params", valuesJson(element.piece.params)},
                 {"poseDeg", valuesJson(element.piece.poseDeg)},
                 {"label", element.piece.label},
                 {"variant", element.piece.variant == 0 ? Json() : Json(element.piece.variant)}});
}

Json toJson(const Mark& mark) {
  return tidied({{"id", mark.id},
                 {"element", mark.element},
                 {"kind", nameIn(scene::kSocketKinds, mark.kind)},
                 {"positionM", toJson(mark.positionM)},
                 {"yawDeg", toJson(mark.yawDeg)}});
}

Json toJson(const Preset& preset) {
  Json json = kit::toJson(preset.lighting);
  json["practicals"] = Json::array();
  for (const auto& [element, burn] : preset.practicals) {
    Json& lamp = json["practicals"].emplace_back(Json{{"element", element}});
    lamp.update(kit::toJson(burn));
  }
  return json;
}

Json toJson(const Set& set) {
  Json json = tidied({{"version", kFormatVersion},
                      {"id", set.id},
                      {"name", set.name},
                      {"words", set.words},
                      {"seed", set.seed},
                      {"kind", set.kind},
                      {"pattern", set.pattern},
                      {"indoors", set.room.indoors},
                      {"sizeM", toJson(set.room.sizeM)},
                      {"lighting", set.lighting},
                      {"passing", set.passing ? toJson(*set.passing) : Json()},
                      {"credits", scene::toJson(set.credits)},
                      {"palette", kit::toJson(set.palette)}});
  for (const char* list : {"elements", "marks", "shots", "presets"}) json[list] = Json::array();
  for (const Element& element : set.elements) json["elements"].push_back(toJson(element));
  for (const Mark& mark : set.marks) json["marks"].push_back(toJson(mark));
  for (const Shot& shot : set.shots) json["shots"].push_back(shotJson(shot));
  for (const Preset& preset : set.presets) json["presets"].push_back(toJson(preset));
  for (const auto& [id, view] : set.views) json["views"][view.ref] = view.source.json();
  if (set.brief) json["brief"] = set.brief.json();
  json["pieces"] = Json::object();
  for (const std::string& ref : set.recipes.refs()) json["pieces"][ref] = set.recipes.at(ref).source.json();
  if (set.theme) json["theme"] = set.theme->source.json();
  return json;
}

}  // namespace backlot::set
