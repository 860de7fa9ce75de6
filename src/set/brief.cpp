#include "set/brief.h"

#include <algorithm>

namespace backlot::set {
namespace {

void readSize(const Field& field, Brief& brief) {
  const std::vector<Field> sides = field.items(3, 3);
  for (int axis = 0; axis < 3; ++axis) {
    const Field& side = sides[axis];
    const std::vector<Field> range = side.isList() ? side.items(2, 2) : std::vector{side, side};
    const float most = axis == 1 ? Room::kHighestM : Room::kLongestSideM;
    brief.leastSizeM[axis] = range[0].numberIn(axis == 1 ? 2 : Room::kShortestSideM, most);
    brief.mostSizeM[axis] = range[1].numberIn(brief.leastSizeM[axis], most);
  }
}

void readShell(const Field& field, const kit::Catalog& catalog, Brief& brief) {
  field.allowOnly("floor wall ceiling sides");
  Shell& shell = brief.shell;
  for (const auto& [key, ref] :
       {std::pair("floor", &shell.floor), {"wall", &shell.wall}, {"ceiling", &shell.ceiling}}) {
    if (field[key]) *ref = findPiece(field[key], catalog, brief.warnings).value_or(*ref);
  }
  if (shell.floor.empty() || shell.wall.empty()) field.fail(R"(needs a "floor" and a "wall" that the kits have)");
  if (field["sides"]) shell.sides = field["sides"].each([](const Field& side) { return side.choice(kSides); });
}

void readScenery(const Field& list, const kit::Catalog& catalog, Brief& brief) {
  brief.scenery.clear();
  for (const Field& field : list.items()) {
    field.allowOnly("piece count at yawDeg scale params");
    if (const std::optional<std::string> ref = findPiece(field["piece"], catalog, brief.warnings)) {
      brief.scenery.push_back({field,
                               *ref,
                               {field["count"], 1},
                               {field["at"], 0},
                               {field["yawDeg"], 0},
                               {field["scale"], 1},
                               readNamedFormulas(field["params"])});
    }
  }
}

ShotRule readShotRule(const Field& field) {
  field.allowOnly("id from to fovDeg fStop focusM");
  return {field["id"].slug(), Formulas<3>(field["from"]), Formulas<3>(field["to"]),
          field["fovDeg"].numberIn(1, 150, ShotRule().fovDeg), readLens(field)};
}

void requireAnchors(const std::vector<Thing>& things, const Names& ids, bool hasParent) {
  for (const Thing& thing : things) {
    Names named = thing.anchors;
    named.push_back(thing.faces);
    for (const std::string& id : named) {
      if (!id.empty() && id != "it" && !contains(ids, id)) thing.source.failUnknown("thing with the id", id, ids);
    }
    if (!hasParent && thing.relation != Relation::None && thing.anchors.empty()) {
      thing.source.fail(R"(says "it" outside any "with"; name a thing's id)");
    }
    requireAnchors(thing.with, ids, true);
  }
}

void readThings(const Field& field, const kit::Catalog& catalog, Brief& brief) {
  Zones zones;
  for (const auto& [name, zone] : field["zones"].members()) zones.emplace_back(name, Zone(zone));
  if (const Field spare = field["zones"]["spare"]) brief.spare = Zone(spare);
  constexpr size_t kMostThings = 1000;
  for (const Field& thing : field["things"] ? field["things"].items(0, kMostThings) : std::vector<Field>())
    brief.things.push_back(readThing(thing, zones, catalog, brief.warnings));
  for (const Field& piece : field["absent"].items()) {
    brief.asks.push_back(
        {.words = piece.text(), .anyOf = {catalog.findWritten(piece).value_or("")}, .count = 0, .isExact = true});
  }
  const Names ids = idsIn(brief.things);
  requireAnchors(brief.things, ids, false);
  for (const Field& id : field["subjects"].items()) {
    if (!contains(ids, id.text())) id.failUnknown("thing with the id", id.text(), ids);
    brief.subjects.push_back(id.text());
  }
}

void readLight(const Field& field, const kit::Catalog& catalog, Brief& brief) {
  if (field["looks"]) {
    idsOf(field["looks"]);
    brief.looks.clear();
  }
  for (const Field& look : field["looks"].items()) {
    brief.looks.push_back(kit::readLook(look, look["look"] ? catalog.look(look["look"]) : kit::Look()));
  }
  if (field["timeOfDay"]) brief.timeOfDay = field["timeOfDay"].numberIn(0, 24);
  for (const Field& id : field["weather"].oneOrMore()) brief.weather.push_back(catalog.weather(id).id);
}

}  // namespace

Names idsIn(const std::vector<Thing>& things) {
  Names ids;
  for (const Thing& thing : things) {
    if (!thing.id.empty()) ids.push_back(thing.id);
    std::ranges::move(idsIn(thing.with), std::back_inserter(ids));
  }
  return ids;
}

void stateTheme(Brief& brief, const kit::Theme& theme, const kit::Catalog& catalog) {
  brief.theme = theme.id;
  for (const auto& [slot, color] : theme.palette) brief.palette[slot] = {color};
  if (!brief.indoors) return;
  const auto use = [&](std::string& ref, const char* own, const char* flat) {
    ref = catalog.find(theme.id + own).value_or(catalog.find(flat).value_or(ref));
  };
  use(brief.shell.floor, "_floor", "flat_floor");
  use(brief.shell.wall, "_wall", "wall");
  use(brief.shell.ceiling, "_ceiling", "ceiling");
}

Brief readBrief(const Field& field, const kit::Catalog& catalog, Brief base) {
  Brief brief = std::move(base);
  brief.indoors = field["indoors"].flag(brief.indoors);
  if (field["sizeM"]) readSize(field["sizeM"], brief);
  brief.isSizeStated = !field["grows"].flag(!brief.isSizeStated);
  if (field["theme"]) stateTheme(brief, catalog.theme(field["theme"]), catalog);
  readShell(field["shell"], catalog, brief);
  for (auto& [slot, colors] : kit::readPaletteRules(field["palette"])) brief.palette[slot] = std::move(colors);
  std::ranges::move(readNamedFormulas(field["let"]), std::back_inserter(brief.lets));
  if (field["scenery"]) readScenery(field["scenery"], catalog, brief);
  if (const Field passing = field["passing"]) {
    brief.passing = readPassing(passing, catalog.views(), brief.warnings);
    brief.hull = passing["hull"];
  }
  if (field["stand"]) brief.stand = findPiece(field["stand"], catalog, brief.warnings).value_or("");
  idsOf(field["shots"]);
  if (field["shots"]) brief.shots = field["shots"].each(readShotRule);
  readThings(field, catalog, brief);
  readLight(field, catalog, brief);
  return brief;
}

}  // namespace backlot::set
